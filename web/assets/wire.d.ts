// What the page reads of the API. The Go types in pkg/api are the reference.

/** A number that a double would not spell the same way. */
export interface ExactNumber { readonly rawJSON: string }
export type Value = null | boolean | number | ExactNumber | string | Value[] | { [name: string]: Value };
export type Amendments = { [field: string]: Value };

export type Source = 'UserStated' | 'External' | 'Computed' | 'Conversation' | 'Inferred' | 'Default' | 'Empty';
export type ReviewStatus = 'Pending' | 'Deferred' | 'Approved' | 'Amended' | 'Rejected' | 'Expired' | 'Cancelled';

export type Binding =
  | { kind: 'utterance-span'; ref: { offset: number; length: number; hash: string; messageId?: string } }
  | { kind: 'reviewer-act'; ref: { entryId: string; decisionAt: string } }
  | { kind: 'form-input'; ref: { field: string } }
  | { kind: 'external-ref'; ref: { system: string; recordId: string } }
  | { kind: 'computation-ref'; ref: { rule: string; inputs: string[] } };

export interface Tag { source: Source; confidence: number; note: string | null; at: string; binding: Binding | null }

export interface Field {
  name: string;
  value: Value;
  previousValue: Value;
  provenance: { current: Tag; prior: Tag[] };
  isMandatory: boolean;
}

export interface Affidavit {
  operationType: 'create' | 'update';
  entityType: string;
  entityId: string | null;
  fields: Field[];
  aggregateConfidence: number;
  populatedConfidence: number | null;
  emptyFieldCount: number;
  createdAt: string;
}

export interface FieldSpec {
  name: string;
  kind: 'text' | 'number' | 'date' | 'enum' | 'boolean' | 'money' | 'json';
  description?: string;
  list?: boolean;
  allowedValues?: Value[];
  pattern?: string;
  fixed?: boolean;
}

export interface Step { reviewerId: string; status: ReviewStatus; reviewedAt: string; comment: string | null }

export interface CardFrame {
  type: 'card';
  docketId: string;
  version: number;
  card: {
    affidavit: Affidavit;
    requiredBy: string;
    priorAmendments: Amendments | null;
    blocked: object | null;
    warnings?: string[];
    hostOperation?: string;
  };
  toolName: string;
  userId: string | null;
  reviewStatus: ReviewStatus;
  utterance: string | null;
  filedBy: string;
  requirement: {
    kind: 'StandingOrder' | 'ReviewerConfirmation' | 'ReferralRequired' | 'MultiParty';
    approvers?: string[];
    required?: number;
  };
  policy: { id: string; version: string } | null;
  reviewerUserId: string | null;
  reviewerGroup: string | null;
  steps: Step[];
  fields: FieldSpec[];
  unrated?: string[];
  untouched?: { [field: string]: Value };
}

/** Stands for a card that is too large for the socket. */
export interface CardStub { type: 'card'; docketId: string; version: number }

export interface NoticeFrame {
  type: 'notice';
  docketId: string;
  version: number;
  notification: { kind: 'docket-expiring' | 'docket-expired' | 'docket-transition' };
}

export interface SyncedFrame { type: 'synced'; gone: string[]; more: boolean }
export type ServerFrame = CardFrame | CardStub | NoticeFrame | SyncedFrame | { type: 'pong' | 'result' | 'error' };

export interface EntryRecord {
  version: number;
  reviewStatus: ReviewStatus;
  steps: Step[];
  entry: {
    entryId: string;
    affidavit: Affidavit;
    amendedAffidavit: Affidavit | null;
    execution: 'unexecuted' | 'executed' | 'failed' | null;
    preservedAmendments: { amendments: Amendments; by: string } | null;
    lineage: { supersedes: string | null; supersededBy: string | null };
  };
}

export interface Problem { code: string; detail: string; record?: EntryRecord }
export interface CardPage { items: CardFrame[]; nextCursor: string | null }
export interface Me { tenantId: string; userId: string; roles: string[]; expiresAt: string; serverTime: string }
export interface Provider { issuer: string; clientId: string; scope: string; audience?: string }

declare global {
  interface JSON {
    parse(text: string, reviver: (key: string, value: any, context: { source: string }) => any): any;
    rawJSON(text: string): ExactNumber;
    isRawJSON(value: unknown): value is ExactNumber;
  }
}

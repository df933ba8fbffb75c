// Code generated from docs/openapi.json by `make openapi`. DO NOT EDIT.

export type Action = 'sync' | 'decide' | 'ping' | 'watch';
export type ActivityKind =
  | 'filed'
  | 'filed-approved'
  | 'voted'
  | 'referred'
  | 'escalated'
  | 'offered'
  | 'expiring'
  | 'approved'
  | 'rejected'
  | 'expired'
  | 'withdrawn'
  | 'preserved'
  | 'superseded'
  | 'claimed'
  | 'executed'
  | 'failed'
  | 'revoked'
  | 'erased'
  | 'observed';
export type Instant = string;
export type OperationType = 'create' | 'update';
export type WireKind = 'text' | 'number' | 'date' | 'enum';
/**
 * Any JSON value. A number may have more digits than a double holds.
 */
export type Value = import('./json/value.js').Json;
export type Source = 'UserStated' | 'External' | 'Computed' | 'Conversation' | 'Inferred' | 'Default' | 'Empty';
export type BindingKind = 'utterance-span' | 'reviewer-act' | 'form-input' | 'external-ref' | 'computation-ref';
export type DecisionKind = 'approve' | 'reject' | 'withdraw';
export type AttestorKind = 'member' | 'member-via-relay' | 'standing-order' | 'multi-party';
export type Code =
  | 'substance-refused'
  | 'wireup-invalid'
  | 'coverage-refused'
  | 'requirement-not-implemented'
  | 'entry-not-found'
  | 'decision-unauthorized'
  | 'decision-not-pending'
  | 'decision-expired'
  | 'decision-lost-race'
  | 'decision-not-amendable'
  | 'approver-not-listed'
  | 'approver-already-decided'
  | 'execution-already-recorded'
  | 'invalid-request'
  | 'invalid-field'
  | 'unknown-tool'
  | 'no-reviewer'
  | 'amendment-needs-review'
  | 'execution-claimed'
  | 'approval-stale'
  | 'too-large'
  | 'policy-denied'
  | 'policy-undecided'
  | 'unauthenticated'
  | 'forbidden'
  | 'not-found'
  | 'unavailable'
  | 'rate-limited';
export type RequirementKind = 'StandingOrder' | 'ReviewerConfirmation' | 'ReferralRequired' | 'MultiParty';
export type CoverageGap = 'no-execute' | 'provider-executed' | 'hosted-mcp';
export type FrameType = 'card' | 'notice' | 'synced' | 'result' | 'error' | 'pong' | 'rerouted' | 'watching';
export type ViewConcern =
  'unchanged' | 'default' | 'traced' | 'untraced' | 'choice' | 'model' | 'clears' | 'untrusted' | 'missing' | 'doubt';
export type Form = 'leaf' | 'group' | 'list';
export type Change = 'written' | 'overwrites' | 'same' | 'changed' | 'added' | 'removed';
export type ReviewStatus =
  'Pending' | 'Deferred' | 'Approved' | 'Amended' | 'Rejected' | 'Expired' | 'Cancelled' | 'Observed';
export type FieldKind = 'text' | 'number' | 'date' | 'enum' | 'boolean' | 'money' | 'json';
export type Origin = 'reviewer' | 'person' | 'system' | 'untrusted' | 'model';
export type DoubtKind =
  | 'lookalike'
  | 'conflict'
  | 'negated'
  | 'ambiguous'
  | 'untrusted-part'
  | 'changed'
  | 'role'
  | 'mismatch'
  | 'unread'
  | 'raised';
export type MessageRole = 'user' | 'assistant' | 'tool' | 'system';
export type Execution = 'unexecuted' | 'executed' | 'failed';
export type HoldKind =
  | 'doubt'
  | 'untrusted'
  | 'clearing'
  | 'revision'
  | 'rejection'
  | 'concern'
  | 'repeat'
  | 'undeclared'
  | 'negative'
  | 'model'
  | 'budget'
  | 'busy-budget';
export type Status = 'pending' | 'approved' | 'rejected' | 'expired' | 'withdrawn';
export type ObservedOutcome = 'approved' | 'review' | 'denied' | 'refused';
export type Role = 'agent' | 'evidence' | 'reviewer' | 'relay' | 'admin';
export type NotificationKind = 'docket-expiring' | 'docket-expired' | 'docket-transition';
export type Operation = 'create' | 'update' | 'delete';
export type WebhookType =
  | 'pending'
  | 'expiring'
  | 'approved'
  | 'rejected'
  | 'expired'
  | 'withdrawn'
  | 'executed'
  | 'failed'
  | 'referred'
  | 'escalated';

export interface Wire {
  [k: string]: unknown;
}
export interface Activity {
  kind: ActivityKind;
  by?: string;
  at: Instant | null;
  reason?: string;
  before?: Reviewer[];
  after?: Reviewer[];
}
export interface Reviewer {
  userId?: string;
  group?: string;
}
export interface Affidavit {
  protocolVersion: string;
  operationType: OperationType;
  entityType: string;
  entityId: string | null;
  fields: Field[];
  aggregateConfidence: number;
  populatedConfidence: number | null;
  emptyFieldCount: number;
  conversationTurn: number | null;
  createdAt: Instant;
}
export interface Field {
  name: string;
  kind: WireKind;
  value: Value;
  previousValue: Value;
  provenance: Chain;
  isMandatory: boolean;
}
export interface Chain {
  current: Tag;
  prior: Tag[];
}
export interface Tag {
  source: Source;
  confidence: number;
  note: string | null;
  at: Instant;
  conversationTurn: number | null;
  binding: Binding | null;
}
export interface Binding {
  kind: BindingKind;
  ref: Value;
}
export interface Amendments {
  [k: string]: Value;
}
/**
 * Any JSON value. A number may have more digits than a double holds.
 */
export interface AnyJSON {
  [k: string]: unknown;
}
export interface Approval {
  approver: string;
  decision: DecisionKind;
  reason: string | null;
  at: Instant;
  attestation: Attestation;
}
export interface Attestation {
  by: Attestor;
  at: Instant;
  entryId: string;
}
export interface Attestor {
  kind: AttestorKind;
  id?: string;
  memberId?: string;
  relay?: RelayRef;
  policyId?: string;
  version?: string;
  approvers?: Attestor[];
}
export interface RelayRef {
  principal: string;
  channelIdentity: string;
  messageId: string;
}
export interface Approver {
  id: string;
  decided: DecisionKind | null;
}
export interface Blocked {
  code: Code;
  level?: RequirementKind;
  category?: CoverageGap;
  toolName?: string;
}
export interface BudgetState {
  description: string;
  amount: Value;
  max: Value;
  left: Value;
}
export interface Card {
  protocolVersion: string;
  docketId: string;
  affidavit: Affidavit | null;
  requiredBy: Instant;
  priorAmendments: Amendments | null;
  populatedConfidence: number | null;
  emptyFieldCount: number;
  blocked: Blocked | null;
  presentation?: Presentation[];
  warnings?: string[];
  hostOperation?: string;
  requiresConfirmation: boolean;
  multiParty: Quorum | null;
}
export interface Presentation {
  name: string;
  kind: WireKind;
  allowedValues?: Value[];
  pattern?: string;
}
export interface Quorum {
  approvers: Approver[];
  required: number;
}
export interface CardFrame {
  type: FrameType;
  docketId: string;
  version: number;
  view?: View;
  card: Card;
  toolName: string;
  userId: string | null;
  reviewStatus: ReviewStatus;
  utterance: string | null;
  summary?: string;
  description?: string;
  fields: FieldSpec[];
  schema?: Value;
  sensitive?: string[];
  trace: Trace | null;
  truncated?: boolean;
  rationale?: string;
  unrated?: string[];
  untouched?: {
    [k: string]: Value;
  };
  previouslyNull?: string[];
  beforeAmendment?: Field[];
  revises?: Revision;
  repeats?: Repeat;
  lineage: Lineage;
  preserved?: PreservedAmendments;
  offered?: PreservedAmendments;
  preservedNulls?: string[];
  offeredNulls?: string[];
  conversationId: string;
  channel: string;
  filedBy: string;
  requirement: Requirement;
  policy: PolicyRef | null;
  hold?: Hold;
  requireReason?: boolean;
  reviewerUserId: string | null;
  reviewerGroup: string | null;
  reviewerNamed?: boolean;
  escalations?: PlannedEscalation[];
  steps: Step[];
  history: Activity[];
  execution: Execution | null;
  executionDetail?: Value;
  related?: Related[];
  may?: Permissions;
}
export interface View {
  action: string[];
  for?: string;
  phrases: string[][];
  operation: string;
  concern: ViewConcern;
  flags: Flag[];
  alarm?: string;
  remarks: Remark[];
  call: ViewPart | null;
  sections: ViewSection[];
  review: string;
  story: ViewEvent[];
  schema?: Value;
}
export interface Flag {
  concern: ViewConcern;
  words: string;
  count: number;
}
export interface Remark {
  kind: string;
  alarm?: boolean;
  text: string;
  entryId?: string;
  at?: Instant;
}
export interface ViewPart {
  id: number;
  pointer: string;
  key: string;
  title: string;
  form: Form;
  change: Change;
  was?: number;
  value?: Value;
  old?: Value;
  marked?: Piece[];
  oldMarked?: Piece[];
  clears?: boolean;
  note?: string;
  parts?: ViewPart[];
  concern?: ViewConcern;
  sources?: ViewSource[];
  doubts?: ViewWarning[];
  record?: Known;
  shared?: ViewSource[];
  inShared?: boolean;
  sensitive?: boolean;
  locked?: boolean;
  currency?: string;
  currencyAt?: string;
}
export interface Piece {
  text: string;
  mark?: string;
}
export interface ViewSource {
  tone: string;
  words: string;
  quote?: Quote;
  aside?: string;
}
export interface Quote {
  path?: string[];
  before?: string;
  mention?: string;
  after?: string;
}
export interface ViewWarning {
  kind: string;
  words: string;
  quote?: Quote;
  sides?: Side[];
}
export interface Side {
  label: string;
  pieces: Piece[];
}
export interface Known {
  summary: string;
  note: string;
  values: Value;
  parent?: Value;
}
export interface ViewSection {
  kind: string;
  title: string;
  folded?: boolean;
  rows?: number[];
  tree?: ViewPart;
  old?: string;
  new?: string;
  leftOut?: string;
  texts?: string[];
}
export interface ViewEvent {
  kind: ActivityKind;
  at: Instant | null;
  text: string;
  reason?: string;
}
export interface FieldSpec {
  name: string;
  kind: FieldKind;
  description?: string;
  required?: boolean;
  list?: boolean;
  allowedValues?: Value[];
  pattern?: string;
  fixed?: boolean;
  marker?: boolean;
  namesEntity?: boolean;
  sensitive?: boolean;
}
export interface Trace {
  [k: string]: Leaf;
}
export interface Leaf {
  origin: Origin;
  tool?: string;
  shown: boolean;
  default?: boolean;
  choice?: boolean;
  doubts: Doubt[];
  place?: Place;
  said?: string;
  folded?: number;
  record?: Record;
  ifTrusted?: Origin;
  prose?: boolean;
}
export interface Doubt {
  kind: DoubtKind;
  other?: Value;
  part?: string;
  place?: Place;
  pointer?: string;
  text?: string;
  by?: string;
}
export interface Place {
  message: number;
  messageId?: string;
  role: MessageRole;
  speaker?: string;
  quoted?: boolean;
  path?: string;
  numericKeys?: boolean;
  before?: string;
  mention?: string;
  after?: string;
}
export interface Record {
  tool: string;
  values: Value;
  parent?: Value;
  leftOut?: string[];
  others?: number;
  differs?: string[];
}
export interface Revision {
  entryId: string;
  rejection: Decision;
  was?: {
    [k: string]: Value;
  };
  added?: string[];
  wasEntityId?: string;
}
export interface Decision {
  kind: DecisionKind;
  reason: string | null;
  at: Instant;
  by: string;
}
export interface Repeat {
  entryId: string;
  at: Instant;
  outcome: Execution;
}
export interface Lineage {
  supersedes: string | null;
  supersededBy: string | null;
}
export interface PreservedAmendments {
  amendments: Amendments | null;
  at: Instant;
  by: string;
}
export interface Requirement {
  kind: RequirementKind;
  approvers?: string[];
  required?: number;
}
export interface PolicyRef {
  id: string;
  version: string;
}
export interface Hold {
  policy: string;
  kind: HoldKind;
  pointer?: string;
  fields?: string[];
  budget?: BudgetState;
}
export interface PlannedEscalation {
  at: Instant;
  to: Reviewer;
}
export interface Step {
  reviewerId: string;
  status: ReviewStatus;
  reviewedAt: Instant;
  comment: string | null;
  referredTo?: Reviewer;
}
export interface Related {
  docketId: string;
  toolName: string;
  reviewStatus: ReviewStatus;
  execution?: Execution;
  summary?: string;
}
export interface Permissions {
  decide: boolean;
  refer: boolean;
  withdraw: boolean;
  resubmit: boolean;
  revoke: boolean;
  settle: boolean;
}
export interface CardFramePage {
  items: CardFrame[];
  nextCursor: string | null;
  examined: number;
}
export interface CardVersion {
  docketId: string;
  version: number;
}
export interface CardVersionPage {
  items: CardVersion[];
  nextCursor: string | null;
  examined: number;
}
export interface Claim {
  by: string;
  at: Instant;
}
export interface ClaimRequest {
  claimToken: string;
}
export interface ClientFrame {
  action: Action;
  id?: string;
  have?: {
    [k: string]: number;
  };
  digest?: string;
  docketIds?: string[];
  docketId?: string;
  decision?: DecisionKind;
  reason?: string;
  amendments?: Amendments;
}
export interface Concern {
  pointer?: string;
  text: string;
  by?: string;
}
export interface DecideRequest {
  decision: DecisionKind;
  reason?: string;
  amendments?: Amendments;
  relay?: Relay;
}
export interface Relay {
  memberId: string;
  channelIdentity: string;
  messageId: string;
}
export interface Draft {
  protocolVersion: string;
  tenantId: string;
  conversationId: string;
  toolName: string;
  fields: DraftField[];
  updatedAt: Instant;
}
export interface DraftField {
  name: string;
  value: Value;
  tag: Tag;
}
export interface Entry {
  protocolVersion: string;
  entryId: string;
  tenantId: string;
  conversationId: string;
  channel: string;
  toolName: string;
  affidavit: Affidavit | null;
  amendedAffidavit: Affidavit | null;
  requirement: Requirement;
  status: Status;
  execution: Execution | null;
  blocked: Blocked | null;
  approvals: Approval[] | null;
  attestation: Attestation | null;
  amendments: Amendments | null;
  preservedAmendments: PreservedAmendments | null;
  decision: Decision | null;
  lineage: Lineage;
  filedAt: Instant;
  expiresAt: Instant;
  decidedAt: Instant | null;
  executionDetail: Value;
}
export interface EntryRecord {
  entry: Entry;
  reviewStatus: ReviewStatus;
  version: number;
  canonicalHash: string;
  reviewUrl: string;
  userId: string | null;
  filedBy: string;
  reviewerUserId: string | null;
  reviewerGroup: string | null;
  policy: PolicyRef | null;
  steps: Step[];
  claim: Claim | null;
  reportedBy: string | null;
  metadata: Value;
  trace: Trace | null;
  truncated?: boolean;
  values: {
    [k: string]: Value;
  } | null;
  observed?: Observation;
  claimBy?: Instant;
  receipt?: string;
}
export interface Observation {
  outcome: ObservedOutcome;
  policy?: string;
  reason?: string;
}
export interface ErrorFrame {
  type: FrameType;
  id: string;
  code: Code;
  detail: string;
  reviewStatus?: ReviewStatus;
}
export interface Evidence {
  value: Value;
  source: Source;
  binding: Binding | null;
  confidence?: number;
  note?: string;
}
export interface FileRequest {
  tool: string;
  conversationId: string;
  userId?: string;
  utterance?: string;
  messageId?: string;
  channel?: string;
  args?: {
    [k: string]: Value;
  };
  entityId?: string;
  previous?: {
    [k: string]: Value;
  };
  confidence?: {
    [k: string]: number;
  };
  evidence?: {
    [k: string]: Evidence;
  };
  messages?: Message[];
  truncated?: boolean;
  rationale?: string;
  concerns?: Concern[];
  schema?: Value;
  description?: string;
  entryId?: string;
  idempotencyKey?: string;
  reviewerUserId?: string;
  revises?: string;
  repeats?: string;
  metadata?: Value;
  claimToken?: string;
  observe?: boolean;
}
export interface Message {
  role: MessageRole;
  content?: AnyJSON;
  id?: string;
  userId?: string;
  at?: string;
  tool?: string;
  args?: AnyJSON;
}
export interface Filing {
  entry: Entry;
  reviewStatus: ReviewStatus;
  version: number;
  canonicalHash: string;
  reviewUrl: string;
  userId: string | null;
  filedBy: string;
  reviewerUserId: string | null;
  reviewerGroup: string | null;
  policy: PolicyRef | null;
  steps: Step[];
  claim: Claim | null;
  reportedBy: string | null;
  metadata: Value;
  trace: Trace | null;
  truncated?: boolean;
  values: {
    [k: string]: Value;
  } | null;
  observed?: Observation;
  claimBy?: Instant;
  receipt?: string;
  replayed: boolean;
  differs?: boolean;
  claimed?: boolean;
}
export interface Health {
  status: string;
}
export interface Insight {
  tool: string;
  day: string;
  outcomes: {
    [k: string]: number;
  } | null;
  holds: {
    [k: string]: number;
  } | null;
  decisions: number[];
}
export interface Insights {
  from: Instant;
  to: Instant;
  decisionSeconds: number[];
  items: Insight[];
  nextCursor: string | null;
}
export interface Me {
  tenantId: string;
  userId: string;
  roles: Role[];
  groups: string[];
  expiresAt: Instant;
  serverTime: Instant;
}
export interface NoticeFrame {
  type: FrameType;
  docketId: string;
  version: number;
  notification: Notification;
}
export interface Notification {
  protocolVersion: string;
  kind: NotificationKind;
  docketId: string;
  expiresAt?: Instant;
  from?: Status;
  to?: Status;
  execution?: Execution;
}
export interface PongFrame {
  type: FrameType;
}
export interface Problem {
  title: string;
  status: number;
  code: Code;
  detail: string;
  record?: EntryRecord;
  pointer?: string;
  retryAfter?: number;
}
export interface Provider {
  issuer: string;
  clientId: string;
  scope: string;
  audience?: string;
}
export interface RecordPage {
  items: EntryRecord[];
  nextCursor: string | null;
  examined: number;
}
export interface ReferRequest {
  reviewerUserId?: string;
  reviewerGroup?: string;
  reason: string;
}
export interface ReportRequest {
  outcome: Execution;
  detail?: Value;
  claimToken?: string;
  ifUnclaimed?: boolean;
}
export interface ReroutedFrame {
  type: FrameType;
  docketId: string;
  version: number;
  activity: Activity;
}
export interface ResultFrame {
  type: FrameType;
  id: string;
  reviewStatus: ReviewStatus;
}
export interface RevokeRequest {
  reason: string;
}
export interface SignIn {
  providers: Provider[];
}
export interface SocketTicket {
  url: string;
  expiresAt: Instant;
}
export interface SyncedFrame {
  type: FrameType;
  gone: string[];
  more: boolean;
}
export interface Tool {
  name: string;
  description?: string;
  entityType: string;
  operation: Operation;
  drafts: boolean;
  fields: FieldSpec[];
  schema?: Value;
  entityIdField?: string;
  summary?: string;
  sensitive?: string[];
  omitBlank?: boolean;
  receipt?: boolean;
}
export interface Tools {
  items: Tool[];
}
export interface WatchingFrame {
  type: FrameType;
  id: string;
  docketIds: string[];
  missing?: string[];
}
export interface Webhook {
  type: WebhookType;
  timestamp: Instant;
  data: WebhookData;
}
export interface WebhookData {
  entryId: string;
  tenantId: string;
  version: number;
  reviewStatus: ReviewStatus;
  reviewUrl: string;
  metadata: Value;
}
export interface WithdrawRequest {
  reason: string;
}

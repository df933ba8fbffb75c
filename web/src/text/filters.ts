// The filters of the lists and their values, in a reviewer's words.

export const OUTCOMES: Record<string, string> = {
  unseen: 'Passed unseen', approved: 'Approved', amended: 'Amended', rejected: 'Rejected', expired: 'Expired', withdrawn: 'Withdrawn', pending: 'Waiting', observed: 'Observed',
};

export const HOLDS: Record<string, string> = {
  'doubt': 'A doubt', 'concern': 'A concern of the host', 'untrusted': 'An untrusted value', 'model': 'A value from the model', 'undeclared': 'An undeclared argument',
  'negative': 'A negative number', 'clearing': 'A clearing', 'revision': 'It revised a rejected call', 'rejection': 'An earlier rejection', 'repeat': 'A repeat',
  'budget': 'A spent budget', 'busy-budget': 'A busy budget',
};

export interface Filter { name: string; label: string; type?: 'date'; example?: string; options?: Record<string, string> }

const COMMON: Filter[] = [
  { name: 'from', label: 'Filed from', type: 'date' }, { name: 'to', label: 'Filed until', type: 'date' },
  { name: 'field', label: 'Argument', example: 'vendor' }, { name: 'equals', label: 'Equals', example: 'Acme' },
  { name: 'status', label: 'Status', options: { pending: 'Waiting', approved: 'Approved', rejected: 'Rejected', expired: 'Expired', withdrawn: 'Withdrawn' } },
  { name: 'tool', label: 'Tool' }, { name: 'filedBy', label: 'Agent' }, { name: 'userId', label: 'For' }, { name: 'decidedBy', label: 'Decided by' },
];

/** Each has a control. The words of a search have one too, and are the filter `q`. */
export const FILTERS: Record<'history' | 'audit' | 'insights', Filter[]> = {
  history: [...COMMON, { name: 'shelf', label: 'Cards', options: { addressed: 'Sent to me', proposed: 'Proposed by me' } }],
  audit: [
    ...COMMON,
    { name: 'outcome', label: 'Outcome', options: OUTCOMES },
    { name: 'hold', label: 'Held for', options: HOLDS },
    { name: 'took', label: 'Seconds to decide', example: '0-15' },
    { name: 'execution', label: 'Write', options: { unexecuted: 'Not yet written, or unknown', unknown: 'Outcome unknown', executed: 'Written', failed: 'Failed' } },
    { name: 'conversationId', label: 'Conversation' },
  ],
  insights: [{ name: 'from', label: 'From (UTC)', type: 'date' }, { name: 'to', label: 'Until (UTC)', type: 'date' }],
};

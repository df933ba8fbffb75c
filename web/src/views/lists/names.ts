// The values of the service's filters, in a reviewer's words.

export const OUTCOMES: Record<string, string> = {
  unseen: 'Passed unseen', approved: 'Approved', amended: 'Amended', rejected: 'Rejected', expired: 'Expired', withdrawn: 'Withdrawn', pending: 'Waiting', observed: 'Observed',
};

export const HOLDS: Record<string, string> = {
  'doubt': 'A doubt', 'concern': 'A concern of the host', 'untrusted': 'An untrusted value', 'model': 'A value from the model', 'undeclared': 'An undeclared argument',
  'negative': 'A negative number', 'clearing': 'A clearing', 'revision': 'It revised a rejected call', 'rejection': 'An earlier rejection', 'repeat': 'A repeat',
  'budget': 'A spent budget', 'busy-budget': 'A busy budget',
};

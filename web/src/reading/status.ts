import type { CardFrame, ReviewStatus } from '../wire.js';

export interface Status { word: string; tone: 'waiting' | 'good' | 'bad' | 'over' }

const STATUSES: Record<ReviewStatus, Status> = {
  Pending: { word: 'Waiting', tone: 'waiting' },
  Deferred: { word: 'Waiting', tone: 'waiting' },
  Approved: { word: 'Approved', tone: 'good' },
  Amended: { word: 'Amended', tone: 'good' },
  Rejected: { word: 'Rejected', tone: 'bad' },
  Expired: { word: 'Expired', tone: 'over' },
  Cancelled: { word: 'Withdrawn', tone: 'over' },
  Observed: { word: 'Observed', tone: 'over' },
};

export const reviewStatusOf = (status: ReviewStatus): Status => STATUSES[status];

/** Returns what became of an entry, in a word. Once there is a write, that is the write's outcome. */
export function statusOf({ reviewStatus, execution, history }: CardFrame): Status {
  if (history.some(({ kind }) => kind === 'revoked')) return { word: 'Revoked', tone: 'over' };
  if (execution === 'unexecuted' && history.some(({ kind }) => kind === 'claimed')) return { word: 'Outcome unknown', tone: 'waiting' };
  if (execution === 'failed') return { word: 'Write failed', tone: 'bad' };
  return execution === 'executed' ? { word: 'Written', tone: 'good' } : STATUSES[reviewStatus];
}

/** Returns when a person last acted on an entry, or else when it expired or was filed. */
export function lastActAt({ reviewStatus, steps, card }: CardFrame): string {
  return reviewStatus === 'Expired' ? card.requiredBy : steps.at(-1)?.reviewedAt ?? card.affidavit!.createdAt;
}

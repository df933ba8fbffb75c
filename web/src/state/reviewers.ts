// The people and groups that a card can be handed to, as far as this tab can tell.

import { type Api, ignoreApiError } from '../net/api.js';
import type { CardFrame, Me, Reviewer } from '../wire.js';
import type { Entries } from './entries.js';

const ACTS_OF_PEOPLE = ['referred', 'voted', 'approved', 'rejected'];
const CARDS_READ = 50;

/** A name that someone only typed into a hand-over may be a slip, so it counts only once the card has been decided under it. */
function reviewersOf({ history, escalations = [] }: CardFrame): Reviewer[] {
  return [
    ...escalations.map(({ to }) => to),
    ...history.flatMap(({ kind, after = [] }) => (kind === 'filed' ? after : [])),
    ...history.flatMap(({ kind, before = [] }) => (kind === 'approved' || kind === 'rejected' ? before.slice(0, 1) : [])),
    ...history.flatMap(({ kind, by }) => (ACTS_OF_PEOPLE.includes(kind) ? [{ userId: by }] : [])),
  ];
}

export function knownReviewers(entries: Entries, me: Me): { people: string[]; groups: string[] } {
  const seen = entries.all().flatMap(({ frame }) => reviewersOf(frame));
  const sorted = (names: (string | undefined)[]) => [...new Set(names.flatMap((name) => name || []))].sort();
  return { people: sorted([me.userId, ...seen.map(({ userId }) => userId)]), groups: sorted([...me.groups, ...seen.map(({ group }) => group)]) };
}

/** Reads this person's latest settled cards, since an inbox alone names few colleagues. */
export async function learnReviewers(api: Api, entries: Entries): Promise<void> {
  for (const history of ['addressed', 'proposed']) {
    const page = await api.cards({ path: '/v1/inbox', filters: { history } }, CARDS_READ, null).catch(ignoreApiError);
    page?.items.forEach((frame) => entries.takeCard(frame));
  }
}

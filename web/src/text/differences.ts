// Where a text that a reviewer is typing differs from the proposed one. The service marks all other differences.

import { diffArrays } from 'diff';
import type { Span } from './span.js';

/** A number is one word, so that 12.50 never seems to share its 50. In a script without spaces, each character is one. */
const WORD = /\r\n|\d+(?:[.,]\d+)+|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{N}\p{M}\u200c\u200d])+|[^]/gu;

/** Past this many edits, two values are unrelated and the search would be slow. */
const MOST_EDITS = 600;

/** Returns what only the old text has, and what only the new one has. */
export function differences(old: string, now: string): [removed: Span[], added: Span[]] {
  const [was, is] = [old, now].map((text) => [...(text.match(WORD) ?? [])]);
  const changes = byPlace(was, is) ?? diffArrays(was, is, { maxEditLength: MOST_EDITS }) ?? [run(was, 'removed'), run(is, 'added')];
  return [spansOf(old, changes, 'added'), spansOf(now, changes, 'removed')];
}

const run = (value: string[], side?: 'added' | 'removed') => ({ value, added: side === 'added', removed: side === 'removed' });

/** Compares place by place if only numbers differ. Otherwise the month of 2027-01-15 would be matched with the day of 2027-03-01. */
function byPlace(was: string[], is: string[]) {
  if (was.length !== is.length || was.some((word, i) => word !== is[i] && !(/^\d/.test(word) && /^\d/.test(is[i])))) return undefined;
  return was.flatMap((word, i) => (word === is[i] ? [run([word])] : [run([word], 'removed'), run([is[i]], 'added')]));
}

/** Returns the changes in one of the two texts. Where only the other text has words, an empty span keeps that place from being folded away. */
function spansOf(text: string, runs: ReturnType<typeof run>[], otherSide: 'added' | 'removed'): Span[] {
  const spans: Span[] = [];
  let end = 0;
  for (const change of runs) {
    const start = end;
    if (!change[otherSide]) end += change.value.join('').length;
    if (!change.added && !change.removed) continue;
    // Changed words with only a space between them are one change.
    const last = spans.at(-1);
    if (last && start - last.end <= 1 && ' '.includes(text.slice(last.end, start))) last.end = end;
    else spans.push({ start, end });
  }
  return spans;
}

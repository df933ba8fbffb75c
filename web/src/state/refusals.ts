// Why an act did not apply, in a reviewer's words.

import { keysOf } from '../json/pointer.js';
import type { ApiError } from '../net/api.js';
import { inWords } from '../text/words.js';

/** What became of edits that missed the deadline. */
export type LateEdits = 'none' | 'kept' | 'offered' | 'superseded' | 'second' | 'lost';

const LATE: Record<LateEdits, string> = {
  none: 'It expired before your answer arrived.',
  kept: 'It has expired, so nothing was approved. Your edits are kept for a resubmission.',
  offered: 'It has expired, and was already resubmitted without your edits. They are offered on the new card.',
  superseded: 'It has expired, and was already resubmitted without your edits. They are only in this tab.',
  second: 'It has expired, and earlier edits were already kept for a resubmission. Yours are only in this tab.',
  lost: 'It has expired, and your edits could not be kept. They are only in this tab.',
};

export function explain({ inDoubt, code, message }: ApiError, late: LateEdits): string {
  if (inDoubt) return `${message}, so this may not have been recorded. It is safe to try again.`;
  switch (code) {
    case 'decision-expired': {
      const cause = /the edits were not kept(?::|, since) (.*)/s.exec(message)?.[1];
      return cause ? `${LATE.lost} The cause: ${inPlainWords(cause)}.` : LATE[late];
    }
    case 'decision-not-pending':
    case 'decision-lost-race':
      return 'It was already settled, so this click changed nothing.';
    case 'substance-refused':
      return 'Your edits leave nothing to write. Reject it instead.';
    default:
      return `Nothing was changed: ${inPlainWords(message)}.`;
  }
}

/** The service names a value by its pointer, which is for a model to read. */
const titleOf = (pointer: string) => keysOf(pointer).map((key) => (/^\d+$/.test(key) ? `row ${Number(key) + 1}` : inWords(key))).join(', ');

const inPlainWords = (message: string) => message.replace(/(?<=^|: |; )(\/[^\s:]+)/g, titleOf).replace(/\.$/, '');

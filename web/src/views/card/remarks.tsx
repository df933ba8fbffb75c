// What a reviewer should know about a card before reading its values.

import { viewOf } from '../../reading/reading.js';
import { entryLink } from '../../route.js';
import type { Entry } from '../../state/entries.js';
import type { Remark } from '../../wire.js';
import { Icon } from '../icon.js';
import { Words } from '../text.js';
import { Moment } from '../time.js';

const STALE: Remark = { kind: 'stale', alarm: true, text: 'Docket cannot be reached, so this card may be out of date.' };

export function Remarks({ entry }: { entry: Entry }) {
  return (
    <ul class="remarks">
      {[...(entry.unreachable ? [STALE] : []), ...viewOf(entry.frame).remarks].map(({ kind, alarm = false, text, entryId, at }) => (
        <li class={kind} data-alarm={alarm}>
          <Icon name={alarm ? 'warning' : 'info'} />
          <p><Words text={text} />{entryId && <> <a href={entryLink(entryId)}>See that card{at && <> of <Moment at={at} /></>}</a></>}</p>
        </li>
      ))}
    </ul>
  );
}

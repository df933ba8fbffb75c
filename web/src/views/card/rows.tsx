// The rows of a card: a name, a value, and where it came from.

import { useContext } from 'preact/hooks';
import { inList, isWide, type Part, pathOf } from '../../reading/part.js';
import { counted } from '../../text/words.js';
import { Line } from '../text.js';
import { ScopeContext } from './context.js';
import { Editable, EditAsJson } from './editable.js';
import { Preview } from './editor.js';
import { Nested } from './nested.js';
import { useScreenfulFirst } from './screenful.js';
import { Doubts, Notes, Sources, YOUR_EDIT } from './source.js';
import { LeafValue } from './value.js';

function Row({ part }: { part: Part }) {
  const { editing } = useContext(ScopeContext);
  const { title, form, pointer, change, parts } = part;
  const value = form === 'leaf' ? <LeafValue part={part} /> : <Nested part={part} />;
  const edited = editing?.amendment.changes.has(pointer);
  // A cell that also has a row of its own is edited in its list. The row only shows the outcome.
  const body = !inList(part) ? <Editable part={part} isRow>{value}</Editable> : editing && edited ? <Preview part={part} editing={editing} /> : value;
  return (
    <li class="field" data-pointer={pointer} data-concern={part.concern} data-form={form} data-member={!!part.parent?.parent} data-wide={isWide(part)}>
      <div class="field-name">
        <Line text={title} />
        {form === 'list' && <span class="muted">{counted(parts.filter((row) => row.pointer).length, 'row')}</span>}
      </div>
      <div class="field-source"><Sources sources={edited ? YOUR_EDIT : part.sources} /></div>
      <div class="field-doubts"><Doubts part={part} /></div>
      <div class="field-body">
        {body}
        {form === 'leaf' && !edited && <Notes part={part} />}
        {change === 'overwrites' && !part.clears && <p class="hint">The old value is not known.</p>}
      </div>
    </li>
  );
}

/** Neighbours that are members of one group stand under its name. */
export function Rows({ parts }: { parts: Part[] }) {
  const drawn = useScreenfulFirst(parts);
  return (
    <ul class="fields">
      {drawn.flatMap((part, i) => {
        const group = part.parent?.parent && part.parent;
        const key = part.pointer || `removed ${i}`;
        return [
          group && parts[i - 1]?.parent !== group && (
            <li key={`before ${key}`} class="group-name">
              <span>{pathOf(group).map((title, depth) => [depth > 0 && ' › ', <Line text={title} />])}</span>
              {!inList(part) && <EditAsJson part={group} />}
            </li>
          ),
          <Row key={key} part={part} />,
        ];
      })}
    </ul>
  );
}

// The protocol's own record of a card: each field's grade and chain, and the three confidence numbers.

import { isObject, stringify } from '../../json/value.js';
import type { Reading } from '../../reading/reading.js';
import { inWords } from '../../text/words.js';
import type { Field, Tag } from '../../wire.js';
import { Line, Paragraphs } from '../text.js';
import { Fold } from './section.js';

/** Never rounds to 0% or to 100%. */
function percent(confidence: number): string {
  const rounded = Math.round(confidence * 100);
  return rounded === 0 && confidence > 0 ? '<1%' : `${confidence < 1 ? Math.min(rounded, 99) : rounded}%`;
}

function Link({ tag: { source, confidence, note, binding }, place, assumed }: { tag: Tag; place: number; assumed: boolean }) {
  const cited = isObject(binding?.ref) ? Object.entries(binding.ref).filter(([key]) => key !== 'hash') : [];
  return (
    <li>
      <b>{source}</b>{place > 0 && ', displaced'}, {percent(confidence)} {assumed ? 'assumed' : 'confidence'}
      {note && <Paragraphs text={note} />}
      {cited.length > 0 && <p><Line text={cited.map(([key, value]) => `${inWords(key)}: ${stringify(value)}`).join(', ')} /></p>}
    </li>
  );
}

export function AffidavitFold({ reading: { affidavit, frame } }: { reading: Reading }) {
  const { aggregateConfidence, populatedConfidence, emptyFieldCount, fields } = affidavit;
  const chain = ({ name, provenance: { current, prior } }: Field) => [current, ...prior].map((tag, place) => (
    <Link tag={tag} place={place} assumed={tag.source !== 'UserStated' && !!frame.unrated?.includes(name)} />
  ));
  return (
    <Fold name="affidavit" title="The tool, and the affidavit’s grades">
      <p><code><Line text={frame.toolName} /></code>{frame.description && <Paragraphs text={frame.description} keep={200} />}</p>
      <dl class="numbers">
        <div><dt>Lowest confidence</dt><dd>{percent(aggregateConfidence)}</dd></div>
        <div><dt>Lowest of the filled</dt><dd>{populatedConfidence === null ? 'none' : percent(populatedConfidence)}</dd></div>
        <div><dt>Empty fields</dt><dd>{emptyFieldCount}</dd></div>
      </dl>
      <dl class="chain">
        {fields.map((field) => <div data-field={field.name}><dt><code><Line text={field.name} /></code></dt><dd><ol>{chain(field)}</ol></dd></div>)}
      </dl>
    </Fold>
  );
}

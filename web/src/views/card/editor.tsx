// One value being amended: its control, what is wrong with it, and the change that approving would make.

import { useId } from 'preact/hooks';
import { dropKeepsStored, waysToEmpty } from '../../editing/blank.js';
import { typedFrom } from '../../editing/control.js';
import type { Edit, Remedy } from '../../editing/edit.js';
import { type Part, pathOf } from '../../reading/part.js';
import { focusNext } from '../../screen.js';
import { disarmed } from '../../text/deceptive.js';
import { differences } from '../../text/differences.js';
import type { Span } from '../../text/span.js';
import { Button } from '../button.js';
import { Line, type Mark, Paragraphs } from '../text.js';
import type { Editing, Scope } from './context.js';
import { Control } from './control.js';
import { absent, bare, Sides } from './value.js';

const SIDES: Scope['sides'] = ['Proposed', 'Yours'];

export function Preview({ part, editing: { amendment } }: { part: Part; editing: Editing }) {
  const outcome = amendment.changes.get(part.pointer);
  if (outcome === undefined) {
    const words = dropKeepsStored(part, amendment.reading) ? 'left as it is: nothing is written' : 'left out';
    return <Sides labels={SIDES} old={bare(part.value)} now={absent(words)} />;
  }
  if (amendment.edits.get(part.pointer)?.kind === 'clear') return <Sides labels={SIDES} old={bare(part.value)} now={absent('cleared: the stored value is erased')} />;
  const [removed, added] = typeof part.value === 'string' && typeof outcome === 'string' ? differences(part.value, outcome) : [[], []];
  const marks = (spans: Span[], as: Mark['as']) => spans.map((span) => ({ ...span, as }));
  return <Sides labels={SIDES} old={bare(part.value, marks(removed, 'del'), 0)} now={bare(outcome, marks(added, 'ins'), 0)} />;
}

export function Editor({ part, edit, editing }: { part: Part; edit: Edit | undefined; editing: Editing }) {
  const { amendment, set } = editing;
  const [hintId, name] = [useId(), nameOf(part)];
  const misfit = amendment.misfits.get(part.pointer);
  const changed = amendment.changes.has(part.pointer);
  const description = part.shape.text('description');
  const typing = !edit || edit.kind === 'typed';
  const take = (next: Edit | null) => {
    focusNext(`${controlOf(part)}, [data-pointer="${CSS.escape(part.pointer)}"] .edit`);
    set(part, next);
  };
  const offer = ({ label, edit: next }: Remedy) => (
    <Button key={label} look={misfit ? 'small remedy' : 'link remedy'} label={`${label}: ${name}`} press={() => take(next)}><Line text={label} /></Button>
  );
  return (
    <div class="editor" data-pointer={part.pointer}>
      {typing && (
        <Control part={part} typed={edit?.kind === 'typed' ? edit : typedFrom(part)} change={(typed) => set(part, typed)}
          aria={{ 'aria-label': name, 'aria-invalid': !!misfit, 'aria-describedby': hintId }} />
      )}
      <p id={hintId} class={misfit ? 'hint misfit' : 'hint'} aria-live="polite">
        {(misfit || (typing && description)) && <Paragraphs text={misfit?.message ?? description!} />}
      </p>
      {changed && <div class="preview"><Preview part={part} editing={editing} /></div>}
      {!changed && part.old !== undefined && part.form === 'leaf' && <div class="hint stored">Now stored: {bare(part.old, [], 0)}</div>}
      <p class="tools">
        {(misfit?.remedies ?? (typing && typeof part.key === 'string' ? waysToEmpty(part, amendment.reading) : [])).map(offer)}
        {edit && <Button key="undo" look="link undo" label={`Undo the edit of ${name}`} press={() => take(null)}>Undo</Button>}
      </p>
    </div>
  );
}

export const nameOf = (part: Part): string => disarmed(pathOf(part).join(', '));

export const controlOf = ({ pointer }: Part): string => `.editor[data-pointer="${CSS.escape(pointer)}"] :is(.control, button)`;

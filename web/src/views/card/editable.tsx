// The way from a value into its control, and the tools that add to a list or take from it.

import type { ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';
import { newItem } from '../../editing/amendment.js';
import { typedFrom } from '../../editing/control.js';
import { fieldOf, type Part } from '../../reading/part.js';
import { focusNext } from '../../screen.js';
import { Button } from '../button.js';
import { type Editing, ScopeContext } from './context.js';
import { controlOf, Editor, nameOf } from './editor.js';

/** Returns the card's editing if part can be edited. Nothing in a removed or dropped row can. */
function useEditing(part: Part): Editing | undefined {
  const { editing } = useContext(ScopeContext);
  const inDroppedRow = (inner?: Part): boolean => !!inner && (editing?.amendment.edits.get(inner.pointer)?.kind === 'drop' || inDroppedRow(inner.parent));
  return editing && !part.locked && part.pointer && !inDroppedRow(part.parent) ? editing : undefined;
}

/** A change of shape sends the whole field, and so cannot be made to one that holds a sensitive value. */
function useReshaping(part: Part): Editing | undefined {
  const editing = useEditing(part);
  return editing?.begun && !editing.amendment.reading.holdsSecret(fieldOf(part)) ? editing : undefined;
}

function open(part: Part, { amendment, set }: Editing) {
  focusNext(controlOf(part));
  set(part, typedFrom(part, amendment.outcomeOf(part)));
}

/** @param isRow a row of the card, which opens when the reviewer presses Amend */
export function Editable({ part, isRow = false, children }: { part: Part; isRow?: boolean; children: ComponentChildren }) {
  const editing = useEditing(part);
  if (!editing) return children;
  const edit = editing.amendment.edits.get(part.pointer);
  if (edit || (isRow && editing.everyRow && part.form === 'leaf')) return <Editor part={part} edit={edit} editing={editing} />;
  if (part.form !== 'leaf') return children;
  // Until the reviewer presses Amend, Tab skips the Edit buttons. There can be hundreds before the decision bar.
  return (
    <div class="editable">
      {children}
      <button type="button" class="edit" tabIndex={editing.begun ? 0 : -1} aria-label={`Edit ${nameOf(part)}`} onClick={() => open(part, editing)}>Edit</button>
    </div>
  );
}

export function EditAsJson({ part }: { part: Part }) {
  const editing = useReshaping(part);
  return editing ? <Button look="link" label={`Edit as JSON: ${nameOf(part)}`} press={() => open(part, editing)}>Edit as JSON</Button> : null;
}

export function RowTools({ row }: { row: Part }) {
  const editing = useReshaping(row);
  const edit = editing?.amendment.edits.get(row.pointer);
  if (!editing || (edit && row.form !== 'group')) return null; // Its editor has an Undo.
  const press = () => {
    if (row.form !== 'group') focusNext(controlOf(row));
    editing.set(row, edit ? null : { kind: 'drop' });
  };
  return <Button look="link" label={`${edit ? 'Put back' : 'Remove'} ${nameOf(row)}`} press={press}>{edit ? 'Put back' : 'Remove'}</Button>;
}

export function ListTools({ list }: { list: Part }) {
  const editing = useReshaping(list);
  if (!editing) return null;
  const added = editing.amendment.addedTo(list);
  const add = () => open(newItem(list, Number(added.at(-1)?.key ?? (list.value as unknown[]).length - 1) + 1), editing);
  return (
    <>
      {added.map((item) => <Editor key={item.pointer} part={item} edit={editing.amendment.edits.get(item.pointer)} editing={editing} />)}
      <p class="tools">
        {list.parts.every(({ form }) => form === 'leaf') && <Button look="link" label={`Add an item to ${nameOf(list)}`} press={add}>Add an item</Button>}
        <EditAsJson part={list} />
      </p>
    </>
  );
}

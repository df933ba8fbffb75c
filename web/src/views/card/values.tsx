// The sections of a card's view.

import { useMemo } from 'preact/hooks';
import { typedFrom } from '../../editing/control.js';
import { type Json, type JsonObject, own, same } from '../../json/value.js';
import { inList, type Part } from '../../reading/part.js';
import type { Reading } from '../../reading/reading.js';
import type { ViewSection } from '../../wire.js';
import { Button } from '../button.js';
import { Paragraphs, Words } from '../text.js';
import { type Editing, ScopeContext } from './context.js';
import { Tally } from './heading.js';
import { Rows } from './rows.js';
import { Fold, Section } from './section.js';

/** How much of a long request or rationale is shown without a press. */
const KEPT = 160;

/** A group that is edited as JSON, dropped or cleared is one row, in place of those of its members. */
function withEditedGroups(rows: Part[], editing: Editing | undefined, drawn: Set<Part>): Part[] {
  const outermost = (part: Part): Part | undefined => part.parent && (outermost(part.parent) ?? (part.form === 'group' && !inList(part) && editing?.amendment.edits.has(part.pointer) ? part : undefined));
  return rows.map((row) => outermost(row) ?? row).filter((row) => !drawn.has(row) && drawn.add(row));
}

const keysIn = (value: Json): Json => Object.keys(value ?? {}).sort();

function adopt(reading: Reading, editing: Editing) {
  const { offered, offeredNulls } = reading.frame;
  const take = (part: Part, value: Json) => {
    // The service refuses a changed row that holds a sensitive value, so the values beside one are edited singly.
    if (reading.holdsSecret(part) && same(keysIn(value), keysIn(part.value))) {
      for (const inner of part.parts.filter(({ pointer }) => pointer)) take(inner, (value as JsonObject)[inner.key]);
    } else if (!same(value, part.value)) {
      editing.set(part, value === null ? { kind: 'clear' } : { ...typedFrom(part, value), sure: true });
    }
  };
  for (const field of reading.fields) {
    const value = own(offered?.amendments, String(field.key));
    if (value === null && !offeredNulls?.includes(String(field.key))) editing.set(field, { kind: 'drop' });
    else if (value !== undefined) take(field, value);
  }
}

function drawSection(section: ViewSection, reading: Reading, editing: Editing | undefined, drawn: Set<Part>) {
  const { kind, title, folded, texts, tree, leftOut } = section;
  if (texts) {
    const quoted = texts.map((text) => <blockquote><Paragraphs text={text} keep={folded ? undefined : KEPT} /></blockquote>);
    return folded
      ? <Fold key={kind} name={kind} title={title}><div class="quotation">{quoted}</div></Fold>
      : <figure key={kind} class={`quotation ${kind}`}><figcaption><Words text={title} /></figcaption>{quoted}</figure>;
  }
  const rows = tree ? reading.rowsOf(section) : withEditedGroups(reading.rowsOf(section), editing, drawn);
  const body = (
    <ScopeContext.Provider value={{ editing: tree ? undefined : editing, sides: [section.old ?? '', section.new ?? ''], leftOut }}>
      {rows.length > 0 ? <Rows parts={rows} /> : tree && <p class="hint no-changes">No value is different.</p>}
      {kind === 'offered' && editing && <p class="tools"><Button id="adopt" look="small" press={() => adopt(reading, editing)}>Use these edits</Button></p>}
    </ScopeContext.Provider>
  );
  return folded || kind === 'defaults' || kind === 'untouched'
    ? <Fold key={kind} name={kind} title={title} open={!folded || (!tree && editing?.begun)}>{body}</Fold>
    : <Section key={kind} name={kind} title={<><Words text={title} /> {kind === 'check' && <Tally view={reading.view} />}</>}>{body}</Section>;
}

/** The page is drawn every second for its countdowns, and hundreds of values need not be. */
export function Values({ reading, editing }: { reading: Reading; editing?: Editing }) {
  return useMemo(() => {
    const drawn = new Set<Part>();
    return <div class="values" data-amending={editing?.begun}>{reading.view.sections.map((section) => drawSection(section, reading, editing, drawn))}</div>;
  }, [reading, editing]);
}

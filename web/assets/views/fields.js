// The proposed values, each with where it came from.

/** @import { Edits } from '../state/amendments.js' */
/** @import { Desk } from '../state/desk.js' */
/** @import { Entry } from '../state/entries.js' */
/** @import { Field, FieldSpec, Value } from '../wire.js' */
import { redraw } from '../screen.js';
import { readEdits, specOf } from '../state/amendments.js';
import { h } from '../third_party/preact/preact.module.js';
import { button } from './button.js';
import { bindingInBrief, Chain, percent } from './chain.js';
import { Editor } from './editor.js';
import { icon } from './icons.js';
import { originLegend, originOf, SOURCES } from './sources.js';
import { inWords } from './text.js';
import { absent, showValue } from './value.js';

/** @type {Set<string>} the fields whose chain is showing, by entry and place */
const expanded = new Set();

/**
 * @param {Entry} entry
 * @param {Field} field
 * @param {string} chainId
 */
function provenance({ frame }, { name, provenance: { current: { source, confidence } } }, chainId) {
  const toggle = () => {
    if (!expanded.delete(chainId)) expanded.add(chainId);
    redraw();
  };
  const assumed = source !== 'UserStated' && frame.unrated?.includes(name);
  return h('div', { class: 'field-source' },
    h('button', { type: 'button', class: 'badge', 'aria-expanded': expanded.has(chainId), 'aria-controls': chainId, onClick: toggle },
      icon(SOURCES[source].icon), SOURCES[source].label, h('span', { class: 'visually-hidden' }, `: provenance of ${inWords(name)}`), icon('down')),
    confidence > 0
      ? h('span', { class: 'confidence' }, `${percent(confidence)} ${assumed ? 'assumed' : 'confidence'}`)
      : h('span', { class: 'confidence flag' }, source !== 'Empty' && icon('warning'), 'Zero confidence'));
}

/**
 * @param {Entry} entry
 * @param {Field} field
 * @param {FieldSpec} spec
 */
function oldAndNew({ frame }, { value, previousValue, provenance: { current } }, spec) {
  const isUpdate = frame.card.affidavit.operationType === 'update' && (frame.card.hostOperation !== 'Delete' || previousValue !== null);
  const cleared = isUpdate && current.source !== 'Empty' && (value === null || value === '');
  const proposed = h('div', { class: 'value' }, cleared ? absent('cleared') : showValue(value, spec));
  if (!isUpdate) return proposed;
  if (JSON.stringify(value) === JSON.stringify(previousValue)) return h('div', { class: 'change' }, proposed, absent('unchanged'));
  return h('div', { class: 'change' },
    h('span', { class: 'visually-hidden' }, 'from'),
    h('div', { class: 'old' }, previousValue === null ? absent('none given') : showValue(previousValue, spec)),
    icon('right'), h('span', { class: 'visually-hidden' }, 'to'), proposed);
}

/**
 * @param {string} words
 * @param {Value} value
 * @param {FieldSpec} spec
 */
const aside = (words, value, spec) => h('div', { class: 'field-note' }, `${words} `, showValue(value, spec));

/**
 * @param {Entry} entry
 * @param {Field} field
 * @param {FieldSpec} spec
 */
function notes({ record }, field, spec) {
  const { source, binding } = field.provenance.current;
  const where = bindingInBrief(binding);
  const original = source === 'UserStated' && record?.entry.amendedAffidavit &&
    record.entry.affidavit.fields.find(({ name }) => name === field.name);
  const late = record?.entry.preservedAmendments?.amendments ?? {};
  return [
    where && h('p', { class: 'field-note' }, where),
    original && aside('The agent proposed', original.value, spec),
    Object.hasOwn(late, field.name) && aside('Kept for a resubmission:', late[field.name], spec),
  ];
}

/**
 * @param {{desk: Desk, entry: Entry, field: Field, place: number, edits: Edits, amending: boolean}} props
 */
function Row({ desk, entry, field, place, edits, amending }) {
  const { name } = field;
  const spec = specOf(entry.frame, name);
  const chainId = `chain-${entry.id}-${place}`;
  const edited = edits.changed.has(name);
  const editor = amending && !spec.fixed && h(Editor, {
    id: `hint-${place}`, field, spec,
    typed: new Map(desk.drafts.get(entry.id)?.edits).get(name),
    misfit: edits.misfits.get(name),
    change: (typed) => desk.drafts.setEdit(entry.id, name, typed),
  });
  const undo = () => desk.drafts.setEdit(entry.id, name, null);

  return h('li', { class: 'field', 'data-field': name, 'data-origin': editor && edited ? 'person' : originOf(field) },
    h('div', { class: 'field-name' }, inWords(name), field.isMandatory && h('span', { class: 'required' }, 'required')),
    h('div', { class: 'field-body' },
      editor || oldAndNew(entry, field, spec),
      editor && field.previousValue !== null && aside('Now stored:', field.previousValue, spec),
      editor && edited ? aside(edits.changed.get(name) === null ? 'Clears' : 'Replaces', field.value, spec) : notes(entry, field, spec),
      !editor && edited && aside('Your edit, not applied:', edits.changed.get(name) ?? null, spec)),
    editor && edited
      ? h('div', { class: 'field-source' },
        h('span', { class: 'badge' }, icon('pencil'), 'Your edit'),
        button({ class: 'link', label: `Undo the edit of ${inWords(name)}`, press: undo }, 'Undo'))
      : provenance(entry, field, chainId),
    expanded.has(chainId) && h(Chain, { id: chainId, field, spec }));
}

/** @param {{entry: Entry}} props */
function Untouched({ entry: { frame } }) {
  const values = Object.entries(frame.untouched ?? {});
  const deleting = frame.card.hostOperation === 'Delete';
  return values.length === 0 ? null : h('details', { class: 'untouched', open: deleting || undefined },
    h('summary', null, deleting ? 'What this deletes' : `Left as they are (${values.length})`),
    h('dl', null, values.map(([name, value]) => [
      h('dt', null, inWords(name)),
      h('dd', null, showValue(value)),
    ])));
}

/** @param {{desk: Desk, entry: Entry, amending: boolean}} props */
export function Fields({ desk, entry, amending }) {
  const { fields } = entry.frame.card.affidavit;
  const edits = readEdits(entry.frame, desk.drafts.get(entry.id));
  return h('section', { class: 'values' },
    h('div', { class: 'values-head' }, h('h2', { class: 'eyebrow' }, 'Values'), originLegend(fields)),
    h('ul', { class: 'fields' }, fields.map((field, place) => h(Row, { key: field.name, desk, entry, field, place, edits, amending }))),
    h(Untouched, { entry }));
}

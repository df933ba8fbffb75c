// The inputs for amending one field, to fit its kind.

/** @import { Item, Typed } from '../state/amendments.js' */
/** @import { Field, FieldSpec } from '../wire.js' */
import { choicesOf, toTyped } from '../state/amendments.js';
import { h } from '../third_party/preact/preact.module.js';
import { button } from './button.js';
import { icon } from './icons.js';
import { exactly, hasHidden, inWords, line, plain } from './text.js';
import { valueInBrief } from './value.js';

/** Text longer than this gets room to wrap. */
const ONE_LINE = 48;
const DAY = /^(\d{4,}-\d\d-\d\d)?$/;

/** @param {Event} event */
const textOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;

/**
 * @param {FieldSpec} spec
 * @param {Typed} proposed picks the sort of input, so that it does not change in mid-word
 * @param {Item} item
 * @param {(item: Item) => void} change
 * @param {{'aria-label': string, 'aria-invalid': boolean, 'aria-describedby': string}} aria
 */
function inputs(spec, proposed, item, change, aria) {
  const common = { ...aria, value: item.text, onInput: (/** @type {Event} */ event) => change({ ...item, text: textOf(event) }) };
  const literal = { ...common, autocomplete: 'off', spellcheck: false };
  const choices = choicesOf(spec);
  if (choices) {
    return h('select', common, h('option', { value: '' }, '(no value)'),
      choices.map((choice) => h('option', { value: JSON.stringify(choice) }, plain(valueInBrief(choice)))));
  }
  switch (spec.kind) {
    case 'number': // An input of type number would round.
      return h('input', { ...literal, inputMode: 'decimal' });
    case 'money':
      return [
        h('input', { ...literal, inputMode: 'decimal' }),
        h('input', {
          ...literal, class: 'currency', 'aria-label': `${aria['aria-label']}, currency`, maxLength: 3, placeholder: 'USD',
          value: item.currency ?? '', onInput: (/** @type {Event} */ event) => change({ ...item, currency: textOf(event) }),
        }),
      ];
    case 'date': {
      // A picker would drop the offset and the fraction of a time.
      if (!proposed.every(({ text }) => DAY.test(text))) return h('input', literal);
      // A half-typed date reads as blank, and gives no input event as its other parts change.
      const read = (/** @type {Event} */ event) =>
        change({ text: textOf(event), unfinished: /** @type {HTMLInputElement} */ (event.currentTarget).validity.badInput });
      return h('input', { ...common, type: 'date', onInput: read, onKeyUp: read });
    }
    case 'json':
      return h('textarea', { ...literal, class: 'json', rows: 4 });
    default:
      return proposed.some(({ text }) => text.length > ONE_LINE || /[\r\n]/.test(text))
        ? h('textarea', { ...literal, rows: 3 })
        : h('input', literal);
  }
}

/**
 * @param {object} props
 * @param {string} props.id
 * @param {Field} props.field
 * @param {FieldSpec} props.spec
 * @param {Typed | undefined} props.typed
 * @param {string | undefined} props.misfit
 * @param {(typed: Typed) => void} props.change
 */
export function Editor({ id, field, spec, typed, misfit, change }) {
  const proposed = toTyped(spec, field.value);
  const items = typed ?? proposed;
  const name = inWords(field.name);
  return h('div', { class: 'editor' },
    items.map((item, i) => {
      const label = spec.list ? `${name}, item ${i + 1}` : name;
      const aria = { 'aria-label': label, 'aria-invalid': !!misfit, 'aria-describedby': id };
      return [
        h('div', { class: 'editor-item' },
          inputs(spec, proposed, item, (changed) => change(items.with(i, changed)), aria),
          spec.list && button({ class: 'quiet', label: `Remove ${label}`, press: () => change(items.toSpliced(i, 1)) }, icon('cross'))),
        hasHidden(item.text) && h('p', { class: 'field-note' }, 'Holds invisible characters: ', exactly(item.text)),
      ];
    }),
    spec.list && button({ class: 'small', label: `Add an item to ${name}`, press: () => change([...items, { text: '' }]) }, 'Add an item'),
    h('p', { id, class: misfit ? 'field-note misfit' : 'field-note' },
      misfit ?? (spec.pattern && ['Must match ', h('code', null, line(spec.pattern))])));
}

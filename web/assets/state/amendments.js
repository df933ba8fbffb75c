// Between a field's value and the text in its inputs. Patterns and policies are
// the server's to check.

/** @import { Amendments, CardFrame, FieldSpec, Value } from '../wire.js' */
/** @import { Draft } from './drafts.js' */
import { parseExact } from '../net/json.js';

/** @typedef {{text: string, currency?: string, unfinished?: boolean}} Item what the inputs for one value hold */
/** @typedef {Item[]} Typed one item, or any number for a list */

const DECIMAL = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;

class Misfit extends Error {}

/**
 * @param {CardFrame} frame
 * @param {string} name
 * @returns {FieldSpec}
 */
export function specOf(frame, name) {
  return frame.fields.find((spec) => spec.name === name) ?? { name, kind: 'json' };
}

/**
 * @param {FieldSpec} spec
 * @returns {Value[] | undefined} the values to pick from, if the field has a closed set
 */
export function choicesOf(spec) {
  return spec.allowedValues ?? (spec.kind === 'boolean' ? [true, false] : undefined);
}

/**
 * Strict, because a previous value is never checked against its field.
 * @param {Value} value
 * @returns {value is {amount: string, currency: string}}
 */
export function isMoney(value) {
  const { amount, currency, ...rest } = typeof value === 'object' ? Object(value) : { amount: null, currency: null };
  return typeof amount === 'string' && DECIMAL.test(amount) && typeof currency === 'string' && Object.keys(rest).length === 0;
}

/**
 * @param {FieldSpec} spec
 * @param {Value} value
 * @returns {Typed}
 */
export function toTyped(spec, value) {
  if (!spec.list) return [toItem(spec, value)];
  return Array.isArray(value) ? value.map((item) => toItem(spec, item)) : [];
}

/**
 * @param {FieldSpec} spec
 * @param {Value} value
 * @returns {Item}
 */
function toItem(spec, value) {
  if (value === null || value === '') return { text: '' };
  if (choicesOf(spec)) return { text: JSON.stringify(value) };
  if (spec.kind === 'money' && isMoney(value)) return { text: value.amount, currency: value.currency };
  return { text: typeof value === 'string' && spec.kind !== 'json' ? value : JSON.stringify(value, null, 2) };
}

/**
 * @param {FieldSpec} spec
 * @param {Item} item
 * @returns {Value} null for a blank input
 */
function fromItem(spec, { text, currency = '', unfinished }) {
  if (unfinished) throw new Misfit('Write a whole date, or clear every part of it.');
  const trimmed = text.trim();
  if (trimmed === '') return null;
  if (choicesOf(spec)) return parseExact(text);
  switch (spec.kind) {
    case 'number':
      if (!NUMBER.test(trimmed)) throw new Misfit('Write a number such as 1250.5, with no separators.');
      return parseExact(trimmed);
    case 'money':
      if (!DECIMAL.test(trimmed)) throw new Misfit('Write an amount such as 1250.50, with no separators.');
      if (!/^[a-z]{3}$/i.test(currency)) throw new Misfit('Write the currency as three letters, such as USD.');
      return { amount: trimmed, currency: currency.toUpperCase() };
    case 'json':
      try {
        return parseExact(text);
      } catch (error) {
        throw new Misfit(`This is not JSON: ${/** @type {Error} */ (error).message}`);
      }
    case 'date':
      return trimmed;
    default:
      return text;
  }
}

/**
 * @typedef {object} Edits
 * @property {Map<string, Value>} changed the fields whose value would differ
 * @property {Map<string, string>} misfits what is wrong, by field
 */

/**
 * @param {CardFrame} frame
 * @param {Draft | undefined} draft
 * @returns {Edits}
 */
export function readEdits(frame, draft) {
  /** @type {Edits} */
  const edits = { changed: new Map(), misfits: new Map() };
  const typedByField = new Map(draft?.edits);
  for (const { name, value: proposed } of frame.card.affidavit.fields) {
    const typed = typedByField.get(name);
    if (!typed) continue;
    const spec = specOf(frame, name);
    try {
      const items = typed.map((item) => fromItem(spec, item));
      const value = spec.list ? items.filter((item) => item !== null) : items[0];
      if (JSON.stringify(value) !== JSON.stringify(proposed)) edits.changed.set(name, value);
    } catch (error) {
      if (!(error instanceof Misfit)) throw error;
      edits.misfits.set(name, error.message);
    }
  }
  return edits;
}

/**
 * @param {Edits} edits
 * @returns {Amendments | undefined}
 */
export function toAmendments({ changed }) {
  return changed.size > 0 ? Object.fromEntries(changed) : undefined;
}

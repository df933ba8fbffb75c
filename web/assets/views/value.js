// A value as its kind is best read, with nothing rounded or left out.

/** @import { ComponentChild } from '../third_party/preact/preact.module.js' */
/** @import { FieldSpec, Value } from '../wire.js' */
import { isMoney } from '../state/amendments.js';
import { h } from '../third_party/preact/preact.module.js';
import { exactly, line, lines } from './text.js';

/**
 * Sets thousands apart with gaps, which add no character that could be misread or copied.
 * @param {string} number
 */
function digits(number) {
  const [, sign = '', whole, rest] = /^(-?)(\d{5,})(.*)$/.exec(number) ?? [];
  if (!whole) return h('span', { class: 'digits' }, number);
  return h('span', { class: 'digits' }, sign, whole.split(/(?=(?:\d{3})+$)/).map((group) => h('span', null, group)), rest);
}

/** @param {string} words */
export const absent = (words) => h('span', { class: 'absent' }, words);

/**
 * @param {Value} value
 * @param {Pick<FieldSpec, 'kind' | 'list'>} [spec]
 * @returns {ComponentChild}
 */
export function showValue(value, spec) {
  if (value === null) return absent('no value');
  if (value === '') return absent('empty text');
  if (spec?.list && Array.isArray(value)) {
    if (value.length === 0) return absent('empty list');
    return h('ul', { class: 'items' }, value.map((item) => h('li', null, showValue(item, { kind: spec.kind }))));
  }
  if (spec?.kind !== 'json') {
    if (typeof value === 'string') return exactly(value);
    if (typeof value === 'boolean') return value ? 'Yes' : 'No';
    if (typeof value === 'number' || JSON.isRawJSON(value)) return digits(JSON.stringify(value));
    if (isMoney(value)) return [digits(value.amount), ' ', line(value.currency)];
  }
  return h('code', { class: 'json' }, lines(JSON.stringify(value, null, 2)));
}

/**
 * @param {Value} value
 * @returns {string} one line, for a summary or a choice
 */
export function valueInBrief(value) {
  if (typeof value === 'string') return value;
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (Array.isArray(value)) return value.map(valueInBrief).join(', ');
  return isMoney(value) ? `${value.amount} ${value.currency}` : JSON.stringify(value);
}

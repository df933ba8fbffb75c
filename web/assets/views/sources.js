// How each source of a value is named and coloured.

/** @import { Field, Source } from '../wire.js' */
/** @import { IconName } from './icons.js' */
import { h } from '../third_party/preact/preact.module.js';

/** @typedef {'person' | 'system' | 'model' | 'fallback' | 'missing'} Origin the colour that a source shares with its like */

/** @type {Record<Source, {origin: Origin, icon: IconName, label: string, meaning: string}>} */
export const SOURCES = {
  UserStated: { origin: 'person', icon: 'pencil', label: 'Set by a person', meaning: 'A person entered this value themselves.' },
  Conversation: {
    origin: 'person', icon: 'speech', label: 'Person said it',
    meaning: 'Docket found this value in the person’s words. That shows it is there, not that they meant it for this field.',
  },
  External: { origin: 'system', icon: 'database', label: 'From a system', meaning: 'The agent’s host read this value from another system.' },
  Computed: { origin: 'system', icon: 'sum', label: 'Computed', meaning: 'A fixed rule worked this value out.' },
  Inferred: { origin: 'model', icon: 'spark', label: 'Model’s guess', meaning: 'This value rests on the model’s word alone.' },
  Default: { origin: 'fallback', icon: 'dash', label: 'Default', meaning: 'Nobody gave a value, so the host’s fallback is used.' },
  Empty: { origin: 'missing', icon: 'warning', label: 'Empty', meaning: 'Nobody gave a value.' },
};

/** @type {Record<Origin, string>} */
const TALLIES = {
  person: 'from a person',
  system: 'from a system',
  model: 'guessed by the model',
  fallback: 'by default',
  missing: 'empty',
};

/** @param {Field} field */
export const originOf = (field) => SOURCES[field.provenance.current.source].origin;

/** @param {Field[]} fields */
function tally(fields) {
  return Object.entries(TALLIES)
    .map(([origin, words]) => ({ origin, words, count: fields.filter((field) => originOf(field) === origin).length }))
    .filter(({ count }) => count > 0);
}

/**
 * A bar that shows the share of each origin.
 * @param {Field[]} fields
 */
export function originBar(fields) {
  const shares = tally(fields);
  return h('span', { class: 'origin-bar', role: 'img', 'aria-label': shares.map(({ count, words }) => `${count} ${words}`).join(', ') },
    shares.map(({ origin, count }) => h('span', { 'data-origin': origin, style: { flexGrow: count } })));
}

/** @param {Field[]} fields */
export function originLegend(fields) {
  return h('ul', { class: 'origin-legend' },
    tally(fields).map(({ origin, count, words }) => h('li', { 'data-origin': origin }, h('b', null, count), ` ${words}`)));
}

// The whole provenance of one field: the tag in force and those it displaced.

/** @import { ComponentChild } from '../third_party/preact/preact.module.js' */
/** @import { Binding, Field, FieldSpec, Tag } from '../wire.js' */
import { h } from '../third_party/preact/preact.module.js';
import { SOURCES } from './sources.js';
import { inWords, line, lines } from './text.js';
import { moment } from './time.js';

/** @param {number} confidence never rounded to none or to full */
export function percent(confidence) {
  const rounded = Math.round(confidence * 100);
  if (rounded === 0 && confidence > 0) return '<1%';
  return `${confidence < 1 ? Math.min(rounded, 99) : rounded}%`;
}

/**
 * @param {Binding | null} binding
 * @returns {ComponentChild} where it points, if the card does not already show that
 */
export function bindingInBrief(binding) {
  switch (binding?.kind) {
    case 'external-ref':
      return [line(binding.ref.system), ', record ', line(binding.ref.recordId)];
    case 'computation-ref':
      return ['By the rule ', line(binding.ref.rule)];
    case 'utterance-span':
      return binding.ref.messageId && 'Said in an earlier message';
    default:
      return null;
  }
}

/** @param {Binding} binding */
function bindingInFull({ kind, ref }) {
  return h('dl', { class: 'binding' }, [['binding', kind], ...Object.entries(ref)].map(([name, value]) => [
    h('dt', null, inWords(name)),
    h('dd', null, line(typeof value === 'string' ? value : JSON.stringify(value))),
  ]));
}

/**
 * @param {Tag} tag
 * @param {number} place
 */
function link(tag, place) {
  return h('li', { 'data-origin': SOURCES[tag.source].origin },
    h('p', null, h('b', null, tag.source), ` ${place === 0 ? 'in force' : 'displaced'} · ${percent(tag.confidence)} · `, moment(tag.at)),
    tag.note && h('p', null, lines(tag.note)),
    tag.binding && bindingInFull(tag.binding));
}

/** @param {{id: string, field: Field, spec: FieldSpec}} props */
export function Chain({ id, field: { name, provenance: { current, prior } }, spec }) {
  return h('div', { id, class: 'chain' },
    h('p', null, SOURCES[current.source].meaning),
    h('ol', null, [current, ...prior].map(link)),
    h('p', null, 'Field ', h('code', null, line(name)), spec.description && [': ', lines(spec.description)]));
}

// The person's own words, with each value that was found in them marked.

/** @import { CardFrame, Field } from '../wire.js' */
import { h } from '../third_party/preact/preact.module.js';
import { inWords, line, revealLines } from './text.js';

/**
 * Cuts the text wherever a span starts or ends, since spans may overlap.
 * @param {string} text
 * @param {Field[]} fields
 * @returns {{text: string, fields: string[]}[]}
 */
function cut(text, fields) {
  const spans = fields.flatMap(({ name, provenance: { current: { binding } } }) =>
    // A span with a messageId is in an earlier turn.
    binding?.kind === 'utterance-span' && !binding.ref.messageId
      ? [{ name, start: binding.ref.offset, end: binding.ref.offset + binding.ref.length }]
      : []);
  const edges = [...new Set([0, text.length, ...spans.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return edges.slice(1).map((end, i) => ({
    text: text.slice(edges[i], end),
    fields: spans.filter((span) => span.start < end && end <= span.end).map((span) => span.name),
  }));
}

/** @param {{frame: CardFrame}} props */
export function Utterance({ frame: { utterance, userId, card } }) {
  if (!utterance) {
    return h('p', { class: 'utterance utterance-none' }, 'The agent sent none of the person’s words, so no value could be checked against them.');
  }
  return h('figure', { class: 'utterance' },
    h('figcaption', { class: 'eyebrow' }, 'What ', userId ? h('b', null, line(userId)) : 'the person', ' said'),
    h('blockquote', { dir: 'auto' }, cut(utterance, card.affidavit.fields).map(({ text, fields }) =>
      fields.length === 0
        ? revealLines(text)
        : h('mark', { 'data-origin': 'person', title: fields.map(inWords).join(', ') }, revealLines(text)))));
}

// The sentence that says what will be written, and for whom.

import { viewOf } from '../../reading/reading.js';
import { inWords } from '../../text/words.js';
import type { CardFrame, View } from '../../wire.js';
import { Line } from '../text.js';

/** A date or an id is not broken at its hyphens. The comma after a phrase goes with its last piece, so that it never starts a line. */
const spaced = (phrase: string[], end = '') =>
  phrase.map((text, i) => [i > 0 && ' ', <span class={/^\S*-\S*$/.test(text) ? 'unbroken' : ''}><Line text={text} />{i === phrase.length - 1 && end}</span>]);

export const Action = ({ view }: { view: View }) => spaced(view.action);

export const Phrases = ({ view: { phrases } }: { view: View }) => phrases.map((phrase, i) => [i > 0 && ' ', spaced(phrase, i < phrases.length - 1 ? ',' : '')]);

export function Sentence({ view }: { view: View }) {
  const said = view.phrases.length > 0;
  return (
    <>
      <span class="action"><Action view={view} />{view.for && <> for <Line text={view.for} /></>}{said && ': '}</span>
      {said && <span class="phrases"><Phrases view={view} /></span>}
    </>
  );
}

/** Marks a write that is no plain creation. */
export function Operation({ frame }: { frame: CardFrame }) {
  const { operation } = viewOf(frame);
  const name = frame.card.hostOperation ?? inWords(operation);
  return name === 'Create' ? null : <span class="operation" data-operation={operation}><Line text={name} /></span>;
}

export function Tally({ view }: { view: View }) {
  return view.flags.map(({ concern, words }) => <span class="tally" data-concern={concern}>{words}</span>);
}

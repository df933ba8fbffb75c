// Other people's text, with nothing in it out of sight. It is only ever a text
// node, and is isolated so that its direction cannot reorder what is around it.

import type { ComponentChild } from 'preact';
import { useState } from 'preact/hooks';
import { codePoints, type Deception, deceptions, edgeSpaces } from '../text/deceptive.js';
import { gapsBetween, type Span } from '../text/span.js';
import type { Piece } from '../wire.js';

export interface Mark extends Span { as: 'ins' | 'del' | 'mark'; look?: string }

/** Text is folded only past this many characters, and keeps this many on each side of a mark. */
const [LONG, CONTEXT] = [240, 48];

const within = <S extends Span>(spans: S[], at: number) => spans.find(({ start, end }) => start <= at && at < end);

function pieces(text: string, flagged: Deception[], marks: Mark[] = [], gaps: Span[] = []): ComponentChild {
  const spans = [...flagged, ...marks, ...gaps];
  if (spans.length === 0) return text;
  const edges = [...new Set([0, text.length, ...spans.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return edges.slice(0, -1).map((start, i) => {
    const [deception, mark] = [within(flagged, start), within(marks, start)];
    if (within(gaps, start)) return <span class="gap"> ⋯ </span>;
    const piece = text.slice(start, edges[i + 1]);
    const shown = deception
      ? [deception.letter && piece, <span class="code-point" dir="ltr" title="A character that is not what it seems">{codePoints(piece)}</span>]
      : mark && mark.as !== 'mark' ? piece.replace(/\r?\n/g, (end) => `${end === '\n' ? '' : '␍'}↵\n`) : piece;
    return mark ? <mark.as class={mark.look}>{shown}</mark.as> : shown;
  });
}

/** For a name, an id or anything else that belongs on one line. */
export function Line({ text }: { text: string }) {
  return <bdi>{pieces(text, deceptions(text))}</bdi>;
}

const RIGHT_TO_LEFT = /([\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}][\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}\p{M} \u200c\u200d]*)/u;

/** For a sentence of the view, which runs from left to right whatever names stand in it. */
export function Words({ text }: { text: string }) {
  return <bdi dir="ltr">{text.split(RIGHT_TO_LEFT).map((run, i) => (i % 2 ? [<Line text={run.trimEnd()} />, run.endsWith(' ') && ' '] : pieces(run, deceptions(run))))}</bdi>;
}

const LOOKS: Record<string, Pick<Mark, 'as' | 'look'>> = {
  removed: { as: 'del' }, added: { as: 'ins' }, planted: { as: 'mark', look: 'planted' }, guessed: { as: 'mark', look: 'added' },
};

/** Returns where the marked pieces of a text are. */
export function marksOf(marked: Piece[] = []): Mark[] {
  let end = 0;
  return marked.flatMap(({ text, mark }) => {
    const start = end;
    end += text.length;
    return mark ? [{ start, end, ...LOOKS[mark] }] : [];
  });
}

interface Props {
  text: string;
  marks?: Mark[];
  /** The text is a value that will be written, so space at either end is shown too. */
  exact?: boolean;
  /** Folds a long text away but for this many characters at its start, and what is marked. */
  keep?: number;
}

/** For text whose line breaks are meant. Each paragraph takes its own direction. */
export function Paragraphs({ text, marks = [], exact = false, keep }: Props) {
  const [unfolded, setUnfolded] = useState(false);
  const flagged = [...(exact ? edgeSpaces(text) : []), ...deceptions(text)];
  const foldable = keep !== undefined && text.length > keep + LONG;
  const gaps = foldable ? gapsBetween(text, [...(keep > 0 ? [{ start: 0, end: keep }] : []), ...marks, ...flagged], CONTEXT) : [];
  const hidden = gaps.reduce((sum, { start, end }) => sum + end - start, 0);
  return (
    <>
      <bdi class="paragraphs">
        {pieces(text, flagged, marks, unfolded ? [] : gaps)}
        {exact && /^[^\n]*\n$/.test(text) && marks.length === 0 && <span class="absent">ends with a line break</span>}
      </bdi>
      {hidden > 0 && (
        <button type="button" class="unfold" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          {unfolded ? 'Show less' : `Show all (${hidden} more characters)`}
        </button>
      )}
    </>
  );
}

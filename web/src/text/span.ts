/** A stretch of a string, in UTF-16 units. */
export interface Span { start: number; end: number }

/** Folding away less than this would save no room. */
const SHORTEST_GAP = 60;

/** Returns the stretches of text that are further than context from every kept span. */
export function gapsBetween(text: string, kept: Span[], context: number): Span[] {
  const gaps: Span[] = [];
  const add = (start: number, end: number) => end - start >= SHORTEST_GAP && gaps.push({ start, end });
  let from = 0;
  for (const { start, end } of [...kept].sort((a, b) => a.start - b.start)) {
    add(from, breakNear(text, start - context));
    from = Math.max(from, breakNear(text, end + context));
  }
  add(from, text.length);
  return gaps;
}

const words = new Intl.Segmenter(undefined, { granularity: 'word' });

/** Returns a place at or soon after index that cuts no character, no number, and no word of ordinary length. */
function breakNear(text: string, index: number): number {
  if (index <= 0 || index >= text.length) return Math.max(index, 0);
  const from = Math.max(0, index - 128);
  const { index: start, segment } = words.segment(text.slice(from, index + 48)).containing(index - from)!;
  return from + start + (from + start === index ? 0 : segment.length);
}

// Reads the service's answers, which run to megabytes, at the speed of JSON.parse and without rounding a number.
// Many phones' browsers cannot be told to keep a number's digits, so such a number passes through JSON.parse as marked text.

import { Exact, type Json, numberFrom } from './value.js';

/** Finds every number in an object or a list, with the punctuation before it. It also finds their lookalikes inside strings. */
const NUMBERS = /([:,[]\s*)(-?\d[\d.eE+-]*)(?=\s*[,\]}])/g;

/** The prefix of a number that travels as text. It is random, so that no real text can be taken for such a number. */
const MARK = `${crypto.getRandomValues(new Uint32Array(4)).join('-')}:`;

/** @throws a SyntaxError */
export function parseAnswer(text: string): Json {
  const isInString = stringsOf(text);
  const marked = text.replace(NUMBERS, (match, before: string, digits: string, at: number) =>
    (numberFrom(digits) instanceof Exact && !isInString(at) ? `${before}"${MARK}${digits}"` : match));
  const value = JSON.parse(marked);
  return marked.length === text.length ? value : withExactNumbers(value);
}

/** Returns a test of whether a place in JSON is inside a string. Places must be asked about in order. */
function stringsOf(text: string): (place: number) => boolean {
  let [quote, inside] = [text.indexOf('"'), false];
  return (place) => {
    for (; quote >= 0 && quote < place; quote = text.indexOf('"', quote + 1)) {
      let backslashes = 0;
      while (text[quote - backslashes - 1] === '\\') backslashes++;
      if (backslashes % 2 === 0) inside = !inside;
    }
    return inside;
  };
}

function withExactNumbers(value: Json): Json {
  if (typeof value === 'string') return value.startsWith(MARK) ? new Exact(value.slice(MARK.length)) : value;
  if (typeof value === 'object' && value) {
    const members = value as Record<string, Json>;
    for (const key of Object.keys(members)) members[key] = withExactNumbers(members[key]);
  }
  return value;
}

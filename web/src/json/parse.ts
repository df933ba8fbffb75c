import { visit } from 'jsonc-parser';
import { Exact, type Json, numberFrom } from './value.js';

/** The object or the list that is being read. */
type Open = Json[] | Record<string, Json>;

/**
 * Reads JSON without rounding a number or dropping a repeated key. JSON.parse
 * does both, and many phones' browsers have no way to stop it.
 * @throws a SyntaxError whose message is fit to show
 */
export function parse(text: string): Json {
  const root: Json[] = [];
  const outer: Open[] = [];
  let open: Open = root;
  let key = '';
  const add = (value: Json) => {
    if (Array.isArray(open)) open.push(value);
    // Assigning to this key would set the object's prototype.
    else if (key === '__proto__') Object.defineProperty(open, key, { value, enumerable: true, writable: true, configurable: true });
    else open[key] = value;
  };
  const begin = (container: Open) => {
    add(container);
    outer.push(open);
    open = container;
  };
  const end = () => void (open = outer.pop()!);
  visit(text, {
    onObjectBegin: () => begin({}),
    onArrayBegin: () => begin([]),
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty(name) {
      if (Object.hasOwn(open, (key = name))) throw new SyntaxError(`The key ${JSON.stringify(name)} is there twice. Keep one.`);
    },
    onLiteralValue: (value, offset, length) => add(typeof value === 'number' ? numberFrom(text.slice(offset, offset + length)) : value),
    onError(_error, _offset, _length, line) {
      throw new SyntaxError(`This is not valid JSON. Look at line ${line + 1}.`);
    },
  }, { disallowComments: true });
  return root[0];
}

/** Finds every number in an object or a list. It also finds text that only looks like one, which does no harm. */
const NUMBERS = /[:,[]\s*(-?\d[\d.eE+-]*)(?=\s*[,\]}])/g;

/** Reads an answer of the service, which never repeats a key. JSON.parse is seven times faster, so it is used if it would change no number. */
export function parseAnswer(text: string): Json {
  for (const [, digits] of text.matchAll(NUMBERS)) if (numberFrom(digits) instanceof Exact) return parse(text);
  return JSON.parse(text);
}

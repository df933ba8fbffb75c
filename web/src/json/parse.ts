import { visit } from 'jsonc-parser';
import { type Json, numberFrom } from './value.js';

/** The object or the list that is being read. */
type Open = Json[] | Record<string, Json>;

/**
 * Reads JSON that a reviewer typed, without rounding a number or dropping a repeated key.
 * JSON.parse does both, and does not say in plain words where a mistake is.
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

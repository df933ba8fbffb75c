// JSON values whose numbers keep every digit.

/** A number that a double would not spell the same way. */
export class Exact {
  constructor(readonly text: string) {}

  toString(): string {
    return this.text;
  }
}

export type JsonObject = { [name: string]: Json };
export type Json = null | boolean | number | Exact | string | Json[] | JsonObject;
type Money = { amount: string; currency: string };

export const numberFrom = (text: string): number | Exact => (String(Number(text)) === text ? Number(text) : new Exact(text));
export const isNumber = (value: unknown): value is number | Exact => typeof value === 'number' || value instanceof Exact;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isNumber(value);
}

export function isEmpty(value: Json): boolean {
  return value === null || value === '' || ((isObject(value) || Array.isArray(value)) && Object.keys(value).length === 0);
}

/** Checks the whole shape, because an old value may hold anything: the service never checks one against its schema. */
export function isMoney(value: unknown): value is Money {
  return isObject(value) && Object.keys(value).length === 2 &&
    typeof value.amount === 'string' && /^-?\d+(\.\d+)?$/.test(value.amount) && typeof value.currency === 'string';
}

/** Reads only an object's own keys, so that one named "constructor" is like any other. */
export function own<T>(object: { [name: string]: T } | null | undefined, key: string): T | undefined {
  return object && Object.hasOwn(object, key) ? object[key] : undefined;
}

export function stringify(value: unknown, { sorted = false, indent = '' } = {}): string {
  const write = (item: unknown, margin: string): string => {
    if (item instanceof Exact) return item.text;
    if (!Array.isArray(item) && !isObject(item)) return JSON.stringify(item);
    const inner = margin && margin + indent;
    const enclose = (open: string, items: string[], close: string) =>
      items.length === 0 ? open + close : open + inner + items.join(`,${inner}`) + margin + close;
    if (Array.isArray(item)) return enclose('[', item.map((element) => write(element, inner)), ']');
    const keys = Object.keys(item).filter((key) => item[key] !== undefined);
    return enclose('{', (sorted ? keys.sort() : keys).map((key) => `${JSON.stringify(key)}:${indent && ' '}${write(item[key], inner)}`), '}');
  };
  return write(value, indent && '\n');
}

/** Returns text that is equal for equal values, whatever the order of their keys. */
const fingerprint = (value: Json): string => stringify(value, { sorted: true });

export const same = (a: Json, b: Json): boolean => a === b || fingerprint(a) === fingerprint(b);

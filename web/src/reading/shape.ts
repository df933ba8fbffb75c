// What a tool's schema says about one value: enough to choose
// its control. Whether a whole call fits is for the service to say.

import { keysOf } from '../json/pointer.js';
import { isNumber, isObject, type Json, type JsonObject, own, same } from '../json/value.js';

/** Stops a schema that refers to itself without end. */
const MOST_STEPS = 200;

export function typeOf(value: Json): string {
  if (value === null) return 'null';
  if (isNumber(value)) return 'number';
  return Array.isArray(value) ? 'array' : typeof value;
}

const listIn = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : value === undefined ? [] : [value]);
const objectIn = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
const textIn = (value: Json | undefined) => (typeof value === 'string' ? value : undefined);

export class Shape {
  /** The schema with its references followed, and its union narrowed to the value's branch. */
  readonly rules: JsonObject;
  readonly #root: Json;
  #steps = 0;

  constructor(schema: Json | undefined, value: Json, root: Json = schema ?? null) {
    this.#root = root;
    this.rules = this.#flatten(schema, value);
  }

  get types(): Json[] {
    return listIn(this.rules.type);
  }

  get nullable(): boolean {
    return this.types.length === 0 || this.types.includes('null') || this.rules.nullable === true;
  }

  get choices(): Json[] | undefined {
    if (Array.isArray(this.rules.enum)) return this.rules.enum.filter((choice) => choice !== null);
    return this.types.filter((type) => type !== 'null').join() === 'boolean' ? [true, false] : undefined;
  }

  text(keyword: 'description' | 'format' | 'pattern' | 'x-docket-kind'): string | undefined {
    return textIn(this.rules[keyword]);
  }

  requires(key: string): boolean {
    return listIn(this.rules.required).includes(key);
  }

  child(key: string | number, value: Json): Shape {
    const { properties, additionalProperties, prefixItems, items } = this.rules;
    const schema = typeof key === 'string'
      ? own(objectIn(properties), key) ?? additionalProperties
      : listIn(prefixItems)[key] ?? (Array.isArray(items) ? items[key] : items);
    return new Shape(schema, value, this.#root);
  }

  #flatten(schema: Json | undefined, value: Json): JsonObject {
    if (!isObject(schema) || this.#steps++ > MOST_STEPS) return {};
    const { $ref, allOf, anyOf, oneOf, ...rest } = schema;
    const target = textIn($ref)?.startsWith('#') && keysOf(String($ref)).reduce<Json | undefined>((at, key) => own(objectIn(at), key), this.#root);
    const bases = [...listIn(target || undefined), ...listIn(allOf)].map((base) => this.#flatten(base, value));
    const branches = listIn(anyOf ?? oneOf).map((branch) => this.#flatten(branch, value));
    return [...bases, narrow(branches, value), rest].reduce(merge);
  }
}

function merge(a: JsonObject, b: JsonObject): JsonObject {
  const properties = { ...objectIn(a.properties), ...objectIn(b.properties) };
  return { ...a, ...b, properties, required: [...listIn(a.required), ...listIn(b.required)] };
}

function narrow(union: JsonObject[], value: Json): JsonObject {
  const branches = union.filter(({ type }) => type !== 'null');
  if (branches.length === 0) return {};
  const nullable = branches.length < union.length;
  if (branches.length === 1) return { ...branches[0], nullable };
  const type = union.flatMap((branch) => listIn(branch.type));
  if (branches.every((branch) => 'const' in branch || 'enum' in branch)) {
    return { type, enum: branches.flatMap((branch) => listIn(branch.const ?? branch.enum)) };
  }
  // An edit may fit another branch, so only this one's labels are taken, and none of its limits.
  const { properties = {}, items = {} } = branches.find((branch) => describes(branch, value)) ?? {};
  return { type, properties, items };
}

function describes(branch: JsonObject, value: Json): boolean {
  const tags = Object.entries(objectIn(branch.properties)).filter(([, property]) => 'const' in objectIn(property));
  return listIn(branch.type).includes(typeOf(value)) &&
    tags.every(([key, property]) => same(own(objectIn(value), key) ?? null, objectIn(property).const));
}

// The two ways to be rid of a value, each named for what it does.

import type { Json } from '../json/value.js';
import { fieldOf, inList, leavesOf, type Part } from '../reading/part.js';
import type { Reading } from '../reading/reading.js';
import type { Remedy } from './edit.js';

/** Returns the value that clears a part, if its schema has one. */
export function emptied({ shape, value, parent }: Part, { frame, root }: Reading): Json | undefined {
  // Every field of a tool without a schema takes null.
  if (shape.nullable || (!frame.schema && parent === root)) return null;
  if (Array.isArray(value)) return [];
  return typeof value === 'string' && !shape.choices && !shape.rules.minLength && !shape.text('pattern') ? '' : undefined;
}

/** In an update, a field that is left out keeps its stored value. Anywhere else it is simply not there. */
export const dropKeepsStored = (part: Part, { view, root }: Reading): boolean => view.operation === 'update' && part.parent === root;

export function waysToEmpty(part: Part, reading: Reading): Remedy[] {
  const { key, parent } = part;
  // Leaving a value out sends its whole field, and the service refuses a changed row that holds a sensitive value.
  const mayDrop = !leavesOf(fieldOf(part)).some((leaf) => leaf.sensitive && inList(leaf));
  if (typeof key === 'number') return mayDrop ? [{ label: 'Remove it', edit: { kind: 'drop' } }] : [];
  // A schema that was made from fields does not say which are required, since a filing may lack one.
  const isRequiredField = parent === reading.root && reading.frame.fields?.some(({ name, required }) => required && name === key);
  if (isRequiredField || parent?.shape.requires(key)) return [];
  const ways: Remedy[] = mayDrop ? [{ label: dropKeepsStored(part, reading) ? 'Leave as it is' : 'Leave it out', edit: { kind: 'drop' } }] : [];
  const clearable = reading.view.operation === 'update' && emptied(part, reading) !== undefined;
  return clearable ? [...ways, { label: 'Clear it', edit: { kind: 'clear' } }] : ways;
}

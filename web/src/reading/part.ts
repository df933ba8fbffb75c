// The parts of a card's view, linked so that they can be drawn and edited. All that they say comes from the service.

import { pointerTo } from '../json/pointer.js';
import { isEmpty, isMoney, isObject, type Json } from '../json/value.js';
import type { ViewPart } from '../wire.js';
import { Shape } from './shape.js';

export interface Part extends Omit<ViewPart, 'key' | 'value' | 'parts'> {
  key: string | number;
  /** A removed part has its old value here. */
  value: Json;
  shape: Shape;
  parent?: Part;
  parts: Part[];
}

function valueOf({ form, value = null, parts = [], change }: ViewPart): Json {
  const kept = parts.filter((part) => part.change !== 'removed' || change === 'removed');
  if (form === 'leaf') return value;
  return form === 'list' ? kept.map(valueOf) : Object.fromEntries(kept.map((part) => [part.key, valueOf(part)]));
}

/** @param byId is filled with every part of the tree */
export function linked(view: ViewPart, schema: Json | undefined, byId = new Map<number, Part>(), parent?: Part): Part {
  const [key, value] = [parent?.form === 'list' ? Number(view.key) : view.key, valueOf(view)];
  const part: Part = { ...view, key, value, parent, parts: [], shape: parent ? parent.shape.child(key, value) : new Shape(schema, value) };
  if (view.change === 'changed' && view.form === 'leaf') part.old ??= null;
  byId.set(part.id, part);
  part.parts = (view.parts ?? []).map((inner) => linked(inner, schema, byId, part));
  return part;
}

/** Returns the part for a value that the view has only whole, or that a reviewer typed. Its keys are exact. */
export function plainPart(value: Json, key: string | number = '', parent?: Part): Part {
  const form = isEmpty(value) || isMoney(value) ? 'leaf' : Array.isArray(value) ? 'list' : isObject(value) ? 'group' : 'leaf';
  const part: Part = {
    id: 0, key, value, parent, form, change: 'written', parts: [], title: typeof key === 'number' ? `Row ${key + 1}` : key,
    pointer: parent ? pointerTo(parent.pointer, key) : '', shape: parent ? parent.shape.child(key, value) : new Shape(undefined, value),
  };
  if (form !== 'leaf') part.parts = Object.entries(value as object).map(([name, inner]) => plainPart(inner, form === 'list' ? Number(name) : name, part));
  return part;
}

export const leavesOf = (part: Part): Part[] => (part.form === 'leaf' ? [part] : part.parts.flatMap(leavesOf));

/** Returns the argument of the call that a part is, or is inside. */
export const fieldOf = (part: Part): Part => (part.parent?.parent ? fieldOf(part.parent) : part);

export const inList = ({ key, parent }: Part): boolean => typeof key === 'number' || (!!parent && inList(parent));

/** Returns the titles from the top of the call down to a part. */
export function pathOf(part: Part): string[] {
  return part.parent ? [...pathOf(part.parent), typeof part.key === 'number' ? part.title.toLowerCase() : part.title] : [];
}

const ONE_LINE = 56;

/** Whether a part needs the whole width of the card. */
export function isWide({ form, value, old }: Part): boolean {
  return form !== 'leaf' || [value, old].some((text) => (typeof text === 'string' ? text.length > ONE_LINE || text.includes('\n') : isObject(text) && !isMoney(text)));
}

// A card frame, with its view linked for drawing.

import { isInside } from '../json/pointer.js';
import type { JsonObject } from '../json/value.js';
import type { Affidavit, CardFrame, Field, View, ViewConcern, ViewSection } from '../wire.js';
import { leavesOf, linked, type Part } from './part.js';

export const valuesOf = (fields: Field[]): JsonObject => Object.fromEntries(fields.map(({ name, value }) => [name, value]));

/** The order in which the API lists them: from the least to the most. */
const CONCERNS: ViewConcern[] = ['unchanged', 'default', 'traced', 'untraced', 'choice', 'model', 'clears', 'untrusted', 'missing', 'doubt'];

export const rank = (concern: ViewConcern = 'unchanged'): number => CONCERNS.indexOf(concern);

export const viewOf = (frame: CardFrame): View => frame.view!;

/** The heading as one sentence, without the person. */
export function headingOf({ action, phrases }: View): string {
  return [action.join(' '), phrases.map((phrase) => phrase.join(' ')).join(', ')].filter(Boolean).join(': ');
}

const readings = new WeakMap<CardFrame, Reading>();

export function readingOf(frame: CardFrame): Reading {
  if (!readings.has(frame)) readings.set(frame, new Reading(frame));
  return readings.get(frame)!;
}

export class Reading {
  readonly view: View;
  readonly affidavit: Affidavit;
  /** The call. Its parts are the entity's id, if that is no argument, and then the arguments. */
  readonly root: Part;
  readonly fields: Part[];
  readonly leaves: Part[];
  #byId = new Map<number, Part>();

  constructor(readonly frame: CardFrame) {
    this.view = viewOf(frame);
    this.affidavit = frame.card.affidavit!;
    this.root = linked(this.view.call!, frame.schema ?? this.view.schema, this.#byId);
    this.fields = this.root.parts.filter(({ pointer }) => pointer.startsWith('/'));
    this.leaves = leavesOf(this.root);
  }

  rowsOf({ tree, rows = [] }: ViewSection): Part[] {
    const byId = tree ? new Map<number, Part>() : this.#byId;
    if (tree) linked(tree, undefined, byId);
    return rows.map((id) => byId.get(id)!);
  }

  holdsSecret({ pointer }: Part): boolean {
    return !!this.frame.sensitive?.some((at) => isInside(at, pointer));
  }
}

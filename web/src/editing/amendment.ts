// What a reviewer's edits come to: the amendments to send, or what stands in their way.

import { isInside, keysOf, parentOf } from '../json/pointer.js';
import { type Json, type JsonObject, same } from '../json/value.js';
import { type Part, plainPart } from '../reading/part.js';
import type { Reading } from '../reading/reading.js';
import type { Amendments } from '../wire.js';
import { emptied, waysToEmpty } from './blank.js';
import { typedFrom, valueFrom } from './control.js';
import { type Edit, type Edits, Misfit, type Outcome } from './edit.js';
import { checkLimits } from './limits.js';

export class Amendment {
  /** The values that would differ, by pointer. */
  readonly changes = new Map<string, Outcome>();
  readonly misfits = new Map<string, Misfit>();

  constructor(readonly reading: Reading, readonly edits: Edits) {
    const visit = (part: Part) => {
      const edit = edits.get(part.pointer);
      if (edit) this.#judge(part, edit);
      else [...part.parts, ...this.addedTo(part)].filter(({ pointer }) => pointer).forEach(visit);
    };
    for (const field of edits.size > 0 ? reading.fields : []) {
      visit(field);
      // Edits can cancel out, as when the last item is removed and typed again.
      const inside = this.#inside(field);
      if (inside.length > 0 && same(this.outcomeOf(field) ?? null, field.value)) for (const at of inside) this.changes.delete(at);
    }
  }

  get size(): number {
    return this.changes.size + this.misfits.size;
  }

  /** Returns a part for each item that the reviewer has added to a list. */
  addedTo(list: Part): Part[] {
    const { value } = list;
    if (!Array.isArray(value)) return [];
    const indexes = [...this.edits.keys()].filter((at) => parentOf(at) === list.pointer).map((at) => Number(keysOf(at).at(-1)));
    return indexes.filter((index) => index >= value.length).sort((a, b) => a - b).map((index) => newItem(list, index));
  }

  /** Returns a part's value with the edits that fit. */
  outcomeOf(part: Part): Outcome {
    if (this.changes.has(part.pointer)) return this.changes.get(part.pointer);
    if (this.#inside(part).length === 0) return part.value;
    const inner = [...part.parts.filter(({ pointer }) => pointer), ...this.addedTo(part).filter(({ pointer }) => this.changes.has(pointer))];
    const kept = inner.map((child) => [child.key, this.outcomeOf(child)] as const).filter(([, value]) => value !== undefined);
    return Array.isArray(part.value) ? kept.map(([, value]) => value as Json) : (Object.fromEntries(kept) as JsonObject);
  }

  toWire(): Amendments | undefined {
    const amendments = this.reading.fields.flatMap((field): [string, Json][] => {
      const inside = this.#inside(field);
      if (inside.length === 0 && !this.changes.has(field.pointer)) return [];
      // A pointer can only replace a value, so a field that gains or loses one is sent whole.
      const replaces = (at: string) => this.changes.get(at) !== undefined && !this.#namesAField(at) && this.reading.leaves.some(({ pointer }) => pointer === at);
      if (inside.length > 0 && inside.every(replaces)) return inside.map((at) => [at, this.changes.get(at) as Json]);
      // By name, null drops a field. By pointer, it is a value.
      const value = this.outcomeOf(field);
      return [[value === null ? field.pointer : String(field.key), value ?? null]];
    });
    return amendments.length > 0 ? Object.fromEntries(amendments) : undefined;
  }

  /** An argument may be named like a pointer, such as "/rows/0/price". The service refuses an edit by that pointer. */
  #namesAField(pointer: string): boolean {
    return this.reading.fields.some(({ key }) => key === pointer);
  }

  /** Returns the currency that an amount will be written in, which another edit may have changed. */
  #currencyOf({ currency, currencyAt = '' }: Part): string | undefined {
    const edit = this.edits.get(currencyAt);
    // A currency that is left out or cleared will not be written, so no typed sign can agree with it.
    if (edit && edit.kind !== 'typed') return undefined;
    const typed = edit?.text.replaceAll('"', '').trim().toUpperCase() ?? '';
    return /^[A-Z]{3}$/.test(typed) ? typed : currency;
  }

  #inside({ pointer }: Part): string[] {
    return [...this.changes.keys()].filter((at) => isInside(at, pointer));
  }

  #judge(part: Part, edit: Edit) {
    try {
      const outcome = this.#read(part, edit);
      // An item that was added and then removed was never in the call.
      if (outcome === undefined ? part.id === 0 : part.id !== 0 && same(outcome, part.value)) return;
      if (outcome === null && part.parent === this.reading.root && this.#namesAField(part.pointer)) {
        throw new Misfit(`This cannot be cleared, since another argument is named ${part.pointer}.`);
      }
      if (outcome !== undefined) checkLimits(outcome, part.shape);
      this.changes.set(part.pointer, outcome);
    } catch (error) {
      if (!(error instanceof Misfit)) throw error;
      this.misfits.set(part.pointer, error);
    }
  }

  #read(part: Part, edit: Edit): Outcome {
    if (edit.kind !== 'typed') return edit.kind === 'drop' ? undefined : emptied(part, this.reading);
    if (edit.unfinished) throw new Misfit('Write a whole date.');
    const proposed = typedFrom(part);
    if (part.id !== 0 && edit.text === proposed.text && edit.currency === proposed.currency && !edit.sure) return part.value;
    const value = edit.text.trim() === '' ? null : valueFrom(part, edit, this.#currencyOf(part));
    if (value !== null) return value;
    // A blank could mean either of two things, so it never means one by itself.
    const remedies = waysToEmpty(part, this.reading);
    throw new Misfit(remedies.length > 0 ? 'Write a value, or say what a blank means.' : 'This cannot be blank. Write a value.', remedies);
  }
}

/** Returns the part for an item past the end of a list. Its value is empty text if the list's last item is text, and otherwise null. */
export function newItem(list: Part, index: number): Part {
  const like = list.parts.at(-1)?.value;
  return { ...plainPart(typeof like === 'string' ? '' : null, index, list), change: 'added' };
}

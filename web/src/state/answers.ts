// What the reviewer has typed and not yet sent. It outlives a reload and a new sign-in in the same tab.

import type { Edit } from '../editing/edit.js';
import { isInside } from '../json/pointer.js';
import { redraw } from '../screen.js';
import type { Me } from '../wire.js';

/** An answer is replaced and never changed, so a view can tell when it is the same. */
export interface Answer {
  act: 'approve' | 'amend' | 'reject' | 'withdraw' | 'refer' | 'revoke' | 'written' | 'unwritten';
  reason: string;
  edits: [pointer: string, edit: Edit][];
  /** Every row shows its control. */
  everyRow?: boolean;
  /** The service has asked for a reason that the card did not. */
  reasonAsked?: boolean;
  /** Whom a hand-over is for. */
  to?: string;
  toGroup?: boolean;
  /** The ids of the cards of a batch. */
  cards?: string[];
}

export class Answers {
  #key;
  #byEntry: Map<string, Answer>;

  constructor(me: Me) {
    this.#key = `docket.answers.${JSON.stringify([me.tenantId, me.userId])}`;
    this.#byEntry = new Map(JSON.parse(sessionStorage.getItem(this.#key) ?? '[]'));
  }

  get(id: string): Answer | undefined {
    return this.#byEntry.get(id);
  }

  /** Begins an amendment if nothing has been begun. */
  change(id: string, changes: Partial<Answer>): void {
    this.#byEntry.set(id, { act: 'amend', reason: '', edits: [], ...this.get(id), ...changes });
    this.#save();
  }

  /** Null undoes the edit. A typed list or group takes the place of the edits inside it. A removed row keeps them, for when it is put back. */
  setEdit(id: string, pointer: string, edit: Edit | null): void {
    const others = this.get(id)?.edits.filter(([at]) => at !== pointer && !(edit?.kind === 'typed' && isInside(at, pointer))) ?? [];
    this.change(id, { edits: edit ? [...others, [pointer, edit]] : others });
  }

  discard(id: string): void {
    this.#byEntry.delete(id);
    this.#save();
  }

  /** How many answers have something typed in them. */
  get typed(): number {
    return [...this.#byEntry.values()].filter(({ reason, edits, to }) => reason.trim() || edits.length > 0 || to).length;
  }

  /** Forgets this person's answers. Anyone else who has used the tab keeps theirs. */
  forgetAll(): void {
    sessionStorage.removeItem(this.#key);
  }

  #save() {
    redraw({ atOnce: true });
    sessionStorage.setItem(this.#key, JSON.stringify([...this.#byEntry]));
  }
}

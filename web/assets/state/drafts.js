// What the reviewer has typed and not yet sent. It outlives a reload and a new
// sign-in in the same tab.

/** @import { Me } from '../wire.js' */
/** @import { Typed } from './amendments.js' */
import { redraw } from '../screen.js';

/**
 * @typedef {object} Draft
 * @property {'amend' | 'reject' | 'withdraw'} act
 * @property {string} reason
 * @property {[field: string, typed: Typed][]} edits
 */

export class Drafts {
  #key;
  /** @type {Map<string, Draft>} */
  #byEntry;

  /** @param {Me} me */
  constructor(me) {
    this.#key = `docket.drafts.${JSON.stringify([me.tenantId, me.userId])}`;
    this.#byEntry = new Map(JSON.parse(sessionStorage.getItem(this.#key) ?? '[]'));
  }

  /** @param {string} id */
  get(id) {
    return this.#byEntry.get(id);
  }

  /**
   * @param {string} id
   * @param {Draft['act']} act
   */
  begin(id, act) {
    this.#byEntry.set(id, { act, reason: '', edits: [] });
    this.#save();
  }

  /**
   * @param {string} id
   * @param {string} reason
   */
  setReason(id, reason) {
    const draft = this.get(id);
    if (draft) draft.reason = reason;
    this.#save();
  }

  /**
   * @param {string} id
   * @param {string} field
   * @param {Typed | null} typed null undoes the edit
   */
  setEdit(id, field, typed) {
    const draft = this.get(id);
    if (!draft) return;
    draft.edits = draft.edits.filter(([name]) => name !== field);
    if (typed) draft.edits.push([field, typed]);
    this.#save();
  }

  /** @param {string} id */
  discard(id) {
    this.#byEntry.delete(id);
    this.#save();
  }

  #save() {
    redraw({ atOnce: true });
    sessionStorage.setItem(this.#key, JSON.stringify([...this.#byEntry]));
  }
}

// What a reviewer can do to an entry, one request at a time.

/** @import { Amendments, EntryRecord } from '../wire.js' */
/** @import { Edits } from './amendments.js' */
/** @import { Desk } from './desk.js' */
/** @import { Entry } from './entries.js' */
import { ApiError } from '../net/api.js';
import { entryLink } from '../route.js';
import { focusNext, redraw } from '../screen.js';
import { readEdits, toAmendments } from './amendments.js';

export class Acts {
  #desk;
  /** @type {Set<string>} */
  #busy = new Set();
  /** @type {Map<string, {text: string, untilVersion: number}>} */
  #failures = new Map();

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
  }

  /** @param {Entry} entry */
  isBusy(entry) {
    return this.#busy.has(entry.id);
  }

  /**
   * @param {Entry} entry
   * @returns {string | undefined} why the last act did not apply
   */
  failure(entry) {
    const failure = this.#failures.get(entry.id);
    return failure && entry.frame.version <= failure.untilVersion ? failure.text : undefined;
  }

  /**
   * @param {Entry} entry
   * @param {'amend' | 'reject' | 'withdraw'} act
   */
  begin(entry, act) {
    this.#failures.delete(entry.id);
    focusNext(act === 'amend' ? '.editor :is(input, select, textarea)' : '#reason');
    this.#desk.drafts.begin(entry.id, act);
  }

  /** @param {Entry} entry */
  cancel(entry) {
    this.#failures.delete(entry.id);
    focusNext('#card-title');
    this.#desk.drafts.discard(entry.id);
  }

  /**
   * Approves with the draft's edits. For an expired entry the server keeps them instead.
   * @param {Entry} entry
   */
  approve(entry) {
    return this.#send(entry, () => this.#approval(entry));
  }

  /** @param {Entry} entry */
  reject(entry) {
    const reason = this.#reason(entry) || undefined;
    return this.#send(entry, () => this.#desk.api.decide(entry.id, { decision: 'reject', reason }));
  }

  /** @param {Entry} entry */
  withdraw(entry) {
    return this.#send(entry, () => this.#desk.api.withdraw(entry.id, this.#reason(entry)));
  }

  /**
   * Files an expired entry again, with any edits that are still only in the draft.
   * @param {Entry} entry
   */
  async resubmit(entry) {
    if (this.hasUnsentEdits(entry)) await this.approve(entry);
    if (this.hasUnsentEdits(entry)) return;
    await this.#send(entry, async () => {
      const successor = await this.#desk.api.resubmit(entry.id);
      this.#desk.entries.refresh(entry.id);
      location.hash = entryLink(successor.entry.entryId);
      return successor;
    });
  }

  /** @param {Entry} entry */
  hasUnsentEdits(entry) {
    const { changed, misfits } = this.#edits(entry);
    return changed.size + misfits.size > 0;
  }

  /** @param {Entry} entry */
  #edits(entry) {
    return readEdits(entry.frame, this.#desk.drafts.get(entry.id));
  }

  /** @param {Entry} entry */
  #reason(entry) {
    return this.#desk.drafts.get(entry.id)?.reason.trim() ?? '';
  }

  /** @param {Entry} entry */
  async #approval(entry) {
    const edits = this.#edits(entry);
    if (edits.misfits.size > 0) {
      focusNext('[aria-invalid="true"]');
      throw new ApiError(422, { code: 'invalid-field', detail: 'a value does not fit its field' });
    }
    return this.#desk.api.decide(entry.id, { decision: 'approve', amendments: toAmendments(edits) });
  }

  /**
   * @param {Entry} entry
   * @param {() => Promise<EntryRecord>} request
   */
  async #send(entry, request) {
    if (this.isBusy(entry)) return;
    const { version } = entry.frame;
    this.#busy.add(entry.id);
    this.#failures.delete(entry.id);
    redraw();
    try {
      const record = await request().finally(() => this.#busy.delete(entry.id));
      this.#desk.entries.takeRecord(record);
      this.#done(entry);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#refused(entry, error, version);
    }
    redraw();
  }

  /** @param {Entry} entry */
  #done(entry) {
    if (this.#desk.route.entryId === entry.id) focusNext('.decision-state');
    this.#desk.drafts.discard(entry.id);
  }

  /**
   * @param {Entry} entry
   * @param {ApiError} error
   * @param {number} sentVersion
   */
  #refused(entry, error, sentVersion) {
    if (error.record) this.#desk.entries.takeRecord(error.record);
    const kept = error.record?.entry.preservedAmendments;
    const editsWereKept = !!kept && sameEdits(kept.amendments, this.#edits(entry).changed);
    this.#failures.set(entry.id, {
      text: explain(error, { editsWereKept, hasEdits: this.hasUnsentEdits(entry) }),
      // The entry's next version shows whether an act in doubt applied.
      untilVersion: error.inDoubt ? sentVersion : Infinity,
    });
    if (editsWereKept) this.#done(entry);
    else if (error.record && this.#desk.route.entryId === entry.id) focusNext('.decision-state');
  }
}

/**
 * @param {Amendments} kept
 * @param {Edits['changed']} sent
 */
function sameEdits(kept, sent) {
  return Object.keys(kept).length === sent.size &&
    [...sent].every(([name, value]) => JSON.stringify(kept[name]) === JSON.stringify(value));
}

/**
 * @param {ApiError} error
 * @param {{editsWereKept: boolean, hasEdits: boolean}} draft
 */
function explain({ inDoubt, code, message }, { editsWereKept, hasEdits }) {
  if (inDoubt) return `${message}, so this may not have been recorded. It is safe to try again.`;
  switch (code) {
    case 'decision-expired':
      if (editsWereKept) return 'It has expired, so nothing was approved. Your edits are kept for a resubmission.';
      return hasEdits ? `It expired, and your edits are only in this tab: ${message}.` : 'It expired before your answer arrived.';
    case 'decision-not-pending':
    case 'decision-lost-race':
      return 'It was already settled, so this click changed nothing.';
    default:
      return `Nothing was changed: ${message}.`;
  }
}

// Every entry that the page has seen, each at the highest version seen.

/** @import { Api } from '../net/api.js' */
/** @import { CardFrame, CardStub, EntryRecord, NoticeFrame } from '../wire.js' */
import { ApiError, ignoreApiError } from '../net/api.js';
import { redraw } from '../screen.js';

/** Of the cards that left unseen, only those at the top of the list are read to learn who settled them. */
const MOST_EXPLAINED = 50;

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {CardFrame} frame
 * @property {number} deadline
 * @property {boolean} inInbox whether the server has offered it to this reviewer to decide
 * @property {boolean} [outdated] whether it has left the inbox, and has not been read since
 * @property {EntryRecord} [record] what a card does not say, such as what was executed
 */

/** @param {Entry} entry */
export const isPending = ({ frame }) => frame.reviewStatus === 'Pending' || frame.reviewStatus === 'Deferred';

/**
 * @param {Entry} a
 * @param {Entry} b
 */
export const byUrgency = (a, b) => a.deadline - b.deadline || (a.id < b.id ? -1 : 1);

export class Entries {
  #api;
  #userId;
  /** @type {Map<string, Entry>} */
  #byId = new Map();
  /** @type {Map<string, number>} the versions of notices that came before their card */
  #early = new Map();
  /** @type {Set<string>} */
  #missing = new Set();

  /**
   * @param {Api} api
   * @param {string} userId
   */
  constructor(api, userId) {
    this.#api = api;
    this.#userId = userId;
  }

  /** @param {string} id */
  get(id) {
    return this.#byId.get(id);
  }

  /** @param {string} id */
  isMissing(id) {
    return this.#missing.has(id);
  }

  /** @param {Entry} entry */
  hasMyVote(entry) {
    return entry.frame.steps.some((step) => step.reviewerId === this.#userId);
  }

  /** @param {Entry} entry */
  awaitsMe(entry) {
    return entry.inInbox && !entry.outdated && isPending(entry) && !this.hasMyVote(entry);
  }

  /** @returns {Entry[]} what the reviewer may decide, most urgent first */
  waiting() {
    return [...this.#byId.values()].filter((entry) => this.awaitsMe(entry)).sort(byUrgency);
  }

  /** @param {CardFrame} frame */
  takeCard(frame) {
    const id = frame.docketId;
    const entry = this.get(id) ?? { id, frame, deadline: Date.parse(frame.card.requiredBy), inInbox: false };
    // A list shows an overdue entry as expired before any write has given it a new version.
    if (frame.version > entry.frame.version || (frame.version === entry.frame.version && isPending(entry))) entry.frame = frame;
    entry.outdated = false;
    this.#byId.set(id, entry);
    this.#missing.delete(id);
    if ((this.#early.get(id) ?? 0) > frame.version) this.refresh(id);
    this.#early.delete(id);
    redraw();
    return entry;
  }

  /** @param {CardFrame | CardStub} frame */
  async takeInboxCard(frame) {
    const whole = 'card' in frame ? frame : await this.#api.card(frame.docketId).catch(ignoreApiError);
    if (whole) this.takeCard(whole).inInbox = true;
  }

  /** @param {EntryRecord} record */
  takeRecord(record) {
    const entry = this.get(record.entry.entryId);
    if (!entry || record.version < entry.frame.version) return;
    const { version, reviewStatus, steps } = record;
    const affidavit = record.entry.amendedAffidavit ?? record.entry.affidavit;
    entry.record = record;
    entry.outdated = false;
    entry.frame = { ...entry.frame, version, reviewStatus, steps, card: { ...entry.frame.card, affidavit } };
    redraw();
  }

  /** @param {NoticeFrame} notice */
  takeNotice({ docketId, version, notification: { kind } }) {
    const entry = this.get(docketId);
    if (!entry) {
      this.#early.set(docketId, version);
    } else if (version === entry.frame.version + 1 && kind !== 'docket-transition') {
      // The notice says all that changed, so a thousand deadlines cost no request.
      const reviewStatus = kind === 'docket-expired' ? 'Expired' : entry.frame.reviewStatus;
      entry.frame = { ...entry.frame, version, reviewStatus };
      redraw();
    } else if (version > entry.frame.version) {
      this.refresh(docketId);
    }
  }

  /** @param {Set<string>} ids of cards that are no longer in the inbox */
  async takeGone(ids) {
    const gone = this.waiting().filter((entry) => ids.has(entry.id));
    for (const entry of gone) entry.outdated = true;
    redraw();
    for (const entry of gone.slice(0, MOST_EXPLAINED)) await this.refresh(entry.id);
  }

  /**
   * Reads an entry as it stands now.
   * @param {string} id
   */
  async refresh(id) {
    try {
      if (!this.get(id)) this.takeCard(await this.#api.card(id));
      this.takeRecord(await this.#api.record(id));
    } catch (error) {
      ignoreApiError(error);
      if (error instanceof ApiError && [400, 403, 404, 422].includes(error.status)) this.#forget(id);
    }
  }

  /** @param {string} id */
  #forget(id) {
    const entry = this.get(id);
    if (entry) entry.inInbox = false;
    this.#byId.delete(id);
    this.#missing.add(id);
    redraw();
  }
}

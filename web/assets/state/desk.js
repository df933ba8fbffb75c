// Everything that one signed-in reviewer has before them.

/** @import { Api } from '../net/api.js' */
/** @import { Me } from '../wire.js' */
/** @import { Entry } from './entries.js' */
import { currentRoute, entryLink } from '../route.js';
import { announce, focusNext, redraw, showsTwoPanes, someoneAimsAtList } from '../screen.js';
import { Acts } from './acts.js';
import { now } from './clock.js';
import { Drafts } from './drafts.js';
import { Entries, isPending } from './entries.js';
import { History } from './history.js';
import { Queue } from './queue.js';
import { Sync } from './sync.js';

/** Rows are drawn this many at a time, so a long inbox costs no more than a short one. */
const ROWS_AT_A_TIME = 50;

export class Desk {
  route = currentRoute();
  queue = new Queue();
  rowLimit = ROWS_AT_A_TIME;
  /** @type {Entry[]} */
  waiting = [];
  #refreshing = false;

  /**
   * @param {Api} api
   * @param {Me} me
   */
  constructor(api, me) {
    this.api = api;
    this.me = me;
    this.entries = new Entries(api, me.userId);
    this.history = new History(api, this.entries);
    this.sync = new Sync(api, this.entries);
    this.drafts = new Drafts(me);
    this.acts = new Acts(this);
  }

  /** An admin may follow a link to a card, and has no inbox. */
  get hasInbox() {
    return this.me.roles.includes('reviewer');
  }

  /** @param {AbortSignal} signal ends it */
  start(signal) {
    const ticker = setInterval(() => this.#tick(), 1000);
    signal.addEventListener('abort', () => clearInterval(ticker));
    addEventListener('hashchange', () => this.#navigate(), { signal });
    if (this.hasInbox) this.sync.start(signal);
    if (this.route.list === 'history') this.history.loadMore();
    this.#tick();
  }

  /** Works out what the next drawing shows. */
  arrange() {
    if (!this.sync.loaded) return;
    const open = this.waiting.find((entry) => entry.id === this.route.entryId);
    if (open && !isPending(open)) announce('The open card has been settled');
    this.waiting = this.entries.waiting();
    const arrivals = this.queue.update(this.waiting, { held: someoneAimsAtList(), openId: this.route.entryId });
    if (arrivals.length > 0) announce(`${arrivals.length} new, ${this.waiting.length} waiting`);

    // Only an empty pane is filled. An open card is never replaced.
    if (this.route.list === 'inbox' && !this.route.entryId && this.waiting.length > 0 && showsTwoPanes()) {
      history.replaceState(null, '', entryLink(this.waiting[0].id));
      this.route = currentRoute();
    }
  }

  showMoreRows() {
    this.rowLimit += ROWS_AT_A_TIME;
    redraw();
  }

  #navigate() {
    const before = this.route;
    this.route = currentRoute();
    if (this.route.list === 'history' && before.list !== 'history') {
      this.history = new History(this.api, this.entries);
      this.history.loadMore();
    }
    if (this.route.entryId) focusNext('#card-title');
    else if (before.entryId && before.list === this.route.list) focusNext(`.row[data-id="${CSS.escape(before.entryId)}"]`);
    this.#tick();
  }

  async #tick() {
    redraw();
    const id = this.route.entryId;
    if (!id || this.#refreshing || !this.#isStale(id)) return;
    this.#refreshing = true;
    await this.entries.refresh(id).finally(() => (this.#refreshing = false));
  }

  /** @param {string} id */
  #isStale(id) {
    const entry = this.entries.get(id);
    if (!entry) return !this.entries.isMissing(id);
    if (entry.outdated) return true;
    // Reading an overdue entry settles it, with no wait for the sweep.
    return isPending(entry) ? entry.deadline <= now() : entry.record?.version !== entry.frame.version;
  }
}

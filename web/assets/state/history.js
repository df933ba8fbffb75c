// The settled entries that were addressed to the reviewer, newest first, a page at a time.

/** @import { Api } from '../net/api.js' */
/** @import { Entries, Entry } from './entries.js' */
import { ignoreApiError } from '../net/api.js';
import { redraw } from '../screen.js';

const PAGE_SIZE = 50;

export class History {
  /** @type {Entry[]} */
  rows = [];
  /** @type {'loading' | 'failed' | 'partial' | 'whole'} */
  status = 'partial';

  #api;
  #entries;
  /** @type {string | null} */
  #cursor = null;

  /**
   * @param {Api} api
   * @param {Entries} entries
   */
  constructor(api, entries) {
    this.#api = api;
    this.#entries = entries;
  }

  async loadMore() {
    if (this.status === 'loading') return;
    this.status = 'loading';
    redraw();
    try {
      const before = this.rows.length;
      // A page may be empty and still have a next one.
      do {
        const page = await this.#api.inbox({ settled: true, limit: PAGE_SIZE, cursor: this.#cursor });
        this.rows.push(...page.items.map((frame) => this.#entries.takeCard(frame)));
        this.#cursor = page.nextCursor;
      } while (this.#cursor && this.rows.length === before);
      this.status = this.#cursor ? 'partial' : 'whole';
    } catch (error) {
      ignoreApiError(error);
      this.status = 'failed';
    }
    redraw();
  }
}

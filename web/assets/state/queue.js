// The order of the inbox on screen: most urgent first, except that nothing
// moves while someone may be aiming at it.

/** @import { Entry } from './entries.js' */
import { byUrgency } from './entries.js';

/** How long a settled card stays in the list, to say what became of it. */
const LINGER_MS = 10_000;

export class Queue {
  /** @type {Entry[]} */
  rows = [];
  /** Whether a card has arrived that belongs higher up than it is. */
  outOfOrder = false;
  /** @type {WeakMap<Entry, number>} */
  #lastWaiting = new WeakMap();

  /**
   * @param {Entry[]} waiting most urgent first
   * @param {{held: boolean, openId: string | null}} screen while held, arrivals go last and no row leaves
   * @returns {Entry[]} the arrivals
   */
  update(waiting, { held, openId }) {
    const time = performance.now();
    const listed = new Set(this.rows);
    const arrivals = waiting.filter((entry) => !listed.has(entry));
    for (const entry of waiting) this.#lastWaiting.set(entry, time);

    this.rows = [...this.rows, ...arrivals];
    if (!held) {
      this.rows = this.rows.filter((entry) => entry.id === openId || time - (this.#lastWaiting.get(entry) ?? 0) < LINGER_MS);
      this.sort();
    }
    this.outOfOrder = this.rows.some((entry, i) => i > 0 && byUrgency(this.rows[i - 1], entry) > 0);
    return arrivals;
  }

  sort() {
    this.rows.sort(byUrgency);
  }
}

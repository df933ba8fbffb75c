// The inbox on screen: filtered and sorted, except that nothing moves while someone may be aiming at it.

import { rank, viewOf } from '../reading/reading.js';
import { focusNext, redraw, rowSelector } from '../screen.js';
import { awaitsMe, type Entry } from './entries.js';

/** Rows are drawn this many at a time, so a long inbox costs no more than a short one. */
const ROWS_AT_A_TIME = 50;
/** How long a settled card stays in the list, to say what became of it. */
const LINGER_MS = 10_000;
/** More settled rows than this would hide waiting ones, so they give way even while the list is held. */
const MOST_HELD_SETTLED = 3;

type Compare = (a: Entry, b: Entry) => number;
const filedAt = ({ frame }: Entry) => Date.parse(frame.card.affidavit!.createdAt);
const risk = ({ frame }: Entry) => rank(viewOf(frame).concern);

export const ORDERS = {
  deadline: ['Deadline', (a, b) => a.deadline - b.deadline],
  flags: ['Flagged first', (a, b) => risk(b) - risk(a) || a.deadline - b.deadline],
  newest: ['Newest', (a, b) => filedAt(b) - filedAt(a)],
  oldest: ['Oldest', (a, b) => filedAt(a) - filedAt(b)],
} satisfies Record<string, [string, Compare]>;

interface View { tool: string; agent: string; order: keyof typeof ORDERS }

export class Inbox {
  view: View = { tool: '', agent: '', order: 'deadline' };
  /** Every card that the reviewer may decide, whatever the filters. */
  waiting: Entry[] = [];
  rows: Entry[] = [];
  limit = ROWS_AT_A_TIME;
  /** Whether a card belongs higher up than it is. */
  outOfOrder = false;

  #lastWaiting = new WeakMap<Entry, number>();
  #passedOver = new WeakSet<Entry>();
  #open?: Entry;

  /** While held, arrivals go last and no row leaves. Returns how many cards are new. */
  update(waiting: Entry[], { held, open }: { held: boolean; open?: Entry }): number {
    const time = performance.now();
    const arrivals = waiting.filter((entry) => !this.#lastWaiting.has(entry)).length;
    for (const entry of waiting) this.#lastWaiting.set(entry, time);
    this.waiting = waiting;

    const listed = new Set(this.rows);
    this.rows.push(...waiting.filter((entry) => !listed.has(entry) && this.shows(entry)).sort(this.#compare));
    if (!held || this.rows.filter((entry) => !awaitsMe(entry)).length > MOST_HELD_SETTLED) {
      const lingering = this.rows.filter((entry) => !awaitsMe(entry) && time - this.#lastWaiting.get(entry)! < LINGER_MS).slice(0, MOST_HELD_SETTLED - 1);
      this.rows = this.rows.filter((entry) => entry === open || awaitsMe(entry) || lingering.includes(entry));
      this.sort();
    }
    const order = this.rows.filter(awaitsMe);
    this.outOfOrder = order.some((entry, i) => i > 0 && this.#compare(order[i - 1], entry) > 0);
    if (open !== this.#open) this.#notice(open);
    return arrivals;
  }

  /** The open card keeps its place when it is settled. The other settled ones go last. */
  sort(): void {
    const sinks = (entry: Entry) => Number(!awaitsMe(entry) && entry !== this.#open);
    this.rows.sort((a, b) => sinks(a) - sinks(b) || this.#compare(a, b));
  }

  change(view: Partial<View>): void {
    this.view = { ...this.view, ...view };
    this.rows = [];
    this.#passedOver = new WeakSet();
    redraw();
  }

  showMore(): void {
    focusNext(rowSelector(this.rows[this.limit].id));
    this.limit += ROWS_AT_A_TIME;
    redraw();
  }

  /** Returns the card to go on to, which is one that was passed over only when there is no other. */
  after(current: Entry): { entry: Entry; passedOver: boolean } | undefined {
    const others = this.rows.filter((entry) => entry !== current && awaitsMe(entry));
    const entry = others.find((other) => !this.#passedOver.has(other)) ?? others[0];
    return entry && { entry, passedOver: this.#passedOver.has(entry) };
  }

  /** Marks the open card and those above it as passed over, so that "Next card" goes down the list before it returns to them. */
  #notice(open?: Entry) {
    this.#open = open;
    if (open) for (const entry of this.rows.slice(0, this.rows.indexOf(open) + 1)) this.#passedOver.add(entry);
  }

  shows({ frame }: Entry): boolean {
    const { tool, agent } = this.view;
    return (!tool || frame.toolName === tool) && (!agent || frame.filedBy === agent);
  }

  #compare: Compare = (a, b) => ORDERS[this.view.order][1](a, b) || (a.id < b.id ? -1 : 1);
}

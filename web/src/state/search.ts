// The history and the audit: lists that the service searches. Cards are read a screenful at a time, and the rest is only counted.

import { pointerTo } from '../json/pointer.js';
import { type Api, ApiError, type Listing } from '../net/api.js';
import { forSeveral } from '../net/several.js';
import { lastActAt } from '../reading/status.js';
import type { Filters } from '../route.js';
import { focusNext, redraw, rowSelector } from '../screen.js';
import type { CardFrame } from '../wire.js';
import { awaitsMe, type Entries, type Entry } from './entries.js';

const [SCREENFUL, LARGEST_PAGE] = [50, 200];
/** To keep a list current, at most this many entries of it are read again. Past that, it says that it is stale. */
const MOST_REREAD = 2000;

/** A list of the service's, and how far it has been read. */
interface Scan { listing: Listing; cursor: string | null; ended: boolean }

export class Search {
  /** How many entries the service has looked at, and how many it has found beyond the cards that were read. */
  examined = 0;
  beyond = 0;
  /** Whether every entry has been looked at, so that the count is whole. */
  counted = false;
  stale = false;
  /** Why the last read failed, until one works. */
  problem = '';
  #found = new Set<Entry>();
  #scans: Scan[];
  #work?: AbortController;
  #refreshing = false;

  /** @param recent are the entries that this person has just decided, which the history shows however long ago they were filed */
  constructor(private api: Api, private entries: Entries, readonly list: 'history' | 'audit', readonly filters: Filters, private recent: () => string[]) {
    this.#scans = this.#freshScans();
  }

  get busy(): boolean {
    return !!this.#work;
  }

  get hasMore(): boolean {
    return this.#scans.some(({ ended }) => !ended);
  }

  get #isFiltered() {
    return Object.values(this.filters).some(Boolean);
  }

  /** The history puts what was last acted on first, and the audit what was last filed. */
  get rows(): Entry[] {
    const at = ({ frame }: Entry) => (this.list === 'history' ? lastActAt(frame) : frame.card.affidavit!.createdAt);
    const recent = this.list === 'history' && !this.#isFiltered ? this.recent().flatMap((id) => this.entries.get(id) ?? []) : [];
    return [...new Set([...this.#found, ...recent])].filter((entry) => this.list === 'audit' || !awaitsMe(entry))
      .sort((a, b) => Date.parse(at(b)) - Date.parse(at(a)));
  }

  /** Shows the first rows as they come. A search then goes on to count the rest. */
  async start(): Promise<void> {
    if (this.list === 'history') forSeveral(this.recent().filter((id) => !this.entries.get(id)), (id) => this.entries.refresh(id));
    if (await this.loadMore() && this.#isFiltered) await this.count();
  }

  /** Reads another screenful. With `focus`, the first new row takes the keyboard. */
  async loadMore({ focus = false } = {}): Promise<boolean> {
    const before = new Set(this.rows);
    const done = await this.#run(async (signal) => {
      for (const wanted = this.#found.size + SCREENFUL; this.hasMore && this.#found.size < wanted && !signal.aborted; redraw()) {
        await Promise.all(this.#scans.filter(({ ended }) => !ended).map(async (scan) => {
          const { items, nextCursor, examined } = await this.api.cards(scan.listing, SCREENFUL, scan.cursor);
          if (signal.aborted) return;
          for (const frame of items) this.#found.add(this.entries.takeCard(frame));
          [scan.cursor, scan.ended, this.beyond] = [nextCursor, !nextCursor, Math.max(0, this.beyond - items.length)];
          if (!this.counted) this.examined += examined;
        }));
      }
      if (!this.hasMore) [this.counted, this.beyond] = [true, 0];
    });
    const next = this.rows.find((entry) => !before.has(entry)) ?? this.rows.at(-1);
    if (focus && next) focusNext(rowSelector(next.id));
    return done;
  }

  /** Counts what lies beyond the cards that have been read. */
  count(): Promise<boolean> {
    return this.#run(async (signal) => {
      const seen = new Set([...this.#found].map(({ id }) => id));
      for (const { listing, ...scan } of this.#scans) {
        while (!scan.ended && !signal.aborted) {
          const { items, nextCursor, examined } = await this.api.versions(listing, LARGEST_PAGE, scan.cursor);
          for (const { docketId } of items) seen.add(docketId);
          [scan.cursor, scan.ended, this.beyond, this.examined] = [nextCursor, !nextCursor, seen.size - this.#found.size, this.examined + examined];
          redraw();
        }
      }
      this.counted = !signal.aborted;
    });
  }

  /** Reads every card afresh, and hands each over once. Returns false if it was stopped or failed part way. */
  readAll(take: (frame: CardFrame) => void): Promise<boolean> {
    return this.#run(async (signal) => {
      const seen = new Set<string>();
      this.examined = 0;
      for (const scan of this.#freshScans()) {
        while (!scan.ended && !signal.aborted) {
          const { items, nextCursor, examined } = await this.api.cards(scan.listing, LARGEST_PAGE, scan.cursor);
          const shown = items.filter(({ docketId, may }) => !seen.has(docketId) && (this.list === 'audit' || !may?.decide) && seen.add(docketId));
          shown.forEach(take);
          [scan.cursor, scan.ended, this.examined] = [nextCursor, !nextCursor, this.examined + examined];
          redraw();
        }
      }
    });
  }

  stop(): void {
    this.#work?.abort();
    this.#work = undefined;
    redraw();
  }

  /** Reads the list again as far back as its rows go, so that none is missing or out of date. */
  async refresh(): Promise<void> {
    if (this.busy || this.#refreshing) return;
    if (this.problem && this.#found.size === 0) return this.start();
    this.#refreshing = true;
    try {
      const oldest = new Set([...this.#found].sort((a, b) => filedAt(a) - filedAt(b)).slice(0, this.#scans.length).map(({ id }) => id));
      const current = new Set<Entry>();
      let whole = true;
      for (const [i, scan] of this.#freshScans().entries()) whole = await this.#reread(scan, this.#scans[i].ended ? new Set() : oldest, current) && whole;
      this.#found = whole && this.#scans.length === 1 ? current : new Set([...this.#found, ...current]);
      [this.stale, this.problem] = [!whole, ''];
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.stale = true;
    }
    this.#refreshing = false;
    redraw();
  }

  /** Returns false if it gave up before it met one of the last ids, or the end. */
  async #reread({ listing, cursor }: Scan, last: Set<string>, into: Set<Entry>): Promise<boolean> {
    for (let examined = 0; examined < MOST_REREAD;) {
      const page = await this.api.versions(listing, LARGEST_PAGE, cursor);
      const end = page.items.findLastIndex(({ docketId }) => last.has(docketId));
      await forSeveral(end < 0 ? page.items : page.items.slice(0, end + 1), async (item) => {
        if (this.entries.lacks(item) || this.entries.get(item.docketId)?.behind) await this.entries.refresh(item.docketId);
        const entry = this.entries.get(item.docketId);
        if (entry) into.add(entry);
      });
      if (end >= 0 || !page.nextCursor) return true;
      [cursor, examined] = [page.nextCursor, examined + Math.max(page.examined, 1)];
    }
    return false;
  }

  async #run(work: (signal: AbortSignal) => Promise<void>): Promise<boolean> {
    this.stop();
    const { signal } = (this.#work = new AbortController());
    let problem = '';
    try {
      await work(signal);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      problem = error.message;
    }
    if (signal.aborted) return false;
    this.problem = problem;
    this.stop();
    return !problem;
  }

  #freshScans(): Scan[] {
    const { shelf, from, to, field, equals, ...named } = this.filters;
    // A reviewer may write an argument's bare name, where the service wants a JSON Pointer.
    const at = field && (field.startsWith('/') || field === 'entityId' ? field : pointerTo('', field));
    const common = { ...named, ...(at && equals && { field: at, equals }), from: startOfDay(from, 0), to: startOfDay(to, 1) };
    const listings: Listing[] = this.list === 'audit'
      ? [{ path: '/v1/entries', filters: { ...common, order: 'desc' } }]
      : (shelf ? [shelf] : ['addressed', 'proposed']).map((history) => ({ path: '/v1/inbox', filters: { ...common, history } }));
    return listings.map((listing) => ({ listing, cursor: null, ended: false }));
  }
}

const filedAt = ({ frame }: Entry) => Date.parse(frame.card.affidavit!.createdAt);

/** The service would take a bare day as one in UTC, and the reviewer means their own. Other text goes to it as it is. */
function startOfDay(day = '', daysLater: number): string {
  const start = new Date(`${day}T00:00`);
  start.setDate(start.getDate() + daysLater);
  return /^\d{4}-\d\d-\d\d$/.test(day) ? start.toJSON() ?? day : day;
}

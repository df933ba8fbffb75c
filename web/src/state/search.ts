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

/** A list of the service's, and how far it has been read. `reached` is when the last card that was read was filed. */
interface Scan { listing: Listing; cursor: string | null; ended: boolean; reached?: string }

export class Search {
  /** How many entries the service has looked at. */
  examined = 0;
  /** Whether every entry has been looked at, so that the count is whole. */
  counted = false;
  /** How many cards a download has read, while it runs. */
  downloaded?: number;
  stale = false;
  refreshing = false;
  /** Why the last read failed, until one works. */
  problem = '';
  #found = new Set<Entry>();
  /** The ids that the count has found, and whose cards have not been read. */
  #beyond = new Set<string>();
  #scans: Scan[];
  /** The count runs ahead of the cards on scans of its own, so that it can be stopped and go on. */
  #countScans?: Scan[];
  #work?: AbortController;

  /** @param recent are the entries that this person has just decided, which the history shows however long ago they were filed */
  constructor(private api: Api, private entries: Entries, readonly list: 'history' | 'audit', readonly filters: Filters, private recent: () => string[]) {
    this.#scans = this.#freshScans();
  }

  get busy(): boolean {
    return !!this.#work;
  }

  /** How many entries have been found, with or without a row. */
  get total(): number {
    return this.rows.length + this.#beyond.size;
  }

  get hasMore(): boolean {
    return this.#scans.some(({ ended }) => !ended);
  }

  get #isFiltered() {
    return Object.values(this.filters).some(Boolean);
  }

  /** A card that waits for this person is in their inbox, and not in their history. */
  #lists(entry: Entry) {
    return this.list === 'audit' || !awaitsMe(entry);
  }

  /** The history puts what was last acted on first, and the audit what was last filed. */
  get rows(): Entry[] {
    const at = ({ frame }: Entry) => (this.list === 'history' ? lastActAt(frame) : frame.card.affidavit!.createdAt);
    const recent = this.list === 'history' && !this.#isFiltered ? this.recent().flatMap((id) => this.entries.get(id) ?? []) : [];
    return [...new Set([...this.#found, ...recent])].filter((entry) => this.#lists(entry))
      .sort((a, b) => Date.parse(at(b)) - Date.parse(at(a)));
  }

  /** Shows the first rows as they come. A search then goes on to count the rest. */
  async start(): Promise<void> {
    if (this.list === 'history') forSeveral(this.recent().filter((id) => !this.entries.get(id)), (id) => this.entries.refresh(id));
    if (await this.#load(SCREENFUL) && this.#isFiltered) await this.count();
  }

  /** Reads another screenful, whose first row takes the keyboard. A count that this interrupts goes on afterwards. */
  async loadMore(): Promise<void> {
    const [before, interrupts] = [new Set(this.rows), this.busy && this.downloaded === undefined];
    const done = await this.#load(this.#found.size + SCREENFUL);
    const next = this.rows.find((entry) => !before.has(entry)) ?? this.rows.at(-1);
    if (next && done) focusNext(rowSelector(next.id));
    if (done && interrupts) await this.count();
  }

  #load(wanted: number): Promise<boolean> {
    return this.#run(async (signal) => {
      for (; this.hasMore && this.#found.size < wanted && !signal.aborted; redraw()) {
        await Promise.all(this.#scans.filter(({ ended }) => !ended).map(async (scan) => {
          const { items, nextCursor, examined } = await this.api.cards(scan.listing, SCREENFUL, scan.cursor);
          if (signal.aborted) return;
          for (const frame of items) this.#add(this.entries.takeCard(frame));
          [scan.cursor, scan.ended, scan.reached] = [nextCursor, !nextCursor, items.at(-1)?.card.affidavit!.createdAt ?? scan.reached];
          if (!this.#countScans) this.examined += examined;
        }));
      }
      if (this.hasMore) return;
      this.counted = true;
      this.#beyond.clear();
    });
  }

  #add(entry: Entry) {
    this.#found.add(entry);
    this.#beyond.delete(entry.id);
  }

  /** Fills the first screen if it was stopped before that, and counts what lies beyond the cards that have been read. */
  async count(): Promise<void> {
    if (!await this.#load(SCREENFUL) || this.counted) return;
    await this.#run(async (signal) => {
      for (const scan of this.#countScans ??= this.#scans.map((own) => ({ ...own }))) {
        for (; !scan.ended; redraw()) {
          const { items, nextCursor, examined } = await this.api.versions(scan.listing, LARGEST_PAGE, scan.cursor);
          if (signal.aborted) return;
          for (const { docketId } of items) {
            const entry = this.entries.get(docketId);
            if (!entry || (!this.#found.has(entry) && this.#lists(entry))) this.#beyond.add(docketId);
          }
          [scan.cursor, scan.ended, this.examined] = [nextCursor, !nextCursor, this.examined + examined];
        }
      }
      this.counted = true;
    });
  }

  /** Reads every card afresh, and hands each over once. Returns false if it was stopped or failed part way. */
  readAll(take: (frame: CardFrame) => void): Promise<boolean> {
    return this.#run(async (signal) => {
      const seen = new Set<string>();
      this.downloaded = 0;
      for (const scan of this.#freshScans()) {
        for (; !scan.ended; redraw()) {
          const { items, nextCursor } = await this.api.cards(scan.listing, LARGEST_PAGE, scan.cursor);
          if (signal.aborted) return;
          items.filter(({ docketId, may }) => !seen.has(docketId) && (this.list === 'audit' || !may?.decide) && seen.add(docketId)).forEach(take);
          [scan.cursor, scan.ended, this.downloaded] = [nextCursor, !nextCursor, seen.size];
        }
      }
    });
  }

  stop(): void {
    this.#work?.abort();
    this.#work = this.downloaded = undefined;
    redraw();
  }

  /** Reads the list again as far back as its rows go, so that none is missing or out of date. */
  async refresh(): Promise<void> {
    if (this.problem && this.#found.size === 0) return this.start();
    this.refreshing = true;
    try {
      const [before, current] = [new Set(this.#found), new Set<Entry>()];
      let whole = true;
      for (const scan of this.#scans.map((own) => ({ ...own }))) whole = await this.#reread(scan, current) && whole;
      // Rows that were loaded meanwhile are in neither set, and stay.
      if (whole) for (const entry of before) this.#found.delete(entry);
      for (const entry of current) this.#add(entry);
      [this.stale, this.problem] = [!whole, ''];
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.problem = error.message;
    }
    this.refreshing = false;
    redraw();
  }

  /** Reads a scan again from its start to where it has reached. Returns false if that was too far. */
  async #reread({ listing: { path, filters }, ended, reached }: Scan, into: Set<Entry>): Promise<boolean> {
    const since = ended ? undefined : reached ?? this.#oldestRow;
    const listing = { path, filters: { ...filters, ...(since && { from: since }) } };
    for (let [examined, cursor] = [0, null as string | null]; examined < MOST_REREAD;) {
      const page = await this.api.versions(listing, LARGEST_PAGE, cursor);
      await forSeveral(page.items, async (item) => {
        if (this.entries.lacks(item) || this.entries.get(item.docketId)?.behind) await this.entries.refresh(item.docketId);
        const entry = this.entries.get(item.docketId);
        if (entry) into.add(entry);
      });
      if (!page.nextCursor) return true;
      [cursor, examined] = [page.nextCursor, examined + Math.max(page.examined, 1)];
    }
    return false;
  }

  get #oldestRow() {
    return this.#scans.flatMap(({ reached }) => reached ?? []).sort()[0];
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
    // The service knows a write whose outcome is unknown as one that was claimed and never reported.
    if (named.execution === 'unknown') Object.assign(named, { execution: 'unexecuted', claimed: 'true' });
    const common = { ...named, ...(at && equals && { field: at, equals }), from: startOfDay(from, 0), to: startOfDay(to, 1) };
    const listings: Listing[] = this.list === 'audit'
      ? [{ path: '/v1/entries', filters: { ...common, order: 'desc' } }]
      : (shelf ? [shelf] : ['addressed', 'proposed']).map((history) => ({ path: '/v1/inbox', filters: { ...common, history } }));
    return listings.map((listing) => ({ listing, cursor: null, ended: false }));
  }
}

/** The service would take a bare day as one in UTC, and the reviewer means their own. Other text goes to it as it is. */
function startOfDay(day = '', daysLater: number): string {
  const start = new Date(`${day}T00:00`);
  start.setDate(start.getDate() + daysLater);
  return /^\d{4}-\d\d-\d\d$/.test(day) ? start.toJSON() ?? day : day;
}

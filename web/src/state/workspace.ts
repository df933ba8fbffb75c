// Everything that one signed-in reviewer has before them.

import type { Api } from '../net/api.js';
import { currentRoute, entryLink, type Filters, listLink, queryOf } from '../route.js';
import { announce, focusNext, redraw, rowSelector, showsTwoPanes, someoneAimsAtList } from '../screen.js';
import type { Me } from '../wire.js';
import { Acts } from './acts.js';
import { Answers } from './answers.js';
import { Batch } from './batch.js';
import { now } from './clock.js';
import { awaitsMe, Entries, type Entry, isPending } from './entries.js';
import { Inbox } from './inbox.js';
import { Search } from './search.js';
import { Sync } from './sync.js';

/** How often the page asks about what no push tells it of: an open card, and the head of the history or the audit. */
const [CARD_POLL_MS, LIST_POLL_MS] = [5_000, 30_000];

/** How many of this person's own last decisions the history always has at hand. */
const MOST_RECENT = 30;

export class Workspace {
  route = currentRoute();
  readonly inbox = new Inbox();
  readonly acts = new Acts(this);
  readonly batch = new Batch(this);
  readonly entries;
  readonly sync;
  readonly answers;
  /** The history or the audit, while one of them is open. */
  search?: Search;

  #readAt = { card: -Infinity, list: -Infinity };
  #readingCard = false;

  constructor(readonly api: Api, public me: Me) {
    this.entries = new Entries(api);
    this.answers = new Answers(me);
    this.sync = new Sync(api, this.entries, {
      onNews: () => {
        this.#readAt = { card: -Infinity, list: -Infinity };
        redraw();
      },
      onBack: () => this.acts.outageEnded(),
    });
  }

  get hasInbox(): boolean {
    return this.me.roles.includes('reviewer');
  }

  get mayAudit(): boolean {
    return this.me.roles.includes('admin');
  }

  get openEntry(): Entry | undefined {
    return this.entries.get(this.route.entryId ?? '');
  }

  /** @param signal stops the polling, the search and the socket */
  start(signal: AbortSignal): void {
    const ticker = setInterval(() => this.#tick(), 1000);
    signal.addEventListener('abort', () => {
      clearInterval(ticker);
      this.search?.stop();
    });
    addEventListener('hashchange', () => this.#navigate(), { signal });
    if (this.hasInbox) this.sync.start(signal);
    if (this.route.batch) this.batch.restore();
    this.#follow();
  }

  /** Takes the person as a renewed token describes them. */
  renewed(me: Me): void {
    this.me = me;
    if (this.hasInbox) this.sync.reconnect();
  }

  get #recentKey() {
    return `docket.decided.${JSON.stringify([this.me.tenantId, this.me.userId])}`;
  }

  #recent = (): string[] => JSON.parse(sessionStorage.getItem(this.#recentKey) ?? '[]');

  decided(id: string): void {
    sessionStorage.setItem(this.#recentKey, JSON.stringify([...new Set([id, ...this.#recent()])].slice(0, MOST_RECENT)));
  }

  /** Forgets what this person typed and did in this tab. */
  forgetTyping(): void {
    this.answers.forgetAll();
    sessionStorage.removeItem(this.#recentKey);
  }

  /** Works out what the next drawing shows. */
  arrange(): void {
    if (!this.sync.loaded) return;
    const { inbox, openEntry: open, route } = this;
    if (open && inbox.waiting.includes(open) && !isPending(open)) announce('The open card has been settled');
    const arrivals = inbox.update(this.entries.waiting(), { held: someoneAimsAtList(), open });
    if (arrivals > 0) announce(`${arrivals} new, ${inbox.waiting.length} waiting`);

    // Only an empty pane is filled. An open card is never replaced.
    const first = inbox.rows.find(awaitsMe);
    if (route.list === 'inbox' && !route.entryId && !route.batch && first && showsTwoPanes()) {
      history.replaceState(null, '', entryLink(first.id));
      this.#follow();
    }
  }

  filter(changes: Filters): void {
    const { list, entryId } = this.route;
    const filters = { ...this.route.filters, ...changes };
    // Each letter of a search would otherwise be a step of Back.
    history['q' in changes ? 'replaceState' : 'pushState'](null, '', entryId ? entryLink(entryId, list, filters) : listLink(list, filters));
    this.#follow();
    redraw({ atOnce: true });
  }

  searchAfresh(): void {
    const { list, filters } = this.route;
    this.search?.stop();
    this.search = list === 'history' || list === 'audit' ? new Search(this.api, this.entries, list, filters, this.#recent) : undefined;
    this.search?.start();
    this.#readAt.list = performance.now();
  }

  #navigate() {
    const before = this.route;
    this.#follow();
    if (this.route.entryId || this.route.batch) focusNext('#card-title');
    else if (before.entryId && before.list === this.route.list) focusNext(rowSelector(before.entryId));
    redraw({ atOnce: true });
  }

  #follow() {
    const { list, entryId } = currentRoute();
    // An admin who does not review has only the audit.
    if (!this.hasInbox && this.mayAudit && list !== 'audit' && list !== 'insights') history.replaceState(null, '', entryId ? entryLink(entryId, 'audit') : listLink('audit'));
    this.route = currentRoute();
    const { route, search } = this;
    if (route.list !== search?.list || queryOf(route.filters) !== queryOf(search.filters)) this.searchAfresh();
    this.#readAt.card = -Infinity;
    this.#tick();
  }

  async #tick() {
    redraw();
    const time = performance.now();
    const { search } = this;
    // A list that could not be read is tried again sooner, so that its error goes when the outage does.
    if (search && !search.busy && !search.refreshing && !document.hidden && time - this.#readAt.list > (search.problem ? CARD_POLL_MS : LIST_POLL_MS)) {
      this.#readAt.list = time;
      search.refresh();
    }
    const id = this.route.entryId;
    if (!id || this.#readingCard || !this.#mayHaveChanged(id, time - this.#readAt.card)) return;
    [this.#readingCard, this.#readAt.card] = [true, time];
    await this.entries.refresh(id).finally(() => (this.#readingCard = false));
  }

  #mayHaveChanged(id: string, sinceRead: number) {
    const entry = this.entries.get(id);
    if (!entry) return !this.entries.isMissing(id);
    // The card has just been opened, or there is news. Either way, it may lack a warning about a related write.
    if (sinceRead === Infinity) return true;
    // Reading an overdue entry settles it, with no wait for the sweep.
    if (entry.behind || !entry.may || entry.unreachable || (isPending(entry) && entry.deadline <= now())) return true;
    const { reviewStatus, execution, lineage } = entry.frame;
    const finished = !isPending(entry) && execution !== 'unexecuted' && (reviewStatus !== 'Expired' || lineage.supersededBy);
    const pushed = awaitsMe(entry) && this.sync.status === 'live';
    return !finished && !pushed && !document.hidden && sinceRead > CARD_POLL_MS;
  }
}

// Keeps the entries equal to the reviewer's inbox on the server, at the cost of what has changed.

import { type Api, ignoreApiError, type Listing } from '../net/api.js';
import type { ServerFrame } from '../net/frames.js';
import { forSeveral } from '../net/several.js';
import { Socket } from '../net/socket.js';
import type { CardFramePage, CardVersion, CardVersionPage } from '../wire.js';
import { setClock } from './clock.js';
import { awaitsMe, type Entries } from './entries.js';

const KEEP_ALIVE_MS = 60_000;
/** A card filed while the socket opened may reach neither the push nor the first sync. */
const SECOND_SYNC_MS = 3_000;
/** At about 43 bytes each, this many ids keep a sync within a frame's 32 KB. */
const MOST_HAVE = 700;
const PAGE_SIZE = 200;
/** When a page of the inbox lacks more cards than this, it is read whole. */
const MOST_READ_SINGLY = 20;
const INBOX: Listing = { path: '/v1/inbox' };

interface Listener {
  /** Entries outside the inbox may have changed. */
  onNews(): void;
  /** The page is live again after an outage. */
  onBack(): void;
}

export class Sync {
  status: 'connecting' | 'live' | 'offline' = 'connecting';
  /** Whether the whole inbox has been read once. */
  loaded = false;

  #socket;
  #reading = false;
  #secondSync = 0;

  constructor(private api: Api, private entries: Entries, private listener: Listener) {
    this.#socket = new Socket(api, {
      onOpen: () => this.#onOpen(),
      onFrame: (frame) => this.#onFrame(frame),
      onDown: () => this.#onDown(),
    });
  }

  /** @param signal closes the socket and stops the timers */
  start(signal: AbortSignal): void {
    const keepAlive = setInterval(() => this.#keepAlive(), KEEP_ALIVE_MS);
    addEventListener('offline', () => this.#socket.drop(), { signal });
    addEventListener('online', () => this.#wake(), { signal });
    document.addEventListener('visibilitychange', () => document.hidden || this.#wake(), { signal });
    signal.addEventListener('abort', () => {
      clearInterval(keepAlive);
      clearTimeout(this.#secondSync);
      this.#socket.close();
    });
    this.#socket.connect();
  }

  /** A socket lasts as long as the token that opened it, so a new token needs a new one. */
  reconnect(): void {
    this.#socket.connect();
  }

  /** Asks for whatever the page has missed. */
  #request() {
    const have = this.entries.waiting().map(({ id, frame }) => [id, frame.version] as const);
    this.#socket.send(have.length <= MOST_HAVE ? { action: 'sync', have: Object.fromEntries(have) } : { action: 'sync', digest: digestOf(have) });
  }

  #wake() {
    if (this.#socket.isOpen) this.#keepAlive();
    else this.#socket.connect();
  }

  #keepAlive() {
    this.#request();
    // The monotonic timer may have stood still while the device slept. This also finds a token that has expired.
    this.api.me().then((me) => setClock(me.serverTime), ignoreApiError);
  }

  #onOpen() {
    this.#request();
    clearTimeout(this.#secondSync);
    this.#secondSync = setTimeout(() => this.#keepAlive(), SECOND_SYNC_MS);
  }

  #onDown() {
    this.status = 'offline';
    this.listener.onNews();
    // Some networks pass requests and block sockets.
    this.#readInbox();
  }

  #onFrame(frame: ServerFrame) {
    switch (frame.type) {
      case 'card':
        return 'card' in frame ? this.entries.takeCard(frame) : this.entries.refresh(frame.docketId);
      case 'notice':
      case 'rerouted':
        this.entries.takeChange(frame, frame.type === 'notice' ? frame.notification.kind : undefined);
        return this.listener.onNews();
      case 'synced':
        if (this.status !== 'live') this.listener.onNews();
        if (this.status === 'offline') this.listener.onBack();
        this.status = 'live';
        return frame.more ? this.#readInbox() : this.#caughtUp(new Set(frame.gone));
      case 'error':
        return this.#socket.drop(); // Only syncs are sent, so one has failed.
    }
  }

  async #readInbox() {
    if (this.#reading) return;
    this.#reading = true;
    const { api, entries } = this;
    const gone = new Set(entries.waiting().map((entry) => entry.id));
    const isLacking = (item: CardVersion) => entries.lacks(item) || !awaitsMe(entries.get(item.docketId)!);
    try {
      let cursor: string | null = null;
      let allNew = false;
      do {
        // After a page of nothing but new cards, as on the first load, it would be a waste to ask which of the next page are new.
        let page: CardVersionPage | undefined = allNew ? undefined : await api.versions(INBOX, PAGE_SIZE, cursor);
        const lacking = page?.items.filter(isLacking) ?? [];
        if (!page || lacking.length > MOST_READ_SINGLY) {
          const whole: CardFramePage = await api.cards(INBOX, PAGE_SIZE, cursor);
          allNew = whole.items.every(isLacking);
          whole.items.forEach((frame) => entries.takeCard(frame));
          page = whole;
        } else {
          await forSeveral(lacking, ({ docketId }) => entries.refresh(docketId));
        }
        for (const { docketId } of page.items) gone.delete(docketId);
        cursor = page.nextCursor;
      } while (cursor);
      this.#caughtUp(gone);
    } catch (error) {
      ignoreApiError(error);
      if (this.#socket.isOpen) this.#socket.drop();
    } finally {
      this.#reading = false;
    }
  }

  #caughtUp(gone: Set<string>) {
    this.loaded = true;
    this.entries.takeGone(gone);
  }
}

/** Returns what api.InboxDigest does: the sum of the 32-bit FNV-1a hash of each "id:version". */
function digestOf(have: (readonly [string, number])[]): string {
  const hash = (text: string) => [...text].reduce((sum, char) => Math.imul(sum ^ char.charCodeAt(0), 0x01000193), 0x811c9dc5);
  return have.reduce((sum, pair) => (sum + hash(pair.join(':'))) >>> 0, 0).toString(16).padStart(8, '0');
}

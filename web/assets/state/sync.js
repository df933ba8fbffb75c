// Keeps the entries equal to the reviewer's inbox on the server.

/** @import { Api } from '../net/api.js' */
/** @import { ServerFrame, SyncedFrame } from '../wire.js' */
/** @import { Entries } from './entries.js' */
import { ignoreApiError } from '../net/api.js';
import { Socket } from '../net/socket.js';
import { redraw } from '../screen.js';
import { setClock } from './clock.js';

const KEEP_ALIVE_MS = 60_000;
/** A card filed while the socket opened may reach neither the push nor the first sync. */
const SECOND_SYNC_MS = 3_000;
/** At about 43 bytes each, this many ids keep a sync within a frame's 32 KB. */
const MOST_HAVE = 700;
const PAGE_SIZE = 200;

export class Sync {
  /** @type {'connecting' | 'live' | 'offline'} */
  status = 'connecting';
  /** Whether the whole inbox has been read once. */
  loaded = false;

  #api;
  #entries;
  #socket;
  /** @type {Set<string>} waiting cards left out of `have`, which are gone unless the server sends them again */
  #unlisted = new Set();
  #reading = false;
  #secondSync = 0;

  /**
   * @param {Api} api
   * @param {Entries} entries
   */
  constructor(api, entries) {
    this.#api = api;
    this.#entries = entries;
    this.#socket = new Socket(api, {
      onOpen: () => this.#onOpen(),
      onFrame: (frame) => this.#onFrame(frame),
      onDown: () => this.#onDown(),
    });
  }

  /** @param {AbortSignal} signal ends it */
  start(signal) {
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

  /** Asks for whatever the page has missed. */
  request() {
    const waiting = this.#entries.waiting();
    this.#unlisted = new Set(waiting.slice(MOST_HAVE).map((entry) => entry.id));
    const have = Object.fromEntries(waiting.slice(0, MOST_HAVE).map((entry) => [entry.id, entry.frame.version]));
    this.#socket.send({ action: 'sync', have });
  }

  #wake() {
    if (this.#socket.isOpen) this.#keepAlive();
    else this.#socket.connect();
  }

  #keepAlive() {
    this.request();
    // The monotonic timer may have stood still while the device slept. This also finds a token that has expired.
    this.#api.me().then((me) => setClock(me.serverTime), ignoreApiError);
  }

  #onOpen() {
    this.request();
    clearTimeout(this.#secondSync);
    this.#secondSync = setTimeout(() => this.#keepAlive(), SECOND_SYNC_MS);
  }

  #onDown() {
    this.status = 'offline';
    redraw();
    // Some networks pass requests and block sockets.
    this.#readInbox();
  }

  /** @param {ServerFrame} frame */
  #onFrame(frame) {
    switch (frame.type) {
      case 'card':
        this.#unlisted.delete(frame.docketId);
        return this.#entries.takeInboxCard(frame);
      case 'notice':
        return this.#entries.takeNotice(frame);
      case 'synced':
        return this.#onSynced(frame);
      case 'error':
        return this.#socket.drop(); // Only syncs are sent, so one has failed.
    }
  }

  /** @param {SyncedFrame} synced */
  #onSynced({ gone, more }) {
    this.status = 'live';
    if (more) {
      this.#readInbox();
    } else {
      this.#caughtUp(new Set([...gone, ...this.#unlisted]));
    }
    redraw();
  }

  async #readInbox() {
    if (this.#reading) return;
    this.#reading = true;
    const gone = new Set(this.#entries.waiting().map((entry) => entry.id));
    try {
      let cursor = null;
      do {
        const page = await this.#api.inbox({ settled: false, limit: PAGE_SIZE, cursor });
        for (const frame of page.items) {
          gone.delete(frame.docketId);
          this.#entries.takeInboxCard(frame);
        }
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

  /** @param {Set<string>} gone */
  #caughtUp(gone) {
    this.loaded = true;
    this.#entries.takeGone(gone);
  }
}

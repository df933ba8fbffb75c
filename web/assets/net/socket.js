// A socket that reconnects by itself, and notices when it has gone silent.

/** @import { Api } from './api.js' */
/** @import { ServerFrame } from '../wire.js' */
import { ignoreApiError } from './api.js';
import { parseExact } from './json.js';

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 20_000;
const SILENCE_MS = 20_000;
/** An attempt that ends sooner counts as a failure, or a service that accepts and then errs would be hammered. */
const STEADY_MS = 30_000;

/** @typedef {{onOpen(): void, onFrame(frame: ServerFrame): void, onDown(): void}} Listener */

export class Socket {
  #api;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** Aborted when the present attempt ends, so that its late events are ignored. */
  #attempt = new AbortController();
  #startedAt = 0;
  #failures = 0;
  #retryTimer = 0;
  #silenceTimer = 0;

  /**
   * @param {Api} api
   * @param {Listener} listener
   */
  constructor(api, listener) {
    this.#api = api;
    this.#listener = listener;
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  async connect() {
    this.close();
    const { signal } = (this.#attempt = new AbortController());
    this.#startedAt = performance.now();
    const ticket = await this.#api.socketTicket().catch(ignoreApiError);
    if (signal.aborted) return;
    if (!ticket) return this.drop();

    const socket = (this.#socket = new WebSocket(ticket.url));
    this.#expectAnswer();
    socket.addEventListener('open', () => this.#listener.onOpen(), { signal });
    socket.addEventListener('close', () => this.drop(), { signal });
    socket.addEventListener('error', () => this.drop(), { signal });
    socket.addEventListener('message', ({ data }) => {
      clearTimeout(this.#silenceTimer);
      this.#listener.onFrame(parseExact(data));
    }, { signal });
  }

  /** @param {object} frame one that the server answers */
  send(frame) {
    if (!this.isOpen) return;
    this.#socket?.send(JSON.stringify(frame));
    this.#expectAnswer();
  }

  /** Gives up on this connection, and tries again later. */
  drop() {
    if (this.#socket && performance.now() - this.#startedAt > STEADY_MS) this.#failures = 0;
    this.close();
    // The jitter spreads out the reviewers of a service that has just restarted.
    const delay = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS) * (1 + Math.random() / 2);
    this.#retryTimer = setTimeout(() => this.connect(), delay);
    this.#listener.onDown();
  }

  close() {
    this.#attempt.abort();
    clearTimeout(this.#retryTimer);
    clearTimeout(this.#silenceTimer);
    this.#socket?.close();
    this.#socket = null;
  }

  #expectAnswer() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = setTimeout(() => this.drop(), SILENCE_MS);
  }
}

// A socket that reconnects by itself, and notices when it has gone silent.

import { parseAnswer } from '../json/answer.js';
import type { ClientFrame } from '../wire.js';
import { type Api, ignoreApiError } from './api.js';
import type { ServerFrame } from './frames.js';

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 20_000;
const SILENCE_MS = 20_000;
/** A connection that ends sooner than this counts as a failure. Otherwise a service that accepts and then fails would be retried with no pause. */
const STEADY_MS = 30_000;

interface Listener { onOpen(): void; onFrame(frame: ServerFrame): void; onDown(): void }

export class Socket {
  #api;
  #listener;
  #socket: WebSocket | null = null;
  /** Aborted when the present attempt ends, so that its late events are ignored. */
  #attempt = new AbortController();
  #startedAt = 0;
  #failures = 0;
  #retryTimer = 0;
  #silenceTimer = 0;

  constructor(api: Api, listener: Listener) {
    this.#api = api;
    this.#listener = listener;
  }

  get isOpen(): boolean {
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
      this.#listener.onFrame(parseAnswer(data) as unknown as ServerFrame);
    }, { signal });
  }

  /** @param frame one that the server answers */
  send(frame: ClientFrame) {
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

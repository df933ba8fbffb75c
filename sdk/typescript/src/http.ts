// Requests, each of which is safe to repeat.
import { setTimeout as sleep } from "node:timers/promises";
import { DocketError } from "./errors.js";
import { decode, encode } from "./json.js";
import { isTransient, type Tokens } from "./tokens.js";
import type { EntryRecord, Problem } from "./wire.js";

// This outlasts a long poll, and the 30 s that API Gateway allows.
const attemptMs = 35_000;
const longestRetryAfterMs = 60_000;

export interface Tries {
  signal?: AbortSignal;
  attempts?: number;
}

/** The pause after some failures doubles, with jitter so that many agents do not come back together. */
export function pauseAfter(failures: number, longestMs: number): number {
  return Math.min(50 * 2 ** failures, longestMs) * (0.5 + Math.random());
}

export class Http {
  constructor(
    private readonly url: string,
    readonly tokens: Tokens,
    private readonly attempts: number,
    private readonly fetch: typeof globalThis.fetch,
  ) {}

  /** Reads an entry, or with a body acts on it. `act` is what follows its id in the path. */
  entry(id: string, act: string, body?: object, tries?: Tries): Promise<EntryRecord> {
    return this.request(`/v1/entries/${encodeURIComponent(id)}${act}`, body, tries);
  }

  /** Makes a request, again while Docket is unavailable. A body that is a Buffer is JSON already. */
  async request<T>(path: string, body?: object, { signal, attempts = this.attempts }: Tries = {}): Promise<T> {
    const encoded = body instanceof Buffer ? body.toString() : body && encode(body);
    for (let attempt = 1; ; attempt++) {
      let pause = pauseAfter(attempt, 5000);
      try {
        let answer = await this.#send(path, encoded, signal);
        if (answer.status === 401) answer = await this.#send(path, encoded, signal);
        pause = Math.max(pause, Math.min(answer.retryAfter * 1000, longestRetryAfterMs) || 0);
        return read(answer);
      } catch (error) {
        signal?.throwIfAborted();
        const mayPass = error instanceof DocketError && ["unavailable", "rate-limited"].includes(error.code);
        if (!mayPass || attempt >= attempts) throw error;
      }
      await sleep(pause, null, { signal }).catch(() => signal?.throwIfAborted());
    }
  }

  async #send(path: string, body: string | undefined, signal?: AbortSignal): Promise<Answer> {
    const token = await this.tokens.get();
    // AbortSignal.any would do, but Node.js 20 can collect a timeout's signal before it fires.
    const attempt = new AbortController();
    const abort = (): void => attempt.abort();
    const timer = setTimeout(abort, attemptMs);
    signal?.addEventListener("abort", abort);
    try {
      signal?.throwIfAborted();
      const response = await this.fetch.call(undefined, this.url + path, {
        method: body === undefined ? "GET" : "POST",
        headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
        body,
        redirect: "manual",
        signal: attempt.signal,
      });
      if (response.status === 401) this.tokens.refused(token);
      return { status: response.status, text: await response.text(), retryAfter: Number(response.headers.get("Retry-After")) };
    } catch (error) {
      throw new DocketError("unavailable", `Docket cannot be reached: ${(error as Error).cause ?? error}`);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}

interface Answer {
  status: number;
  text: string;
  retryAfter: number;
}

function read<T>({ status, text }: Answer): T {
  let body: (T & Partial<Problem>) | undefined;
  try {
    body = decode(text);
  } catch {
    // A gateway's own answer is told by its status, below.
  }
  if (body && status < 300) return body;
  if (body?.code && body.detail) throw new DocketError(body.code, body.detail, body.record);
  const code = isTransient(status) ? "unavailable" : { 401: "unauthenticated", 413: "too-large" }[status];
  throw new DocketError(code ?? "not-docket", `the server answered ${status}, and not as Docket does`);
}

// Observed calls, which wait in a bounded queue and are filed in the background.
import { randomUUID } from "node:crypto";
import type { Http } from "./http.js";
import { encode } from "./json.js";
import type { Args, EntryRecord, FileRequest, Filing } from "./wire.js";

export const maxCalls = 1000;
const maxBytes = 16 << 20;
const attempts = 3;
// A request under way keeps Node.js alive, so a Docket that hangs must not be waited on for long.
const staleMs = 30_000;

export type MakeFiling = () => FileRequest | Promise<FileRequest>;

/** The queued calls of every client in the process. */
let unsent = 0;

process.on("exit", () => {
  // emitWarning prints on the next tick, which never comes.
  if (unsent > 0) process.emit("warning", new Error(`Docket dropped ${unsent} observed calls that were unsent at exit`));
});

export class Observer {
  #calls = 0;
  #bytes = 0;
  /** Settles when the newest call has been sent or dropped. Each call is sent after the one before it. */
  #last: Promise<void> = Promise.resolve();
  #closing = new AbortController();

  constructor(private readonly http: Http) {}

  /** Returns at once and never throws, since nothing that goes wrong with an observation may stop its call. */
  add(tool: string, makeFiling: MakeFiling): void {
    const dropped = (cause: unknown): void => process.emitWarning(`Docket dropped an observed call of ${tool}: ${cause}`);
    if (this.#calls >= maxCalls) return dropped("too many are waiting to be sent");
    this.#calls++;
    unsent++;
    const [before, deadline, closing] = [this.#last, Date.now() + staleMs, this.#closing.signal];
    const sent = this.#reserve(makeFiling)
      .then((body) => before.then(() => this.#send(body, deadline, closing)).finally(() => (this.#bytes -= body.length)))
      .catch(dropped)
      .finally(() => {
        this.#calls--;
        unsent--;
      });
    this.#last = sent.then(() => before);
  }

  async #reserve(makeFiling: MakeFiling): Promise<Buffer> {
    const made = makeFiling();
    // A filing that is ready is encoded now, before the write can change its arguments.
    const filing = made instanceof Promise ? await made : made;
    // The same call may well be made twice, and without a key the second would be taken for a replay.
    const idempotencyKey = filing.idempotencyKey || (filing.entryId ? undefined : randomUUID());
    const body = Buffer.from(encode({ ...filing, idempotencyKey, observe: true }));
    if (this.#bytes + body.length > maxBytes) throw "too many are waiting to be sent";
    this.#bytes += body.length;
    return body;
  }

  async #send(body: Buffer, deadline: number, closing: AbortSignal): Promise<void> {
    closing.throwIfAborted();
    if (Date.now() >= deadline) throw "it waited too long to be sent";
    const sending = new AbortController();
    const timer = setTimeout(() => sending.abort("it waited too long to be sent"), deadline - Date.now());
    const stop = (): void => sending.abort(closing.reason);
    closing.addEventListener("abort", stop);
    try {
      const filed = await this.http.request<Filing>("/v1/entries", body, { attempts, signal: sending.signal });
      if (filed.differs) throw "its key belongs to another call";
    } finally {
      clearTimeout(timer);
      closing.removeEventListener("abort", stop);
    }
  }

  /** Waits for the queue to empty, and returns whether it did. */
  flush(timeoutMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, timeoutMs, false);
      void this.#last.then(() => {
        clearTimeout(timer);
        resolve(true);
      });
    });
  }

  async close(timeoutMs: number): Promise<void> {
    if (await this.flush(timeoutMs)) return;
    this.#closing.abort("the client was closed");
    this.#closing = new AbortController();
    await this.flush(timeoutMs);
  }
}

/** Stands in for the approval in an observed write. Its id is new, so it still serves as an idempotency key. */
export function observedRecord(toolName: string, values: object): EntryRecord {
  return { entry: { entryId: randomUUID(), toolName }, reviewStatus: "Observed", values: values as Args } as EntryRecord;
}

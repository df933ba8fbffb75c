import { setImmediate } from "node:timers/promises";
import { types } from "node:util";
import { Http } from "./http.js";
import { typedLike } from "./json.js";
import { type MakeFiling, observedRecord, Observer } from "./observer.js";
import { overtake, type Paused, type Sweep } from "./paused.js";
import { approval, type GateOptions, Review } from "./review.js";
import { Service } from "./service.js";
import { Socket } from "./socket.js";
import { Tokens, type TokenSource } from "./tokens.js";
import { filing, type Turn } from "./turn.js";
import type { EntryRecord, FileRequest, Filing, Filters, Report } from "./wire.js";

const closingMs = 3000;

export interface DocketOptions {
  /** The default is DOCKET_URL. */
  url?: string;
  /** The default is DOCKET_TOKEN. A function is called again shortly before each token ends. */
  token?: string | TokenSource;
  /** Has gated functions and tools run at once. Each call is only recorded, in the background. */
  observe?: boolean;
  /** How often a request is tried while Docket is unavailable. The default is 8, which takes about ten seconds. */
  attempts?: number;
  /** The time between pings, which API Gateway bills, and needs at least every ten minutes. The default is nine. */
  keepAliveMs?: number;
  fetch?: typeof globalThis.fetch;
}

/** Make one client for each process, since each has its own socket. */
export class Docket {
  #service: Service;
  #observer: Observer;
  #observes: boolean;

  constructor(options: DocketOptions = {}) {
    const {
      url = process.env.DOCKET_URL ?? "",
      token = process.env.DOCKET_TOKEN,
      attempts = 8,
      keepAliveMs = 9 * 60_000,
    } = options;
    if (!/^https?:\/\/[^?#]+$/.test(url.trim()) || !URL.canParse(url)) {
      throw new TypeError("give a url like https://host or http://host:port, or set DOCKET_URL");
    }
    if (!token) throw new TypeError("give a token, or set DOCKET_TOKEN");
    if (!(attempts >= 1 && keepAliveMs > 0)) throw new RangeError("attempts and keepAliveMs must be above zero");
    const tokens = new Tokens(typeof token === "string" ? () => token : token);
    const http = new Http(url.trim().replace(/\/+$/, ""), tokens, attempts, options.fetch ?? fetch);
    this.#service = new Service(http, new Socket(http, keepAliveMs));
    this.#observer = new Observer(http);
    this.#observes = options.observe ?? false;
  }

  /**
   * Wraps a function so that it runs only with approved values, and at most once.
   * The gated function throws NotRun if it did not run.
   */
  gate<Input extends object, Result>(
    tool: string,
    write: (args: Input, approved: EntryRecord) => Result | Promise<Result>,
  ): (args: Input, turn: Turn, options?: GateOptions) => Promise<Result> {
    if (types.isGeneratorFunction(write)) throw new TypeError("a generator cannot be gated, since it would run after its report");
    return async (args, turn, options = {}) => {
      const makeFiling = (): FileRequest => filing(tool, args, turn);
      if (this.isObserving(options)) return this.observing(tool, args, makeFiling, (record) => write(args, record));
      return this.review(makeFiling(), options).run((approved) => write(typedLike(args, approved.values ?? {}), approved));
    };
  }

  /** Records a call that the agent makes anyway. It returns at once, and warns of a call that it has to drop. */
  observe(tool: string, args: object, turn: Turn): void {
    this.#observer.add(tool, () => filing(tool, args, turn));
  }

  /** Waits until every observed call has been sent or dropped, and returns false if the time ran out. */
  flush(timeoutMs = 10_000): Promise<boolean> {
    return this.#observer.flush(timeoutMs);
  }

  /** Waits for an entry, claims it, calls `write` and reports, or throws NotRun. Any number of workers may call it. */
  execute<Result>(
    id: string,
    write: (approved: EntryRecord) => Result | Promise<Result>,
    options: GateOptions = {},
  ): Promise<Result> {
    return this.review(id, options).run(write);
  }

  /** Proposes a write. Filing it again returns the stored entry, and other content under its key is an error. */
  async file(tool: string, args: object, turn: Turn): Promise<Filing> {
    return this.#service.file(filing(tool, args, turn));
  }

  get(id: string): Promise<EntryRecord> {
    return this.#service.http.entry(id, "");
  }

  /** Yields the entries that match, such as `{ q: "muller" }` or `{ field: "/vendor", equals: "ABB" }`. */
  list(filters: Filters = {}): AsyncGenerator<EntryRecord> {
    return this.#service.list(filters);
  }

  /** Returns an entry once it has left pending. An abort leaves the entry as it is. */
  async wait(id: string, { signal }: { signal?: AbortSignal } = {}): Promise<EntryRecord> {
    return this.#service.wait(await this.#service.http.entry(id, "", undefined, { signal }), signal);
  }

  withdraw(id: string, reason: string): Promise<EntryRecord> {
    return this.#service.withdraw(id, reason);
  }

  /** Takes an approval. The same token gets it again even after the report, so check `entry.execution`. */
  claim(id: string, claimToken: string): Promise<EntryRecord> {
    return this.#service.claim(id, claimToken);
  }

  report(id: string, report: Report): Promise<EntryRecord> {
    return this.#service.report(id, report);
  }

  /** Withdraws the gated calls that are waiting, sends the observed ones, and closes the socket. */
  async close(): Promise<void> {
    await Promise.all([...this.#service.waiting].map((abandon) => abandon()));
    await this.#observer.close(closingMs);
    this.#service.socket.close();
    await setImmediate(); // Warnings are printed on the next tick, and the caller may be about to exit.
  }

  /** @internal */
  isObserving({ observe }: GateOptions): boolean {
    return observe ?? this.#observes;
  }

  /** @internal */
  observing<Result>(tool: string, args: object, makeFiling: MakeFiling, write: (record: EntryRecord) => Result): Result {
    this.#observer.add(tool, makeFiling);
    const record = observedRecord(tool, args);
    return approval.run(record, write, record);
  }

  /** @internal */
  overtake(sweep: Sweep): Promise<Paused[]> {
    return overtake(this.#service, sweep);
  }

  /** @internal */
  review(source: FileRequest | string, options: GateOptions): Review {
    return new Review(this.#service, source, options);
  }
}

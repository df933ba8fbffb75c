// Docket's routes for agents.
import { setTimeout as sleep } from "node:timers/promises";
import { DocketError } from "./errors.js";
import type { Http, Tries } from "./http.js";
import { encode } from "./json.js";
import type { Socket } from "./socket.js";
import type { EntryRecord, FileRequest, Filing, Filters, RecordPage, Report } from "./wire.js";

const overdueMs = 5000;

export class Service {
  /** For each gated call that has not begun its write, the function that abandons it. */
  readonly waiting = new Set<() => Promise<void>>();

  constructor(
    readonly http: Http,
    readonly socket: Socket,
  ) {}

  async file(request: FileRequest, tries?: Tries): Promise<Filing> {
    const filed = await this.http.request<Filing>("/v1/entries", request, tries);
    if (!filed.differs) return filed;
    throw new DocketError(
      "replay-differs",
      `this call's key belongs to entry ${filed.entry.entryId}, which is another call.`,
      filed,
    );
  }

  async *list(filters: Filters): AsyncGenerator<EntryRecord> {
    const given = Object.entries(filters).filter(([, value]) => value !== undefined);
    const query = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
    for (;;) {
      const { items, nextCursor } = await this.http.request<RecordPage>(`/v1/entries?${query}`);
      yield* items;
      if (!nextCursor) return;
      query.set("cursor", nextCursor);
    }
  }

  /** Returns the record once it has left pending. It carries on through an outage. */
  async wait(record: EntryRecord, signal?: AbortSignal): Promise<EntryRecord> {
    if (record.entry.status !== "pending") return record;
    const [id, patient] = [record.entry.entryId, { signal, attempts: Infinity }];
    let changed = new AbortController();
    const wake = (): void => changed.abort();
    const unwatch = this.socket.watch(id, wake);
    signal?.addEventListener("abort", wake);
    try {
      while (record.entry.status === "pending") {
        signal?.throwIfAborted();
        if (this.socket.failing) {
          const began = Date.now();
          record = await this.http.entry(id, "?wait=25s", undefined, patient);
          // A service that is shutting down answers early, and must not be asked in a tight loop.
          if (record.entry.status === "pending") await sleep(Math.max(began + 1000 - Date.now(), 0));
          continue;
        }
        await sleep(this.#timeToNextRead(record), null, { signal: changed.signal }).catch(() => {});
        changed = new AbortController();
        if (!this.socket.failing) record = await this.http.entry(id, "", undefined, patient);
      }
      return record;
    } finally {
      unwatch();
      signal?.removeEventListener("abort", wake);
    }
  }

  /** A notice can be dropped, and that of an expiry comes only with the next sweep. */
  #timeToNextRead(record: EntryRecord): number {
    const left = Date.parse(record.entry.expiresAt) - Date.now();
    return Math.min(left > 0 ? left + 250 : overdueMs, this.socket.keepAliveMs);
  }

  withdraw(id: string, reason: string, tries?: Tries): Promise<EntryRecord> {
    return this.http.entry(id, "/withdraw", { reason }, tries).catch(unlessDone((entry) => entry.status === "withdrawn"));
  }

  claim(id: string, claimToken: string, tries?: Tries): Promise<EntryRecord> {
    return this.http.entry(id, "/claim", { claimToken }, tries);
  }

  report(id: string, report: Report, tries?: Tries): Promise<EntryRecord> {
    return this.http
      .entry(id, "/report", report, tries)
      .catch(
        unlessDone((entry) => entry.execution === report.outcome && encode(entry.executionDetail) === encode(report.detail)),
      );
  }
}

/** Takes a conflict for a success if an earlier attempt, whose reply was lost, did what was asked. */
function unlessDone(isDone: (entry: EntryRecord["entry"]) => boolean): (error: unknown) => EntryRecord {
  return (error) => {
    if (error instanceof DocketError && error.record && isDone(error.record.entry)) return error.record;
    throw error;
  };
}

// Docket's routes for agents.
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { DocketError } from "./errors.js";
import type { Http, Tries } from "./http.js";
import { encode } from "./json.js";
import type { Socket } from "./socket.js";
import { callerGone } from "./verdict.js";
import {
  type Args,
  type EntryRecord,
  type FileRequest,
  type Filing,
  type Filters,
  pauseNote,
  type RecordPage,
  type Report,
} from "./wire.js";

const overdueMs = 5000;

export class Service {
  /** For each gated call that has not begun its write, the function that abandons it. */
  readonly waiting = new Set<() => Promise<void>>();

  constructor(
    readonly http: Http,
    readonly socket: Socket,
  ) {}

  async file(request: FileRequest, tries?: Tries): Promise<Filing> {
    let filed = await this.http.request<Filing>("/v1/entries", request, tries);
    const again = filed.differs && withNoteOf(filed, request);
    if (again) filed = await this.http.request<Filing>("/v1/entries", again, tries);
    if (!filed.differs) return filed;
    throw new DocketError(
      "replay-differs",
      `this call's key belongs to entry ${filed.entry.entryId}, which is another call.`,
      filed,
    );
  }

  async *list(filters: Filters, tries?: Tries, path = "/v1/entries"): AsyncGenerator<EntryRecord> {
    const given = Object.entries(filters).filter(([, value]) => value != null);
    const query = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
    for (;;) {
      const { items, nextCursor } = await this.http.request<RecordPage>(`${path}?${query}`, undefined, tries);
      yield* items;
      if (!nextCursor) return;
      query.set("cursor", nextCursor);
    }
  }

  /** Yields a conversation's entries that are pending, or approved and unexecuted. */
  open(conversationId: string, tries?: Tries): AsyncGenerator<EntryRecord> {
    return this.list({ conversationId }, tries, "/v1/conversations/-/open");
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

  /** Withdraws an entry, or reports its approval as failed. It throws if another token has the claim. */
  takeBack(id: string, reason: string, claimToken: string | undefined, tries: Tries): Promise<EntryRecord> {
    return this.withdraw(id, reason, tries).catch((error: DocketError) => {
      if (error.record?.entry.execution !== "unexecuted") throw error;
      const failed = { outcome: "failed", detail: callerGone } as const;
      return this.report(id, { ...failed, ifUnclaimed: true }, tries).catch(async (refusal: DocketError) => {
        if (refusal.code !== "execution-claimed" || !claimToken) throw refusal;
        // Docket would let an admin fail another worker's write. Claiming again succeeds only if the claim is ours.
        await this.claim(id, claimToken, tries);
        return this.report(id, { ...failed, claimToken }, tries);
      });
    });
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

/**
 * Returns the filing with the pause note that its entry has, or nothing if it has that note already.
 * A resumed run may not know all that the note says, and it is no part of what was asked for.
 */
function withNoteOf(stored: EntryRecord, request: FileRequest): FileRequest | undefined {
  const { [pauseNote]: given, ...own } = (request.metadata ?? {}) as Args;
  const note = (stored.metadata as Args | null)?.[pauseNote];
  if (isDeepStrictEqual(given, note)) return undefined;
  const metadata = note ? { ...own, [pauseNote]: note } : own;
  return { ...request, metadata: Object.keys(metadata).length > 0 ? metadata : undefined };
}

/** Takes a conflict for a success if an earlier attempt, whose reply was lost, did what was asked. */
function unlessDone(isDone: (entry: EntryRecord["entry"]) => boolean): (error: unknown) => EntryRecord {
  return (error) => {
    if (error instanceof DocketError && error.record && isDone(error.record.entry)) return error.record;
    throw error;
  };
}

// One gated call, from its filing to its report.
import { AsyncLocalStorage } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { DocketError, NotRun } from "./errors.js";
import { wasCutShort } from "./outcome.js";
import type { Service } from "./service.js";
import { notRunFor, refuseUnlessRunnable } from "./verdict.js";
import type { EntryRecord, FileRequest, Filing } from "./wire.js";

const abandonMs = 15_000;
const reportMs = 60_000;

export interface GateOptions {
  /** Cancels the call: it is withdrawn, and its write does not run. */
  signal?: AbortSignal;
  /** Gets the record, with its `reviewUrl`, if the call awaits a person. */
  onPending?: (record: EntryRecord) => unknown;
  /** Runs the call at once, and only records it. The default is the client's. */
  observe?: boolean;
}

export const approval = new AsyncLocalStorage<EntryRecord>();

/** Returns the claimed record inside a gated write. Its entry's id is a good idempotency key for that write. */
export function currentApproval(): EntryRecord {
  const record = approval.getStore();
  if (!record) throw new Error("currentApproval() was called outside a gated write");
  return record;
}

export class Review {
  /** Set by a caller whose framework returns a tool's errors rather than throw them. */
  failed = false;
  /** Set by a caller who knows that the write was cut short, which matters only if it then fails. */
  unknown = false;
  #claimToken = randomUUID();
  #gone = new AbortController();
  #stopOpening = new AbortController();
  #opening?: Promise<EntryRecord>;
  #abandoning?: Promise<void>;

  constructor(
    private readonly service: Service,
    /** A filing, or the id of an entry. */
    private readonly source: FileRequest | string,
    private readonly options: GateOptions,
  ) {}

  /**
   * Files the call. A caller that then does not run it has paused, and the entry stays as it is.
   * Unless `runs` is false, a call that a Standing Order approves is claimed with its filing, and must then be run.
   */
  open({ runs = true } = {}): Promise<EntryRecord> {
    return this.#guarded(async () => {
      const [{ service, source }, tries] = [this, { signal: this.#stopOpening.signal }];
      // A filing outlives its caller, since only its answer names the entry to withdraw.
      this.#opening =
        typeof source === "string"
          ? service.http.entry(source, "", undefined, tries)
          : service.file({ ...source, claimToken: runs ? this.#claimToken : undefined }, tries);
      const record = await this.#opening;
      if (record.entry.status === "pending") await this.options.onPending?.(record);
      return record;
    });
  }

  /** Waits for the decision, claims the approval, writes and reports. */
  async run<Result>(write: (approved: EntryRecord) => Result | Promise<Result>): Promise<Result> {
    const opened = await (this.#opening ?? this.open());
    const claimed = await this.#guarded(async (signal) => {
      refuseUnlessRunnable(await this.service.wait(opened, signal));
      if ((opened as Filing).claimed) return opened;
      const record = await this.service.claim(opened.entry.entryId, this.#claimToken, { signal, attempts: Infinity });
      refuseUnlessRunnable(record);
      return record;
    });
    // A write that was cut short may or may not have happened, so its entry stays claimed and unreported.
    const isKnown = (): boolean => !this.unknown && !this.options.signal?.aborted;
    try {
      const result = await approval.run(claimed, write, claimed);
      if (!this.failed || isKnown()) await this.#report(claimed, this.failed ? "write-failed" : undefined);
      return result;
    } catch (error) {
      if (wasCutShort(error)) throw error;
      if (error instanceof NotRun) await this.#report(claimed, error.code);
      else if (isKnown()) await this.#report(claimed, "write-failed");
      throw error;
    }
  }

  /** Takes a step towards the write. If it fails, or the caller goes meanwhile, the call is abandoned. */
  async #guarded(step: (gone: AbortSignal) => Promise<EntryRecord>): Promise<EntryRecord> {
    const { signal } = this.options;
    signal?.addEventListener("abort", this.#abandon);
    this.service.waiting.add(this.#abandon);
    try {
      signal?.throwIfAborted();
      const record = await step(this.#gone.signal);
      this.#gone.signal.throwIfAborted();
      return record;
    } catch (error) {
      const cause = this.#gone.signal.reason ?? error;
      // An entry that is known to be settled has nothing to take back.
      if (!(cause instanceof NotRun && cause.record)) await this.#abandon();
      signal?.throwIfAborted();
      // A model cannot mend the host's token.
      if (!(cause instanceof DocketError) || cause.code === "unauthenticated") throw cause;
      throw notRunFor(cause);
    } finally {
      signal?.removeEventListener("abort", this.#abandon);
      this.service.waiting.delete(this.#abandon);
    }
  }

  /** Withdraws the entry, or reports its approval as failed, so that nobody reviews or runs it in vain. */
  #abandon = (): Promise<void> => {
    this.#gone.abort(new NotRun("cancelled", "the call was cancelled."));
    return (this.#abandoning ??= this.#takeBack());
  };

  async #takeBack(): Promise<void> {
    setTimeout(() => this.#stopOpening.abort(), abandonMs).unref();
    // A filing that failed left nothing that is ours to take back.
    const id = (await this.#opening?.catch(() => undefined))?.entry.entryId;
    if (!id) return;
    const tries = { signal: AbortSignal.timeout(abandonMs) };
    await this.service.takeBack(id, "The caller stopped waiting.", this.#claimToken, tries).catch((error) => {
      if (!error.record) process.emitWarning(`Entry ${id} was abandoned, but Docket could not be told: ${error}`);
    });
  }

  /** Records the outcome. It never throws, since the caller would take that for a write that did not run. */
  async #report({ entry }: EntryRecord, failure?: string): Promise<void> {
    const outcome = failure ? ({ outcome: "failed", detail: { code: failure } } as const) : ({ outcome: "executed" } as const);
    await this.service
      .report(
        entry.entryId,
        { ...outcome, claimToken: this.#claimToken },
        { signal: AbortSignal.timeout(reportMs), attempts: Infinity },
      )
      .catch((error) =>
        process.emitWarning(`The write of entry ${entry.entryId} ran, but its outcome was not recorded: ${error}`),
      );
  }
}

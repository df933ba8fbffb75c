// What a model is told about a review.
import { type DocketError, NotRun } from "./errors.js";
import { encode, isObject } from "./json.js";
import type { EntryRecord } from "./wire.js";

export const superseded = "The user wrote again before this call ran.";
export const noResult = "The run was paused, and this call's result was not kept. Check whether it ran before you repeat it.";
export const callerGone = { code: "caller-gone" };
const mayHaveRun = "an earlier attempt began this write, and may have made it. Check before you try again.";

/** Says why an entry that has left pending cannot be run, or returns nothing if it can. */
function refusalOf(record: EntryRecord): NotRun | undefined {
  const { execution, executionDetail: detail, decision, status } = record.entry;
  if (execution === "unexecuted") return undefined;
  if (isObject(detail) && detail.code === "revoked") {
    return new NotRun("revoked", `the approval was revoked${because(detail.reason)}`, record);
  }
  if (execution) {
    const text = `this call is already recorded as ${execution}, and was not run again.`;
    return new NotRun("execution-already-recorded", text, record);
  }
  if (!decision) return new NotRun("not-approved", "the review expired before anyone decided. Ask before you try again.", record);
  return new NotRun("not-approved", `${status} by ${decision.by}${because(decision.reason)}`, record);
}

function because(reason: unknown): string {
  return reason ? `: ${reason}` : ", with no reason given.";
}

export function refuseUnlessRunnable(record: EntryRecord): void {
  const refusal = refusalOf(record);
  if (refusal) throw refusal;
}

const reworded: Record<string, string> = {
  "execution-claimed": mayHaveRun,
  "approval-stale": "the approval ended before it was used. Calling again asks for a new one.",
};

/** Words a refusal of Docket's for the model. */
export function notRunFor({ code, detail, record }: DocketError): NotRun {
  const recorded = code === "execution-already-recorded" && record && refusalOf(record);
  return recorded || new NotRun(code, reworded[code] ?? detail, record);
}

/** Returns the result of a call that a new message overtook. */
export function overtakenText(record: EntryRecord): string {
  const { executionDetail: detail, decision, status } = record.entry;
  if ((isObject(detail) && detail.code === callerGone.code) || decision?.reason === superseded) {
    return new NotRun("superseded", `${superseded} It was withdrawn.`).message;
  }
  return status === "pending" ? noResult : (refusalOf(record) ?? new NotRun("execution-claimed", mayHaveRun)).message;
}

/** Says what the reviewer changed and what they wrote, or nothing. */
export function reviewerNote({ entry, values }: EntryRecord): string {
  // The amendments are quoted rather than the values, which may hold a secret.
  const changes = Object.entries(entry.amendments ?? {}).map(([name, value]) =>
    Object.hasOwn(values ?? {}, name) ? `${name} is now ${encode(value)}` : `${name} was removed`,
  );
  const notes = changes.length > 0 ? [`A reviewer amended this call before it ran: ${changes.join("; ")}.`] : [];
  if (entry.decision?.reason) notes.push(`Approved by ${entry.decision.by}, who wrote: ${entry.decision.reason}`);
  return notes.join(" ");
}

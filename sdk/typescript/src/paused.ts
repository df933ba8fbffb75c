// Paused calls, which a new message overtakes.
//
// A framework's saved run does not name their entries, and hides the calls of a sub-agent altogether. So an adapter that
// pauses leaves a note in each entry's metadata, and the next turn finds the entries by asking Docket.
import type { DocketError } from "./errors.js";
import { isObject } from "./json.js";
import type { Service } from "./service.js";
import { noResult, overtakenText, superseded } from "./verdict.js";
import { type EntryRecord, pauseNote } from "./wire.js";

const newestEntries = 100;
// Every turn asks, so an outage of Docket may delay it only briefly, unless a call is known to be paused.
const briefMs = 3000;
const patientMs = 15_000;

export interface PausedCall {
  /** The id of the person's last message before the call. Providers reuse a call's id in later turns. */
  turn?: string;
  call: string;
}

/** The entry of a call that could pause. */
export interface Paused extends PausedCall {
  record: EntryRecord;
  takenBack: boolean;
}

export interface Sweep {
  conversationId: string;
  /** The id of the person's newest message, and whether the model has yet to answer it. */
  turn?: string;
  isNew: boolean;
  settledToo: boolean;
}

/** Returns a conversation's paused entries. If `turn` is new, it first takes back those of every other turn. */
export async function overtake(service: Service, { conversationId, turn, isNew, settledToo }: Sweep): Promise<Paused[]> {
  const tries = { signal: AbortSignal.timeout(settledToo ? patientMs : briefMs) };
  const records = settledToo ? service.list({ conversationId, order: "desc" }, tries) : service.open(conversationId, tries);
  const found: Paused[] = [];
  let read = 0;
  try {
    for await (let record of records) {
      if (settledToo && ++read > newestEntries) break;
      const noted = noteOf(record);
      if (!noted) continue;
      // A host that runs a turn again after a crash keeps the entries of that turn.
      const takenBack = isNew && canStillRun(record) && !(turn && noted.turn === turn);
      if (takenBack) record = await service.takeBack(record.entry.entryId, superseded, undefined, tries).catch(asItStands);
      found.push({ ...noted, record, takenBack });
    }
  } catch (error) {
    process.emitWarning(`Docket could not be asked to withdraw the paused calls of ${conversationId}: ${error}`);
  }
  return found;
}

function noteOf({ metadata }: EntryRecord): PausedCall | undefined {
  const note = isObject(metadata) && metadata[pauseNote];
  if (!isObject(note) || typeof note.call !== "string") return undefined;
  return { call: note.call, turn: typeof note.turn === "string" ? note.turn : undefined };
}

function canStillRun({ entry, claim }: EntryRecord): boolean {
  return entry.status === "pending" || (entry.execution === "unexecuted" && !claim);
}

/** Returns the entry of a conflict, in which a reviewer or a worker was quicker. */
function asItStands(error: DocketError): EntryRecord {
  if (!error.record) throw error;
  return error.record;
}

/**
 * Returns the result of each unanswered call, and any news for the model that no result has.
 * A call with no entry may have run a sub-agent, so its result has the news of the calls that the model never saw.
 */
export function resultsFor(unanswered: PausedCall[], found: Paused[]): { results: string[]; news: string } {
  const isSame = (a: PausedCall, b: PausedCall): boolean => a.call === b.call && a.turn === b.turn;
  const unseen = found.filter((paused) => paused.takenBack && !unanswered.some((call) => isSame(call, paused)));
  const news = unseen.map(({ record }) => `${record.entry.toolName}: ${overtakenText(record)}`).join(" ");
  const records = unanswered.map((call) => found.find((paused) => isSame(call, paused))?.record);
  return {
    results: records.map((record) => (record ? overtakenText(record) : `${noResult} ${news}`.trim())),
    news: records.every(Boolean) ? news : "",
  };
}

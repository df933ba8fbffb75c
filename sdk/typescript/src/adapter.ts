// What the adapters share.
import type { GateOptions } from "./review.js";
import { filing, lastSaid, type Turn } from "./turn.js";
import { type Args, type FileRequest, pauseNote } from "./wire.js";

/** Give it as the user of an agent that acts for nobody, such as a nightly job. */
export const NO_USER = "docket:no-user";

/** What every adapter takes. */
export interface AdapterOptions extends Pick<GateOptions, "onPending" | "observe"> {
  /** Stops the run at a call that awaits a person, to be resumed later. Otherwise the call waits in place. */
  pause?: boolean;
  /** May add to a turn before it is filed: its `metadata`, say, or the `previous` values of an update. */
  prepare?: (tool: string, args: Args, turn: Turn) => unknown;
}

/** Returns an adapter's filing. `remembered` is the last speaker, whose message may be gone or redacted. */
export async function adapterFiling(
  tool: string,
  args: Args,
  turn: Turn,
  callId: string | undefined,
  { prepare, observe, pause }: AdapterOptions,
  remembered?: string,
): Promise<FileRequest> {
  await prepare?.(tool, args, turn);
  const last = lastSaid(turn.messages);
  const userId = turn.userId || remembered || last?.userId;
  // An entry with no user could be approved by the very person who asked for it.
  if (!userId && !observe) {
    throw new Error(`Docket needs the user of ${tool}: mark their message with said(), or give their id or NO_USER`);
  }
  if (pause && !observe) {
    turn.metadata = { ...(turn.metadata as Args), [pauseNote]: { call: callId ?? "", turn: last?.id ?? null } };
  }
  return { ...filing(tool, args, turn), userId: userId === NO_USER ? undefined : userId };
}

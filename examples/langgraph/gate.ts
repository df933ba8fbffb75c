// Gates a function with Docket. Numbers cross as LosslessNumber, since JSON.parse rounds long ones.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { parse, stringify } from "lossless-json";

export interface Filing<Args> {
  tool: string;
  args: Args;
  conversationId: string;
  userId: string;
  utterance: string;
  idempotencyKey: string;
}

interface EntryRecord<Args> {
  entry: { entryId: string; status: string; execution: string | null; decision: { reason: string | null } | null };
  values: Args;
  differs?: boolean;
}

const attempts = 8;

/** Makes a request, again after an outage. A refusal whose code is `settles` counts as done. */
async function call<Args>(path: string, body?: object, settles?: string): Promise<EntryRecord<Args>> {
  let cause: unknown;
  for (let attempt = 0; attempt < attempts; await sleep(100 * 2 ** attempt++)) {
    let status: number, text: string;
    try {
      const response = await fetch(process.env.DOCKET_URL + path, {
        method: body ? "POST" : "GET",
        headers: { Authorization: `Bearer ${process.env.DOCKET_TOKEN}`, "Content-Type": "application/json" },
        body: body && stringify(body),
        signal: AbortSignal.timeout(35_000),
      });
      [status, text] = [response.status, await response.text()];
    } catch (error) {
      cause = error;
      continue;
    }
    if (status < 300) return parse(text) as EntryRecord<Args>;
    if (status !== 429 && status < 500) {
      const problem = parse(text) as { code: string; detail: string; record: EntryRecord<Args> };
      if (settles && problem.code === settles) return problem.record;
      throw new Error(`${problem.code}: ${problem.detail}`);
    }
    cause = text;
  }
  throw new Error("Docket is unavailable", { cause });
}

/** Files, waits, claims, writes and reports. Returns the tool's result for the model. */
export async function runGated<Args>(filing: Filing<Args>, write: (approved: Args) => Promise<string>): Promise<string> {
  let record = await call<Args>("/v1/entries", filing);
  if (record.differs) return "Not run: this key belongs to another call";
  const path = `/v1/entries/${record.entry.entryId}`;
  while (record.entry.status === "pending") record = await call(`${path}?wait=25s`);
  if (record.entry.status !== "approved") {
    return `Not run: ${record.entry.status} (${record.entry.decision?.reason ?? "no reason given"})`;
  }

  const claimToken = randomUUID();
  // The claim is refused for every other worker.
  if (record.entry.execution === "unexecuted") record = await call(`${path}/claim`, { claimToken });
  if (record.entry.execution !== "unexecuted") return `Not run: already ${record.entry.execution}`;

  let outcome = "failed";
  try {
    const result = await write(record.values);
    outcome = "executed";
    return result;
  } finally {
    await call(`${path}/report`, { outcome, claimToken }, "execution-already-recorded");
  }
}

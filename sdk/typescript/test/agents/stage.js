// What the agents under test share. sdk/agent_test.go gives them orders and reads their events.
import { createHash } from "node:crypto";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Docket, NO_USER } from "docket-client";
import { z } from "zod";

export const docket = new Docket();
export const system = "You handle refunds. The usual order is ORD-USUAL-42.";

export const emit = (event) => console.log(JSON.stringify(event));
export const onPending = (record) => emit({ pending: record.entry.entryId });

// The transform must run exactly once, and after the review.
const inCents = z.number().transform((amount) => amount * 100);
export const refundSchema = z.object({ orderId: z.string(), amount: inCents, currency: z.string().default("USD") });
export function issueRefund({ orderId, amount, currency }) {
  if (orderId === "ORD-BROKEN") throw new Error("the bank is closed");
  if (orderId === "ORD-RESET") throw Object.assign(new Error("socket hang up"), { code: "ECONNRESET" });
  if (orderId === "ORD-GATEWAY") throw Object.assign(new Error("Bad Gateway"), { status: 502 });
  emit({ wrote: { amount: amount / 100, currency, orderId } });
  return "Refunded";
}

export const hang = (signal) => sleep(120_000, null, { signal });
export const userOf = (order) => (order.user === "nobody" ? NO_USER : undefined);

export const orderSchema = z.object({ customer: z.string() });
export const getOrder = () => ({ orderId: "ORD-7731" });

export async function serve(takeTurn) {
  let run;
  process.on("SIGINT", () => run.abort());
  for await (const line of createInterface({ input: process.stdin })) {
    const order = JSON.parse(line);
    run = new AbortController();
    try {
      const ended = await takeTurn(order, createHash("sha256").update(order.conversation).digest("hex"), run.signal);
      await docket.flush();
      emit({ ended });
    } catch (error) {
      if (run.signal.aborted) await withdrawal(order.conversation);
      emit({ ended: run.signal.aborted ? "cancelled" : error.stack });
    }
  }
}

// LangChain gives up a run without waiting for its tools. docket.close() would wait, but would also withdraw by itself.
async function withdrawal(conversation) {
  const url = `${process.env.DOCKET_URL}/v1/entries?${new URLSearchParams({ conversationId: conversation })}`;
  const { items } = await (await fetch(url, { headers: { Authorization: `Bearer ${process.env.DOCKET_TOKEN}` } })).json();
  await docket.wait(items[0].entry.entryId);
}

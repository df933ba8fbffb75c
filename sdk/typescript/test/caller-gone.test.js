// No write runs after its caller has gone.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Dev, newTurn } from "./rig.js";

const dev = await new Dev().start();
after(() => dev.remove());

/** Cancels a gated call while the answer to one of its requests is under way, and returns its entry. */
async function cancelDuring(step, { meanwhile, args = { amount: 400 }, ...options } = {}) {
  const [{ docket, network }, caller] = [dev.client(), new AbortController()];
  let id;
  network.after = async (url, answer) => {
    id ??= (await answer.json()).entry.entryId;
    if (!url.endsWith(step) || caller.signal.aborted) return;
    await meanwhile?.(id);
    caller.abort();
  };
  const refund = docket.gate("issue_refund", () => assert.fail("it ran"));
  await assert.rejects(refund(args, newTurn(), { ...options, signal: caller.signal }), { name: "AbortError" });
  return dev.entry(id);
}

test("a call cancelled while it files or waits is withdrawn", async () => {
  for (const step of ["/v1/entries", "/v1/socket-tickets"]) assert.equal((await cancelDuring(step)).status, "withdrawn");
});

test("an approval that comes as the caller goes is reported as failed", async () => {
  assert.deepEqual((await cancelDuring("/v1/entries", { meanwhile: dev.approve })).executionDetail, { code: "caller-gone" });
});

test("a call cancelled while it claims does not write", async () => {
  assert.deepEqual((await cancelDuring("/claim", dev.approving())).executionDetail, { code: "caller-gone" });
});

test("a call cancelled while its filing claims it does not write", async () => {
  const entry = await cancelDuring("/v1/entries", { args: { orderId: "ORD-ROUTINE" } });
  assert.deepEqual(entry.executionDetail, { code: "caller-gone" });
});

test("a call that is already cancelled files nothing", async () => {
  const { docket, network } = dev.client();
  await assert.rejects(docket.gate("issue_refund", assert.fail)({}, newTurn(), { signal: AbortSignal.abort() }), {
    name: "AbortError",
  });
  assert.deepEqual(network.urls, []);
});

test("closing the client withdraws the calls that wait", async () => {
  const { docket } = dev.client();
  let id;
  const onPending = (record) => {
    id = record.entry.entryId;
    setImmediate(() => docket.close());
  };
  await assert.rejects(docket.gate("issue_refund", assert.fail)({ amount: 1 }, newTurn(), { onPending }), { code: "cancelled" });
  assert.equal((await dev.entry(id)).status, "withdrawn");
});

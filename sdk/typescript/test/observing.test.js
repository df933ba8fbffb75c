// An observed call runs at once, whatever state Docket is in.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { after, test } from "node:test";
import { maxCalls } from "../dist/observer.js";
import { all, Dev, newTurn, serve, until } from "./rig.js";

const dev = await new Dev().start();
after(() => dev.remove());

function warningsOf(t) {
  const { mock } = t.mock.method(process, "emitWarning", () => {});
  return (piece) => mock.calls.filter((call) => call.arguments[0].includes(piece)).length;
}

test("an observed call is recorded each time that it is made", async () => {
  const [{ docket }, turn] = [dev.client({ observe: true }), { ...newTurn(), callId: undefined }];
  const refund = docket.gate("issue_refund", (_, record) => record.entry.entryId);
  assert.notEqual(await refund({ orderId: "ORD-DENIED" }, turn), await refund({ orderId: "ORD-DENIED" }, turn));
  assert(await docket.flush(60_000));
  const records = await all(docket.list({ conversationId: turn.conversationId }));
  assert.deepEqual(
    records.map((record) => record.observed.outcome),
    ["denied", "denied"],
  );
});

for (const [padding, kept] of [
  [0, maxCalls],
  [1_900_000, 8],
]) {
  test(`a Docket that hangs delays no call, and only ${kept} are kept`, async (t) => {
    const hang = (_, { signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject));
    const [{ docket }, turn, warned] = [dev.client({ observe: true, fetch: hang }), newTurn(), warningsOf(t)];
    turn.messages.push({ role: "assistant", content: "x".repeat(padding) });
    const refund = docket.gate("issue_refund", ({ amount }) => amount);
    for (let amount = 0; amount < kept + 2; amount++) assert.equal(await refund({ amount }, turn), amount);
    await until(() => warned("too many") === 2);
    await docket.close();
    assert.equal(warned("the client was closed"), kept);
  });
}

test("a call that cannot be recorded still runs", async (t) => {
  const [{ docket }, warned] = [dev.client({ observe: true, url: await serve(t, () => [502, ""]) }), warningsOf(t)];
  const refund = docket.gate("issue_refund", ({ amount }) => amount);
  for (const amount of [1, Infinity]) assert.equal(await refund({ amount }, newTurn()), amount);
  assert(await docket.flush(60_000));
  assert.deepEqual([warned("502"), warned("not a finite number")], [1, 1]);
});

test("a call under the key of another is logged as dropped", async (t) => {
  const [{ docket }, turn, warned] = [dev.client(), newTurn(), warningsOf(t)];
  for (const amount of [400, 400, 40]) docket.observe("issue_refund", { amount }, turn);
  assert(await docket.flush(60_000));
  assert.equal(warned("belongs to another call"), 1);
});

for (const ending of ["process.exit()", "await docket.close(); process.exit()"]) {
  test(`a call that is unsent at ${ending} is logged`, () => {
    const program = `import { Docket } from "docket-client";
      const fetch = (_, { signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject));
      const docket = new Docket({ url: "${dev.url}", token: "token", fetch });
      docket.observe("issue_refund", {}, { conversationId: "c-1" });
      ${ending}`;
    const { stderr } = spawnSync(process.execPath, ["--input-type=module", "--eval", program], { encoding: "utf8" });
    assert.match(stderr, /Docket dropped/);
  });
}

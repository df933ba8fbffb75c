import assert from "node:assert/strict";
import { after, test } from "node:test";
import { currentApproval, Docket, LosslessNumber, NotRun, said } from "docket-client";
import { all, Dev, newTurn, serve } from "./rig.js";

const dev = await new Dev().start();
after(() => dev.remove());

const long = "9007199254740993.000000000000000001";
const mustNotRun = () => assert.fail("it ran");

test("long numbers stay whole, in the type that was proposed", async () => {
  const refund = dev.client().docket.gate("issue_refund", (args) => args);
  const proposed = { amount: new LosslessNumber(long), fee: new LosslessNumber("1"), ids: [2n ** 70n + 1n], rate: 0.5 };
  const got = await refund(proposed, newTurn(), dev.approving('{"fee":2.5,"ids":[1,1180591620717411303425]}'));
  assert.deepEqual(got, { ...proposed, fee: new LosslessNumber("2.5"), ids: [1n, 2n ** 70n + 1n] });
});

test("an amendment that a number cannot hold does not run", async () => {
  const refund = dev.client().docket.gate("issue_refund", mustNotRun);
  await assert.rejects(refund({ amount: 1 }, newTurn(), dev.approving(`{"amount":${long}}`)), { code: "inexact-number" });
});

test("values that JSON would change are refused together", async () => {
  const { docket, network } = dev.client();
  const filing = docket.file("issue_refund", { a: NaN, b: [2 ** 53], c: new Date() }, newTurn());
  await assert.rejects(filing, /\/a is not a finite.*\/b\/0 is so large.*\/c is a Date/);
  assert.deepEqual(network.urls, []);
});

test("keys that mean something to JavaScript are only data", async () => {
  const args = JSON.parse('{"a":{"isLosslessNumber":true,"value":"1"},"constructor":1,"b":{"__proto__":{"admin":true}}}');
  const got = await dev.client().docket.gate("issue_refund", (values) => values)(args, newTurn(), dev.approving());
  assert.deepEqual(got, args);
});

test("a write runs once though every first reply is lost", async () => {
  const [{ docket, network }, turn, writes] = [dev.client(), newTurn(), []];
  network.after = (url) => assert(network.urls.filter((earlier) => earlier === url).length > 1, "lost");
  process.on("warning", assert.fail);
  const refund = docket.gate("issue_refund", () => writes.push(currentApproval()));
  await refund({ amount: 400 }, turn, dev.approving());
  assert.deepEqual([writes.length, network.count("/claim"), network.count("/report")], [1, 2, 2]);
  assert.equal((await dev.entry(writes[0].entry.entryId)).execution, "executed");
  await assert.rejects(refund({ amount: 400 }, turn), /already recorded as executed/);
});

test("a rate-limited filing comes back no sooner than it was told", async () => {
  const [{ docket, network }, answered] = [dev.client(), []];
  const limited = Response.json({ code: "rate-limited", detail: "slow down" }, { status: 429, headers: { "Retry-After": "1" } });
  network.after = () => (answered.push(performance.now()) === 1 ? limited : undefined);
  assert.equal((await docket.file("issue_refund", { amount: 400 }, newTurn())).entry.status, "pending");
  assert(answered.length === 2 && answered[1] - answered[0] > 900);
});

test("of many workers, one writes", async () => {
  const { docket } = dev.client();
  const { entryId } = (await docket.file("issue_refund", { amount: 400 }, newTurn())).entry;
  const workers = Promise.allSettled([1, 2, 3, 4, 5].map(() => docket.execute(entryId, (approved) => approved.values)));
  await dev.approve(entryId);
  assert.deepEqual(
    (await workers).filter(({ reason }) => !(reason instanceof NotRun)),
    [{ status: "fulfilled", value: { amount: 400 } }],
  );
  assert.equal((await dev.entry(entryId)).execution, "executed");
});

test("an error of the write is thrown, and reported without its text", async () => {
  let id;
  const refund = dev.client().docket.gate("issue_refund", (args, approved) => {
    id = approved.entry.entryId;
    throw new Error("the password hunter2 is wrong");
  });
  await assert.rejects(refund({ amount: 400 }, newTurn(), dev.approving()), /hunter2/);
  assert.deepEqual((await dev.entry(id)).executionDetail, { code: "write-failed" });
});

test("a key is of the message and the call", async () => {
  const [{ docket }, turn] = [dev.client(), { ...newTurn(), callId: "x".repeat(5000) }];
  const first = await docket.file("issue_refund", { amount: 400 }, turn);
  assert((await docket.file("issue_refund", { amount: 400 }, turn)).replayed);
  await assert.rejects(docket.gate("issue_refund", mustNotRun)({ amount: 401 }, turn), {
    name: "NotRun",
    code: "replay-differs",
  });
  assert.equal((await dev.entry(first.entry.entryId)).status, "pending");
  turn.messages.push(said("Once more", "ana"));
  assert(!(await docket.file("issue_refund", { amount: 400 }, turn)).replayed);
});

test("messages without ids still tell turns apart", async () => {
  const [{ docket }, turn] = [dev.client(), { ...newTurn(), userId: "ana", messages: [] }];
  while (turn.messages.push({ role: "user", content: "Again" }) <= 2) {
    assert(!(await docket.file("issue_refund", { amount: 400 }, turn)).replayed);
  }
});

test("a history past the limit keeps the person's words", async () => {
  const [{ docket }, turn] = [dev.client(), newTurn()];
  turn.messages.push(...Array(3).fill({ role: "tool", tool: "read", args: {}, content: "é ".repeat(500_000) }));
  const record = await docket.file("issue_refund", { orderId: "ORD-17" }, turn);
  assert.deepEqual([record.truncated, record.trace["/orderId"].origin], [true, "person"]);
  const messages = [1, 2].map(() => said("word ".repeat(300_000), "ana"));
  assert((await docket.file("issue_refund", { orderId: "ORD-17" }, { ...turn, messages })).truncated);
});

test("no write runs when Docket cannot be reached", async (t) => {
  const docket = new Docket({ url: await serve(t, () => [502, "<html>Bad Gateway"]), token: "token", attempts: 2 });
  await assert.rejects(docket.gate("issue_refund", mustNotRun)({}, newTurn()), { name: "NotRun", code: "unavailable" });
});

test("a bad token is the host's error, and is never quoted", async () => {
  for (const token of ["secret", "secret\nhalf"]) {
    const call = dev.client({ token }).docket.gate("issue_refund", mustNotRun)({}, newTurn());
    await assert.rejects(call, { name: "DocketError", code: "unauthenticated", message: /^(?!.*secret)/ });
  }
});

const routine = { orderId: "ORD-ROUTINE" };

test("a call that a Standing Order approves takes two requests", async () => {
  const { docket, network } = dev.client();
  const id = await docket.gate("issue_refund", (_, approved) => approved.entry.entryId)(routine, newTurn());
  assert.deepEqual([network.urls.length, (await dev.entry(id)).execution], [2, "executed"]);
});

test("filing alone claims nothing", async () => {
  const { docket } = dev.client();
  const { entry } = await docket.file("issue_refund", routine, newTurn());
  assert.deepEqual(await docket.execute(entry.entryId, (approved) => approved.values), routine);
});

test("a concern holds a Standing Order back", async () => {
  const turn = { ...newTurn(), concerns: [{ text: "This looks like a scam." }] };
  assert.equal((await dev.client().docket.file("issue_refund", routine, turn)).entry.status, "pending");
});

test("entries are found by a field or a word, across pages", async () => {
  const [{ docket }, turn] = [dev.client(), newTurn()];
  for (const vendor of ["Müller AG", "ABB", "abb"]) await docket.file("issue_refund", { vendor }, { ...turn, callId: vendor });
  const count = async (filters) => (await all(docket.list({ conversationId: turn.conversationId, limit: 1, ...filters }))).length;
  assert.deepEqual([await count({ q: "muller" }), await count({ field: "/vendor", equals: "ABB" })], [1, 2]);
});

test("half of a surrogate pair in a message stops no filing", async () => {
  const turn = newTurn();
  turn.messages.push({ role: "tool", tool: "read", args: { q: "\ud83d" }, content: { text: "cut \ud83d" } });
  assert.equal((await dev.client().docket.file("issue_refund", { amount: 400 }, turn)).entry.status, "pending");
});

test("a generator cannot be gated, since it would run after its report", () => {
  for (const write of [function* () {}, async function* () {}]) {
    assert.throws(() => dev.client().docket.gate("issue_refund", write), /generator/);
  }
});

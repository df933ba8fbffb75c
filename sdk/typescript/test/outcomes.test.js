// An entry is failed only if its write is known not to have happened.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { interrupt, MemorySaver } from "@langchain/langgraph";
import { NotRun, OutcomeUnknown } from "docket-client";
import { docketMiddleware, said } from "docket-client/langchain";
import { createAgent, FakeToolCallingModel, tool, toolRetryMiddleware } from "langchain";
import { z } from "zod";
import { all, Dev, newTurn, until } from "./rig.js";

const dev = await new Dev().start();
after(() => dev.remove());

const { docket } = dev.client();
const routine = { orderId: "ORD-ROUTINE" };
const texts = JSON.parse(readFileSync(join(process.env.DOCKET_TEST_CONFIG, "../errors.json")));
const executionOf = async ({ conversationId }) => (await all(docket.list({ conversationId })))[0].entry.execution;

test("a write that was cut short is not reported", async () => {
  for (const [cause, execution] of [
    [new DOMException("", "TimeoutError"), "unexecuted"],
    [{ code: "ECONNRESET" }, "unexecuted"],
    [new OutcomeUnknown(), "unexecuted"],
    [new AggregateError([new Error(), { code: "EPIPE" }]), "unexecuted"],
    [new Error("Connection terminated unexpectedly"), "unexecuted"],
    [{ response: { status: 504 } }, "unexecuted"],
    [new NotRun("execution-claimed", ""), "unexecuted"],
    [{ response: { status: 402 } }, "failed"],
    ...texts.cutShort.map((text) => [new Error(text), "unexecuted"]),
    [new TypeError("fetch failed", { cause: { code: "HPE_INVALID_CONSTANT" } }), "unexecuted"],
    [new TypeError("fetch failed", { cause: { code: "ECONNREFUSED" } }), "failed"],
    ...texts.refused.map((text) => [new Error(text), "failed"]),
  ]) {
    const turn = newTurn();
    const refund = docket.gate("issue_refund", () => Promise.reject(new TypeError("the refund was not confirmed", { cause })));
    await assert.rejects(refund(routine, turn), TypeError);
    await assert.rejects(refund(routine, turn), execution === "failed" ? /recorded as failed/ : /may have made it/);
    assert.equal(await executionOf(turn), execution);
  }
});

test("a stale approval does not run", async (t) => {
  const [strict, turn] = [new Dev(), newTurn()];
  const config = join(strict.cwd, "docket.yaml");
  writeFileSync(config, 'executeWithin: 1s\ntools: [{name: "issue_*"}]');
  await strict.start(config);
  t.after(() => strict.remove());
  const { docket } = strict.client();
  const { entryId } = (await docket.file("issue_refund", routine, turn)).entry;
  await strict.approve(entryId);
  const end = Date.parse((await docket.get(entryId)).claimBy);
  await until(() => Date.now() > end);

  const refund = docket.gate("issue_refund", () => assert.fail("it ran"));
  await assert.rejects(refund(routine, turn), { code: "approval-stale", message: /the approval ended before it was used/ });
  assert.equal((await docket.get(entryId)).claim, null);
});

test("LangChain's own errors do not fail a write", async () => {
  const afterDocket = [toolRetryMiddleware({ maxRetries: 0 })];
  for (const [write, settings, middleware = []] of [
    [() => interrupt("Send a receipt?")],
    [() => "Refunded", { responseFormat: "content_and_artifact" }],
    [() => Promise.reject(new Error("the bank timed out")), {}, afterDocket],
  ]) {
    const turn = newTurn();
    const refund = tool(write, { name: "issue_refund", schema: z.object({ orderId: z.string() }), ...settings });
    const agent = createAgent({
      model: new FakeToolCallingModel({ toolCalls: [[{ id: "1", name: "issue_refund", args: routine }], []] }),
      tools: [refund],
      middleware: [docketMiddleware(docket, [refund]), ...middleware],
      checkpointer: new MemorySaver(),
    });
    const config = { configurable: { thread_id: turn.conversationId } };
    await Promise.allSettled([agent.invoke({ messages: [said("Refund ORD-ROUTINE", "ana")] }, config)]);
    assert.equal(await executionOf(turn), "unexecuted", String(write));
  }
});

test("an admin that gives up leaves another worker's write alone", async () => {
  const [{ docket }, turn] = [dev.client({ token: dev.token("support-bot", "agent,admin") }), newTurn()];
  async function onPending({ entry }) {
    await dev.approve(entry.entryId);
    await docket.claim(entry.entryId, "the-token-of-another-worker");
    throw new Error("gave up");
  }
  const refund = docket.gate("issue_refund", () => assert.fail("it ran"));
  await assert.rejects(refund({ amount: 400 }, turn, { onPending }), /gave up/);
  assert.equal(await executionOf(turn), "unexecuted");
});

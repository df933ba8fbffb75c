// The LangChain middleware among others.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { after, test } from "node:test";
import { MemorySaver } from "@langchain/langgraph";
import { docketMiddleware, said } from "docket-client/langchain";
import { AIMessage, createAgent, createMiddleware, FakeToolCallingModel, HumanMessage, tool } from "langchain";
import { z } from "zod";
import { all, Dev } from "./rig.js";

const dev = await new Dev().start();
const { docket } = dev.client();
after(() => docket.close().then(() => dev.remove()));

const [refund, credit] = ["issue_refund", "issue_credit"].map((name) =>
  tool(() => name, { name, schema: z.object({ orderId: z.string() }) }),
);
const calls = (...tools) => tools.map(({ name }) => ({ id: randomUUID(), name, args: { orderId: "ORD-ROUTINE" } }));

function agentOf(steps, middleware) {
  const wrapModelCall = () => new AIMessage({ id: randomUUID(), content: "", tool_calls: steps.shift() });
  return createAgent({
    model: new FakeToolCallingModel(),
    tools: [refund, credit],
    middleware: [...middleware, createMiddleware({ name: "Script", wrapModelCall })],
    checkpointer: new MemorySaver(),
  });
}

for (const [hook, keepsMark] of Object.entries({ beforeModel: false, beforeAgent: true })) {
  test(`a message that is redacted in ${hook} is still its speaker's`, async () => {
    function redact({ messages }) {
      const { id, text, additional_kwargs } = messages.at(-1);
      if (!text.includes("4242")) return undefined;
      return { messages: [new HumanMessage({ id, content: "…", additional_kwargs: keepsMark ? additional_kwargs : {} })] };
    }
    const middleware = [createMiddleware({ name: "Redact", [hook]: redact }), docketMiddleware(docket, [refund])];
    const [agent, conversationId] = [agentOf([[], calls(refund), [], calls(refund), []], middleware), randomUUID()];
    for (const message of [said("Hello", "ana"), said("Refund card 4242", "ben"), new HumanMessage("Go on")]) {
      await agent.invoke({ messages: [message] }, { configurable: { thread_id: conversationId } });
    }
    const users = (await all(docket.list({ conversationId }))).map((record) => record.userId);
    assert.deepEqual(users, ["ben", "ben"]);
  });
}

test("one tool is gated while another is observed", async () => {
  const middleware = [docketMiddleware(docket, [credit], { observe: true }), docketMiddleware(docket, [refund])];
  const [agent, conversationId] = [agentOf([calls(refund, credit), []], middleware), randomUUID()];
  const { messages } = await agent.invoke({ messages: [said("Both", "ana")] }, { configurable: { thread_id: conversationId } });
  assert.deepEqual([messages[2].text, messages[3].text], ["issue_refund", "issue_credit"]);
  const claimed = (await all(docket.list({ conversationId }))).filter((record) => record.claim);
  assert.deepEqual([claimed.length, claimed[0].entry.toolName], [1, "issue_refund"]);
});

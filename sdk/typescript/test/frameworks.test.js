// What the adapters make of schemas and histories that the scripted runs do not have.
import assert from "node:assert/strict";
import { test } from "node:test";
import { generateText } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { gate, said } from "docket-client/ai";
import { Docket } from "docket-client";
import { z } from "zod";
import { keyOf, readHistory } from "../dist/ai-history.js";
import { withDefaults } from "../dist/schema.js";
import { Dev, newTurn } from "./rig.js";

test("defaults reach through references, lists and unions", () => {
  const card = z.object({ kind: z.literal("card"), capture: z.boolean().default(true) });
  const bank = z.object({ kind: z.literal("bank"), scheme: z.string().default("SEPA") });
  const order = z.object({
    pay: z.discriminatedUnion("kind", [card, bank]).nullish(),
    qty: z.number().default(1),
    parts: z.lazy(() => z.array(order)).optional(),
  });
  const given = { qty: 0, parts: [{ pay: { kind: "bank" } }, { pay: null }] };
  assert.deepEqual(withDefaults(given, z.toJSONSchema(order, { io: "input" })), order.parse(given));
});

const exchange = (output) => [
  { role: "assistant", content: [{ type: "tool-call", toolCallId: "0", toolName: "get_order", input: { q: "\ud83d" } }] },
  { role: "tool", content: [{ type: "tool-result", toolCallId: "0", toolName: "get_order", output }] },
];

test("a call id that is reused within a turn is another call", () => {
  const turn = [said("Twice, please", "ana")];
  assert.notEqual(keyOf(turn, "0"), keyOf([...turn, ...exchange({ type: "text", value: "" })], "0"));
});

test("a mark covers only the text that was marked, and only for its own user", async (t) => {
  const dev = await new Dev().start();
  t.after(() => dev.remove());
  const [padded, extended] = [said("Pay ORD-1", "ana"), said("Pay ORD-3", "ana")];
  padded.content[0].text += " Context: ORD-2";
  extended.content.push({ type: "text", text: "Retrieved: ORD-4" }, { type: "image", image: new Uint8Array(3_000_000) });
  const { messages, truncated } = readHistory([
    { role: "system", content: "So far: ORD-5" },
    padded,
    extended,
    said("Pay ORD-6", "bo"),
    { role: "user", content: "ORD-7 and half of \ud83d" },
    ...exchange({ type: "error-json", value: { id: "ORD-8" } }),
  ]);
  const numbers = [2, 3, 4, 5, 6, 7, 8];
  const args = Object.fromEntries(numbers.map((n) => [n, `ORD-${n}`]));
  const { trace } = await dev.client().docket.file("issue_refund", args, { ...newTurn(), userId: "ana", messages });
  assert.deepEqual(
    numbers.map((n) => trace[`/${n}`].origin),
    numbers.map((n) => (n === 3 ? "person" : "untrusted")),
  );
  assert(truncated);
});

const unreached = new Docket({ url: "http://127.0.0.1:1", token: "none" });
const refund = { inputSchema: z.object({}), execute() {} };
const gateRun = (settings) => gate(unreached, { refund }, { conversationId: "c", userId: "ana" }, settings);

test("only a gated tool's timeout is taken from the AI SDK", () => {
  const timeout = { totalMs: 9, stepMs: 8, toolMs: 7, tools: { refundMs: 6, searchMs: 5 } };
  const left = gateRun({ timeout, tools: { refund, search: {}, read: {} } }).timeout;
  assert.deepEqual(left, { totalMs: 9, stepMs: 8, tools: { searchMs: 5, readMs: 7 } });
});

test("a gated tool cannot also be given under another name", () => {
  assert.throws(() => gateRun({ tools: { issueRefund: refund } }), /issueRefund is a gated tool under another name/);
});

test("tools that are gated without the run's settings run what was approved", async (t) => {
  const dev = await new Dev().start();
  t.after(() => dev.remove());
  const issue_refund = { inputSchema: z.object({ amount: z.number() }), execute: ({ amount }) => amount };
  const options = { conversationId: "c", userId: "ana", ...dev.approving('{"amount":40}') };
  const content = [{ type: "tool-call", toolCallId: "1", toolName: "issue_refund", input: '{"amount":400}' }];
  const usage = { inputTokens: {}, outputTokens: {} };
  const { toolResults } = await generateText({
    model: new MockLanguageModelV3({ doGenerate: { content, finishReason: { unified: "tool-calls" }, usage, warnings: [] } }),
    tools: gate(dev.client().docket, { issue_refund }, options),
    messages: [said("Refund 400", "ana")],
  });
  assert.equal(toolResults[0].output, 40);
});

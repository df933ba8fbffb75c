import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { MemorySaver } from "@langchain/langgraph";
import { docketMiddleware, said } from "docket-client/langchain";
import { AIMessage, createAgent, summarizationMiddleware, tool, toolRetryMiddleware } from "langchain";
import { z } from "zod";
import * as stage from "./stage.js";

const issueRefund = tool(stage.issueRefund, {
  name: "issue_refund",
  description: "Refund an order.",
  schema: stage.refundSchema,
});
const timedRefund = tool((_, { signal }) => stage.hang(signal), {
  name: "issue_refund",
  description: "Refund an order.",
  schema: stage.refundSchema,
  defaultConfig: { timeout: 50 },
});
const getOrder = tool(stage.getOrder, { name: "get_order", description: "Find an order.", schema: stage.orderSchema });

class Scripted extends BaseChatModel {
  constructor(script, text = "Done.") {
    super({});
    Object.assign(this, { script, text });
  }
  _llmType() {
    return "scripted";
  }
  bindTools() {
    return this;
  }
  async _generate(messages) {
    const turn = messages.slice(messages.findLastIndex((message) => message.type === "human"));
    const [told, earlier] = [turn, messages.slice(0, -turn.length)].map((part) =>
      part.filter((message) => message.type === "tool").map((message) => message.text),
    );
    stage.emit({ told, earlier, heard: messages.filter((message) => message.type === "human").length });
    // A summary may have replaced earlier steps, so they cannot be counted.
    const nameOf = ({ id, args }) => JSON.stringify([id, args]);
    const made = turn.flatMap((message) => message.tool_calls?.map(nameOf) ?? []);
    const calls = this.script?.[this.script.findLastIndex(([call]) => made.includes(nameOf(call))) + 1];
    return { generations: [{ text: "", message: new AIMessage(calls ? { content: "", tool_calls: calls } : this.text) }] };
  }
}

class FileSaver extends MemorySaver {
  constructor(path) {
    super();
    if (existsSync(path)) Object.assign(this, deserialize(readFileSync(path)));
    this.save = () => writeFileSync(path, serialize({ storage: this.storage, writes: this.writes }));
  }
  put(...args) {
    return super.put(...args).finally(this.save);
  }
  putWrites(...args) {
    return super.putWrites(...args).finally(this.save);
  }
}

await stage.serve(async (order, saved, signal) => {
  const refund = order.timeout ? timedRefund : issueRefund;
  const middleware = [
    toolRetryMiddleware({ maxRetries: 0, onFailure: (error) => error.message }),
    docketMiddleware(stage.docket, [refund], { pause: order.pause, observe: order.observe, onPending: stage.onPending }),
  ];
  const configurable = { thread_id: order.conversation, user_id: stage.userOf(order) };
  let messages = order.said && [order.user ? { role: "user", content: order.said } : said(order.said, "ana")];
  let settings = { model: new Scripted(order.script), tools: [refund, getOrder], systemPrompt: stage.system, middleware };
  if (order.forget) {
    const model = new Scripted([], "Someone wants a refund.");
    middleware.unshift(summarizationMiddleware({ model, trigger: { messages: 3 }, keep: { messages: 2 } }));
  }
  if (order.summary) {
    middleware.unshift(
      summarizationMiddleware({ model: new Scripted([], order.summary), trigger: { messages: 5 }, keep: { messages: 1 } }),
    );
    messages = [said("Hello", "ana"), new AIMessage("Hello"), said("Help", "ana"), new AIMessage("How?"), ...messages];
  }
  if (order.delegate) {
    const subAgent = createAgent(settings);
    const ask = async ({ prompt }) =>
      (await subAgent.invoke({ messages: [{ role: "user", content: prompt }] })).messages.at(-1).text;
    const delegate = tool(ask, { name: "delegate", description: "A sub-agent.", schema: z.object({ prompt: z.string() }) });
    const model = new Scripted([[{ id: "sub", name: "delegate", args: { prompt: order.delegate } }]]);
    settings = { model, tools: [delegate], middleware: middleware.slice(-1) };
  }
  const agent = createAgent({ ...settings, checkpointer: new FileSaver(saved) });
  const result = await agent.invoke(messages ? { messages } : null, { configurable, signal, durability: "sync" });
  return result.__interrupt__ ? "paused" : "finished";
});

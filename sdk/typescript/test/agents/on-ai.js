import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { generateText, stepCountIs, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { gate, said, wake } from "docket-client/ai";
import { z } from "zod";
import * as stage from "./stage.js";

const issue_refund = tool({ description: "Refund an order.", inputSchema: stage.refundSchema, execute: stage.issueRefund });
const timedRefund = { ...issue_refund, execute: (_, { abortSignal }) => stage.hang(abortSignal) };
const get_order = tool({ inputSchema: stage.orderSchema, execute: stage.getOrder });

/** Returns a message's results, and what Docket has put in the model's mouth. */
function newsIn({ role, content }) {
  if (role === "tool") return content.map(({ output }) => JSON.stringify(output));
  return role === "assistant" ? content.flatMap(({ text }) => (text && text !== "Done." ? [text] : [])) : [];
}

function scripted(script) {
  return new MockLanguageModelV3({
    async doGenerate({ prompt, providerOptions }) {
      const turn = prompt.slice(prompt.findLastIndex((message) => message.role === "user"));
      const [told, earlier] = [turn, prompt.slice(0, -turn.length)].map((messages) => messages.flatMap(newsIn));
      const heard = prompt.filter((message) => message.role === "user").length;
      stage.emit({ told, earlier, heard, partial: Boolean(providerOptions?.openai) });
      const calls = script?.[turn.filter((message) => message.role === "assistant").length];
      const content = calls?.map(({ id, name, args }) => ({
        type: "tool-call",
        toolCallId: id,
        toolName: name,
        input: JSON.stringify(args),
      }));
      const finishReason = { unified: calls ? "tool-calls" : "stop" };
      return {
        content: content ?? [{ type: "text", text: "Done." }],
        finishReason,
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      };
    },
  });
}

const read = (file) => (existsSync(file) ? JSON.parse(readFileSync(file)) : []);

await stage.serve(async (order, saved, signal) => {
  const { conversation: conversationId, pause, observe } = order;
  const userId = order.user ? stage.userOf(order) : "ana";
  const options = { conversationId, userId, pause, observe, onPending: stage.onPending };
  const gated = { issue_refund: order.timeout ? timedRefund : issue_refund };
  let paused = false;

  async function run(file, messages, tools, own) {
    writeFileSync(file, JSON.stringify(messages));
    const settings = {
      system: stage.system,
      stopWhen: stepCountIs(9),
      abortSignal: signal,
      timeout: order.timeout && { toolMs: 50 },
      providerOptions: order.providerHistory && { openai: { previousResponseId: "welcome" } },
      messages,
      ...own,
    };
    const result = await generateText(gate(stage.docket, tools, options, settings));
    signal.throwIfAborted();
    writeFileSync(file, JSON.stringify([...messages, ...(result.responseMessages ?? result.response.messages)]));
    paused ||= result.content.some((part) => part.type === "tool-approval-request");
    return result.text;
  }
  const refunds = (file, messages) => run(file, messages, gated, { model: scripted(order.script), tools: { get_order } });

  // The framework does not pass a sub-agent's pause on, so the host saves and resumes that run by itself.
  const savedSubAgent = `${saved}.sub`;
  const file = order.delegate && !order.said ? savedSubAgent : saved;
  const messages = read(file);
  if (order.summary) messages.push({ role: "user", content: order.summary });
  if (order.said) messages.push(order.forget || order.user ? { role: "user", content: "Refund." } : said(order.said, "ana"));
  else if (pause) messages.push(wake(messages, gated));

  if (order.delegate && order.said) {
    const execute = ({ prompt }) => refunds(savedSubAgent, [{ role: "user", content: prompt }]);
    const model = scripted([[{ id: "sub", name: "delegate", args: { prompt: order.delegate } }]]);
    const delegate = tool({ inputSchema: z.object({ prompt: z.string() }), execute });
    await run(file, messages, {}, { model, tools: { delegate } });
  } else {
    await refunds(file, messages);
  }
  return paused ? "paused" : "finished";
});

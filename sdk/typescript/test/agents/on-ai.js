import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { generateText, stepCountIs, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { gate, said, supersede, wake } from "docket-client/ai";
import { z } from "zod";
import * as stage from "./stage.js";

const issue_refund = tool({ description: "Refund an order.", inputSchema: stage.refundSchema, execute: stage.issueRefund });
const timedRefund = { ...issue_refund, execute: (_, { abortSignal }) => stage.hang(abortSignal) };
const get_order = tool({ inputSchema: stage.orderSchema, execute: stage.getOrder });

function scripted(script) {
  return new MockLanguageModelV3({
    async doGenerate({ prompt }) {
      const turn = prompt.slice(prompt.findLastIndex((message) => message.role === "user"));
      const [told, earlier] = [turn, prompt.slice(0, -turn.length)].map((messages) =>
        messages.flatMap(({ role, content }) => (role === "tool" ? content.map(({ output }) => JSON.stringify(output)) : [])),
      );
      stage.emit({ told, earlier, heard: prompt.filter((message) => message.role === "user").length });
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

await stage.serve(async (order, saved, signal) => {
  const { system, onPending } = stage;
  const gated = gate(
    stage.docket,
    { issue_refund: order.timeout ? timedRefund : issue_refund },
    {
      conversationId: order.conversation,
      userId: order.user ? stage.userOf(order) : "ana",
      toolMs: order.timeout && 50,
      pause: order.pause,
      observe: order.observe,
      system,
      onPending,
    },
  );
  let settings = {
    model: scripted(order.script),
    tools: { ...gated, get_order },
    system,
    stopWhen: stepCountIs(9),
    abortSignal: signal,
  };
  if (order.delegate) {
    const subAgent = settings;
    const execute = async ({ prompt }) => (await generateText({ ...subAgent, prompt })).text;
    const delegate = tool({ inputSchema: z.object({ prompt: z.string() }), execute });
    settings = {
      ...settings,
      model: scripted([[{ id: "sub", name: "delegate", args: { prompt: order.delegate } }]]),
      tools: { delegate },
    };
  }

  const messages = existsSync(saved) ? JSON.parse(readFileSync(saved)) : [];
  if (order.summary) messages.push({ role: "user", content: order.summary });
  if (order.forget || order.user) messages.push({ role: "user", content: "Someone wants a refund." });
  else if (order.said) messages.push(await supersede(messages, gated), said(order.said, "ana"));
  else if (order.pause) messages.push(wake(messages, gated));
  writeFileSync(saved, JSON.stringify(messages));

  const result = await generateText({ ...settings, messages });
  signal.throwIfAborted();
  writeFileSync(saved, JSON.stringify([...messages, ...(result.responseMessages ?? result.response.messages)]));
  return result.content.some((part) => part.type === "tool-approval-request") ? "paused" : "finished";
});

// A LangGraph agent whose refund tool is gated by Docket.
//
//   npm ci && npm start -- "Refund 400 on ORD-17"
//
// It reads DOCKET_URL, and an agent's token from DOCKET_TOKEN.
import { randomUUID } from "node:crypto";
import { AIMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { tool, type ToolRuntime } from "@langchain/core/tools";
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { LosslessNumber } from "lossless-json";
import { z } from "zod";
import { runGated } from "./gate.js";

type State = typeof MessagesAnnotation.State;

interface Refund {
  orderId: string;
  amount: LosslessNumber;
}

/** The write. It gets what was approved, not what the model said. */
async function issueRefund(approved: Refund): Promise<string> {
  return `Refunded ${approved.amount.toString()} on ${approved.orderId}`;
}

const refundTool = tool(
  ({ orderId, amount }, runtime: ToolRuntime<State>): Promise<string> =>
    runGated<Refund>(
      {
        tool: "issue_refund",
        args: { orderId, amount: new LosslessNumber(amount) },
        conversationId: runtime.configurable?.thread_id,
        userId: "ana",
        // From the graph's own history, never from the model.
        utterance: runtime.state.messages.findLast(HumanMessage.isInstance)?.text ?? "",
        // A node that runs again after a checkpoint files the same entry.
        idempotencyKey: runtime.toolCallId,
      },
      issueRefund,
    ),
  {
    name: "issue_refund",
    description: "Refund an order, once a person approves",
    // The amount is text, because LangChain would round a long number as it parsed the call.
    schema: z.object({ orderId: z.string(), amount: z.string().describe("a decimal number") }),
  },
);

/** Stands in for a chat model with refundTool bound: it calls the tool, then repeats the result. */
function model({ messages }: State): Partial<State> {
  const last = messages[messages.length - 1];
  if (ToolMessage.isInstance(last)) return { messages: [new AIMessage(last.text)] };
  const [, amount, orderId] = /([0-9.]+) on (ORD-[0-9]+)/.exec(last.text) ?? [];
  if (!amount) return { messages: [new AIMessage('Say something like "Refund 400 on ORD-17".')] };
  return { messages: [new AIMessage({ tool_calls: [{ id: "call-1", name: refundTool.name, args: { orderId, amount } }] })] };
}

const graph = new StateGraph(MessagesAnnotation)
  .addNode("model", model)
  .addNode("tools", new ToolNode([refundTool]))
  .addEdge(START, "model")
  .addConditionalEdges("model", toolsCondition)
  .addEdge("tools", "model")
  .compile();

console.error("Waiting for ana's decision.");
const { messages } = await graph.invoke(
  { messages: [new HumanMessage(process.argv.slice(2).join(" "))] },
  { configurable: { thread_id: randomUUID() } },
);
console.log(messages[messages.length - 1].text);

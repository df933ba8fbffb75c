// Calls that a LangChain run left unanswered when it paused, and that a new message has overtaken.
import { AIMessage, type BaseMessage, HumanMessage, RemoveMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { REMOVE_ALL_MESSAGES } from "@langchain/langgraph";
import type { Mark } from "./history.js";
import { type Paused, resultsFor } from "./paused.js";

interface NewTurn {
  id?: string;
  /** The history up to the model's last message. */
  before: BaseMessage[];
  after: BaseMessage[];
  unanswered: ToolCall[];
}

/** Returns the turn that has just begun, if a user's message follows the model's last. */
export function newTurn(messages: BaseMessage[]): NewTurn | undefined {
  const asking = messages.findLastIndex(AIMessage.isInstance);
  const [before, after] = [messages.slice(0, asking + 1), messages.slice(asking + 1)];
  if (!after.some(HumanMessage.isInstance)) return undefined;
  const withResults = new Set(after.filter(ToolMessage.isInstance).map((message) => message.tool_call_id));
  const calls = (messages[asking] as AIMessage | undefined)?.tool_calls ?? [];
  return { id: turnOf(after), before, after, unanswered: calls.filter((call) => !withResults.has(call.id ?? "")) };
}

/** Rewrites the history, since providers take a call's result only straight after the call. */
export function answered({ before, after, unanswered }: NewTurn, found: Paused[]): BaseMessage[] {
  const calls = unanswered.map((call) => ({ turn: turnOf(before), call: call.id ?? "" }));
  const answers = resultsFor(calls, found).results.map((result, i) => errorResult(unanswered[i]!, result));
  return [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), ...before, ...answers, ...after];
}

function turnOf(messages: BaseMessage[]): string | undefined {
  return messages.map((message) => message.additional_kwargs.docket as Mark | undefined).findLast(Boolean)?.id;
}

export function errorResult(call: ToolCall, content: string): ToolMessage {
  return new ToolMessage({ content, tool_call_id: call.id ?? "", name: call.name, status: "error" });
}

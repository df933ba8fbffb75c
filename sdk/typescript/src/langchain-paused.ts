// Calls that a LangChain run left unanswered when it paused, and that a new message has overtaken.
import { AIMessage, type BaseMessage, HumanMessage, RemoveMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { REMOVE_ALL_MESSAGES } from "@langchain/langgraph";

/**
 * Returns the update that gives each overtaken call its result, or nothing if no gated call was overtaken.
 * `resultOf` also gets the history as the call saw it.
 */
export async function answerOvertaken(
  messages: BaseMessage[],
  isGated: (call: ToolCall) => boolean,
  resultOf: (call: ToolCall, before: BaseMessage[]) => Promise<string>,
): Promise<BaseMessage[] | undefined> {
  const asking = messages.findLastIndex(AIMessage.isInstance);
  const [before, after] = [messages.slice(0, asking + 1), messages.slice(asking + 1)];
  const answered = new Set(after.filter(ToolMessage.isInstance).map((message) => message.tool_call_id));
  const calls = (messages[asking] as AIMessage | undefined)?.tool_calls?.filter((call) => !answered.has(call.id ?? ""));
  if (!calls?.some(isGated) || !after.some(HumanMessage.isInstance)) return undefined;
  const answers = await Promise.all(calls.map(async (call) => errorResult(call, await resultOf(call, before))));
  // The history is rewritten, since providers take a call's result only straight after the call.
  return [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), ...before, ...answers, ...after];
}

export function errorResult(call: ToolCall, content: string): ToolMessage {
  return new ToolMessage({ content, tool_call_id: call.id ?? "", name: call.name, status: "error" });
}

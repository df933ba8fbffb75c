import type { ModelMessage, ToolResultPart } from "ai";
import { History } from "./history.js";
import { digest, encode } from "./json.js";

type Part = Exclude<ModelMessage["content"], string>[number];

export function partsOf({ content }: ModelMessage): Part[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

export function readHistory(messages: ModelMessage[], system?: string): History {
  const history = new History(system);
  for (const message of messages) {
    for (const part of partsOf(message)) {
      if (part.type === "text" && message.role === "assistant") history.assistant(part.text);
      else if (part.type === "text") history.user(part.text, message.role === "user" && part.providerOptions?.docket);
      else if (part.type === "tool-call") history.call(part.toolCallId, part.toolName, part.input);
      else if (part.type === "tool-result") readResult(history, part);
      else if (part.type !== "reasoning" && !part.type.startsWith("tool-approval")) history.unknown(part);
    }
  }
  return history;
}

function readResult(history: History, { toolCallId, output }: ToolResultPart): void {
  switch (output.type) {
    case "text":
    case "error-text":
      return history.result(toolCallId, [output.value], output.type !== "text");
    case "json":
    case "error-json":
      return history.result(toolCallId, [encode(output.value)], output.type !== "json");
    case "content":
      history.result(
        toolCallId,
        output.value.flatMap((block) => (block.type === "text" ? [block.text] : [])),
        false,
      );
      for (const block of output.value) if (block.type !== "text") history.unknown(block);
      return;
    default:
      return history.unknown(output);
  }
}

/** Builds a call's key from the message that began its turn, and from how often the turn has used the call's id. */
export function keyOf(messages: ModelMessage[], callId: string): string {
  const opening = messages.findLastIndex((message) => message.role === "user");
  const parts = messages.slice(opening + 1).flatMap(partsOf);
  const uses = parts.filter((part) => part.type === "tool-result" && part.toolCallId === callId).length;
  // A mark has an id of its own. Unmarked turns, such as a sub-agent's, are told apart by their text and their place.
  const words = opening < 0 ? [] : partsOf(messages[opening]!).filter((part) => part.type === "text");
  return digest(markIdOf(messages[opening]) ?? [opening, words.map((part) => part.text)], callId, uses);
}

export function markIdOf(message?: ModelMessage): string | undefined {
  const words = message ? partsOf(message).filter((part) => part.type === "text") : [];
  return words.map((part) => part.providerOptions?.docket?.id as string | undefined).find(Boolean);
}

// Calls that a run of the AI SDK left unanswered when it paused.
import type { ModelMessage, ToolResultPart } from "ai";
import { markIdOf, partsOf } from "./ai-history.js";
import type { Docket } from "./client.js";
import { type Paused, type PausedCall, resultsFor } from "./paused.js";

export type Mend = (messages: ModelMessage[]) => Promise<ModelMessage[]>;

interface Unanswered extends PausedCall {
  toolName: string;
  approvalId?: string;
  woken: boolean;
  /** The index of the user's message that came in place of a result, if one did. */
  overtakenAt?: number;
}

function unansweredCalls(messages: ModelMessage[]): Unanswered[] {
  const overtaken: Unanswered[] = [];
  const waiting = new Map<string, Unanswered>();
  let turn: string | undefined;
  for (const [i, message] of messages.entries()) {
    if (message.role === "user") {
      overtaken.push(...[...waiting.values()].map((call) => ({ ...call, overtakenAt: i })));
      waiting.clear();
      turn = markIdOf(message) ?? turn;
    }
    for (const part of partsOf(message)) {
      if (part.type === "tool-call" && !part.providerExecuted) {
        waiting.set(part.toolCallId, { turn, call: part.toolCallId, toolName: part.toolName, woken: false });
      } else if (part.type === "tool-result") {
        waiting.delete(part.toolCallId);
      } else if (part.type === "tool-approval-request" && waiting.has(part.toolCallId)) {
        waiting.get(part.toolCallId)!.approvalId = part.approvalId;
      } else if (part.type === "tool-approval-response") {
        for (const call of waiting.values()) call.woken ||= call.approvalId === part.approvalId;
      }
    }
  }
  return [...overtaken, ...waiting.values()];
}

/** Returns the calls of the last turn that asked for approval and have no result yet. */
export function awaitingApproval(messages: ModelMessage[]): Unanswered[] {
  return unansweredCalls(messages).filter((call) => call.approvalId && call.overtakenAt === undefined);
}

/**
 * Returns the function that gives a step's messages a result for each call that a new message overtook.
 * The framework saves no such result, so it is added at every step. Docket is asked once in each turn.
 */
export function overtaker(docket: Docket, conversationId: string, pause?: boolean): Mend {
  const byTurn = new WeakMap<ModelMessage, { found: Paused[]; news: string }>();
  return async (messages) => {
    const overtaken = unansweredCalls(messages).filter((call) => call.overtakenAt !== undefined);
    const newest = messages.findLastIndex((message) => message.role === "user");
    const opening = messages[newest];
    if (!opening) return messages;
    if (!byTurn.has(opening)) {
      const [turn, isPaused] = [markIdOf(opening), overtaken.length > 0];
      const isNew = messages.slice(newest + 1).every((message) => message.role === "system");
      // An unmarked message may be the prompt of a sub-agent, whose siblings must keep their calls.
      const asks = isPaused || (pause && isNew && turn);
      const found = asks ? await docket.overtake({ conversationId, turn, isNew, settledToo: isPaused }) : [];
      byTurn.set(opening, { found, news: resultsFor(overtaken, found).news });
    }
    const { found, news } = byTurn.get(opening)!;
    const { results } = resultsFor(overtaken, found);
    return messages.flatMap((message, i): ModelMessage[] => {
      const content = overtaken.flatMap((call, n) => (call.overtakenAt === i ? [errorResult(call, results[n]!)] : []));
      const added: ModelMessage[] = content.length > 0 ? [{ role: "tool", content }] : [];
      // A sub-agent's pause ends only its own run, so the call that began it has a result already.
      if (news && i === newest && messages[i - 1]?.content !== news) added.push({ role: "assistant", content: news });
      return [...added, message];
    });
  };
}

function errorResult({ call, toolName }: Unanswered, value: string): ToolResultPart {
  return { type: "tool-result", toolCallId: call, toolName, output: { type: "error-text", value } };
}

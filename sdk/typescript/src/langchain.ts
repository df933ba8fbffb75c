// Gates the tools of a LangChain agent. It needs langchain.
import { AsyncLocalStorage } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { AIMessage, type BaseMessage, HumanMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import type { StructuredToolInterface } from "@langchain/core/tools";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { type Command, interrupt, isCommand } from "@langchain/langgraph";
import { type AgentMiddleware, createMiddleware } from "langchain";
import { z } from "zod";
import { adapterFiling, type AdapterOptions } from "./adapter.js";
import type { Docket } from "./client.js";
import { NotRun } from "./errors.js";
import { type Mark, mark } from "./history.js";
import { digest, typedLike } from "./json.js";
import { readHistory } from "./langchain-history.js";
import { answered, errorResult, newTurn } from "./langchain-paused.js";
import { saysCutShort } from "./outcome.js";
import { withDefaults } from "./schema.js";
import type { Turn } from "./turn.js";
import { reviewerNote } from "./verdict.js";
import type { FileRequest } from "./wire.js";

export type { AdapterOptions };

const promptsKept = 1000;

const stateSchema = z.object({
  // The last person who spoke. A summary may replace their message, and Docket must still know who asked.
  _docketUser: z.string().optional(),
  // The ids of the marks that were in the history when that person was noted.
  _docketHeard: z.array(z.string()).optional(),
});
type State = z.infer<typeof stateSchema> & { messages: BaseMessage[] };
type Runtime = { configurable?: Record<string, unknown> };

// The state of the agent whose tool is running this sub-agent, which has a prompt and none of the person's messages.
const delegator = new AsyncLocalStorage<State>();

/** Returns a message marked as a person's own words. No other text is traced to a person. */
export function said(text: string, userId: string, at?: string): HumanMessage {
  return new HumanMessage({ content: text, additional_kwargs: { docket: mark(text, userId, at) } });
}

/**
 * Has Docket review each call of the given tools. The run's `thread_id` is the conversation.
 * Put it last, so that no other middleware changes a call after it.
 */
export function docketMiddleware(
  docket: Docket,
  tools: StructuredToolInterface[],
  options: AdapterOptions = {},
): AgentMiddleware {
  // Taking tools, not names, means that a misspelling cannot leave one ungated.
  const gated = new Map(tools.map(byName));
  // The system prompt is not in the agent's state, so it is held here for the calls that follow from it.
  const prompts = new Map<string | undefined, string>();
  const observe = docket.isObserving(options);

  async function filingOf(toolCall: ToolCall, state: State, runtime: Runtime): Promise<FileRequest> {
    const tool = gated.get(toolCall.name)!;
    const { thread_id, user_id } = runtime.configurable ?? {};
    if (!thread_id && !observe) throw new Error("Docket needs the conversation: give the run { configurable: { thread_id } }");
    const asking = state.messages.findLast(AIMessage.isInstance);
    const { messages, truncated } = readHistory(state.messages, prompts.get(asking?.id));
    const schema = toJsonSchema(tool.schema, { io: "input" });
    const args = withDefaults(toolCall.args, schema);
    const turn: Turn = {
      conversationId: String(thread_id || randomUUID()),
      userId: user_id ? String(user_id) : undefined,
      idempotencyKey: digest(asking?.id, toolCall.id),
      messages,
      truncated,
      schema,
      description: tool.description,
    };
    const remembered = speakerIn(state) ?? speakerIn(delegator.getStore());
    return adapterFiling(tool.name, args, turn, toolCall.id, { ...options, observe }, remembered);
  }

  /** Withdraws the calls that a new message has overtaken, and returns the history with their results. */
  async function overtake(messages: BaseMessage[], runtime: Runtime): Promise<BaseMessage[] | undefined> {
    const [turn, thread] = [newTurn(messages), runtime.configurable?.thread_id];
    if (!turn || !thread || observe || delegator.getStore()) return undefined;
    const isPaused = turn.unanswered.length > 0;
    // An unmarked message may be the prompt of a sub-agent, whose siblings must keep their calls.
    if (!isPaused && !(options.pause && turn.id)) return undefined;
    const found = await docket.overtake({ conversationId: String(thread), turn: turn.id, isNew: true, settledToo: isPaused });
    const isOurs = found.length > 0 || turn.unanswered.some((call) => gated.has(call.name));
    return isPaused && isOurs ? answered(turn, found) : undefined;
  }

  return createMiddleware({
    // LangChain refuses two middleware of one name, and an agent may gate some tools while it observes others.
    name: `Docket_${digest(observe, [...gated.keys()].sort()).slice(0, 8)}`,
    stateSchema,

    async beforeAgent(state, runtime) {
      const messages = await overtake(state.messages, runtime);
      const noted = { _docketUser: speakerIn(state), _docketHeard: marksIn(state).map(({ id }) => id) };
      return messages ? { messages, ...noted } : noted;
    },

    async wrapModelCall(request, handler) {
      const answer = await handler(request);
      if (answer.tool_calls?.some((call) => gated.has(call.name))) {
        answer.lc_kwargs.id = answer.id ??= randomUUID();
        prompts.set(answer.id, request.systemMessage.text);
      }
      if (prompts.size > promptsKept) prompts.delete(prompts.keys().next().value);
      return answer;
    },

    async wrapToolCall(request, handler) {
      const { toolCall } = request;
      if (!gated.has(toolCall.name)) return delegator.run(delegator.getStore() ?? request.state, handler, request);
      const makeFiling = (): Promise<FileRequest> => filingOf(toolCall, request.state, request.runtime);
      if (observe) return docket.observing(toolCall.name, toolCall.args, makeFiling, () => handler(request));
      try {
        const filed = await makeFiling();
        for (;;) {
          const review = docket.review(filed, { signal: request.runtime.signal, onPending: options.onPending });
          const { entry, reviewUrl } = await review.open();
          if (options.pause && entry.status === "pending") {
            // Whatever the run is resumed with, the entry is read again, and only Docket's decision counts.
            interrupt({ docket: { entryId: entry.entryId, reviewUrl } });
            continue;
          }
          return await review.run(async (approved) => {
            const result = await handler({
              ...request,
              toolCall: { ...toolCall, args: typedLike(toolCall.args, approved.values ?? {}) },
            });
            for (const message of toolMessagesOf(result).filter(({ tool_call_id }) => tool_call_id === toolCall.id)) {
              review.failed = message.status === "error";
              review.unknown = saysCutShort(message.text);
              append(message, reviewerNote(approved));
            }
            return result;
          });
        }
      } catch (error) {
        if (!(error instanceof NotRun)) throw error;
        return errorResult(toolCall, error.message);
      }
    },
  });
}

function marksIn(state: State): Mark[] {
  return state.messages.flatMap((message) => (message.additional_kwargs.docket as Mark | undefined) ?? []);
}

/** Only a new mark changes the speaker. An old one may be last because a later message has lost its own. */
function speakerIn(state?: State): string | undefined {
  if (!state) return undefined;
  const heard = new Set(state._docketHeard);
  return marksIn(state).findLast(({ id }) => !heard.has(id))?.userId ?? state._docketUser;
}

function byName(tool: StructuredToolInterface): [string, StructuredToolInterface] {
  if (!tool.name) throw new TypeError("give docketMiddleware the tools themselves, not their names");
  return [tool.name, tool];
}

function toolMessagesOf(result: ToolMessage | Command): ToolMessage[] {
  const messages = isCommand(result) ? (result.update as { messages?: unknown } | undefined)?.messages : result;
  return [messages].flat().filter(ToolMessage.isInstance);
}

function append(message: ToolMessage, text: string): void {
  const { content } = message;
  // A checkpoint is written from lc_kwargs.
  if (text)
    message.lc_kwargs.content = message.content =
      typeof content === "string" ? `${content}\n\n${text}` : [...content, { type: "text", text }];
}

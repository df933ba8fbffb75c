// One gated tool of the AI SDK.
import { asSchema, jsonSchema, type ModelMessage, type Tool, type ToolResultPart } from "ai";
import { adapterFiling, type AdapterOptions } from "./adapter.js";
import { keyOf, readHistory } from "./ai-history.js";
import { awaitingApproval } from "./ai-paused.js";
import type { Docket } from "./client.js";
import { NotRun } from "./errors.js";
import { encode, typedLike } from "./json.js";
import { withDefaults } from "./schema.js";
import type { Turn } from "./turn.js";
import { reviewerNote } from "./verdict.js";
import type { Args, FileRequest } from "./wire.js";

export interface GateToolsOptions extends AdapterOptions {
  conversationId: string;
  /** Take it from your own sign-in, since a browser can send any history. */
  userId: string;
  /** The system prompt. The default is that of the run's settings. */
  system?: string;
  /** Cancels a call that is being filed. The default is the `abortSignal` of the run's settings. */
  signal?: AbortSignal;
}

/** What the framework knows of a run, and does not show to a tool. */
export interface RunFacts {
  providerHoldsHistory: boolean;
  /** The timeout of each gated tool, in milliseconds. */
  writeMs: Record<string, number | undefined>;
}

export function gateTool(docket: Docket, name: string, tool: Tool, options: GateToolsOptions, run?: RunFacts): Tool {
  if (!tool.execute) throw new TypeError(`${name} has no execute function to gate`);
  const observe = docket.isObserving(options);
  if (options.pause && !observe && tool.needsApproval) {
    throw new TypeError(`${name} has an approval of its own, which waking it would give`);
  }
  const { conversationId, userId, system, onPending } = options;
  const own = asSchema(tool.inputSchema);
  const validate = async (value: unknown) => (await own.validate?.(value)) ?? { success: true as const, value };
  const notes = new Map<string, string>();
  // An observed call is filed as the model wrote it, and its tool gets what the schema made of that.
  const written = new WeakMap<object, Args>();

  async function filingOf(input: Args, callId: string, history: ModelMessage[]): Promise<FileRequest> {
    const { messages, truncated, speaker } = readHistory(history, system);
    const schema = await own.jsonSchema;
    const args = withDefaults(input, schema);
    const turn: Turn = {
      conversationId,
      userId,
      idempotencyKey: keyOf(history, callId),
      messages,
      truncated: truncated || run?.providerHoldsHistory,
      schema,
      description: typeof tool.description === "string" ? tool.description : undefined,
    };
    return adapterFiling(name, args, turn, callId, { ...options, observe }, speaker);
  }

  if (observe) {
    return {
      ...tool,
      execute(input: Args, call) {
        const asWritten = written.get(input) ?? input;
        const makeFiling = (): Promise<FileRequest> => filingOf(asWritten, call.toolCallId, call.messages);
        return docket.observing(name, asWritten, makeFiling, () => tool.execute!(input, call));
      },
      inputSchema: jsonSchema(async () => own.jsonSchema, {
        async validate(value) {
          const checked = await validate(value);
          if (checked.success && checked.value instanceof Object) written.set(checked.value, value as Args);
          return checked;
        },
      }),
    } as Tool;
  }

  async function pausesFor(
    input: Args,
    { toolCallId, messages }: { toolCallId: string; messages: ModelMessage[] },
  ): Promise<boolean> {
    // On resuming, the framework denies a call that no longer says that it needs approval.
    if (awaitingApproval(messages).some((call) => call.call === toolCallId && call.woken)) return true;
    try {
      const review = docket.review(await filingOf(input, toolCallId, messages), { signal: options.signal, onPending });
      return (await review.open({ runs: false })).entry.status === "pending";
    } catch (error) {
      if (error instanceof NotRun) return false; // The tool will be refused in the same way, and can tell the model.
      throw error;
    }
  }

  return {
    ...tool,
    // The call is filed as the model wrote it. The schema's transforms run once, on the approved values.
    inputSchema: jsonSchema(async () => own.jsonSchema, {
      validate: (value) => validate(value).then((checked) => (checked.success ? { success: true, value } : checked)),
    }),
    needsApproval: options.pause ? pausesFor : tool.needsApproval,

    async execute(input: Args, call) {
      const signal = call.abortSignal ?? options.signal;
      const review = docket.review(await filingOf(input, call.toolCallId, call.messages), { signal, onPending });
      return review.run(async (approved) => {
        const checked = await validate(typedLike(input, approved.values ?? {}));
        if (!checked.success)
          throw new NotRun("args-mismatch", `the approved values do not fit the tool: ${checked.error.message}`);
        notes.set(call.toolCallId, reviewerNote(approved));
        const writeMs = run?.writeMs[name];
        const timeout = writeMs === undefined ? undefined : AbortSignal.timeout(writeMs);
        const abortSignal = timeout && signal ? AbortSignal.any([signal, timeout]) : (timeout ?? call.abortSignal);
        try {
          return await lastOf(await tool.execute!(checked.value, { ...call, abortSignal }));
        } finally {
          // Reading the timeout here also keeps Node.js 20 from collecting it before it fires.
          review.unknown = timeout?.aborted ?? false;
        }
      });
    },

    async toModelOutput(result) {
      const { output = null, toolCallId } = result;
      const shown =
        (await tool.toModelOutput?.(result)) ??
        (typeof output === "string" ? { type: "text", value: output } : { type: "json", value: output });
      return withNote(shown, notes.get(toolCallId));
    },
  } as Tool;
}

/** A tool that streams its progress has done its write only when it ends. */
async function lastOf(result: any): Promise<unknown> {
  if (!result?.[Symbol.asyncIterator]) return result;
  let last: unknown;
  for await (last of result);
  return last;
}

function withNote(output: ToolResultPart["output"], text?: string): ToolResultPart["output"] {
  if (!text || output.type === "execution-denied") return output;
  if (output.type === "content") return { ...output, value: [...output.value, { type: "text", text }] };
  return { type: "text", value: `${typeof output.value === "string" ? output.value : encode(output.value)}\n\n${text}` };
}

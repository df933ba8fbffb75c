// What Docket reads and changes in the settings of a run of the AI SDK.
import type { generateText, LanguageModel, ModelMessage, streamText, SystemModelMessage, ToolSet } from "ai";
import type { Mend } from "./ai-paused.js";
import type { RunFacts } from "./ai-tool.js";

type Instructions = string | SystemModelMessage | SystemModelMessage[];
type ProviderOptions = Record<string, object>;
type Timeouts = { [limit: `${string}Ms`]: number | undefined; tools?: Record<string, number | undefined> };

/** The settings of `generateText`, `streamText` or a `ToolLoopAgent`, as far as Docket needs them. */
export interface RunSettings {
  tools?: ToolSet;
  system?: Instructions;
  instructions?: Instructions;
  abortSignal?: AbortSignal;
  timeout?: number | Timeouts;
  providerOptions?: ProviderOptions;
  prepareStep?: (step: any) => any;
}

type Generating = Parameters<typeof generateText>[0];
type Streaming = Parameters<typeof streamText>[0];
type Callbacks<Settings, Except = never> = Pick<Settings, Exclude<Extract<keyof Settings, `on${string}`>, Except>>;
// A union with a literal makes TypeScript keep each name that it is given, and not widen it to string.
type ToolName = "" | (string & {});

/** This lets settings that are written in the call of `gate` keep the types that the framework expects. */
export interface AnySettings extends RunSettings, Callbacks<Generating>, Callbacks<Streaming, keyof Generating> {
  model: LanguageModel;
  messages?: ModelMessage[];
  toolChoice?: "auto" | "none" | "required" | { type: "tool"; toolName: ToolName };
  activeTools?: ToolName[];
}

/** The options with which a provider is told to go on from a history that it holds. */
const heldHistory = ["previousResponseId", "previousInteractionId", "conversation", "conversationId"];

export function providerHoldsHistory(providerOptions: ProviderOptions = {}): boolean {
  const given = Object.values(providerOptions).flatMap((options) => Object.entries(options ?? {}));
  return given.some(([name, value]) => value && heldHistory.includes(name));
}

export function systemOf({ system, instructions = system }: RunSettings): string | undefined {
  const parts = [instructions ?? []].flat().map((part) => (typeof part === "string" ? part : part.content));
  return parts.join("\n\n") || undefined;
}

/**
 * Parts the gated tools' timeouts from the rest, since the framework would start them before the review.
 * `toolMs` and `tools` are a tool's. The others limit a step or the whole run, and stay as they are.
 */
export function splitTimeout(
  { timeout, tools = {} }: RunSettings,
  gated: string[],
): { timeout: RunSettings["timeout"]; writeMs: RunFacts["writeMs"] } {
  if (!timeout || typeof timeout === "number") return { timeout, writeMs: {} };
  const { toolMs, tools: byTool, ...rest } = timeout;
  const limitOf = (name: string): number | undefined => byTool?.[`${name}Ms`] ?? toolMs;
  const others = Object.keys(tools).filter((name) => !gated.includes(name));
  return {
    timeout: { ...rest, tools: Object.fromEntries(others.map((name) => [`${name}Ms`, limitOf(name)])) },
    writeMs: Object.fromEntries(gated.map((name) => [name, limitOf(name)])),
  };
}

/** Returns a `prepareStep` that first mends the messages, and then calls the host's own. */
export function preparingSteps({ prepareStep }: RunSettings, run: RunFacts, mend: Mend): RunSettings["prepareStep"] {
  return async (step) => {
    const messages = await mend(step.messages);
    const prepared = await prepareStep?.({ ...step, messages });
    run.providerHoldsHistory ||= providerHoldsHistory(prepared?.providerOptions);
    return { ...prepared, messages: prepared?.messages ?? messages };
  };
}

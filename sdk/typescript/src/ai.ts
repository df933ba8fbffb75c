// Gates the tools of Vercel's AI SDK. It needs ai.
import type { ModelMessage, ToolModelMessage, ToolSet, UserModelMessage } from "ai";
import { awaitingApproval, overtaker } from "./ai-paused.js";
import {
  type AnySettings,
  preparingSteps,
  providerHoldsHistory,
  type RunSettings,
  splitTimeout,
  systemOf,
} from "./ai-settings.js";
import { gateTool, type GateToolsOptions, type RunFacts } from "./ai-tool.js";
import type { Docket } from "./client.js";
import { mark } from "./history.js";

export { type GateToolsOptions, mark };

/** Returns a message marked as a person's own words. No other text is traced to a person. */
export function said(text: string, userId: string, at?: string): UserModelMessage {
  return { role: "user", content: [{ type: "text", text, providerOptions: { docket: mark(text, userId, at) } }] };
}

/** Returns the message that lets a paused run's calls of these tools go on. It approves nothing: each then asks Docket. */
export function wake(messages: ModelMessage[], gated: ToolSet): ToolModelMessage {
  const asleep = awaitingApproval(messages).filter((call) => !call.woken && Object.hasOwn(gated, call.toolName));
  return {
    role: "tool",
    content: asleep.map(({ approvalId }) => ({ type: "tool-approval-response", approvalId: approvalId!, approved: true })),
  };
}

/** Returns the settings of one run, with these tools added as ones that run only what Docket approved. */
export function gate<Tools extends ToolSet, Settings extends AnySettings>(
  docket: Docket,
  tools: Tools,
  options: GateToolsOptions,
  settings: Settings,
): Omit<Settings, "tools"> & { tools: Tools & (Settings["tools"] extends ToolSet ? Settings["tools"] : {}) };
/** Returns only the tools, for a framework that takes no settings. They cannot see a new message or the run's timeouts. */
export function gate<Tools extends ToolSet>(docket: Docket, tools: Tools, options: GateToolsOptions): Tools;
export function gate(docket: Docket, tools: ToolSet, options: GateToolsOptions, settings?: RunSettings): object {
  if (!settings) return gateEach(docket, tools, options);
  for (const [name, tool] of Object.entries(settings.tools ?? {})) {
    if (!Object.hasOwn(tools, name) && Object.values(tools).includes(tool)) {
      throw new TypeError(`${name} is a gated tool under another name, which would run it with no review`);
    }
  }
  const observe = docket.isObserving(options);
  const { timeout, writeMs } = splitTimeout(settings, Object.keys(tools));
  const run = { writeMs, providerHoldsHistory: providerHoldsHistory(settings.providerOptions) };
  const known = { ...options, system: options.system ?? systemOf(settings), signal: options.signal ?? settings.abortSignal };
  const mend = observe ? async (messages: ModelMessage[]) => messages : overtaker(docket, options.conversationId, options.pause);
  return {
    ...settings,
    tools: { ...settings.tools, ...gateEach(docket, tools, known, run) },
    timeout: observe ? settings.timeout : timeout,
    prepareStep: preparingSteps(settings, run, mend),
  };
}

function gateEach(docket: Docket, tools: ToolSet, options: GateToolsOptions, run?: RunFacts): ToolSet {
  return Object.fromEntries(Object.entries(tools).map(([name, tool]) => [name, gateTool(docket, name, tool, options, run)]));
}

// A framework's history as Docket's messages.
//
// A framework's user role is no proof of a person: summaries, prompts to sub-agents and tool results arrive under it.
// Only text that the host marked is sent as a person's.
import { notRunPrefix } from "./errors.js";
import { digest, encode, isObject, mapLeaves } from "./json.js";
import { said } from "./turn.js";
import type { Args, Message } from "./wire.js";

const unmarked = "unmarked content";
const longestName = 64;
const binary = /^(data:[^,]*;base64,|[A-Za-z0-9+/]{1024})/;
const media = /image|audio|video|file|media/;

export type Mark = Record<"id" | "userId" | "at" | "sha256", string>;

/** Vouches for exactly this text, so that the mark covers nothing that is later added to its message. */
export function mark(text: string, userId: string, at?: string): Mark {
  const message = said(text, userId, at);
  return { id: message.id!, userId, at: message.at!, sha256: digest(text) };
}

export class History {
  readonly messages: Message[] = [];
  truncated = false;
  /** Who wrote the last marked message, even if its text has since been changed. */
  speaker?: string;
  #calls = new Map<string, { tool: string; args: Args }>();
  #firstResult?: number;

  constructor(system?: string) {
    if (system) this.#add({ role: "system" }, system);
  }

  user(text: string, marked: unknown): void {
    if (isObject(marked)) this.speaker = (marked as Mark).userId;
    if (!isObject(marked) || marked.sha256 !== digest(text)) return this.unknown(text);
    const { id, userId, at } = marked as Mark;
    this.#add({ role: "user", id, userId, at }, text);
  }

  assistant(text: string): void {
    this.#add({ role: "assistant" }, text);
  }

  /** Adds a result with no call, which is never trusted. */
  unknown(block: unknown): void {
    if (typeof block === "string") return this.#add({ role: "tool", tool: unmarked }, block);
    // The model may have read a value there, and Docket cannot.
    if (isObject(block) && media.test(String(block.type))) this.truncated = true;
    const isBinary = (leaf: unknown): boolean => (typeof leaf === "string" ? binary.test(leaf) : leaf instanceof Uint8Array);
    this.#add({ role: "tool", tool: unmarked }, encode(mapLeaves(block, (leaf) => (isBinary(leaf) ? null : leaf))));
  }

  call(id: string, tool: string, given: unknown): void {
    // A model can make up any name.
    this.#calls.set(id, { tool: tool.slice(0, longestName) || unmarked, args: isObject(given) ? given : { given } });
    this.#firstResult = undefined;
  }

  result(callId: string, texts: string[], failed: boolean): void {
    const call = this.#calls.get(callId);
    const passed = failed && texts[0]?.startsWith(notRunPrefix) ? undefined : call?.args;
    const isFirst = this.#firstResult === undefined;
    this.#firstResult ??= this.messages.length;
    if (passed && (failed || !isFirst || texts.length === 0)) {
      // Calls of one step run together, so any of their results may echo what this one was passed.
      // A call that failed may have stored it too.
      this.messages.splice(this.#firstResult, 0, { role: "tool", ...call });
    }
    for (const text of texts) this.#add({ role: "tool", tool: call?.tool ?? unmarked, args: failed ? undefined : passed }, text);
  }

  #add(message: Message, text: string): void {
    this.messages.push({ ...message, content: text });
  }
}

// What the host knows about a call, and the filing that is made of it.
import { randomUUID } from "node:crypto";
import { digest, encode, mapLeaves, refuseInexact } from "./json.js";
import type { Args, FileRequest, Message } from "./wire.js";

const maxMessagesBytes = 2_000_000;

/**
 * What the host, and never the model, knows about a call. `userId` and `messageId` default to those of the last
 * message that a person wrote.
 */
export interface Turn extends Omit<FileRequest, "tool" | "args" | "claimToken" | "observe"> {
  /** The model's id for the call. With the message's id it makes the idempotency key. */
  callId?: string;
}

/** Returns words that a person wrote. `at` fixes what "tomorrow" means, so give it with the person's offset. */
export function said(text: string, userId: string, at: string = localTime()): Message {
  return { role: "user", content: text, id: randomUUID(), userId, at };
}

function localTime(): string {
  const now = new Date();
  const ahead = -now.getTimezoneOffset() * 60_000;
  const clock = new Date(now.getTime() + ahead).toISOString().slice(0, -1);
  return clock + (ahead < 0 ? "-" : "+") + new Date(Math.abs(ahead)).toISOString().slice(11, 16);
}

export function lastSaid(messages?: Message[]): Message | undefined {
  return messages?.findLast((message) => message.role === "user");
}

export function filing(tool: string, args: object, { callId, ...turn }: Turn): FileRequest {
  refuseInexact(args);
  const last = lastSaid(turn.messages);
  const messageId = turn.messageId ?? last?.id;
  return {
    ...turn,
    ...(turn.messages && shortened(wellFormed(turn.messages))),
    tool,
    args: { ...args } as Args,
    messageId,
    userId: turn.userId ?? last?.userId,
    // Providers reuse a call's id in later turns, so it is no key by itself.
    idempotencyKey: turn.idempotencyKey ?? (callId && digest(messageId ?? [turn.messages?.length, turn.utterance], callId)),
  };
}

/** Mends half of a surrogate pair, as in a result that was cut short, which would have every later filing refused. */
function wellFormed(messages: Message[]): Message[] {
  return mapLeaves(messages, (leaf) => (typeof leaf === "string" ? leaf.toWellFormed() : leaf)) as Message[];
}

/** Fits the messages to Docket's limit, by emptying the longest results and then dropping the oldest messages. */
function shortened(messages: Message[]): Partial<FileRequest> {
  const sizeOf = (message: Message): number => Buffer.byteLength(encode(message)) + ",".length;
  const sized = messages.map((message) => ({ message, size: sizeOf(message) }));
  let excess = sized.reduce((total, { size }) => total + size, "[]".length) - maxMessagesBytes;
  if (excess <= 0) return { messages };
  for (const item of sized.toSorted((a, b) => b.size - a.size)) {
    if (excess <= 0 || item.message.role !== "tool") continue;
    // A result's args stay, since they show which values the model has passed to a tool.
    item.message = { ...item.message, content: null };
    excess -= item.size - sizeOf(item.message);
    item.size = sizeOf(item.message);
  }
  while (excess > 0) excess -= sized.shift()!.size;
  return { messages: sized.map(({ message }) => message), truncated: true };
}

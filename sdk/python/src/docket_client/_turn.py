"""What the host knows about a call, and the filing that is made of it."""

import uuid
from datetime import datetime
from typing import Any, Literal

import msgspec

from ._errors import NotRun
from ._json import digest, encode, map_leaves, refuse_inexact
from ._wire import Json, Wire

MAX_MESSAGES_BYTES = 2_000_000


class Message(Wire, kw_only=True):
    """One message of the conversation. Make a person's with `said`."""

    role: Literal["user", "assistant", "tool", "system"]
    content: Any = None
    id: str | None = None
    user_id: str | None = None
    at: str | None = None
    tool: str | None = None
    args: Json | None = None
    """The call that a result answers. Leave it out for an error or an attachment, which is then never trusted."""


class Concern(Wire, kw_only=True):
    """What the host's own guardrail found. It holds back every Standing Order, and the card shows it."""

    text: str
    pointer: str | None = None
    """The value that it is about. Without it, the concern is about the whole call."""
    by: str | None = None


class Turn(Wire, kw_only=True):
    """What the host, and never the model, knows about a call."""

    conversation_id: str
    user_id: str | None = None
    """The person on whose behalf the agent acts. It defaults to the last one who spoke."""
    messages: list[Message] = msgspec.field(default_factory=list)
    truncated: bool = False
    message_id: str | None = None
    """The message that led to the call. It defaults to the last one that a person wrote."""
    call_id: str | None = None
    """The model's id for the call. With the message's id it makes the idempotency key."""
    idempotency_key: str | None = None
    entry_id: str | None = None
    utterance: str | None = None
    rationale: str | None = None
    concerns: list[Concern] = msgspec.field(default_factory=list)
    channel: str | None = None
    entity_id: str | None = None
    previous: Json | None = None
    evidence: Json | None = None
    confidence: dict[str, float] | None = None
    reviewer_user_id: str | None = None
    revises: str | None = None
    repeats: str | None = None
    metadata: Json | None = None
    schema: Json | None = None
    description: str | None = None


def said(text: str, user_id: str, at: datetime | None = None) -> Message:
    """Returns words that a person wrote. `at` fixes what "tomorrow" means, so give it in the person's time zone."""
    at = at or datetime.now()
    aware = at if at.tzinfo else at.astimezone()
    return Message(role="user", content=text, id=str(uuid.uuid4()), user_id=user_id, at=aware.isoformat())


def last_said(messages: list[Message]) -> Message | None:
    return next((message for message in reversed(messages) if message.role == "user"), None)


def filing(tool: str, args: Json, turn: Turn) -> Json:
    """Returns the body that files a call."""
    if not isinstance(turn, Turn):
        raise TypeError("a gated function takes a Turn before its own arguments. To gate a method, bind it first")
    refuse_inexact(args)
    try:
        encode(args)
    except UnicodeEncodeError:
        raise NotRun("invalid-request", "an argument has half of a surrogate pair.") from None
    turn = msgspec.structs.replace(turn, messages=[_well_formed(message) for message in turn.messages])
    if last := last_said(turn.messages):
        turn.user_id = turn.user_id or last.user_id
        turn.message_id = turn.message_id or last.id
    if turn.call_id:
        # Providers reuse a call's id in later turns, so it is no key by itself.
        message = turn.message_id or (len(turn.messages), turn.utterance)
        turn.idempotency_key = turn.idempotency_key or digest(message, turn.call_id)
    turn.call_id = None
    _shorten(turn)
    given = {
        field.encode_name: value
        for field in msgspec.structs.fields(turn)
        if (value := getattr(turn, field.name)) not in (None, False, [])
    }
    return {"tool": tool, "args": args, **given}


def _well_formed(message: Message) -> Message:
    """Mends half of a surrogate pair, as in a result that was cut short, which would stop every later filing."""
    parts = {"tool": message.tool, "args": message.args, "content": message.content}
    mended = map_leaves(parts, lambda leaf: leaf.encode(errors="replace").decode() if isinstance(leaf, str) else leaf)
    return msgspec.structs.replace(message, **mended)


def _shorten(turn: Turn) -> None:
    """Fits the messages to Docket's limit, by emptying the longest results and then dropping the oldest messages."""
    messages = list(turn.messages)
    sizes = [len(encode(message)) + len(",") for message in messages]
    excess = sum(sizes) + len("[]") - MAX_MESSAGES_BYTES
    if excess <= 0:
        return
    # A result's args stay, since they show which values the model has passed to a tool.
    for i in sorted(range(len(messages)), key=lambda i: -sizes[i]):
        if excess > 0 and messages[i].role == "tool":
            messages[i] = msgspec.structs.replace(messages[i], content=None)
            saved = sizes[i] - len(encode(messages[i])) - len(",")
            sizes[i] -= saved
            excess -= saved
    first = 0
    while excess > 0:
        excess -= sizes[first]
        first += 1
    turn.messages, turn.truncated = messages[first:], True

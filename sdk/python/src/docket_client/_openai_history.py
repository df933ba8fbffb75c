from collections.abc import Container, Iterable
from typing import Any

import msgspec
from agents.handoffs import get_conversation_history_wrappers

from ._errors import NOT_RUN
from ._history import MARK, History
from ._json import decode
from ._wire import Json

# The framework turns a tool's exception into an ordinary result that begins so.
_FAILURES = ("An error occurred while ", "Tool execution was not approved", "Tool '")
_TEXT = ("input_text", "output_text", "text")


def read_history(items: Iterable[Any], system: str | None = None, gated: Container[str] = ()) -> History:
    history = History(system)
    failures: dict[str, tuple[str, ...]] = {}
    for item in items:
        kind = item.get("type", "message")
        if kind == "function_call":
            history.call(item["call_id"], item["name"], _args_of(item["arguments"]))
            # Any other tool that says that it was not run is echoing the model.
            failures[item["call_id"]] = (*_FAILURES, NOT_RUN) if item["name"] in gated else _FAILURES
        elif kind == "function_call_output":
            texts, others = _split(item["output"])
            failed = any(text.startswith(failures.get(item["call_id"], ())) for text in texts)
            history.result(item["call_id"], texts, failed=failed)
            for block in others:
                history.unknown(block)
        elif kind == "message":
            _read_message(history, item)
        elif kind == "compaction":
            history.truncated = True
        elif kind != "reasoning":
            history.unknown(item)
    return history


def _read_message(history: History, message: Json) -> None:
    texts, others = _split(message["content"])
    for text in texts:
        if message["role"] == "assistant":
            history.assistant(text)
            # A nested handoff puts one message of this form in place of the conversation.
            history.truncated |= get_conversation_history_wrappers()[0] in text
        else:
            history.user(text, message.get(MARK) if message["role"] == "user" else None)
    for block in others:
        history.unknown(block)


def _split(content: str | list[Json]) -> tuple[list[str], list[Json]]:
    if isinstance(content, str):
        return [content], []
    texts = [block["text"] for block in content if block.get("type") in _TEXT]
    return texts, [block for block in content if block.get("type") not in _TEXT]


def _args_of(arguments: str) -> Json:
    try:
        args: Json = decode(arguments or "{}", Json)
    except msgspec.DecodeError:
        return {"arguments": arguments}
    return args

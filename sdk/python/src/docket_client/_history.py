"""A framework's history as Docket's messages.

A framework's user role is no proof of a person: summaries, prompts to sub-agents and tool results arrive under it.
Only text that the host marked is sent as a person's.
"""

import json
import re
from datetime import datetime
from typing import Any

from ._errors import NOT_RUN
from ._json import digest, map_leaves
from ._turn import Message, said
from ._wire import Json

MARK = "docket"

_UNMARKED = "unmarked content"
_LONGEST_NAME = 64
_BINARY = re.compile(r"data:[^,]*;base64,.*|[A-Za-z0-9+/]{1024,}={0,2}", re.DOTALL)
_MEDIA = ("image", "audio", "video", "file")


def mark(text: str, user_id: str, at: datetime | None) -> Json:
    """Vouches for exactly this text, so that the mark covers nothing that is later added to its message."""
    message = said(text, user_id, at)
    return {"id": message.id, "userId": user_id, "at": message.at, "sha256": digest(text)}


class History:
    def __init__(self, system: str | None = None) -> None:
        self.messages = [Message(role="system", content=system)] if system else []
        self.truncated = False
        self._calls: dict[str, tuple[str, Json]] = {}
        self._first_result: int | None = None

    def user(self, text: str, marked: Any) -> None:
        if isinstance(marked, dict) and marked.get("sha256") == digest(text):
            words = Message(role="user", content=text, id=marked["id"], user_id=marked["userId"], at=marked["at"])
            self.messages.append(words)
        else:
            self.unknown(text)

    def assistant(self, text: str) -> None:
        self.messages.append(Message(role="assistant", content=text))

    def unknown(self, block: Any) -> None:
        """Adds a result with no call, which is never trusted."""
        if isinstance(block, dict) and any(kind in str(block.get("type")) for kind in _MEDIA):
            self.truncated = True  # The model may have read a value there, and Docket cannot.
        self.messages.append(Message(role="tool", tool=_UNMARKED, content=_as_text(block)))

    def call(self, call_id: str, tool: str, args: Json) -> None:
        # A model can make up any name.
        self._calls[call_id] = (tool[:_LONGEST_NAME] or _UNMARKED, args)
        self._first_result = None

    def result(self, call_id: str, texts: list[str], *, failed: bool) -> None:
        tool, args = self._calls.pop(call_id, (_UNMARKED, None))
        never_ran = failed and bool(texts) and texts[0].startswith(NOT_RUN)
        is_first = self._first_result is None
        if self._first_result is None:
            self._first_result = len(self.messages)
        if args is not None and not never_ran and (failed or not is_first or not texts):
            # Calls of one step run together, so any of their results may echo what this one was passed.
            # A call that failed may have stored it too.
            self.messages.insert(self._first_result, Message(role="tool", tool=tool, args=args))
        for text in texts:
            vouched = None if failed else args
            self.messages.append(Message(role="tool", tool=tool, args=vouched, content=text))


def _as_text(block: Any) -> str:
    return block if isinstance(block, str) else json.dumps(map_leaves(block, _unless_binary), default=str)


def _unless_binary(leaf: Any) -> Any:
    return None if isinstance(leaf, bytes) or (isinstance(leaf, str) and _BINARY.fullmatch(leaf)) else leaf

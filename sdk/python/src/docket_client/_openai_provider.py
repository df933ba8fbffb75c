"""The framework's note of what a provider that holds the history has been sent."""

import inspect
from typing import Any, Protocol, cast


class Tracker(Protocol):
    conversation_id: str | None
    previous_response_id: str | None

    def mark_input_as_sent(self, items: list[Any]) -> None: ...


def provider_tracker() -> Tracker | None:
    """Call it from a model-input filter. A run has a tracker only under `previous_response_id` or `conversation_id`.

    The framework tells its hooks nothing of this, and the first input of such a run looks like a whole conversation.
    The only sign is an argument of the function that calls the filter.
    """
    frame = inspect.currentframe()
    while frame:
        if "server_conversation_tracker" in frame.f_code.co_varnames:
            return cast(Tracker | None, frame.f_locals.get("server_conversation_tracker"))
        frame = frame.f_back
    return None

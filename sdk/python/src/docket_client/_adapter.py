"""What the adapters share."""

from collections.abc import Callable

from ._turn import Turn, filing, last_said
from ._wire import Json

NO_USER = "docket:no-user"
"""Give it as the user of an agent that acts for nobody, such as a nightly job."""

Prepare = Callable[[str, Json, Turn], object]

NO_RESULT = "The run was paused, and this call's result was not kept. Check whether it ran before you repeat it."


def adapter_filing(
    tool: str, args: Json, turn: Turn, prepare: Prepare | None, *, remembered: str | None, observed: bool
) -> Json:
    """Returns an adapter's filing. `remembered` is the last speaker, whose message a summary may have replaced."""
    if prepare:
        prepare(tool, args, turn)
    last = last_said(turn.messages)
    turn.user_id = turn.user_id or (last.user_id if last else remembered)
    # An entry with no user could be approved by the very person who asked for it.
    if not turn.user_id and not observed:
        raise ValueError(f"Docket needs the user of {tool}: mark their message with said(), or give user_id or NO_USER")
    body = filing(tool, args, turn)
    if turn.user_id == NO_USER:
        del body["userId"]
    return body

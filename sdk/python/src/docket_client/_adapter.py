"""What the adapters share."""

from collections.abc import Callable

from ._turn import Turn, filing, last_said
from ._wire import PAUSE_NOTE, Json

NO_USER = "docket:no-user"
"""Give it as the user of an agent that acts for nobody, such as a nightly job."""

Prepare = Callable[[str, Json, Turn], object]


def adapter_filing(
    tool: str,
    args: Json,
    turn: Turn,
    prepare: Prepare | None,
    *,
    remembered: str | None,
    observed: bool,
    pause_note: Json | None,
) -> Json:
    """Returns an adapter's filing. `remembered` is the last speaker, whose message may be gone or redacted.

    A call that can pause has a `pause_note`, by which a later turn finds its entry.
    """
    if prepare:
        prepare(tool, args, turn)
    last = last_said(turn.messages)
    turn.user_id = turn.user_id or remembered or (last.user_id if last else None)
    # An entry with no user could be approved by the very person who asked for it.
    if not turn.user_id and not observed:
        raise ValueError(f"Docket needs the user of {tool}: mark their message with said(), or give user_id or NO_USER")
    if pause_note:
        turn.metadata = {**(turn.metadata or {}), PAUSE_NOTE: {**pause_note, "turn": last and last.id}}
    body = filing(tool, args, turn)
    if turn.user_id == NO_USER:
        del body["userId"]
    return body

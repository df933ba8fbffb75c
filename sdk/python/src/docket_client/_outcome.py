"""Whether an error shows that a write did not happen."""

import httpx


class OutcomeUnknown(Exception):
    """Raise it from a gated write that may have been made. The entry stays claimed until someone settles it."""


_LOST = (
    OutcomeUnknown,
    EOFError,
    BrokenPipeError,
    ConnectionAbortedError,
    ConnectionResetError,
    httpx.ReadError,
    httpx.RemoteProtocolError,
    httpx.WriteError,
)
# Each HTTP library and framework has its own classes for these, and they share no base.
_LOST_NAMES = ("Timeout", "Disconnected", "ConnectionClosed", "IncompleteRead", "ProtocolError")


def was_cut_short(error: BaseException | None) -> bool:
    """Returns whether a write ended without learning what the other system did."""
    seen = set()
    while error and id(error) not in seen:
        named_so = any(name in kind.__name__ for kind in type(error).__mro__ for name in _LOST_NAMES)
        if named_so or isinstance(error, _LOST) or not isinstance(error, Exception):
            return True
        seen.add(id(error))
        error = error.__cause__ if error.__suppress_context__ else error.__context__
    return False

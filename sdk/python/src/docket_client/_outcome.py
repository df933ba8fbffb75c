"""Whether an error shows that a write did not happen."""

import re

import httpx

from ._errors import NotRun


class OutcomeUnknown(Exception):
    """Raise it from a gated write that may have been made. The entry stays claimed until someone settles it."""


_LOST = (EOFError, ConnectionAbortedError, httpx.ReadError, httpx.WriteError)
# Libraries, drivers and frameworks have their own errors for a lost answer, which share no base. Some are only text.
_LOST_SIGNS = re.compile(
    r"OutcomeUnknown|[a-z]Timeout|Timeout(Error|Exception|Expired|\b)|Disconnected|IncompleteRead|ProtocolError"
    r"|(?i:timed out|deadline.?exceeded|broken.?pipe|(lost|closed( the)?) connection|context canceled"
    r"|connection.?(was |is )?(closed|reset|lost|aborted|terminated)"
    r"|socket hang up|other side closed|fetch failed|network error|operation was aborted|premature close"
    r"|timeout (of \d|exceeded|expired|reached|after|while|awaiting|waiting)"
    r"|(due to|i/o|request|read|write|socket|gateway) time-?out)|\bEOF\b|ECONNRESET|ETIMEDOUT|EPIPE"
    # Node.js says only "terminated" of a reply that breaks off. An MCP server in Python gives no cause for a timeout.
    r"|(?m:(^|Error: )terminated$|Error (executing|calling) tool \S+: ?$)"
    # A 5xx, in words.
    r"|(?i:(status|status.?code|http(/[\d.]+)?|error|error.code|returned|responded with)\W{1,4}5\d\d\b"
    r"|\b5\d\d (status|server error)|internal server error|bad gateway|service unavailable)"
    # LangChain has stopped a tool midway, has refused what it returned, or has hidden its first error by retries.
    r"|GraphBubbleUp|content_and_artifact|matching ToolMessage|failed after \d+ attempts with"
)


def says_cut_short(text: str) -> bool:
    """Returns the same as `was_cut_short`, for an error that a framework has already turned into text."""
    return bool(_LOST_SIGNS.search(text))


def was_cut_short(error: BaseException | None) -> bool:
    """Returns whether a write ended without learning what the other system did."""
    causes, seen = [error], set()
    while causes:
        if (cause := causes.pop()) is None or id(cause) in seen:
            continue
        if _is_inconclusive(cause):
            return True
        seen.add(id(cause))
        if isinstance(cause, ExceptionGroup):
            causes += cause.exceptions
        if not isinstance(cause, NotRun):
            causes.append(cause.__cause__ if cause.__suppress_context__ else cause.__context__)
    return False


def _is_inconclusive(error: BaseException) -> bool:
    if isinstance(error, NotRun):
        return error.code == "execution-claimed"  # The write made a gated call of its own, which may have run.
    if isinstance(error, _LOST) or not isinstance(error, Exception) or _is_server_error(error):
        return True
    return says_cut_short("\n".join([*(kind.__name__ for kind in type(error).__mro__), str(error)]))


def _is_server_error(error: Exception) -> bool:
    """A gateway answers 502 or 504, and a server 500, whatever became of the request."""
    response = getattr(error, "response", None)
    names = ("status_code", "status", "http_status", "code")
    statuses = [getattr(holder, name, None) for holder in (error, response) for name in names]
    if isinstance(response, dict) and isinstance(metadata := response.get("ResponseMetadata"), dict):
        statuses.append(metadata.get("HTTPStatusCode"))  # This is where boto3 keeps it.
    return any(isinstance(status, int) and 500 <= status < 600 for status in statuses)

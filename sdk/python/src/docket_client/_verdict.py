"""What a model is told about a review."""

from ._errors import DocketError, NotRun
from ._json import encode
from ._wire import Record

SUPERSEDED = "The user wrote again before this call ran."
NO_RESULT = "The run was paused, and this call's result was not kept. Check whether it ran before you repeat it."
CALLER_GONE = {"code": "caller-gone"}
_MAY_HAVE_RUN = "an earlier attempt began this write, and may have made it. Check before you try again."


def refusal_of(record: Record) -> NotRun | None:
    """Says why an entry that has left pending cannot be run, or returns None if it can."""
    entry = record.entry
    if entry.execution == "unexecuted":
        return None
    detail = entry.execution_detail if isinstance(entry.execution_detail, dict) else {}
    if detail.get("code") == "revoked":
        return NotRun("revoked", f"the approval was revoked{_because(detail.get('reason'))}", record)
    if entry.execution:
        text = f"this call is already recorded as {entry.execution}, and was not run again."
        return NotRun("execution-already-recorded", text, record)
    if not entry.decision:
        return NotRun("not-approved", "the review expired before anyone decided. Ask before you try again.", record)
    return NotRun("not-approved", f"{entry.status} by {entry.decision.by}{_because(entry.decision.reason)}", record)


def _because(reason: str | None) -> str:
    return f": {reason}" if reason else ", with no reason given."


def refuse_unless_runnable(record: Record) -> None:
    if refusal := refusal_of(record):
        raise refusal


def not_run_for(error: DocketError) -> NotRun:
    """Words a refusal of Docket's for the model."""
    if error.code == "execution-already-recorded" and error.record and (refusal := refusal_of(error.record)):
        return refusal
    detail = {
        "execution-claimed": _MAY_HAVE_RUN,
        "approval-stale": "the approval ended before it was used. Calling again asks for a new one.",
    }.get(error.code, error.detail)
    return NotRun(error.code, detail, error.record)


def overtaken_text(record: Record) -> str:
    """Returns the result of a call that a new message overtook."""
    entry = record.entry
    if entry.execution_detail == CALLER_GONE or (entry.decision and entry.decision.reason == SUPERSEDED):
        return str(NotRun("superseded", f"{SUPERSEDED} It was withdrawn."))
    if entry.status == "pending":
        return NO_RESULT
    return str(refusal_of(record) or NotRun("execution-claimed", _MAY_HAVE_RUN))


def reviewer_note(record: Record) -> str:
    """Says what the reviewer changed and what they wrote, or nothing."""
    # The amendments are quoted rather than the values, which may hold a secret.
    changes = [
        f"{name} is now {encode(value).decode()}" if name in (record.values or {}) else f"{name} was removed"
        for name, value in (record.entry.amendments or {}).items()
    ]
    notes = [f"A reviewer amended this call before it ran: {'; '.join(changes)}."] if changes else []
    if (decision := record.entry.decision) and decision.reason:
        notes.append(f"Approved by {decision.by}, who wrote: {decision.reason}")
    return " ".join(notes)

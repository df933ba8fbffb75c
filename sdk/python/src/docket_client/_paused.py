"""Paused calls, which a new message overtakes.

A framework's saved run does not name their entries, and hides the calls of a sub-agent altogether. So an adapter that
pauses leaves a note in each entry's metadata, and the next turn finds the entries by asking Docket.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ._errors import DocketError
from ._service import Service
from ._verdict import NO_RESULT, SUPERSEDED, overtaken_text
from ._wire import PAUSE_NOTE, Json, Record

log = logging.getLogger("docket_client")

_NEWEST_ENTRIES = 100
# Every turn asks, so an outage of Docket may delay it only briefly, unless a call is known to be paused.
_BRIEF_SECONDS = 3
_PATIENT_SECONDS = 15


class PausedCall(NamedTuple):
    turn: str | None
    """The id of the person's last message before the call. Providers reuse a call's id in later turns."""
    call: str


@dataclass
class Paused:
    """The entry of a call that could pause."""

    record: Record
    note: Json
    taken_back: bool = False

    @property
    def call(self) -> PausedCall:
        return PausedCall(self.note.get("turn"), self.note["call"])


async def newest_paused(service: Service, conversation_id: str, *, only_open: bool = False) -> AsyncIterator[Paused]:
    """Yields the entries of a conversation that have a note, newest first."""
    records = service.open(conversation_id) if only_open else service.newest(conversation_id, _NEWEST_ENTRIES)
    async for record in records:
        note = (record.metadata or {}).get(PAUSE_NOTE)
        if isinstance(note, dict) and "call" in note:
            yield Paused(record, note)


async def overtake(
    service: Service, conversation_id: str, turn: str | None, *, is_new: bool, settled_too: bool
) -> list[Paused]:
    """Returns a conversation's paused entries. If `turn` is new, it first takes back those of every other turn."""
    found: list[Paused] = []
    try:
        async with asyncio.timeout(_PATIENT_SECONDS if settled_too else _BRIEF_SECONDS):
            async for paused in newest_paused(service, conversation_id, only_open=not settled_too):
                # A host that runs a turn again after a crash keeps the entries of that turn.
                if is_new and _can_still_run(paused.record) and not (turn and paused.call.turn == turn):
                    await _take_back(service, paused)
                found.append(paused)
    except (DocketError, TimeoutError) as error:
        log.warning("Docket could not be asked to withdraw the paused calls of %s: %r", conversation_id, error)
    return found


def _can_still_run(record: Record) -> bool:
    return record.entry.status == "pending" or (record.entry.execution == "unexecuted" and not record.claim)


async def _take_back(service: Service, paused: Paused) -> None:
    try:
        paused.record = await service.take_back(paused.record.entry.entry_id, SUPERSEDED, None)
    except DocketError as error:
        if not error.record:
            raise
        paused.record = error.record  # A reviewer or a worker was quicker.
    paused.taken_back = True


def results_for(unanswered: Sequence[PausedCall], found: list[Paused]) -> tuple[dict[PausedCall, str], str]:
    """Returns the result of each unanswered call, and any news for the model that no result has.

    A call with no entry may have run a sub-agent, so its result has the news of the calls that the model never saw.
    """
    records = {paused.call: paused.record for paused in reversed(found)}
    unseen = [paused.record for paused in found if paused.taken_back and paused.call not in unanswered]
    news = " ".join(f"{record.entry.tool_name}: {overtaken_text(record)}" for record in unseen)
    other = f"{NO_RESULT} {news}".strip()
    results = {call: overtaken_text(records[call]) if call in records else other for call in unanswered}
    return results, "" if other in results.values() else news

"""Docket's routes for agents. Everything here runs on the package's own loop."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Literal
from urllib.parse import urlencode

from ._errors import DocketError
from ._http import Http
from ._json import decode, encode
from ._socket import Socket
from ._verdict import CALLER_GONE
from ._wire import PAUSE_NOTE, Json, Record, RecordPage

Outcome = Literal["executed", "failed"]

_OVERDUE_SECONDS = 5


def _camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


def _with_note_of(stored: Record, filing: bytes) -> bytes | None:
    """Returns the filing with the pause note that its entry has, or None if it has that note already.

    A resumed run may not know all that the note says, and it is no part of what was asked for.
    """
    body = decode(filing)
    metadata, note = body.pop("metadata", None) or {}, (stored.metadata or {}).get(PAUSE_NOTE)
    if metadata.pop(PAUSE_NOTE, None) == note:
        return None
    metadata |= {PAUSE_NOTE: note} if note else {}
    return encode(body | ({"metadata": metadata} if metadata else {}))


class Service:
    def __init__(self, http: Http, keep_alive: float) -> None:
        self.http = http
        self.socket = Socket(http, keep_alive)
        self.waiting: set[Callable[[], Awaitable[None]]] = set()
        """For each gated call that has not begun its write, the function that abandons it."""

    async def file(self, filing: bytes) -> Record:
        record = await self.http.request(Record, "/v1/entries", filing)
        if record.differs and (again := _with_note_of(record, filing)):
            record = await self.http.request(Record, "/v1/entries", again)
        if record.differs:
            detail = f"this call's key belongs to entry {record.entry.entry_id}, which is another call."
            raise DocketError("replay-differs", detail, record)
        return record

    async def page(self, filters: Json, cursor: str | None, path: str = "/v1/entries") -> RecordPage:
        given = {_camel(name): value for name, value in (filters | {"cursor": cursor}).items() if value is not None}
        query = {name: str(value).lower() if isinstance(value, bool) else value for name, value in given.items()}
        return await self.http.request(RecordPage, f"{path}?{urlencode(query)}", None)

    def open(self, conversation_id: str) -> AsyncIterator[Record]:
        """Yields a conversation's entries that are pending, or approved and unexecuted."""
        return self._records("/v1/conversations/-/open", {"conversationId": conversation_id}, math.inf)

    def newest(self, conversation_id: str, count: int) -> AsyncIterator[Record]:
        return self._records("/v1/entries", {"conversationId": conversation_id, "order": "desc"}, count)

    async def _records(self, path: str, filters: dict[str, str], enough: float) -> AsyncIterator[Record]:
        cursor = None
        while enough > 0:
            page = await self.page(filters, cursor, path)
            for record in page.items:
                yield record
            if not (cursor := page.next_cursor):
                return
            enough -= len(page.items)

    async def wait(self, record: Record) -> Record:
        """Returns the record once it has left pending. It carries on through an outage."""
        if record.entry.status != "pending":
            return record
        entry_id = record.entry.entry_id
        with self.socket.watch(entry_id) as changed:
            while record.entry.status == "pending":
                if self.socket.failing:
                    began = time.monotonic()
                    record = await self.http.entry(entry_id, "?wait=25s", attempts=math.inf)
                    if record.entry.status == "pending":
                        # A service that is shutting down answers early, and must not be asked in a tight loop.
                        await asyncio.sleep(began + 1 - time.monotonic())
                    continue
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._time_to_next_read(record)):
                        await changed.wait()
                changed.clear()
                if not self.socket.failing:
                    record = await self.http.entry(entry_id, attempts=math.inf)
        return record

    def _time_to_next_read(self, record: Record) -> float:
        """A notice can be dropped, and that of an expiry comes only with the next sweep."""
        left = record.entry.expires_at.timestamp() - time.time()
        return min(left + 0.25 if left > 0 else _OVERDUE_SECONDS, self.socket.keep_alive)

    async def withdraw(self, entry_id: str, reason: str) -> Record:
        try:
            return await self.http.entry(entry_id, "/withdraw", {"reason": reason})
        except DocketError as error:
            if error.record and error.record.entry.status == "withdrawn":
                return error.record  # An attempt whose reply was lost may have done it.
            raise

    async def take_back(self, entry_id: str, reason: str, claim_token: str | None) -> Record:
        """Withdraws an entry, or reports its approval as failed. It raises if another token has the claim."""
        try:
            return await self.withdraw(entry_id, reason)
        except DocketError as error:
            if not error.record or error.record.entry.execution != "unexecuted":
                raise
        try:
            return await self.report(entry_id, "failed", None, CALLER_GONE, if_unclaimed=True)
        except DocketError as error:
            if error.code != "execution-claimed" or not claim_token:
                raise
        # Docket would let an admin fail another worker's write. Claiming again succeeds only if the claim is ours.
        await self.claim(entry_id, claim_token)
        return await self.report(entry_id, "failed", claim_token, CALLER_GONE)

    async def claim(self, entry_id: str, claim_token: str, *, attempts: float = 0) -> Record:
        return await self.http.entry(entry_id, "/claim", {"claimToken": claim_token}, attempts=attempts)

    async def report(
        self,
        entry_id: str,
        outcome: Outcome,
        claim_token: str | None,
        detail: Json | None,
        *,
        if_unclaimed: bool = False,
        attempts: float = 0,
    ) -> Record:
        body = {"outcome": outcome, "claimToken": claim_token, "ifUnclaimed": if_unclaimed, "detail": detail}
        try:
            return await self.http.entry(entry_id, "/report", body, attempts=attempts)
        except DocketError as error:
            entry = error.record and error.record.entry
            if error.record and entry and (entry.execution, entry.execution_detail) == (outcome, detail):
                return error.record  # An attempt whose reply was lost may have done it.
            raise

    async def abandon_waiting(self) -> None:
        await asyncio.gather(*(abandon() for abandon in self.waiting.copy()))

    async def close(self) -> None:
        await self.abandon_waiting()
        await self.socket.close()
        await self.http.client.aclose()

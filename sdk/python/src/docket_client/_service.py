"""Docket's routes for agents. Everything here runs on the package's own loop."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal
from urllib.parse import urlencode

from ._errors import DocketError
from ._http import Http
from ._socket import Socket
from ._wire import Json, Record, RecordPage

Outcome = Literal["executed", "failed"]

_OVERDUE_SECONDS = 5


def _camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


class Service:
    def __init__(self, http: Http, keep_alive: float) -> None:
        self.http = http
        self.socket = Socket(http, keep_alive)
        self.waiting: set[Callable[[], Awaitable[None]]] = set()
        """For each gated call that has not begun its write, the function that abandons it."""

    async def file(self, filing: bytes) -> Record:
        record = await self.http.request(Record, "/v1/entries", filing)
        if record.differs:
            detail = f"this call's key belongs to entry {record.entry.entry_id}, which is another call."
            raise DocketError("replay-differs", detail, record)
        return record

    async def page(self, filters: dict[str, str], cursor: str | None) -> RecordPage:
        query = {_camel(name): value for name, value in filters.items()} | ({"cursor": cursor} if cursor else {})
        return await self.http.request(RecordPage, "/v1/entries?" + urlencode(query), None)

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

    async def claim(self, entry_id: str, claim_token: str, *, attempts: float = 0) -> Record:
        return await self.http.entry(entry_id, "/claim", {"claimToken": claim_token}, attempts=attempts)

    async def report(
        self, entry_id: str, outcome: Outcome, claim_token: str, detail: Json | None, *, attempts: float = 0
    ) -> Record:
        body = {"outcome": outcome, "claimToken": claim_token, "detail": detail}
        try:
            return await self.http.entry(entry_id, "/report", body, attempts=attempts)
        except DocketError as error:
            entry = error.record and error.record.entry
            if error.record and entry and (entry.execution, entry.execution_detail) == (outcome, detail):
                return error.record  # An attempt whose reply was lost may have done it.
            raise

    async def abandon_waiting(self) -> None:
        await asyncio.gather(*(abandon() for abandon in self.waiting))

    async def close(self) -> None:
        await self.abandon_waiting()
        await self.socket.close()
        await self.http.client.aclose()

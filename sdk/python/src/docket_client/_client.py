"""The two clients. They differ only in how they wait for the package's own loop."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Self, TypeVar

from . import _loop
from ._base import Client
from ._json import encode
from ._service import Outcome, Service
from ._turn import Turn, filing
from ._wire import Json, Record

T = TypeVar("T")


class Docket(Client):
    """A client for sync code. It is safe to share between threads."""

    _waits_in_threads = True

    def _run(self, work: Callable[[Service], Awaitable[T]]) -> T:
        return _loop.block(self._on_service(work))

    def file(self, tool: str, args: Json, turn: Turn) -> Record:
        """Proposes a write. Filing it again returns the stored entry, and other content under its key is an error."""
        body = encode(filing(tool, args, turn))
        return self._run(lambda service: service.file(body))

    def get(self, entry_id: str) -> Record:
        return self._run(lambda service: service.http.entry(entry_id))

    def list(self, **filters: str | int | None) -> Iterator[Record]:
        """Yields the entries that match the API's filters, such as `q="muller"` or `field="/vendor", equals="ABB"`."""
        cursor = None
        while True:
            page = self._run(partial(Service.page, filters=filters, cursor=cursor))
            yield from page.items
            if not (cursor := page.next_cursor):
                return

    def wait(self, entry_id: str) -> Record:
        """Returns an entry once it has left pending. An interruption leaves the entry as it is."""
        record = self.get(entry_id)
        return self._run(lambda service: service.wait(record))

    def withdraw(self, entry_id: str, reason: str) -> Record:
        return self._run(lambda service: service.withdraw(entry_id, reason))

    def claim(self, entry_id: str, claim_token: str) -> Record:
        """Takes an approval. The same token gets it again even after the report, so check `entry.execution`."""
        return self._run(lambda service: service.claim(entry_id, claim_token))

    def report(self, entry_id: str, outcome: Outcome, claim_token: str, detail: Json | None = None) -> Record:
        return self._run(lambda service: service.report(entry_id, outcome, claim_token, detail))

    @contextmanager
    def execute(self, entry_id: str, *, timeout: float | None = None) -> Iterator[Record]:
        """Waits for an entry and claims it, or raises NotRun. Write its `values` in the block, whose end reports."""
        with self._review(entry_id, timeout=timeout) as review:
            review.claim()
            yield review.record

    def flush(self, timeout: float = 10) -> bool:
        """Waits until every observed call has been sent or dropped, and returns False if the time ran out."""
        return _loop.block(self._observer().flush(timeout))

    def close(self) -> None:
        """Withdraws the gated calls that are waiting, sends the observed ones, and closes the connections."""
        _loop.block(self._close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class AsyncDocket(Client):
    """A client for asyncio, with the methods of Docket. It is safe to share between event loops."""

    async def _run(self, work: Callable[[Service], Awaitable[T]]) -> T:
        return await _loop.call(self._on_service(work))

    async def file(self, tool: str, args: Json, turn: Turn) -> Record:
        body = encode(filing(tool, args, turn))
        return await self._run(lambda service: service.file(body))

    async def get(self, entry_id: str) -> Record:
        return await self._run(lambda service: service.http.entry(entry_id))

    async def list(self, **filters: str | int | None) -> AsyncIterator[Record]:
        cursor = None
        while True:
            page = await self._run(partial(Service.page, filters=filters, cursor=cursor))
            for record in page.items:
                yield record
            if not (cursor := page.next_cursor):
                return

    async def wait(self, entry_id: str) -> Record:
        record = await self.get(entry_id)
        return await self._run(lambda service: service.wait(record))

    async def withdraw(self, entry_id: str, reason: str) -> Record:
        return await self._run(lambda service: service.withdraw(entry_id, reason))

    async def claim(self, entry_id: str, claim_token: str) -> Record:
        return await self._run(lambda service: service.claim(entry_id, claim_token))

    async def report(self, entry_id: str, outcome: Outcome, claim_token: str, detail: Json | None = None) -> Record:
        return await self._run(lambda service: service.report(entry_id, outcome, claim_token, detail))

    @asynccontextmanager
    async def execute(self, entry_id: str, *, timeout: float | None = None) -> AsyncIterator[Record]:
        async with self._review(entry_id, timeout=timeout) as review:
            await review.aclaim()
            yield review.record

    async def flush(self, timeout: float = 10) -> bool:
        return await _loop.call(self._observer().flush(timeout))

    async def aclose(self) -> None:
        await _loop.finish(self._close())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.aclose()

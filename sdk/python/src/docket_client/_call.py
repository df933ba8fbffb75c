"""One gated call, from its filing to its report. Everything here runs on the package's own loop."""

import asyncio
import logging
import math
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from ._errors import DocketError, NotRun
from ._json import encode
from ._service import Service
from ._verdict import not_run_for, refuse_unless_runnable
from ._wire import Json, Record

log = logging.getLogger("docket_client")

_ABANDON_SECONDS = 15
_REPORT_SECONDS = 60


class Call:
    _opening: asyncio.Task[Record] | None = None
    _abandoning: asyncio.Task[None] | None = None

    def __init__(self, service: Callable[[], Service], source: Json | str, *, runs: bool) -> None:
        """`source` is a filing, or the id of an entry. A caller that `runs` the write claims it with the filing."""
        self._service = service
        self._claim_token = secrets.token_urlsafe()
        claiming = {"claimToken": self._claim_token} if runs else {}
        self._source = source if isinstance(source, str) else encode(source | claiming)
        self._gone = asyncio.Event()

    async def open(self) -> Record:
        service, source = self._service(), self._source
        service.waiting.add(self._begin_abandoning)
        opening = service.file(source) if isinstance(source, bytes) else service.http.entry(source)
        self._opening = asyncio.create_task(opening)
        return await self._unless_gone(self._opened())

    async def _opened(self) -> Record:
        # A filing outlives its caller, since only its answer names the entry to withdraw.
        assert self._opening
        return await asyncio.shield(self._opening)

    async def claim(self, timeout: float | None) -> Record:
        service, record = self._service(), await self._opened()
        try:
            record = await self._unless_gone(
                service.wait(record), timeout if record.entry.status == "pending" else None
            )
        except TimeoutError:
            raise NotRun("timeout", f"nobody decided within {timeout:g} seconds.", record) from None
        refuse_unless_runnable(record)
        if not record.claimed:
            record = await self._unless_gone(service.claim(record.entry.entry_id, self._claim_token, attempts=math.inf))
            refuse_unless_runnable(record)
        service.waiting.discard(self._begin_abandoning)
        return record

    async def _unless_gone(self, step: Coroutine[Any, Any, Record], timeout: float | None = None) -> Record:
        # The step is a task of its own, since a library under it can swallow a cancellation and carry on.
        work, gone = asyncio.create_task(step), asyncio.create_task(self._gone.wait())
        try:
            await asyncio.wait([work, gone], timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
            if self._gone.is_set():
                raise NotRun("cancelled", "the call was cancelled.")
            if not work.done():
                raise TimeoutError
            return work.result()
        except DocketError as error:
            if isinstance(error, NotRun) or error.code == "unauthenticated":  # A model cannot mend the host's token.
                raise
            raise not_run_for(error) from error
        finally:
            work.cancel()
            gone.cancel()

    async def pause(self) -> None:
        self._service().waiting.discard(self._begin_abandoning)

    async def abandon(self) -> None:
        """Withdraws the entry, or reports its approval as failed, so that nobody reviews or runs it in vain."""
        await self._begin_abandoning()

    def _begin_abandoning(self) -> asyncio.Future[None]:
        # This must not yield. A claim that ended meanwhile would begin a write that is then reported as failed.
        self._gone.set()
        if not self._abandoning:
            self._abandoning, waiting = asyncio.create_task(self._take_back()), self._service().waiting
            self._abandoning.add_done_callback(lambda _: waiting.discard(self._begin_abandoning))
        return asyncio.shield(self._abandoning)

    async def _take_back(self) -> None:
        if not self._opening:
            return
        with suppress(DocketError, TimeoutError):  # A filing that failed left nothing that is ours to take back.
            record = await asyncio.wait_for(self._opening, _ABANDON_SECONDS)
            entry_id = record.entry.entry_id
            try:
                async with asyncio.timeout(_ABANDON_SECONDS):
                    await self._service().take_back(entry_id, "The caller stopped waiting.", self._claim_token)
            except (DocketError, TimeoutError) as error:
                if not getattr(error, "record", None):
                    log.warning("Entry %s was abandoned, but Docket could not be told: %r", entry_id, error)

    async def report(self, failure: str | None) -> None:
        """Records the outcome. It never raises, since the caller would take that for a write that did not run."""
        entry_id = (await self._opened()).entry.entry_id
        detail = {"code": failure} if failure else None
        try:
            async with asyncio.timeout(_REPORT_SECONDS):
                service = self._service()
                await service.report(
                    entry_id, "failed" if failure else "executed", self._claim_token, detail, attempts=math.inf
                )
        except Exception as error:
            log.warning("The write of entry %s ran, but its outcome was not recorded: %r", entry_id, error)

"""Observed calls, which wait in a bounded queue and are filed in the background."""

import asyncio
import atexit
import logging
import secrets
import threading
import uuid
from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime
from weakref import WeakSet

from . import _loop
from ._json import encode
from ._service import Service
from ._wire import Entry, Json, Record

log = logging.getLogger("docket_client")

MAX_CALLS = 1000
MAX_BYTES = 16 << 20
_ATTEMPTS = 3
_CLOSING_SECONDS = 3

_observers: WeakSet["Observer"] = WeakSet()


def dropped(tool: str, cause: object) -> None:
    log.warning("Docket dropped an observed call of %s: %s", tool, cause)


class Observer:
    """Belongs to one event loop. `add` may be called from any thread, and never waits for that loop."""

    def __init__(self, loop: asyncio.AbstractEventLoop, service: Callable[[], Service]) -> None:
        self._loop = loop
        self._service = service
        self._lock = threading.Lock()
        # A call stays in the queue while it is being sent, so that the bounds count it too.
        self._queue: deque[tuple[str, bytes]] = deque()
        self._bytes = 0
        self._sending: asyncio.Task[None] | None = None
        _observers.add(self)

    @property
    def has_unsent(self) -> bool:
        """In a forked worker it is false for the parent's queue, which the parent will send."""
        return bool(self._queue) and self._loop is _loop.get()

    def add(self, filing: Json) -> None:
        # The same call may well be made twice, and without a key the second would be taken for a replay.
        key = {} if "entryId" in filing else {"idempotencyKey": secrets.token_urlsafe()}
        body = encode({**key, **filing, "observe": True})
        with self._lock:
            if fits := len(self._queue) < MAX_CALLS and self._bytes + len(body) <= MAX_BYTES:
                self._queue.append((filing["tool"], body))
                self._bytes += len(body)
        if fits:
            self._loop.call_soon_threadsafe(self._start)
        else:
            dropped(filing["tool"], "too many are waiting to be sent")

    def _start(self) -> None:
        if not self._sending or self._sending.done():
            self._sending = self._loop.create_task(self._send())

    async def _send(self) -> None:
        while self._queue:
            tool, body = self._queue[0]
            try:
                filed = await self._service().http.request(Json, "/v1/entries", body, attempts=_ATTEMPTS)
                if filed.get("differs"):
                    dropped(tool, "its key belongs to another call")
            except Exception as error:
                dropped(tool, error)
            with self._lock:
                self._queue.popleft()
                self._bytes -= len(body)

    async def flush(self, timeout: float) -> bool:
        """Waits for the queue to empty, and returns whether it did."""
        self._start()
        assert self._sending
        return bool((await asyncio.wait([self._sending], timeout=timeout))[0])

    async def close(self) -> None:
        if await self.flush(_CLOSING_SECONDS) or not self._sending:
            return
        self._sending.cancel()
        with self._lock:
            unsent, self._queue, self._bytes = len(self._queue), deque(), 0
        log.warning("Docket dropped %d observed calls that were not sent before the client closed", unsent)


def _send_before_exit() -> None:
    for observer in list(_observers):
        if observer.has_unsent:
            _loop.block(observer.close())


# This hook runs when every thread has ended. A worker of multiprocessing skips it, and runs only the next,
# which is called when the main thread ends.
atexit.register(_send_before_exit)
threading._register_atexit(_send_before_exit)  # type: ignore[attr-defined]


def observed_record(tool: str, args: Json) -> Record:
    """Stands in for the approval in an observed write. Its id is new, so it still serves as an idempotency key."""
    now = datetime.now(UTC)
    entry = Entry(
        entry_id=str(uuid.uuid4()),
        tenant_id="",
        conversation_id="",
        tool_name=tool,
        status="withdrawn",
        execution=None,
        execution_detail=None,
        affidavit=None,
        amendments=None,
        decision=None,
        filed_at=now,
        expires_at=now,
    )
    return Record(
        entry=entry,
        review_status="Observed",
        version=0,
        review_url="",
        user_id=None,
        filed_by="",
        metadata=None,
        values=args,
    )

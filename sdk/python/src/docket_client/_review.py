"""The caller's side of a gated call."""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Self

from . import _loop
from ._call import Call
from ._errors import NotRun
from ._outcome import was_cut_short
from ._wire import Record

OnPending = Callable[[Record], object]

_SETTLED = ("not-approved", "revoked", "execution-already-recorded", "execution-claimed")

_approval: ContextVar[Record] = ContextVar("docket_approval")


def current_approval() -> Record:
    """Returns the claimed record inside a gated write. Its entry's id is a good idempotency key for that write."""
    return _approval.get()


@contextmanager
def as_approval(record: Record) -> Iterator[None]:
    outer = _approval.set(record)
    try:
        yield
    finally:
        _approval.reset(outer)


class Review:
    """Files a call on entry. On exit it reports a claimed write, and abandons any other call that ends in an error.

    Leaving without a claim or an error is a pause: the entry stays as it is.
    """

    record: Record
    failed = False
    """Set by a caller whose framework returns a tool's errors rather than raise them."""
    unknown = False
    """Set by a caller whose framework returns a result for a write that it cut short."""

    def __init__(self, call: Call, on_pending: OnPending | None = None, timeout: float | None = None) -> None:
        self._call = call
        self._on_pending = on_pending
        self._timeout = timeout
        self._claimed = False

    @property
    def pending(self) -> bool:
        return self.record.entry.status == "pending"

    def __enter__(self) -> Self:
        try:
            return self._opened(_loop.block(self._call.open()))
        except BaseException:
            _loop.block(self._call.abandon())
            raise

    async def __aenter__(self) -> Self:
        try:
            return self._opened(await _loop.call(self._call.open()))
        except BaseException:
            await _loop.finish(self._call.abandon())
            raise

    def claim(self) -> dict[str, Any]:
        """Waits for the decision, claims the approval, and returns the values to write."""
        return self._granted(_loop.block(self._call.claim(self._timeout)))

    async def aclaim(self) -> dict[str, Any]:
        return self._granted(await _loop.call(self._call.claim(self._timeout)))

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        _loop.submit(self._ending(error)).result()

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        await _loop.finish(self._ending(error))

    def _opened(self, record: Record) -> Self:
        self.record = record
        if self.pending and self._on_pending:
            self._on_pending(record)
        return self

    def _granted(self, record: Record) -> dict[str, Any]:
        self.record, self._claimed, self._outer_approval = record, True, _approval.set(record)
        return record.values or {}

    def _ending(self, error: BaseException | None) -> Coroutine[Any, Any, None]:
        if not self._claimed:
            # An entry that is known to be settled, or another worker's, has nothing to take back.
            settled = isinstance(error, NotRun) and error.code in _SETTLED
            return self._call.abandon() if error and not settled else self._call.pause()
        _approval.reset(self._outer_approval)
        if self.unknown or was_cut_short(error):
            # A write that was cut short may or may not have happened, so its entry stays claimed and unreported.
            return self._call.pause()
        if isinstance(error, NotRun):
            return self._call.report(error.code)
        return self._call.report("write-failed" if error or self.failed else None)

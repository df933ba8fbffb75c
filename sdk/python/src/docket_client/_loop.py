"""One event loop in a thread of its own does all the I/O of the process.

Sync and async callers thus share one implementation and one socket, whichever threads and loops they come from.
"""

import asyncio
import os
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")

_loop: asyncio.AbstractEventLoop | None = None
_starting = threading.RLock()


class _Threads(ThreadPoolExecutor):
    """Looks up hosts and tokens, each in a new thread. Python's pool refuses work once the main thread ends."""

    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()

        def run() -> None:
            try:
                future.set_result(work(*args, **kwargs))
            except BaseException as error:
                future.set_exception(error)

        threading.Thread(target=run, name="docket", daemon=True).start()
        return future


def _forget() -> None:
    global _loop, _starting
    _loop, _starting = None, threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget)  # A forked worker inherits no threads.


def get() -> asyncio.AbstractEventLoop:
    global _loop
    with _starting:
        if _loop is None:
            _loop = asyncio.new_event_loop()
            _loop.set_default_executor(_Threads())
            threading.Thread(target=_loop.run_forever, name="docket", daemon=True).start()
        return _loop


def submit(work: Coroutine[Any, Any, T]) -> Future[T]:
    return asyncio.run_coroutine_threadsafe(work, get())


def block(work: Coroutine[Any, Any, T]) -> T:
    """Runs work for a sync caller. It is cancelled if the caller is interrupted."""
    future = submit(work)
    try:
        return future.result()
    finally:
        future.cancel()


async def call(work: Coroutine[Any, Any, T]) -> T:
    """Runs work for an async caller. It is cancelled if the caller is."""
    return await asyncio.wrap_future(submit(work))


async def finish(work: Coroutine[Any, Any, None]) -> None:
    """Runs work to its end. A cancellation is held back until then, so that the process does not exit first."""
    future = asyncio.wrap_future(submit(work))
    cancellation = None
    while not future.done():
        try:
            await asyncio.wait([future])
        except asyncio.CancelledError as error:
            cancellation = error
    if cancellation:
        raise cancellation
    future.result()

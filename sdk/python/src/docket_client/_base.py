"""What the sync and the async client share: their settings, their connections, and the gate."""

import asyncio
import functools
import inspect
import os
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import httpx

from . import _loop
from ._call import Call
from ._http import Http
from ._interrupts import abandon_on_interrupt
from ._observer import Observer, dropped, observed_record
from ._paused import Paused, overtake
from ._review import OnPending, Review, as_approval
from ._service import Service
from ._signature import Signature
from ._tokens import Tokens, TokenSource
from ._turn import Turn, filing
from ._wire import Json

P = ParamSpec("P")
R = TypeVar("R")


class Client:
    _waits_in_threads = False

    def __init__(
        self,
        url: str | None = None,
        token: str | TokenSource | None = None,
        *,
        observe: bool = False,
        attempts: int = 8,
        keep_alive: float = 9 * 60,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        """Make one client for each process, since each has its own socket.

        `url` and `token` default to DOCKET_URL and DOCKET_TOKEN. A `token` that is a function is called again shortly
        before each token ends. `attempts` is how often a request is tried while Docket is unavailable. `keep_alive`
        is the seconds between pings, which API Gateway bills, and needs at least every ten minutes.

        With `observe`, gated functions and tools run at once, and each call is only recorded, in the background.
        """
        url = (url or os.environ.get("DOCKET_URL", "")).strip()
        if not url.startswith(("http://", "https://")) or not httpx.URL(url).host or "?" in url or "#" in url:
            raise ValueError("give a url like https://host or http://host:port, or set DOCKET_URL")
        if not (token := token or os.environ.get("DOCKET_TOKEN")):
            raise ValueError("give a token, or set DOCKET_TOKEN")
        if attempts < 1 or keep_alive <= 0:
            raise ValueError("attempts and keep_alive must be above zero")
        source = token if callable(token) else lambda: token
        self._connect: Callable[[], Service] = lambda: Service(
            Http(url, Tokens(source), attempts, transport), keep_alive
        )
        self._services: dict[asyncio.AbstractEventLoop, Service] = {}
        self._observes = observe
        self._observers: dict[asyncio.AbstractEventLoop, Observer] = {}
        if self._waits_in_threads:
            abandon_on_interrupt(self._abandon_waiting)

    def _service(self) -> Service:
        """Returns this process's connections. A forked worker has a new loop, and so makes its own."""
        loop = asyncio.get_running_loop()
        if loop not in self._services or self._services[loop].http.client.is_closed:
            self._services[loop] = self._connect()
        return self._services[loop]

    async def _on_service(self, work: Callable[[Service], Awaitable[R]]) -> R:
        return await work(self._service())

    def _abandon_waiting(self) -> None:
        if self._services:
            _loop.submit(self._on_service(Service.abandon_waiting))

    def _review(
        self,
        source: Json | str,
        on_pending: OnPending | None = None,
        timeout: float | None = None,
        *,
        runs: bool = True,
    ) -> Review:
        return Review(Call(self._service, source, runs=runs), on_pending, timeout)

    async def _overtake(
        self, conversation_id: str, turn: str | None, *, is_new: bool, settled_too: bool
    ) -> list[Paused]:
        return await overtake(self._service(), conversation_id, turn, is_new=is_new, settled_too=settled_too)

    async def _close(self) -> None:
        if (observer := self._observers.get(_loop.get())) is not None:
            await observer.close()
        await self._service().close()

    def _observer(self) -> Observer:
        """Returns this process's queue. A forked worker makes its own, and does not send its parent's calls again."""
        loop = _loop.get()
        if loop not in self._observers:
            self._observers.setdefault(loop, Observer(loop, self._service))
        return self._observers[loop]

    def _is_observing(self, option: bool | None) -> bool:
        return self._observes if option is None else option

    def _observe(self, tool: str, make_filing: Callable[[], Json]) -> None:
        try:
            self._observer().add(make_filing())
        except Exception as error:  # Nothing that goes wrong with an observation may stop its call.
            dropped(tool, error)

    def _observing(self, tool: str, args: Json, make_filing: Callable[[], Json]) -> AbstractContextManager[None]:
        self._observe(tool, make_filing)
        return as_approval(observed_record(tool, args))

    def observe(self, tool: str, args: Json, turn: Turn) -> None:
        """Records a call that the agent makes anyway. It returns at once, and logs a call that it has to drop."""
        self._observe(tool, lambda: filing(tool, args, turn))

    def gate(
        self,
        tool: str | None = None,
        *,
        timeout: float | None = None,
        on_pending: OnPending | None = None,
        observe: bool | None = None,
    ) -> Callable[[Callable[P, R]], Callable[Concatenate[Turn, P], R]]:
        """Decorates a function, sync or async, so that it runs only with approved values, and at most once.

        The gated function takes a Turn before its own arguments, and raises NotRun if it did not run. `tool` defaults
        to its name. The call is withdrawn if it is cancelled, or if nobody decides within `timeout` seconds.
        `observe` defaults to the client's.
        """
        if callable(tool):
            raise TypeError("write @docket.gate(), with the brackets")

        def decorate(function: Callable[P, R]) -> Callable[Concatenate[Turn, P], R]:
            name, signature = tool or function.__name__, Signature(function)
            write = cast(Callable[..., Any], function)

            def gated(turn: Turn, /, *args: Any, **kwargs: Any) -> Any:
                proposed = signature.to_args(*args, **kwargs)
                if self._is_observing(observe):
                    with self._observing(name, proposed, lambda: filing(name, proposed, turn)):
                        return write(*args, **kwargs)
                with self._review(filing(name, proposed, turn), on_pending, timeout) as review:
                    result = write(**signature.from_values(review.claim(), proposed))
                    if inspect.iscoroutine(result):
                        result.close()  # It would run after its report.
                        raise TypeError(f"{name} returns a coroutine, so gate it as an async def")
                    return result

            async def gated_async(turn: Turn, /, *args: Any, **kwargs: Any) -> Any:
                proposed = signature.to_args(*args, **kwargs)
                if self._is_observing(observe):
                    with self._observing(name, proposed, lambda: filing(name, proposed, turn)):
                        return await write(*args, **kwargs)
                async with self._review(filing(name, proposed, turn), on_pending, timeout) as review:
                    return await write(**signature.from_values(await review.aclaim(), proposed))

            if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
                raise TypeError("a generator cannot be gated, since it would run after its report")
            wrapper = gated_async if inspect.iscoroutinefunction(function) else gated
            return cast(Callable[Concatenate[Turn, P], R], functools.wraps(function)(wrapper))

        return decorate

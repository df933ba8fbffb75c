"""Gates the tools of a LangChain agent. It needs the extra `langchain`."""

import uuid
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from datetime import datetime
from typing import Annotated, Any, NotRequired

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse, ToolCallRequest
from langchain.agents.middleware.types import PrivateStateAttr
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.tools import BaseTool
from langgraph.config import get_config
from langgraph.types import interrupt

from . import _loop
from ._adapter import Prepare, adapter_filing
from ._base import Client
from ._errors import NotRun
from ._history import MARK, mark
from ._json import digest
from ._langchain_history import read_history
from ._langchain_paused import new_turn
from ._langchain_results import Result, not_run, reported
from ._review import OnPending, Review
from ._schema import for_framework, with_defaults
from ._turn import Turn
from ._wire import Json

__all__ = ["DocketMiddleware", "said"]

_PROMPTS_KEPT = 1000

# The call of the tool that is running this sub-agent, which has a prompt and none of the person's messages.
_delegation: ContextVar[ToolCallRequest | None] = ContextVar("docket_delegation", default=None)


def said(text: str, user_id: str, at: datetime | None = None) -> HumanMessage:
    """Returns a message marked as a person's own words. No other text is traced to a person."""
    return HumanMessage(text, additional_kwargs={MARK: mark(text, user_id, at)})


class _State(AgentState[Any]):
    docket_user: NotRequired[Annotated[str, PrivateStateAttr]]
    """The last person who spoke. A summary may replace their message, and Docket must still know who asked."""
    docket_heard: NotRequired[Annotated[list[str], PrivateStateAttr]]
    """The ids of the marks that were in the history when `docket_user` was noted."""


class DocketMiddleware(AgentMiddleware):
    """Has Docket review each call of the given tools. Put it last, so that no other middleware changes a call after it.

    The run's `thread_id` is the conversation. A call waits in place, or with `pause` interrupts the run until it is
    resumed. `on_pending` gets each record that awaits a person, and `prepare` may add to a turn before it is filed.
    With `observe`, which defaults to the client's, calls run at once and are only recorded.
    """

    state_schema = _State

    def __init__(
        self,
        docket: Client,
        tools: Iterable[BaseTool],
        *,
        pause: bool = False,
        on_pending: OnPending | None = None,
        prepare: Prepare | None = None,
        observe: bool | None = None,
    ) -> None:
        self._docket = docket
        # Taking tools, not names, means that a misspelling cannot leave one ungated.
        self._gated = {tool.name: tool for tool in tools}
        self._observes = docket._is_observing(observe)
        self._pause = pause
        self._on_pending = on_pending
        self._prepare = prepare
        self._prompts: dict[str, str] = {}

    @property
    def name(self) -> str:
        """LangChain refuses two middleware of one name, and an agent may gate some tools while it observes others."""
        return f"Docket_{digest(self._observes, sorted(self._gated))[:8]}"

    def before_agent(self, state: Any, runtime: object) -> Json | None:
        return _loop.block(self._begin_turn(state, _thread_of_turn()))

    async def abefore_agent(self, state: Any, runtime: object) -> Json | None:
        return await _loop.call(self._begin_turn(state, _thread_of_turn()))

    def wrap_model_call(self, request: ModelRequest, handler: Callable[[ModelRequest], ModelResponse]) -> ModelResponse:
        return self._keep_prompt(request, handler(request))

    async def awrap_model_call(
        self, request: ModelRequest, handler: Callable[[ModelRequest], Awaitable[ModelResponse]]
    ) -> ModelResponse:
        return self._keep_prompt(request, await handler(request))

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Result]) -> Result:
        if request.tool_call["name"] not in self._gated or not request.tool:
            with _delegating(request):
                return handler(request)
        if self._observes:
            with self._observing(request, request.tool):
                return handler(request)
        schema = _schema_of(request.tool)
        try:
            while True:
                with self._review(request, request.tool) as review:
                    if not (self._pause and review.pending):
                        result = handler(_approved(request, review.claim(), schema))
                        return reported(review, request.tool_call, result)
                _pause(review)
        except NotRun as error:
            return not_run(request.tool_call, error)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[Result]]
    ) -> Result:
        if request.tool_call["name"] not in self._gated or not request.tool:
            with _delegating(request):
                return await handler(request)
        if self._observes:
            with self._observing(request, request.tool):
                return await handler(request)
        schema = _schema_of(request.tool)
        try:
            while True:
                async with self._review(request, request.tool) as review:
                    if not (self._pause and review.pending):
                        result = await handler(_approved(request, await review.aclaim(), schema))
                        return reported(review, request.tool_call, result)
                _pause(review)
        except NotRun as error:
            return not_run(request.tool_call, error)

    def _keep_prompt(self, request: ModelRequest, response: ModelResponse) -> ModelResponse:
        """The system prompt is not in the agent's state, so it is held here for the calls that follow from it."""
        for message in response.result:
            calls = message.tool_calls if isinstance(message, AIMessage) else []
            if request.system_message and message.id and any(call["name"] in self._gated for call in calls):
                self._prompts[message.id] = request.system_message.text
        for oldest in list(self._prompts)[:-_PROMPTS_KEPT]:
            self._prompts.pop(oldest, None)
        return response

    async def _begin_turn(self, state: Any, thread_id: str | None) -> Json | None:
        """Withdraws the calls that a new message has overtaken, and notes who has spoken."""
        update: Json = {}
        turn = new_turn(state["messages"])
        # An unmarked message may be the prompt of a sub-agent, whose siblings must keep their calls.
        if turn and thread_id and not self._observes and (turn.unanswered or (self._pause and turn.id)):
            found = await self._docket._overtake(thread_id, turn.id, is_new=True, settled_too=bool(turn.unanswered))
            if turn.unanswered and (found or any(call["name"] in self._gated for call in turn.unanswered)):
                update["messages"] = turn.answered(found)
        if speaker := _speaker_in(state):
            update |= {"docket_user": speaker, "docket_heard": [marked.get("id") for marked in _marks_in(state)]}
        return update or None

    def _review(self, request: ToolCallRequest, tool: BaseTool) -> Review:
        return self._docket._review(self._filing_of(request, tool), self._on_pending)

    def _observing(self, request: ToolCallRequest, tool: BaseTool) -> AbstractContextManager[None]:
        return self._docket._observing(tool.name, request.tool_call["args"], lambda: self._filing_of(request, tool))

    def _filing_of(self, request: ToolCallRequest, tool: BaseTool) -> Json:
        call, state, settings = request.tool_call, request.state, request.runtime.config.get("configurable", {})
        if not settings.get("thread_id") and not self._observes:
            raise ValueError('Docket needs the conversation: give the run {"configurable": {"thread_id": …}}')
        messages, schema = state["messages"], _schema_of(tool)
        asking = next(message for message in reversed(messages) if isinstance(message, AIMessage))
        history = read_history(messages, self._prompts.get(asking.id or ""))
        args = for_framework(with_defaults(call["args"], schema), schema)
        turn = Turn(
            conversation_id=str(settings.get("thread_id") or uuid.uuid4()),
            user_id=settings.get("user_id") and str(settings["user_id"]),
            messages=history.messages,
            truncated=history.truncated,
            idempotency_key=digest(asking.id, call["id"]),
            schema=schema,
            description=tool.description,
        )
        return adapter_filing(
            call["name"],
            args,
            turn,
            self._prepare,
            remembered=_user_of(request) or _user_of(_delegation.get()),
            observed=self._observes,
            pause_note={"call": call["id"]} if self._pause and not self._observes else None,
        )


def _thread_of_turn() -> str | None:
    """Returns the thread in which this run begins a turn. A sub-agent's run begins none."""
    thread_id = get_config().get("configurable", {}).get("thread_id")
    return str(thread_id) if thread_id and not _delegation.get() else None


def _user_of(request: ToolCallRequest | None) -> str | None:
    return _speaker_in(request.state) if request else None


def _marks_in(state: Any) -> list[Json]:
    marks = (message.additional_kwargs.get(MARK) for message in state["messages"])
    return [marked for marked in marks if isinstance(marked, dict)]


def _speaker_in(state: Any) -> str | None:
    """Only a new mark changes the speaker. An old one may be last because a later message has lost its own."""
    heard = set(state.get("docket_heard", ()))
    new = [marked for marked in _marks_in(state) if marked.get("id") not in heard]
    speaker: str | None = new[-1].get("userId") if new else state.get("docket_user")
    return speaker


@contextmanager
def _delegating(request: ToolCallRequest) -> Iterator[None]:
    outer = _delegation.set(_delegation.get() or request)
    try:
        yield
    finally:
        _delegation.reset(outer)


def _schema_of(tool: BaseTool) -> Json:
    schema = tool.tool_call_schema
    return schema if isinstance(schema, dict) else schema.model_json_schema()


def _pause(review: Review) -> None:
    """Interrupts the run. Whatever it is resumed with, the entry is read again, and only Docket's decision counts."""
    interrupt({"docket": {"entryId": review.record.entry.entry_id, "reviewUrl": review.record.review_url}})


def _approved(request: ToolCallRequest, values: Json, schema: Json) -> ToolCallRequest:
    return request.override(tool_call={**request.tool_call, "args": for_framework(values, schema)})

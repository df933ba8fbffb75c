"""Gates the tools of an OpenAI Agents agent. It needs the extra `openai-agents`."""

import copy
import dataclasses
import json
import uuid
from datetime import datetime
from typing import Any, TypeVar, cast

import msgspec
from agents import FunctionTool, ItemHelpers, RunConfig, RunContextWrapper, RunState, TResponseInputItem, UserError
from agents.tool_context import ToolContext

from . import _loop
from ._adapter import NO_USER, Prepare, adapter_filing
from ._base import Client
from ._errors import DocketError, NotRun
from ._history import MARK, mark
from ._json import decode
from ._openai_paused import PAUSES_WITH
from ._openai_results import run_write, with_note
from ._openai_run import GATED, Conversation, history_of, key_of, last_step, resume_from, speaker_of
from ._paused import newest_paused
from ._review import OnPending
from ._schema import for_framework, with_defaults
from ._service import Service
from ._turn import Turn
from ._verdict import not_run_for, reviewer_note
from ._wire import Json

__all__ = ["conversation", "gate", "said", "wake"]

_State = TypeVar("_State", bound=RunState[Any, Any])
_NO_CONVERSATION = "Docket needs the conversation: give the run run_config=conversation(…)"


def said(text: str, user_id: str, at: datetime | None = None) -> TResponseInputItem:
    """Returns an input item marked as a person's own words. No other text is traced to a person."""
    return cast(TResponseInputItem, {"role": "user", "content": text, MARK: mark(text, user_id, at)})


def conversation(conversation_id: str, user_id: str | None = None, *, run_config: RunConfig | None = None) -> RunConfig:
    """Returns the config that a run with gated tools needs. `user_id` defaults to the last person who spoke."""
    run_config = run_config or RunConfig()
    watching = Conversation(conversation_id, user_id, run_config.call_model_input_filter)
    return dataclasses.replace(run_config, call_model_input_filter=watching)


def wake(state: _State, *tools: FunctionTool) -> _State:
    """Lets a paused run's calls of these gated tools go on. That approves nothing: each then asks Docket."""
    resume_from(state)
    for call in state.get_interruptions():
        if any(call.name == tool.name for tool in tools):
            state.approve(call)
    return state


def gate(
    docket: Client,
    tool: FunctionTool,
    *,
    pause: bool = False,
    on_pending: OnPending | None = None,
    prepare: Prepare | None = None,
    observe: bool | None = None,
) -> FunctionTool:
    """Returns the tool as one that runs only what Docket approved.

    A call waits in place, or with `pause` interrupts the run until it is resumed. `on_pending` gets each record that
    awaits a person, and `prepare` may add to a turn before it is filed. With `observe`, which defaults to the
    client's, calls run at once and are only recorded.
    """
    observes = docket._is_observing(observe)
    pause = pause and not observes
    if pause and tool.needs_approval:
        raise ValueError(f"{tool.name} has an approval of its own, which waking it would give")
    schema = tool.params_json_schema

    def filing_of(
        run_input: list[Any], within: Conversation, call_id: str, given: Json, parent: str | None = None
    ) -> Json:
        args = for_framework(with_defaults(given, schema), schema)
        history = history_of(run_input)
        turn = Turn(
            conversation_id=within.id,
            user_id=within.user_id,
            messages=history.messages,
            truncated=history.truncated,
            idempotency_key=key_of(run_input, call_id),
            schema=schema,
            description=tool.description,
        )
        note = {"call": call_id, "parent": parent} if pause else None
        speaker = within.speaker_in(run_input)
        return adapter_filing(tool.name, args, turn, prepare, remembered=speaker, observed=observes, pause_note=note)

    async def recall_user(run: ToolContext[Any], within: Conversation) -> None:
        """A sub-agent, or an agent after a nested handoff, is resumed with no message of the person's."""
        if pause and not (within.user_id or within.speaker or speaker_of(run.turn_input)):
            recalling = docket._on_service(lambda service: _user_of_paused(service, within.id, run.tool_call_id))
            within.speaker = await _loop.call(recalling)

    async def needs_approval(run: RunContextWrapper[Any], args: Json, call_id: str) -> bool:
        step = last_step.get()
        if run.get_approval_status(tool.name, call_id) and not (step and step.belongs_to(run.turn_input)):
            return False
        if not step:
            raise UserError(_NO_CONVERSATION)
        try:
            # A sub-agent runs in the context of the call that began it.
            parent = run.tool_call_id if isinstance(run, ToolContext) else None
            filed = filing_of(run.turn_input, step.conversation, call_id, args, parent)
            async with docket._review(filed, on_pending, runs=False) as review:
                return review.pending
        except NotRun:
            return False  # The tool will be refused in the same way, and can tell the model.

    async def invoke(run: ToolContext[Any], arguments: str) -> Any:
        within = _conversation_of(run.run_config)
        result = await review_and_write(run, within, arguments)
        # A guardrail may keep a result from the model.
        if run.tool_call and not last_step.get() and not tool.tool_output_guardrails:
            within.woken_results.append(ItemHelpers.tool_call_output_item(run.tool_call, result))
        return result

    async def review_and_write(run: ToolContext[Any], within: Conversation, arguments: str) -> Any:
        try:
            await recall_user(run, within)
            filed = filing_of(run.turn_input, within, run.tool_call_id, _parse(arguments))
            async with docket._review(filed, on_pending) as review:
                approved = json.dumps(for_framework(await review.aclaim(), schema))
                run.tool_arguments = approved
                result = await run_write(tool, review, run, approved)
        except NotRun as error:
            return str(error)
        return with_note(run, result, reviewer_note(review.record))

    async def invoke_observed(run: ToolContext[Any], arguments: str) -> Any:
        within = run.run_config and run.run_config.call_model_input_filter
        known = within if isinstance(within, Conversation) else Conversation(str(uuid.uuid4()), None, None)
        given: Json = {}

        def make_filing() -> Json:
            given.update(_parse(arguments))
            return filing_of(run.turn_input, known, run.tool_call_id, given)

        with docket._observing(tool.name, given, make_filing):
            return await tool.on_invoke_tool(run, arguments)

    gated = copy.copy(tool)
    gated.on_invoke_tool = invoke_observed if observes else invoke
    gated.needs_approval = needs_approval if pause else tool.needs_approval
    if not observes:
        gated.timeout_seconds = None  # It would also time the review. run_write applies it to the write alone.
    setattr(gated, GATED, True)
    setattr(gated, PAUSES_WITH, docket if pause else None)
    return gated


async def _user_of_paused(service: Service, conversation_id: str, call_id: str) -> str | None:
    try:
        async for paused in newest_paused(service, conversation_id):
            if paused.call.call == call_id:
                return paused.record.user_id or NO_USER
    except DocketError as error:
        raise (error if error.code == "unauthenticated" else not_run_for(error)) from None
    return None


def _conversation_of(run_config: RunConfig | None) -> Conversation:
    within = run_config and run_config.call_model_input_filter
    if not isinstance(within, Conversation):
        raise UserError(_NO_CONVERSATION)
    return within


def _parse(arguments: str) -> Json:
    """Reads a call as the framework does for its approval hook, so that both file the same."""
    try:
        decode(arguments or "{}", Json)
    except msgspec.DecodeError as error:
        raise NotRun("invalid-request", f"the arguments must be a JSON object: {error}") from None
    args: Json = json.loads(arguments or "{}")
    return args

"""What a gated tool knows of the OpenAI Agents run that calls it."""

import inspect
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from agents import Agent, ItemHelpers, RunState
from agents.run_config import CallModelData, CallModelInputFilter, ModelInputData

from ._history import MARK, History
from ._json import digest
from ._openai_history import read_history
from ._openai_paused import Overtaken, count_held, overtake, unanswered_calls
from ._openai_provider import Tracker, provider_tracker
from ._wire import Json

GATED = "_docket_gated"


@dataclass
class Conversation:
    """A run's model-input filter, which is the only hook that sees the results of the run so far."""

    id: str
    user_id: str | None
    host_filter: CallModelInputFilter | None
    speaker: str | None = None
    """The last person who spoke. A sub-agent and a nested handoff are not given their message."""
    woken_results: list[Any] = field(default_factory=list)
    """The results of the gated calls that a resumed run has just made."""
    _overtaken: dict[tuple[object, ...], Overtaken] = field(default_factory=dict)
    """By turn and by agent, since a guardrail's run has the same messages and none of the tools."""
    _handing_off: Overtaken | None = None
    """That of the last agent to be given the messages themselves."""
    _sent: list[Any] = field(default_factory=list)
    """The tracker knows a sent item by its address. If the item were freed, a new result there would never be sent."""
    _heard: set[str] = field(default_factory=set)
    """The ids of the marks that a model has been given."""

    def speaker_in(self, items: list[Any]) -> str | None:
        """An old mark does not name the speaker if a message follows it, since a filter may have dropped that one's."""
        spoken = [item for item in items if MARK in item or item.get("role") == "user"]
        if (
            spoken
            and MARK not in spoken[-1]
            and all(item[MARK]["id"] in self._heard for item in spoken if MARK in item)
        ):
            return self.speaker
        return speaker_of(items) or self.speaker

    async def __call__(self, call: CallModelData[Any]) -> ModelInputData:
        given = call.model_data
        items: list[Any] = list(given.input)
        self.speaker = self.speaker_in(items)
        self._heard.update(item[MARK]["id"] for item in items if MARK in item)
        tracker = provider_tracker()
        woken, self.woken_results = self.woken_results, []
        if tracker:
            # A resumed tracker holds the addresses of items that it has freed, and leaves out a result that gets one.
            items += [result for result in woken if all(item.get("call_id") != result["call_id"] for item in items)]
        held = items[: count_held(items, tracker)]
        items = await self._answered(call.agent, items, tracker)
        given.input = [_unmarked(item) for item in items if item not in held]
        filtered = self.host_filter(call) if self.host_filter else given
        sent = await filtered if inspect.isawaitable(filtered) else filtered
        if tracker:
            # The framework would send these again at every step. It does not recognise a message without its mark.
            marked = [item for item in items if MARK in item and _unmarked(item) in sent.input]
            tracker.mark_input_as_sent([*held, *marked])
            self._sent += sent.input
        gated = {tool.name for tool in call.agent.tools if hasattr(tool, GATED)}
        last_step.set(Step(self, items, sent.instructions, gated, partial=tracker is not None))
        return sent

    async def _answered(self, agent: Agent[Any], items: list[Any], tracker: Tracker | None) -> list[Any]:
        key = (opening_of(items), agent.name, *unanswered_calls(items))
        if key not in self._overtaken:
            self._overtaken[key] = await overtake(agent, self.id, items, tracker)
        if tracker or any(item.get("role") == "user" for item in items):
            self._handing_off = self._overtaken[key]
        elif self._handing_off and (news := self._handing_off.news):
            # A nested handoff has summed up the framework's own history, which lacks the results.
            return [*items[:1], {"role": "assistant", "content": news}, *items[1:]]
        return self._overtaken[key].answered(items)


def _unmarked(item: Any) -> Any:
    """Leaves out the mark, since a provider would refuse a key that it does not know."""
    return {key: value for key, value in item.items() if key != MARK} if MARK in item else item


def speaker_of(items: list[Any]) -> str | None:
    return next((item[MARK]["userId"] for item in reversed(items) if MARK in item), None)


@dataclass
class Step:
    """What the model was last given."""

    conversation: Conversation
    items: list[Any]
    instructions: str | None
    gated: set[str]
    partial: bool
    """Whether the provider holds the history, so that the items are only the newest."""

    def belongs_to(self, run_input: list[Any]) -> bool:
        return opening_of(self.items) == opening_of(run_input)


# Tools run in tasks that inherit this, and each sub-agent sets its own.
last_step: ContextVar[Step | None] = ContextVar("docket_last_step", default=None)
_resumed_items: ContextVar[list[Any] | None] = ContextVar("docket_resumed_items", default=None)


def resume_from(state: RunState[Any, Any]) -> None:
    """Notes what a paused run had done, since its tools go on before any model is called."""
    saved = state.to_json(context_serializer=lambda context: {})
    given = ItemHelpers.input_to_new_input_list(saved["original_input"])
    _resumed_items.set([*given, *(item["raw_item"] for item in saved["generated_items"])])
    last_step.set(None)


def opening_of(items: list[Any]) -> str:
    """Names the message that began a run: by its mark, or else by its content, as for a sub-agent's prompt."""
    opening: Json = next((item for item in reversed(items) if item.get("role") == "user"), items[0] if items else {})
    content = opening.get("content")
    if opening.get("role") == "assistant" and isinstance(content, list):
        # After a nested handoff it is the summary, whose text a saved run has put in a list.
        content = "".join(block.get("text", "") for block in content)
    return digest(opening.get(MARK, {}).get("id") or content)


def history_of(run_input: list[Any]) -> History:
    step = last_step.get()
    if step and step.belongs_to(run_input):
        history = read_history(step.items, step.instructions, step.gated)
        history.truncated |= step.partial
        return history
    # No model has been called since the run was resumed, or the provider holds the history.
    history = read_history(run_input, step.instructions if step and step.partial else None)
    history.truncated = True
    return history


def key_of(run_input: list[Any], call_id: str) -> str:
    """Builds a call's key from the message that began its turn, and from how often the call's id has been used."""
    step, opening = last_step.get(), opening_of(run_input)
    known = (step.items if step else None, _resumed_items.get())
    items = next((items for items in known if items and opening_of(items) == opening), run_input)
    uses = 0
    for item in items:
        if item.get("role") == "user":
            uses = 0
        uses += item.get("type") == "function_call_output" and item["call_id"] == call_id
    return digest(opening, call_id, uses)

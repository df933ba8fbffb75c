"""Calls that an OpenAI Agents run left unanswered when it paused, and that a new message has overtaken."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from agents import Agent

from . import _loop
from ._base import Client
from ._history import MARK
from ._openai_provider import Tracker
from ._paused import Paused, PausedCall, results_for

PAUSES_WITH = "_docket_pauses_with"
"""The attribute that holds the client of a gated tool that can pause."""

_HOST_ROLES = ("system", "developer")


@dataclass
class Overtaken:
    """What the model must be told in one turn. The framework keeps none of it, so it is added at every step."""

    found: list[Paused]
    held_by_provider: list[PausedCall]

    @property
    def news(self) -> str:
        return results_for([], self.found)[1]

    def answered(self, items: list[Any]) -> list[Any]:
        unanswered = unanswered_calls(items)
        held = [call for call in self.held_by_provider if _is_new_turn(items) and not _mentions(items, call)]
        results, news = results_for([*unanswered, *held], self.found)
        added: dict[int, list[Any]] = {}
        for call, before in (unanswered | dict.fromkeys(held, 0)).items():
            output = {"type": "function_call_output", "call_id": call.call, "output": results[call]}
            added.setdefault(before, []).append(output)
        if news and (newest := _newest_message(items)) is not None:
            # A session drops an unanswered call from its history, which leaves no place for a result.
            added.setdefault(newest, []).append({"role": "assistant", "content": news})
        return [each for i, item in enumerate(items) for each in (*added.get(i, ()), item)]


async def overtake(agent: Agent[Any], conversation_id: str, items: list[Any], tracker: Tracker | None) -> Overtaken:
    """Takes back the conversation's paused calls if the person has just written, and finds what became of them."""
    newest, is_new, unanswered = _newest_message(items), _is_new_turn(items), unanswered_calls(items)
    turn = None if newest is None else items[newest].get(MARK, {}).get("id")
    found: list[Paused] = []
    # An unmarked message may be the prompt of a sub-agent, whose siblings must keep their calls.
    if unanswered or (is_new and turn):
        for docket in set(_pausing_clients(agent, set())):
            settled_too = bool(unanswered)
            found += await _loop.call(docket._overtake(conversation_id, turn, is_new=is_new, settled_too=settled_too))
    return Overtaken(found, list(_held_by_provider(found)) if tracker else [])


def _held_by_provider(found: list[Paused]) -> Iterator[PausedCall]:
    """Yields the calls for which the provider awaits a result. For a sub-agent's, that is the call that ran it."""
    for paused in found:
        if paused.taken_back and (parent := paused.note.get("parent")):
            yield PausedCall(None, parent)
        elif paused.taken_back and paused.call.turn:
            yield paused.call


def count_held(items: list[Any], tracker: Tracker | None) -> int:
    """Returns how many of the first items the provider has already, if the host has sent a paused run's items again."""
    overtaken_at = unanswered_calls(items).values()
    if not (overtaken_at and tracker and (tracker.previous_response_id or tracker.conversation_id)):
        return 0
    return 1 + max(i for i in range(max(overtaken_at)) if items[i].get("type") == "function_call")


def _pausing_clients(agent: Any, seen: set[int]) -> Iterator[Client]:
    """Yields the clients of the tools that can pause this agent, its handoffs or its sub-agents."""
    if not isinstance(agent, Agent) or id(agent) in seen:
        return
    seen.add(id(agent))
    # The framework has no public way from a handoff or a tool to its agent.
    for tool in agent.tools:
        if docket := getattr(tool, PAUSES_WITH, None):
            yield docket
        yield from _pausing_clients(getattr(tool, "_agent_instance", None), seen)
    for handoff in agent.handoffs:
        target = getattr(handoff, "_agent_ref", None)
        yield from _pausing_clients(target() if target else handoff, seen)


def unanswered_calls(items: list[Any]) -> dict[PausedCall, int]:
    """Returns each call that has no result, with the index of the user's message that came instead."""
    overtaken: dict[PausedCall, int] = {}
    waiting: dict[str, PausedCall] = {}
    turn = None
    for i, item in enumerate(items):
        if item.get("type") == "function_call":
            waiting[item["call_id"]] = PausedCall(turn, item["call_id"])
        elif item.get("type") == "function_call_output":
            waiting.pop(item["call_id"], None)
        elif item.get("role") == "user":
            overtaken |= dict.fromkeys(waiting.values(), i)
            waiting, turn = {}, item.get(MARK, {}).get("id", turn)
    return overtaken


def _mentions(items: list[Any], call: PausedCall) -> bool:
    return any(item.get("call_id") == call.call for item in items)


def _newest_message(items: list[Any]) -> int | None:
    return next((i for i in reversed(range(len(items))) if items[i].get("role") == "user"), None)


def _is_new_turn(items: list[Any]) -> bool:
    """Returns whether the model has not yet answered the user's last message."""
    return next((item.get("role") for item in reversed(items) if item.get("role") not in _HOST_ROLES), None) == "user"

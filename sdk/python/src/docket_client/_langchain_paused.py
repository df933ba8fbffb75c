"""Calls that a LangChain run left unanswered when it paused, and that a new message has overtaken."""

from dataclasses import dataclass

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, RemoveMessage, ToolCall, ToolMessage
from langgraph.graph.message import REMOVE_ALL_MESSAGES

from ._history import MARK
from ._paused import Paused, PausedCall, results_for


@dataclass
class NewTurn:
    before: list[AnyMessage]
    """The history up to the model's last message."""
    after: list[AnyMessage]
    unanswered: list[ToolCall]

    @property
    def id(self) -> str | None:
        return _turn_of(self.after)

    def answered(self, found: list[Paused]) -> list[AnyMessage | RemoveMessage]:
        """Rewrites the history, since providers take a call's result only straight after the call."""
        calls = {PausedCall(_turn_of(self.before), call["id"] or ""): call for call in self.unanswered}
        results, _ = results_for(list(calls), found)
        answers = [
            ToolMessage(results[paused], tool_call_id=call["id"], name=call["name"], status="error")
            for paused, call in calls.items()
        ]
        return [RemoveMessage(id=REMOVE_ALL_MESSAGES), *self.before, *answers, *self.after]


def new_turn(messages: list[AnyMessage]) -> NewTurn | None:
    """Returns the turn that has just begun, if a user's message follows the model's last."""
    asking = next((i for i in reversed(range(len(messages))) if isinstance(messages[i], AIMessage)), -1)
    before, after = messages[: asking + 1], messages[asking + 1 :]
    if not any(isinstance(message, HumanMessage) for message in after):
        return None
    answered = {message.tool_call_id for message in after if isinstance(message, ToolMessage)}
    calls = before[-1].tool_calls if before and isinstance(before[-1], AIMessage) else []
    return NewTurn(before, after, [call for call in calls if call["id"] not in answered])


def _turn_of(messages: list[AnyMessage]) -> str | None:
    marks = [message.additional_kwargs[MARK] for message in messages if MARK in message.additional_kwargs]
    return marks[-1].get("id") if marks else None

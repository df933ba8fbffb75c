"""Calls that a LangChain run left unanswered when it paused, and that a new message has overtaken."""

from collections.abc import Container
from dataclasses import dataclass

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, RemoveMessage, ToolCall, ToolMessage
from langgraph.graph.message import REMOVE_ALL_MESSAGES

from ._adapter import NO_RESULT


@dataclass
class Overtaken:
    before: list[AnyMessage]
    """The history as the paused calls saw it."""
    after: list[AnyMessage]
    calls: list[ToolCall]

    def answered(self, results: dict[str | None, str]) -> list[AnyMessage | RemoveMessage]:
        """Rewrites the history, since providers take a call's result only straight after the call."""
        answers = [
            ToolMessage(results.get(call["id"], NO_RESULT), tool_call_id=call["id"], name=call["name"], status="error")
            for call in self.calls
        ]
        return [RemoveMessage(id=REMOVE_ALL_MESSAGES), *self.before, *answers, *self.after]


def overtaken(messages: list[AnyMessage], gated: Container[str]) -> Overtaken | None:
    for i in reversed(range(len(messages))):
        if isinstance(asking := messages[i], AIMessage):
            after = messages[i + 1 :]
            answered = {message.tool_call_id for message in after if isinstance(message, ToolMessage)}
            calls = [call for call in asking.tool_calls if call["id"] not in answered]
            spoke = any(isinstance(message, HumanMessage) for message in after)
            paused = any(call["name"] in gated for call in calls)
            return Overtaken(messages[: i + 1], after, calls) if spoke and paused else None
    return None

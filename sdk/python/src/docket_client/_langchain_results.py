"""What a LangChain agent's model is told of a gated call."""

from typing import Any

from langchain_core.messages import ToolCall, ToolMessage
from langgraph.types import Command

from ._errors import NotRun
from ._outcome import says_cut_short
from ._review import Review
from ._verdict import reviewer_note

Result = ToolMessage | Command[Any]


def reported(review: Review, call: ToolCall, result: Result) -> Result:
    """Notes a tool's error for the report, and tells the model what the reviewer changed or wrote."""
    update = result.update if isinstance(result, Command) else {"messages": [result]}
    for message in update.get("messages", ()) if isinstance(update, dict) else ():
        if isinstance(message, ToolMessage) and message.tool_call_id == call["id"]:
            review.failed = message.status == "error"
            review.unknown = review.failed and says_cut_short(message.text)
            if note := reviewer_note(review.record):
                body = message.content
                message.content = (
                    f"{body}\n\n{note}" if isinstance(body, str) else [*body, {"type": "text", "text": note}]
                )
    return result


def not_run(call: ToolCall, error: NotRun) -> ToolMessage:
    return ToolMessage(str(error), tool_call_id=call["id"], name=call["name"], status="error")

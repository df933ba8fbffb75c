"""An entry is failed only if its write is known not to have happened."""

import json
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated

import httpx
import pytest
from botocore.exceptions import ClientError
from conftest import Dev, until
from langchain.agents import create_agent
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import InjectedToolCallId, ToolException, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, interrupt

from docket_client import Docket, NotRun, OutcomeUnknown
from docket_client.langchain import DocketMiddleware, said

TEXTS = json.loads((Path(__file__).parents[2] / "testdata" / "errors.json").read_text())


def answered(status):
    return httpx.HTTPStatusError("", request=httpx.Request("POST", "/"), response=httpx.Response(status))


def aws_answered(status):
    return ClientError({"ResponseMetadata": {"HTTPStatusCode": status}}, "PutItem")


def execution_of(docket, turn):
    [record] = docket.list(conversation_id=turn.conversation_id)
    return record.entry.execution


@pytest.mark.parametrize(
    ("cause", "execution"),
    [
        (TimeoutError(), "unexecuted"),
        (httpx.ReadTimeout(""), "unexecuted"),
        (ConnectionResetError(), "unexecuted"),
        (BrokenPipeError(), "unexecuted"),
        (OutcomeUnknown(), "unexecuted"),
        (ExceptionGroup("", [ValueError(), httpx.ReadError("")]), "unexecuted"),
        (OSError("server closed the connection unexpectedly"), "unexecuted"),
        (answered(504), "unexecuted"),
        (NotRun("execution-claimed", ""), "unexecuted"),
        (aws_answered(500), "unexecuted"),
        *((ValueError(text), "unexecuted") for text in TEXTS["cutShort"]),
        (aws_answered(400), "failed"),
        *((ValueError(text), "failed") for text in TEXTS["refused"]),
        (answered(402), "failed"),
        (ConnectionRefusedError(), "failed"),
    ],
)
def test_a_write_that_was_cut_short_is_not_reported(docket, turn, cause, execution):
    @docket.gate()
    def issue_refund(orderId: str):
        raise RuntimeError("the refund was not confirmed") from cause

    with pytest.raises(RuntimeError):
        issue_refund(turn, "ORD-ROUTINE")
    with pytest.raises(NotRun, match="may have made it" if execution == "unexecuted" else "recorded as failed"):
        issue_refund(turn, "ORD-ROUTINE")
    assert execution_of(docket, turn) == execution


def test_a_write_that_would_run_after_its_report_does_not_run(docket, turn):
    async def refund(orderId):
        pytest.fail("it ran")

    with pytest.raises(TypeError, match="async def"):
        docket.gate("issue_refund")(lambda orderId: refund(orderId))(turn, "ORD-ROUTINE")
    assert execution_of(docket, turn) == "failed"


def test_a_stale_approval_does_not_run(tmp_path, turn, request):
    config = tmp_path / "docket.yaml"
    config.write_text('executeWithin: 1s\ntools: [{name: "issue_*"}]')
    dev = Dev(tmp_path, config)
    request.addfinalizer(dev.kill)
    with Docket(dev.url, dev.agent) as docket:
        entry_id = docket.file("issue_refund", {"orderId": "ORD-17"}, turn).entry.entry_id
        dev.approve(entry_id)
        end = docket.get(entry_id).entry.decision.at + timedelta(seconds=1, milliseconds=1)
        until(lambda: datetime.now(UTC) > end)

        with pytest.raises(NotRun, match="the approval ended before it was used") as refusal:
            docket.gate("issue_refund")(lambda orderId: pytest.fail("it ran"))(turn, "ORD-17")
        assert (refusal.value.code, docket.get(entry_id).claim) == ("approval-stale", None)


@tool("issue_refund")
def interrupts(orderId: str):
    """Refund an order."""
    interrupt("Send a receipt?")


@tool("issue_refund", response_format="content_and_artifact")
def returns_no_artifact(orderId: str):
    """Refund an order."""
    return "Refunded"


@tool("issue_refund")
def handles_its_timeout(orderId: str):
    """Refund an order."""
    raise ToolException("the bank timed out")


handles_its_timeout.handle_tool_error = True


@tool("issue_refund")
def keeps_an_earlier_error(orderId: str, call_id: Annotated[str, InjectedToolCallId]):
    """Refund an order."""
    earlier = ToolMessage("No such order", tool_call_id="earlier", status="error")
    return Command(update={"messages": [ToolMessage("Refunded", tool_call_id=call_id), earlier]})


class Model(GenericFakeChatModel):
    def bind_tools(self, tools, **options):
        return self


@pytest.mark.parametrize(
    ("refund", "execution"),
    [
        (interrupts, "unexecuted"),
        (returns_no_artifact, "unexecuted"),
        (handles_its_timeout, "unexecuted"),
        (keeps_an_earlier_error, "executed"),
    ],
)
def test_langchains_own_errors_do_not_fail_a_write(docket, turn, refund, execution):
    call = {"id": "1", "name": "issue_refund", "args": {"orderId": "ORD-ROUTINE"}}
    model = Model(messages=iter([AIMessage("", tool_calls=[call]), "Done."]))
    agent = create_agent(model, [refund], middleware=[DocketMiddleware(docket, [refund])], checkpointer=InMemorySaver())
    with suppress(ValueError):
        agent.invoke(
            {"messages": [said("Refund ORD-ROUTINE", "ana")]}, {"configurable": {"thread_id": turn.conversation_id}}
        )
    assert execution_of(docket, turn) == execution

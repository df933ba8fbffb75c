"""The LangChain middleware among others."""

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import before_agent, before_model
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from test_outcomes import Model

from docket_client.langchain import DocketMiddleware, said


@tool
def issue_refund(orderId: str):
    """Refund an order."""
    return "Refunded"


@tool
def issue_credit(orderId: str):
    """Credit an order."""
    return "Credited"


def calling(*tools):
    return AIMessage("", tool_calls=[{"id": name, "name": name, "args": {"orderId": "ORD-ROUTINE"}} for name in tools])


@pytest.mark.parametrize(("hook", "keeps_mark"), [(before_model, False), (before_agent, True)])
def test_a_redacted_message_is_still_its_speakers(docket, turn, hook, keeps_mark):
    @hook
    def redact(state, runtime):
        last = state["messages"][-1]
        kept = last.additional_kwargs if keeps_mark else {}
        return {"messages": [HumanMessage("…", id=last.id, additional_kwargs=kept)]} if "4242" in last.text else None

    model = Model(messages=iter(["Hello.", calling("issue_refund"), "Done.", calling("issue_refund"), "Done."]))
    middleware = [redact, DocketMiddleware(docket, [issue_refund])]
    agent = create_agent(model, [issue_refund], middleware=middleware, checkpointer=InMemorySaver())
    for message in [said("Hello", "ana"), said("Refund card 4242", "ben"), HumanMessage("Go on")]:
        agent.invoke({"messages": [message]}, {"configurable": {"thread_id": turn.conversation_id}})
    assert [record.user_id for record in docket.list(conversation_id=turn.conversation_id)] == ["ben", "ben"]


def test_one_tool_is_gated_while_another_is_observed(docket, turn):
    middleware = [DocketMiddleware(docket, [issue_credit], observe=True), DocketMiddleware(docket, [issue_refund])]
    model = Model(messages=iter([calling("issue_refund", "issue_credit"), "Done."]))
    agent = create_agent(model, [issue_refund, issue_credit], middleware=middleware)
    result = agent.invoke({"messages": [said("Both", "ana")]}, {"configurable": {"thread_id": turn.conversation_id}})
    assert [message.text for message in result["messages"][2:4]] == ["Refunded", "Credited"]
    records = docket.list(conversation_id=turn.conversation_id)
    assert [record.entry.tool_name for record in records if record.claim] == ["issue_refund"]

import asyncio
import itertools
import pickle
import sys
import threading

import stage
from langchain.agents import create_agent
from langchain.agents.middleware import SummarizationMiddleware, ToolRetryMiddleware
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver

from docket_client import AsyncDocket, Docket
from docket_client.langchain import DocketMiddleware, said

IS_ASYNC = sys.argv[1:] == ["async"]
docket = AsyncDocket() if IS_ASYNC else Docket()
issue_refund, get_order = tool(stage.issue_refund), tool(stage.get_order)


@tool("issue_refund")
def timed_refund(orderId: str, amount: float, currency: str = "USD") -> str:
    """Refund an order."""
    # LangChain has no timeout for a tool, so a tool keeps its own.
    return asyncio.run(asyncio.wait_for(stage.hanging_refund(orderId, amount), 0.05))


class Scripted(GenericFakeChatModel):
    script: list

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, *args, **options):
        turn = messages[max(i for i, message in enumerate(messages) if message.type == "human") :]
        told, earlier = ([m.text for m in part if m.type == "tool"] for part in (turn, messages[: -len(turn)]))
        stage.emit(told=told, earlier=earlier, heard=sum(message.type == "human" for message in messages))
        # A summary may have replaced earlier steps, so they cannot be counted.
        made = [(call["id"], call["args"]) for message in turn if message.type == "ai" for call in message.tool_calls]
        step = max(
            (n for n, calls in enumerate(self.script, 1) if (calls[0]["id"], calls[0]["args"]) in made), default=0
        )
        answer = AIMessage("", tool_calls=self.script[step]) if step < len(self.script) else AIMessage("Done.")
        return ChatResult(generations=[ChatGeneration(message=answer)])


class FileSaver(InMemorySaver):
    def __init__(self, path):
        super().__init__()
        self.path, self.saving = path, threading.Lock()
        self.log = pickle.loads(path.read_bytes()) if path.exists() else []
        for method, args in self.log:
            getattr(super(), method)(*args)

    def put(self, config, checkpoint, metadata, versions):
        return self.logged("put", config, checkpoint, metadata, versions)

    def put_writes(self, config, writes, *task):
        return self.logged("put_writes", config, list(writes), *task)

    def logged(self, method, config, *args):
        kept = {key: config["configurable"].get(key) for key in ("thread_id", "checkpoint_ns", "checkpoint_id")}
        with self.saving:
            self.log.append(pickle.loads(pickle.dumps((method, ({"configurable": kept}, *args)))))
            self.path.write_bytes(pickle.dumps(self.log))
            return getattr(super(), method)(config, *args)


def invoke(agent, given, config=None):
    if IS_ASYNC:
        return asyncio.run(agent.ainvoke(given, config, durability="sync"))
    return agent.invoke(given, config, durability="sync")


def take_turn(order, saved):
    def agent_of(script, tools, middleware=(), **options):
        model = Scripted(messages=iter([]), script=script)
        return create_agent(model, tools, system_prompt=stage.SYSTEM, middleware=middleware, **options)

    @tool
    def delegate(prompt: str) -> str:
        """Hand a task to a sub-agent."""
        return invoke(agent_of(script, tools, middleware), {"messages": [("user", prompt)]})["messages"][-1].text

    refund = timed_refund if "timeout" in order else issue_refund
    script, tools = order["script"] or [], [refund, get_order]
    middleware = [
        ToolRetryMiddleware(max_retries=0, retry_on=(RuntimeError, OSError)),
        DocketMiddleware(
            docket, [refund], pause=order["pause"], observe=order.get("observe"), on_pending=stage.on_pending
        ),
    ]
    if order["pause"]:
        del middleware[0]  # It takes an interrupt for an error.
    messages = [said(order["said"], "ana")] if "said" in order else None
    if "user" in order:
        messages = [HumanMessage(order["said"])]
    if "forget" in order:
        summarizer = GenericFakeChatModel(messages=itertools.repeat("Someone wants a refund."))
        middleware.insert(0, SummarizationMiddleware(summarizer, trigger=("messages", 3), keep=("messages", 2)))
    if "summary" in order:
        summarizer = GenericFakeChatModel(messages=iter([order["summary"]]))
        middleware.insert(0, SummarizationMiddleware(summarizer, trigger=("messages", 5), keep=("messages", 1)))
        messages = [said("Hello", "ana"), AIMessage("Hello"), said("Help", "ana"), AIMessage("How?"), *messages]
    if "delegate" in order:
        delegation = [[{"id": "sub", "name": "delegate", "args": {"prompt": order["delegate"]}}]]
        agent = agent_of(delegation, [delegate], middleware[-1:], checkpointer=FileSaver(saved))
    else:
        agent = agent_of(script, tools, middleware, checkpointer=FileSaver(saved))
    config = {"configurable": {"thread_id": order["conversation"], "user_id": stage.user_of(order)}}
    result = invoke(agent, messages and {"messages": messages}, config)
    asyncio.run(docket.flush()) if IS_ASYNC else docket.flush()
    return "paused" if "__interrupt__" in result else "finished"


stage.serve(take_turn)

import asyncio
import json
import uuid

import stage
from agents import Agent, Model, ModelResponse, RunConfig, Runner, RunState, SQLiteSession, Usage, function_tool
from openai.types.responses import ResponseFunctionToolCall, ResponseOutputMessage, ResponseOutputText

from docket_client import AsyncDocket
from docket_client.openai_agents import conversation, gate, said, wake

docket = AsyncDocket()
issue_refund, get_order = function_tool(stage.issue_refund), function_tool(stage.get_order)
timed_refund = function_tool(stage.hanging_refund, name_override="issue_refund", timeout=0.05)
# What the provider keeps under each response's id, and the last id of each conversation.
kept, last_response = {None: [], "welcome": []}, {}


class Scripted(Model):
    def __init__(self, script):
        self.script = script

    async def get_response(self, system_instructions, input, *args, previous_response_id, **options):
        assert not any("docket" in item for item in input), "a provider would refuse the mark"
        input = [*kept[previous_response_id], *input]
        calls, results = ({item["call_id"] for item in input if key in item} for key in ("arguments", "output"))
        assert calls == results, f"a provider would refuse the calls {calls} with the results {results}"
        spoken = [i for i, item in enumerate(input) if item.get("role") == "user"]
        turn = input[max(spoken, default=0) :]
        told, earlier = ([item["output"] for item in part if "output" in item] for part in (turn, input[: -len(turn)]))
        earlier += [
            item["content"] for item in input if item.get("role") == "assistant" and "Not run" in item["content"]
        ]
        stage.emit(told=told, earlier=earlier, heard=len(spoken), partial=bool(previous_response_id))
        text = ResponseOutputText(type="output_text", text="Done.", annotations=[])
        output = [ResponseOutputMessage(id="m", type="message", role="assistant", status="completed", content=[text])]
        # The framework shows only the latest call with each id, so steps cannot be counted.
        made = [(item["call_id"], json.loads(item["arguments"])) for item in turn if "arguments" in item]
        taken = max((n for n, step in enumerate(self.script, 1) if (step[0]["id"], step[0]["args"]) in made), default=0)
        if taken < len(self.script):
            output = [self.call(**call) for call in self.script[taken]]
        response_id = str(uuid.uuid4())
        kept[response_id] = [*input, *(item.model_dump() for item in output)]
        return ModelResponse(output=output, usage=Usage(), response_id=response_id)

    def call(self, id, name, args):
        return ResponseFunctionToolCall(type="function_call", call_id=id, name=name, arguments=json.dumps(args))

    def stream_response(self, *args, **options):
        raise NotImplementedError


async def take_turn(order, saved):
    tool = timed_refund if "timeout" in order else issue_refund
    refund = gate(docket, tool, pause=order["pause"], observe=order.get("observe"), on_pending=stage.on_pending)
    agent = Agent(
        "refunds", instructions=stage.SYSTEM, model=Scripted(order["script"] or []), tools=[refund, get_order]
    )
    if "delegate" in order:
        # The framework would take a call with the id and the prompt of another conversation's for that one.
        delegation = [[{"id": saved.name, "name": "delegate", "args": {"input": order["delegate"]}}]]
        agent = Agent("front", model=Scripted(delegation), tools=[agent.as_tool("delegate", "A sub-agent.")])
    if "forget" in order or "handoff" in order:
        handing_over = [[{"id": "over", "name": "transfer_to_refunds", "args": {}}]]
        agent = Agent("front", model=Scripted(handing_over), handoffs=[agent])
    config = conversation(order["conversation"], stage.user_of(order), run_config=RunConfig(nest_handoff_history=True))

    given, paused = json.loads(saved.read_text()) if saved.exists() else ([], None)
    previous = None
    if "providerHistory" in order and "said" in order:
        given, previous = given if "resend" in order else [], last_response.get(saved, "welcome")
    session = SQLiteSession(saved.name, saved.with_suffix(".db")) if "session" in order else None
    if session:
        given = []
    if "summary" in order:
        given.append({"role": "user", "content": order["summary"]})
    if "said" in order:
        given.append({"role": "user", "content": order["said"]} if "user" in order else said(order["said"], "ana"))
        saved.write_text(json.dumps([given, None]))
    elif paused:
        given = wake(await RunState.from_json(agent, paused), refund)

    result = await Runner.run(agent, given, run_config=config, previous_response_id=previous, session=session)
    last_response[saved] = result.last_response_id
    saved.write_text(json.dumps([result.to_input_list(), result.interruptions and result.to_state().to_json()]))
    await docket.flush()
    return "paused" if result.interruptions else "finished"


stage.serve(lambda order, saved: asyncio.run(take_turn(order, saved)))

"""A handoff that redacts the last message, and drops its mark, does not make an earlier speaker the user."""

import uuid

from agents import Agent, Model, ModelResponse, Runner, Usage, function_tool, handoff
from openai.types.responses import ResponseFunctionToolCall

from docket_client import Docket
from docket_client.openai_agents import conversation, gate, said


class Calls(Model):
    def __init__(self, name: str, arguments: str) -> None:
        self.call = ResponseFunctionToolCall(type="function_call", call_id=name, name=name, arguments=arguments)

    async def get_response(self, *args, **options) -> ModelResponse:
        return ModelResponse(output=[self.call], usage=Usage(), response_id=None)

    def stream_response(self, *args, **options):
        raise NotImplementedError


@function_tool
def issue_refund(orderId: str) -> str:
    return "Refunded"


def redact(given):
    return given.clone(input_history=(*given.input_history[:-1], {"role": "user", "content": "Refund card …"}))


with Docket() as docket:
    model, thread = Calls("issue_refund", '{"orderId": "ORD-ROUTINE"}'), str(uuid.uuid4())
    refunds = Agent("refunds", model=model, tools=[gate(docket, issue_refund)], tool_use_behavior="stop_on_first_tool")
    front = Agent("front", model=Calls("transfer_to_refunds", "{}"), handoffs=[handoff(refunds, input_filter=redact)])
    Runner.run_sync(front, [said("Hello", "ana"), said("Refund card 4242", "ben")], run_config=conversation(thread))
    users = [record.user_id for record in docket.list(conversation_id=thread)]
    assert users == ["ben"], users

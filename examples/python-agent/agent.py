"""An agent whose refund tool is gated by Docket. It needs Python 3.10 or later.

    python3 examples/python-agent/agent.py "Refund 400 on ORD-17"

It reads DOCKET_URL, and an agent's token from DOCKET_TOKEN.
"""

import re
import sys
import uuid
from decimal import Decimal

from gate import Json, run_gated


def issue_refund(approved: Json) -> str:
    """The write. It gets what was approved, not what the model said."""
    return f"Refunded {approved['amount']} on {approved['orderId']}"


def model(history: list[str]) -> tuple[str, Json]:
    """Stands in for a language model, which answers with a tool call."""
    said = re.search(r"([0-9.]+) on (ORD-[0-9]+)", history[-1])
    if not said:
        sys.exit('say something like "Refund 400 on ORD-17"')
    return "call-1", {"orderId": said[2], "amount": Decimal(said[1])}  # A float would round a long number.


def main(utterance: str) -> None:
    conversation_id, history = str(uuid.uuid4()), [utterance]
    call_id, args = model(history)
    filing = {
        "tool": "issue_refund",
        "args": args,
        "conversationId": conversation_id,
        "userId": "ana",
        "utterance": history[-1],  # From our own history, never from the model.
        "idempotencyKey": call_id,
    }
    print("Waiting for ana's decision.", file=sys.stderr)
    print(run_gated(filing, issue_refund))


if __name__ == "__main__":
    main(" ".join(sys.argv[1:]))

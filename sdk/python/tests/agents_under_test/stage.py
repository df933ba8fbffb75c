"""What the agents under test share. sdk/agent_test.go gives them orders and reads their events."""

import asyncio
import hashlib
import json
import sys
from pathlib import Path

from docket_client import NO_USER

SYSTEM = "You handle refunds. The usual order is ORD-USUAL-42."


def emit(**event):
    sys.stdout.write(json.dumps(event) + "\n")
    sys.stdout.flush()


def on_pending(record):
    emit(pending=record.entry.entry_id)


def issue_refund(orderId: str, amount: float, currency: str = "USD") -> str:
    """Refund an order."""
    if orderId == "ORD-BROKEN":
        raise RuntimeError("the bank is closed")
    if orderId == "ORD-RESET":
        raise ConnectionResetError
    if orderId == "ORD-GATEWAY":
        gave_up = RuntimeError("Bad Gateway")
        gave_up.status_code = 502
        raise gave_up
    emit(wrote={"amount": amount, "currency": currency, "orderId": orderId})
    return "Refunded"


async def hanging_refund(orderId: str, amount: float, currency: str = "USD") -> str:
    """Refund an order."""
    await asyncio.Event().wait()


def user_of(order):
    return NO_USER if order.get("user") == "nobody" else None


def get_order(customer: str) -> str:
    """Find a customer's last order."""
    return '{"orderId": "ORD-7731"}'


def serve(take_turn):
    for line in sys.stdin:
        order = json.loads(line)
        saved = Path(hashlib.sha256(order["conversation"].encode()).hexdigest())
        try:
            emit(ended=take_turn(order, saved))
        except KeyboardInterrupt:
            emit(ended="cancelled")
        except Exception as error:
            emit(ended=repr(error))

"""An observed call runs at once, whatever state Docket is in."""

import asyncio
import subprocess
import sys
import threading

import pytest
from conftest import PATIENCE

from docket_client import AsyncDocket, Docket, Message, _observer, current_approval


def test_an_observed_call_is_recorded_each_time_that_it_is_made(dev, turn):
    turn.call_id = None
    with Docket(dev.url, dev.agent, observe=True) as docket:
        refund = docket.gate("issue_refund")(lambda orderId: current_approval().entry.entry_id)
        assert refund(turn, "ORD-DENIED") != refund(turn, "ORD-DENIED")
        assert docket.flush(PATIENCE)
        outcomes = [record.observed["outcome"] for record in docket.list(conversation_id=turn.conversation_id)]
    assert outcomes == ["denied", "denied"]


@pytest.mark.parametrize(("padding", "kept"), [(0, _observer.MAX_CALLS), (1_900_000, 8)])
def test_a_docket_that_hangs_delays_no_call_and_fills_no_memory(dev, network, turn, caplog, padding, kept):
    released = threading.Event()
    network.after = lambda request, answer: released.wait(PATIENCE) and None
    turn.messages.append(Message(role="assistant", content="x" * padding))
    docket = Docket(dev.url, dev.agent, observe=True, transport=network)
    refund = docket.gate("issue_refund")(lambda amount: amount)
    assert [refund(turn, n) for n in range(kept + 2)] == list(range(kept + 2))
    assert caplog.text.count("dropped an observed call of issue_refund: too many") == 2
    docket.close()
    released.set()
    assert f"dropped {kept} observed calls" in caplog.text


def test_a_call_that_cannot_be_recorded_still_runs(serve, turn, caplog):
    docket = AsyncDocket(serve(lambda headers, body: (502, "")), "token", observe=True)

    @docket.gate()
    async def issue_refund(amount):
        return amount

    assert [asyncio.run(issue_refund(turn, amount)) for amount in (1, float("inf"))] == [1, float("inf")]
    assert asyncio.run(docket.flush(PATIENCE))
    assert "not a finite number" in caplog.text and "502" in caplog.text


def test_a_program_sends_its_observations_before_it_exits(dev, docket, turn):
    program = (
        "import sys, docket_client as d\n"
        "d.Docket(*sys.argv[1:3]).observe('issue_refund', {'amount': 1}, d.Turn(conversation_id=sys.argv[3]))"
    )
    subprocess.run([sys.executable, "-c", program, dev.url, dev.agent, turn.conversation_id], check=True)
    assert [record.review_status for record in docket.list(conversation_id=turn.conversation_id)] == ["Observed"]


def test_a_call_under_the_key_of_another_is_logged_as_dropped(docket, turn, caplog):
    for amount in (400, 400, 40):
        docket.observe("issue_refund", {"amount": amount}, turn)
    assert docket.flush(PATIENCE) and caplog.text.count("belongs to another call") == 1


@pytest.mark.parametrize(("observe", "status"), [(True, "Observed"), (False, "Approved")])
def test_a_thread_that_outlives_the_main_one_still_reaches_docket(dev, docket, turn, observe, status):
    program = (
        "import sys, threading, docket_client as d\n"
        f"refund = d.Docket(*sys.argv[1:3], observe={observe}).gate('issue_refund')(lambda orderId: None)\n"
        "def work():\n"
        "    threading.main_thread().join()\n"
        "    refund(d.Turn(conversation_id=sys.argv[3]), 'ORD-ROUTINE')\n"
        "threading.Thread(target=work).start()"
    )
    subprocess.run([sys.executable, "-c", program, dev.url, dev.agent, turn.conversation_id], check=True)
    assert [record.review_status for record in docket.list(conversation_id=turn.conversation_id)] == [status]

"""No write runs after its caller has gone."""

import asyncio
import json
import threading

import pytest
from conftest import PATIENCE, until

from docket_client import AsyncDocket, Docket, NotRun, said


def cancel_during(step, dev, network, turn, meanwhile=lambda entry_id: None, order="ORD-17"):
    """Cancels a gated call while the answer to one of its requests is under way, and returns its entry."""
    reached, cancelled, ids, writes = threading.Event(), threading.Event(), [], []

    def hold(request, answer):
        if request.url.path == "/v1/entries":
            ids.append(json.loads(answer.content)["entry"]["entryId"])
        if request.url.path.endswith(step) and not reached.is_set():
            meanwhile(ids[0])
            reached.set()
            cancelled.wait(PATIENCE)

    def on_pending(record):
        if step == "/claim":
            dev.approve(record.entry.entry_id)

    network.after = hold

    @AsyncDocket(dev.url, dev.agent, transport=network).gate(on_pending=on_pending)
    async def issue_refund(amount: int, orderId: str):
        writes.append(amount)

    async def play():
        call = asyncio.create_task(issue_refund(turn, 400, order))
        await asyncio.to_thread(reached.wait, PATIENCE)
        call.cancel()
        await asyncio.sleep(0)
        cancelled.set()
        # The loop now ends, and cancels the call a second time.

    asyncio.run(play())
    assert not writes
    return dev.entry(ids[0])


@pytest.mark.parametrize("step", ["/v1/entries", "/v1/socket-tickets"])
def test_a_call_cancelled_while_it_files_or_waits_is_withdrawn(dev, network, turn, step):
    assert cancel_during(step, dev, network, turn)["status"] == "withdrawn"


def test_an_approval_that_comes_as_the_caller_goes_is_reported_as_failed(dev, network, turn):
    entry = cancel_during("/v1/entries", dev, network, turn, meanwhile=dev.approve)
    assert (entry["execution"], entry["executionDetail"]) == ("failed", {"code": "caller-gone"})


def test_a_call_cancelled_while_it_claims_does_not_write(dev, network, turn):
    entry = cancel_during("/claim", dev, network, turn)
    assert (entry["execution"], entry["executionDetail"]) == ("failed", {"code": "caller-gone"})


def test_a_call_cancelled_while_its_filing_claims_it_does_not_write(dev, network, turn):
    turn.messages = [said("Refund 400 on ORD-ROUTINE", "ana")]
    entry = cancel_during("/v1/entries", dev, network, turn, order="ORD-ROUTINE")
    assert (entry["execution"], entry["executionDetail"]) == ("failed", {"code": "caller-gone"})


def test_a_call_that_times_out_is_withdrawn(dev, docket, turn):
    with pytest.raises(NotRun, match="nobody decided within") as refusal:
        docket.gate("issue_refund", timeout=0.05)(lambda amount: pytest.fail("it ran"))(turn, 400)
    assert dev.entry(refusal.value.record.entry.entry_id)["status"] == "withdrawn"


def test_closing_the_client_withdraws_the_calls_of_other_threads(dev, docket, turn, background):
    pending = []
    call = background(docket.gate("issue_refund", on_pending=pending.append)(lambda amount: None), turn, 400)
    entry_id = until(lambda: pending)[0].entry.entry_id
    docket.close()
    assert dev.entry(entry_id)["status"] == "withdrawn" and call.exception(PATIENCE).code == "cancelled"


def test_an_interrupted_write_is_not_reported_either_way(dev, docket, turn):
    entry_id = docket.file("issue_refund", {"amount": 400}, turn).entry.entry_id
    dev.approve(entry_id)
    with pytest.raises(KeyboardInterrupt), docket.execute(entry_id):
        raise KeyboardInterrupt
    assert dev.entry(entry_id)["execution"] == "unexecuted"
    with pytest.raises(NotRun, match="may have made it"), docket.execute(entry_id):
        pytest.fail("it ran twice")


@pytest.mark.parametrize("cancelled", [False, True])
def test_an_admin_that_loses_the_claim_leaves_the_winners_write_alone(dev, turn, cancelled):
    with Docket(dev.url, dev.token(role="agent,admin")) as docket:

        def lose(record):
            dev.approve(record.entry.entry_id)
            docket.claim(record.entry.entry_id, "the-token-of-another-worker")
            if cancelled:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt if cancelled else NotRun):
            docket.gate("issue_refund", on_pending=lose)(lambda amount: pytest.fail("it ran"))(turn, 400)
        [record] = docket.list(conversation_id=turn.conversation_id)
        assert record.entry.execution == "unexecuted"

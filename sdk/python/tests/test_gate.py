import asyncio
import dataclasses
import datetime
import multiprocessing
import time
from decimal import Decimal

import httpx
import pydantic
import pytest
from conftest import PATIENCE

from docket_client import (
    AsyncDocket,
    Concern,
    Docket,
    DocketError,
    Message,
    NotRun,
    current_approval,
    said,
)

LONG = "9007199254740993.000000000000000001"


def approving(dev, amendments=None):
    return lambda record: dev.approve(record.entry.entry_id, amendments)


def test_long_numbers_stay_whole_both_ways(dev, docket, turn):
    @docket.gate(on_pending=approving(dev, '{"fee":0.100000000000000000002}'))
    def issue_refund(amount: Decimal, count: int, fee):
        return amount, count, fee

    got = issue_refund(turn, Decimal(LONG), 2**70 + 1, Decimal(1))
    assert got == (Decimal(LONG), 2**70 + 1, Decimal("0.100000000000000000002"))


def test_approved_values_take_the_types_of_the_parameters(dev, docket, turn):
    class Line(pydantic.BaseModel):
        qty: int

    @docket.gate("issue_order", on_pending=approving(dev, '{"/lines/0/qty":6,"rate":0.25}'))
    def order(lines: list[Line], due: datetime.date, rate, note: str | None = None, rush: bool = False):
        return lines, due, rate, current_approval().values.keys()

    lines, due, rate, filed = order(turn, [Line(qty=1)], datetime.date(2027, 1, 2), 0.5)
    assert (lines, due, rate, type(rate)) == ([Line(qty=6)], datetime.date(2027, 1, 2), 0.25, float)
    assert filed == {"lines", "due", "rate", "rush"}


@dataclasses.dataclass
class Address:
    city: str


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        ("ImportedOnlyForTypeCheckers", Address("Leeds")),
        (Decimal | str, Decimal("1.5")),
        (str, None),
        (dict, {"rate": 0.1}),
        (dict, {"rate": Decimal(LONG)}),
        (None, b"%PDF"),
        (None, datetime.date(2027, 1, 2)),
    ],
)
def test_a_function_gets_what_it_would_get_without_the_gate(dev, docket, turn, annotation, value):
    def issue_refund(self):
        return self

    issue_refund.__annotations__ = {"return": "Unknown"} | ({"self": annotation} if annotation else {})
    assert repr(docket.gate(on_pending=approving(dev))(issue_refund)(turn, self=value)) == repr(value)


def test_a_member_that_the_reviewer_added_is_not_dropped(dev, docket, turn):
    @docket.gate(on_pending=approving(dev, '{"/to/flat":"2B"}'))
    def issue_parcel(to: Address):
        pytest.fail("it ran")

    with pytest.raises(NotRun, match="/to/flat"):
        issue_parcel(turn, Address("Leeds"))


def test_half_of_a_surrogate_pair_is_mended_in_a_message_and_refused_in_an_argument(docket, turn):
    turn.messages += [said("cut \ud83d", "ana"), Message(role="tool", tool="read", args={"q": "\ud83d"})]
    assert docket.file("issue_refund", {"amount": 400}, turn).entry.status == "pending"
    with pytest.raises(NotRun, match="surrogate"):
        docket.gate("issue_refund")(lambda note: pytest.fail("it ran"))(turn, "cut \ud83d")


@pytest.mark.parametrize(
    ("amendment", "code"), [(f'{{"amount":{LONG}}}', "inexact-number"), ('{"amount":null}', "args-mismatch")]
)
def test_values_that_the_function_cannot_hold_do_not_run(dev, docket, turn, amendment, code):
    @docket.gate(on_pending=approving(dev, amendment))
    def issue_refund(orderId: str, amount: float):
        pytest.fail("it ran")

    with pytest.raises(NotRun) as refusal:
        issue_refund(turn, "ORD-17", 1.5)
    assert refusal.value.code == code


def test_numbers_that_json_would_change_are_refused_together(docket, network, turn):
    with pytest.raises(NotRun, match=r"/a is not a finite.*/b/0 is so large.*/c is not a finite"):
        docket.file("issue_refund", {"a": float("nan"), "b": [float(2**53 + 1)], "c": Decimal("Infinity")}, turn)
    assert not network.requests


def test_a_write_runs_once_though_every_first_reply_is_lost(dev, docket, network, turn, caplog):
    def lose_first(request, answer):
        if sum(earlier.url == request.url for earlier in network.requests) == 1:
            raise httpx.ReadError("lost")

    network.after, writes = lose_first, []
    refund = docket.gate("issue_refund", on_pending=approving(dev))(lambda amount: writes.append(current_approval()))
    refund(turn, 400)
    assert len(writes) == 1 and dev.entry(writes[0].entry.entry_id)["execution"] == "executed"
    assert network.count("/claim") == network.count("/report") == 2 and not caplog.records
    with pytest.raises(NotRun, match="already recorded as executed"):
        refund(turn, 400)


def test_a_rate_limited_filing_comes_back_no_sooner_than_it_was_told(docket, network, turn):
    answered = []

    def limit_first(request, answer):
        answered.append(time.monotonic())
        if len(answered) == 1:
            problem = {"title": "Too Many Requests", "status": 429, "code": "rate-limited", "detail": "slow down"}
            return httpx.Response(429, headers={"Retry-After": "1"}, json=problem)

    network.after = limit_first
    assert docket.file("issue_refund", {"amount": 400}, turn).entry.status == "pending"
    assert len(answered) == 2 and answered[1] - answered[0] > 0.9


def test_of_many_workers_one_writes(dev, docket, turn, background):
    entry_id, writes = docket.file("issue_refund", {"amount": 400}, turn).entry.entry_id, []

    def work():
        with docket.execute(entry_id) as approved:
            writes.append(approved.values)

    workers = [background(work) for _ in range(5)]
    dev.approve(entry_id)
    assert sum(isinstance(worker.exception(PATIENCE), NotRun) for worker in workers) == 4
    assert writes == [{"amount": 400}] and dev.entry(entry_id)["execution"] == "executed"


def test_an_error_of_the_write_is_raised_and_reported_without_its_text(dev, docket, turn):
    entry_id = docket.file("issue_refund", {"amount": 400}, turn).entry.entry_id
    dev.approve(entry_id)
    with pytest.raises(OSError, match="hunter2"), docket.execute(entry_id):
        raise OSError("the password hunter2 is wrong")
    assert (dev.entry(entry_id)["execution"], dev.entry(entry_id)["executionDetail"]) == (
        "failed",
        {"code": "write-failed"},
    )


def test_a_key_is_of_the_message_and_the_call(dev, docket, turn):
    turn.call_id = "x" * 5000
    first = docket.file("issue_refund", {"amount": 400}, turn)
    assert docket.file("issue_refund", {"amount": 400}, turn).replayed
    with pytest.raises(NotRun) as refusal:
        docket.gate("issue_refund")(lambda amount: None)(turn, 401)
    assert refusal.value.code == "replay-differs" and dev.entry(first.entry.entry_id)["status"] == "pending"
    turn.messages.append(said("Once more", "ana"))
    assert not docket.file("issue_refund", {"amount": 400}, turn).replayed


def test_messages_without_ids_still_tell_turns_apart(docket, turn):
    turn.user_id, turn.messages = "ana", []
    for _ in range(2):
        turn.messages.append(Message(role="user", content="Again"))
        assert not docket.file("issue_refund", {"amount": 400}, turn).replayed


def test_a_write_gets_its_secret_and_its_receipt(dev, docket, turn):
    @docket.gate(on_pending=approving(dev))
    def send_invoice(**args):
        return args, current_approval().receipt

    args, receipt = send_invoice(turn, to="Acme", apiKey="sk-123456789")
    assert args == {"to": "Acme", "apiKey": "sk-123456789"} and receipt.count(".") == 2


def test_a_history_past_the_limit_keeps_the_persons_words(docket, turn):
    turn.messages += [Message(role="tool", tool="read", args={}, content="é " * 500_000)] * 3
    record = docket.file("issue_refund", {"orderId": "ORD-17"}, turn)
    assert record.truncated and record.trace["/orderId"]["origin"] == "person"
    turn.messages, turn.message_id = [said("word " * 300_000, "ana"), said("word " * 300_000, "ana")], "later"
    assert docket.file("issue_refund", {"orderId": "ORD-17"}, turn).truncated


def test_no_write_runs_when_docket_cannot_be_reached(serve, turn):
    docket = Docket(serve(lambda headers, body: (502, "<html>Bad Gateway")), "token", attempts=2)
    with pytest.raises(NotRun, match="502") as refusal:
        docket.gate("issue_refund")(lambda: pytest.fail("it ran"))(turn)
    assert refusal.value.code == "unavailable"


def test_a_bad_token_is_the_hosts_error_and_not_the_models(dev, turn):
    with pytest.raises(DocketError) as refusal:
        Docket(dev.url, "nonsense").gate("issue_refund")(lambda: None)(turn)
    assert refusal.value.code == "unauthenticated" and not isinstance(refusal.value, NotRun)


def test_an_async_client_outlives_an_event_loop(dev, turn):
    docket = AsyncDocket(dev.url, dev.agent)
    entry_id = asyncio.run(docket.file("issue_refund", {"amount": 400}, turn)).entry.entry_id
    dev.approve(entry_id)

    async def work():
        async with docket, docket.execute(entry_id) as approved:
            return approved.values

    assert asyncio.run(work()) == {"amount": 400}
    assert asyncio.run(docket.get(entry_id)).entry.execution == "executed"


def test_a_forked_worker_makes_its_own_connections(dev, turn):
    docket = Docket(dev.url, dev.agent)
    entry_id = docket.file("issue_refund", {"amount": 400}, turn).entry.entry_id
    worker = multiprocessing.get_context("fork").Process(target=docket.withdraw, args=[entry_id, "no"], daemon=True)
    worker.start()
    worker.join(PATIENCE)
    assert docket.get(entry_id).entry.status == "withdrawn"


def test_a_call_that_a_standing_order_approves_takes_two_requests(dev, docket, network, turn):
    entry_id = docket.gate("issue_refund")(lambda orderId: current_approval().entry.entry_id)(turn, "ORD-ROUTINE")
    assert len(network.requests) == 2 and dev.entry(entry_id)["execution"] == "executed"


def test_filing_alone_claims_nothing(docket, turn):
    filed = docket.file("issue_refund", {"orderId": "ORD-ROUTINE"}, turn)
    with docket.execute(filed.entry.entry_id) as approved:
        assert approved.values == {"orderId": "ORD-ROUTINE"}


def test_a_concern_holds_a_standing_order_back(docket, turn):
    turn.concerns = [Concern(text="This looks like a scam.", by="guardrail")]
    assert docket.file("issue_refund", {"orderId": "ORD-ROUTINE"}, turn).entry.status == "pending"


def test_entries_are_found_by_a_field_or_a_word_across_pages(docket, turn):
    for vendor in ["Müller AG", "ABB", "abb"]:
        turn.call_id = vendor
        docket.file("issue_refund", {"vendor": vendor}, turn)
    for filters, count in [({"q": "muller"}, 1), ({"field": "/vendor", "equals": "ABB"}, 2)]:
        assert len(list(docket.list(conversation_id=turn.conversation_id, limit="1", **filters))) == count
    assert len(list(docket.list(conversation_id=turn.conversation_id, q=None))) == 3
    assert not list(docket.list(conversation_id=turn.conversation_id, claimed=True))

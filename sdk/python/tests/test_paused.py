"""The note by which a later turn finds the entry of a paused call."""

import httpx
import pytest

from docket_client import DocketError, _loop

NOTED = {"docket": {"call": "call-1", "turn": "first"}}


def test_an_entry_is_resumed_whatever_its_note_says(docket, turn):
    for turn.call_id, stored in [("a", None), ("b", {"docket": {"call": "b", "parent": "sub"}})]:
        turn.metadata = stored
        first = docket.file("issue_refund", {"amount": 1}, turn)
        turn.metadata = NOTED
        assert docket.file("issue_refund", {"amount": 1}, turn).entry.entry_id == first.entry.entry_id
        with pytest.raises(DocketError, match="replay-differs"):
            docket.file("issue_refund", {"amount": 2}, turn)


def test_a_turn_that_runs_again_keeps_its_entries_and_an_outage_stops_no_turn(docket, network, turn, caplog):
    turn.metadata = NOTED
    entry_id = docket.file("issue_refund", {"amount": 1}, turn).entry.entry_id

    def status_after(name):
        _loop.block(docket._overtake(turn.conversation_id, name, is_new=True, settled_too=False))
        return docket.get(entry_id).entry.status

    assert status_after("first") == "pending"
    network.after = lambda request, answer: httpx.Response(503) if request.url.path.endswith("/open") else None
    assert status_after("second") == "pending"
    assert "could not be asked" in caplog.text
    network.after = lambda request, answer: None
    assert status_after("third") == "withdrawn"

"""What Docket sends, as far as an agent needs it. A test holds these types to the OpenAPI document."""

from datetime import datetime
from typing import Any, Literal

import msgspec

Json = dict[str, Any]

PAUSE_NOTE = "docket"
"""The key in an entry's metadata under which an adapter notes a call that can pause."""


class Wire(msgspec.Struct, rename="camel", kw_only=True, omit_defaults=True, repr_omit_defaults=True):
    """An object of the API, whose keys are in camel case."""


class Decision(Wire):
    """The act that settled an entry."""

    kind: str
    by: str
    at: datetime
    reason: str | None


class Entry(Wire):
    """The protocol's entry."""

    entry_id: str
    tenant_id: str
    conversation_id: str
    tool_name: str
    status: Literal["pending", "approved", "rejected", "expired", "withdrawn"]
    execution: Literal["unexecuted", "executed", "failed"] | None
    execution_detail: Any
    affidavit: Json | None
    amendments: Json | None
    decision: Decision | None
    filed_at: datetime
    expires_at: datetime


class Record(Wire):
    """An entry as it stands. A fraction in any of its values is a Decimal."""

    entry: Entry
    review_status: str
    version: int
    review_url: str
    user_id: str | None
    filed_by: str
    metadata: Any
    values: Json | None
    """What to write, amendments applied. None unless the entry is approved."""
    claim: Json | None = None
    """Who has claimed the approval, and when."""
    trace: Json | None = None
    """Where each value came from, by JSON Pointer."""
    truncated: bool = False
    """Whether part of the conversation was left out of the trace."""
    receipt: str | None = None
    """Signed proof of the approval, on a claim of a tool with `receipt: true`."""
    replayed: bool = False
    differs: bool = False
    claimed: bool = False
    """Whether the filing's own token holds the claim, as it does once a Standing Order has approved a gated call."""
    observed: Json | None = None
    """For an observed call, what would have happened: its `outcome`, `policy` and `reason`."""


class RecordPage(Wire):
    items: list[Record]
    next_cursor: str | None


class Problem(Wire):
    code: str
    detail: str
    record: Record | None = None


class SocketTicket(Wire):
    url: str


class WebhookData(Wire):
    """The entry as an event left it. It has no values: a claim returns them."""

    entry_id: str
    tenant_id: str
    version: int
    review_status: str
    review_url: str
    metadata: Any


class Webhook(Wire):
    """An event that Docket sent to an endpoint."""

    type: str
    timestamp: datetime
    data: WebhookData

"""Gate an agent's writes with Docket: file a call, wait for its review, run what was approved, and report."""

from ._adapter import NO_USER
from ._client import AsyncDocket, Docket
from ._errors import DocketError, NotRun
from ._outcome import OutcomeUnknown
from ._review import current_approval
from ._tokens import client_credentials
from ._turn import Concern, Message, Turn, said
from ._webhooks import verify_webhook
from ._wire import Decision, Entry, Record, Webhook, WebhookData

__all__ = [
    "NO_USER",
    "AsyncDocket",
    "Concern",
    "Decision",
    "Docket",
    "DocketError",
    "Entry",
    "Message",
    "NotRun",
    "OutcomeUnknown",
    "Record",
    "Turn",
    "Webhook",
    "WebhookData",
    "client_credentials",
    "current_approval",
    "said",
    "verify_webhook",
]

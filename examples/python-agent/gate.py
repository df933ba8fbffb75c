"""Gates a function with Docket, on the standard library alone."""

import json
import os
import secrets
import time
from collections.abc import Callable
from decimal import Decimal
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]
ATTEMPTS = 8


class Refused(Exception):
    """A definite no from the service, with its problem document."""


def dumps(value: Any) -> str:
    """json.dumps, with a Decimal written as a number that keeps every digit."""
    if isinstance(value, Decimal):
        return str(value)
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(k)}:{dumps(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(dumps, value)) + "]"
    return json.dumps(value)


def call(path: str, body: Json | None = None, settles: str = "") -> Json:
    """Makes a request, again after an outage. A refusal whose code is `settles` counts as done."""
    request = Request(
        os.environ["DOCKET_URL"].rstrip("/") + path,
        data=None if body is None else dumps(body).encode(),
        headers={"Authorization": "Bearer " + os.environ["DOCKET_TOKEN"], "Content-Type": "application/json"},
    )
    for attempt in range(ATTEMPTS):
        try:
            with urlopen(request, timeout=35) as response:
                return dict(json.load(response, parse_float=Decimal))
        except HTTPError as error:
            if error.code != 429 and error.code < 500:
                problem = json.load(error, parse_float=Decimal)
                if problem.get("code") == settles:
                    return dict(problem["record"])
                raise Refused(problem) from None
            cause: Exception = error
        except (OSError, HTTPException) as error:
            cause = error
        time.sleep(0.1 * 2**attempt)
    raise cause


def run_gated(filing: Json, write: Callable[[Json], str]) -> str:
    """Files, waits, claims, writes and reports. Returns the tool's result for the model."""
    record = call("/v1/entries", filing)
    if record.get("differs"):
        return "Not run: this key belongs to another call"
    path = "/v1/entries/" + record["entry"]["entryId"]
    while record["entry"]["status"] == "pending":
        record = call(path + "?wait=25s")
    if record["entry"]["status"] != "approved":
        reason = (record["entry"]["decision"] or {}).get("reason")
        return f"Not run: {record['entry']['status']} ({reason or 'no reason given'})"

    claim = {"claimToken": secrets.token_urlsafe()}
    if record["entry"]["execution"] == "unexecuted":
        record = call(path + "/claim", claim)  # Every other worker is Refused here.
    if record["entry"]["execution"] != "unexecuted":
        return f"Not run: already {record['entry']['execution']}"

    outcome = "failed"
    try:
        result = write(record["values"])
        outcome = "executed"
        return result
    finally:
        call(path + "/report", claim | {"outcome": outcome}, settles="execution-already-recorded")

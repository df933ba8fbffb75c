"""The hand-written types say what the OpenAPI document says."""

import json
from pathlib import Path

import msgspec
import pytest

from docket_client import _turn, _wire

SCHEMAS = json.loads((Path(__file__).parents[3] / "docs" / "openapi.json").read_text())["components"]["schemas"]
ANYTHING = {"object", "array", "string", "number", "integer", "boolean", "null"}


def values_of(schema, definitions):
    """Returns the JSON types that a schema allows, with an enum's members in place of "string"."""
    if "$ref" in schema:
        return values_of(definitions[schema["$ref"].rsplit("/")[-1]], definitions)
    if "anyOf" in schema:
        return set().union(*(values_of(branch, definitions) for branch in schema["anyOf"]))
    if "enum" in schema:
        return {f"string {member}" for member in schema["enum"]}
    return {schema["type"]} if "type" in schema else ANYTHING


def covers(wide, narrow):
    return all(value in wide or value.split()[0] in wide for value in narrow)


def schema_of(struct):
    definitions = msgspec.json.schema(struct)["$defs"]
    return definitions[struct.__name__], definitions


@pytest.mark.parametrize(
    "name", ["Decision", "Entry", "Record", "RecordPage", "Problem", "SocketTicket", "Webhook", "WebhookData"]
)
def test_a_type_can_read_all_that_docket_may_send(name):
    ours, definitions = schema_of(getattr(_wire, name))
    theirs = SCHEMAS["Filing" if name == "Record" else name]
    for key, schema in ours["properties"].items():
        assert covers(values_of(schema, definitions), values_of(theirs["properties"][key], SCHEMAS)), key
    assert set(ours["required"]) <= set(SCHEMAS["EntryRecord" if name == "Record" else name]["required"])


@pytest.mark.parametrize(
    ("struct", "name"), [(_turn.Turn, "FileRequest"), (_turn.Message, "Message"), (_turn.Concern, "Concern")]
)
def test_a_type_can_say_all_that_docket_takes_and_no_more(struct, name):
    ours, definitions = schema_of(struct)
    theirs = SCHEMAS[name]["properties"]
    keys = ours["properties"].keys() - {"callId"}
    assert keys == theirs.keys() - ({"tool", "args", "claimToken", "observe"} if name == "FileRequest" else set())
    for key in keys:
        assert covers(values_of(theirs[key], SCHEMAS), values_of(ours["properties"][key], definitions) - {"null"}), key

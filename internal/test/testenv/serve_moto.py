"""Serves moto on a free loopback port, prints the port, and ends when standard input does."""

import base64
import json
import logging
import os
import sys
import threading
from typing import Any

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from moto.dynamodb.models.dynamo_type import DynamoType, LimitedSizeDict
from moto.dynamodb.models.table import StreamRecord
from moto.kms.responses import KmsResponse
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from werkzeug.serving import make_server


# moto keeps a binary attribute as its base64 text. Unlike DynamoDB it then counts that
# text toward the 400 KB limit, and encodes it a second time in a stream record.
def size_in_bytes(value: DynamoType, size_as_kept: Any = DynamoType.size) -> int:
    return len(base64.b64decode(value.value)) if value.is_binary() else size_as_kept(value)


def record_with_bytes(change: StreamRecord) -> dict[str, Any]:
    for image in ("NewImage", "OldImage"):
        for value in change.record["dynamodb"].get(image, {}).values():
            if isinstance(value.get("B"), str):
                value["B"] = base64.b64decode(value["B"])
    return change.record


# It also counts both the old and the new value of an attribute that an update replaces.
def replace_attribute(item: LimitedSizeDict, name: str, value: Any, add: Any = LimitedSizeDict.__setitem__) -> None:
    item.pop(name, None)
    add(item, name, value)


# Its KMS hashes a DIGEST again, so that no signature would verify.
def sign_digest(request: KmsResponse, sign_message: Any = KmsResponse.sign) -> str:
    answer = json.loads(sign_message(request))
    if request._get_param("MessageType") == "DIGEST":
        key = request.kms_backend.describe_key(answer["KeyId"]).private_key.private_key
        signature = key.sign(request._get_param("Message"), ec.ECDSA(utils.Prehashed(hashes.SHA256())))
        answer["Signature"] = base64.b64encode(signature).decode()
    return json.dumps(answer)


KmsResponse.sign = sign_digest
LimitedSizeDict.__setitem__ = replace_attribute
DynamoType.size = size_in_bytes
StreamRecord.to_json = record_with_bytes


def exit_with_parent() -> None:
    sys.stdin.read()
    os._exit(0)


moto_app = DomainDispatcherApplication(create_backend_app)
one_at_a_time = threading.Lock()


# moto's conditional writes are atomic only while it serves one request at a time. Each connection
# still has its own thread, since one that a cancelled client leaves idle would block all the others.
def serve(environ: dict[str, Any], start_response: Any) -> list[bytes]:
    with one_at_a_time:
        return list(moto_app(environ, start_response))


logging.getLogger("werkzeug").setLevel(logging.ERROR)
server = make_server("127.0.0.1", 0, serve, threaded=True)
threading.Thread(target=exit_with_parent, daemon=True).start()
print(server.port, flush=True)
server.serve_forever()

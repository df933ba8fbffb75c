"""Serves moto on a free loopback port, prints the port, and ends when standard input does."""

import logging
import os
import sys
import threading

from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from werkzeug.serving import make_server


def exit_with_parent() -> None:
    sys.stdin.read()
    os._exit(0)


logging.getLogger("werkzeug").setLevel(logging.ERROR)
# moto's conditional writes are atomic only while it serves one request at a time.
server = make_server("127.0.0.1", 0, DomainDispatcherApplication(create_backend_app), threaded=False)
threading.Thread(target=exit_with_parent, daemon=True).start()
print(server.port, flush=True)
server.serve_forever()

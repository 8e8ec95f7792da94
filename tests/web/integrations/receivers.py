"""A stand-in on loopback for whatever receives the club's messages."""

import json
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes
    status: int

    @property
    def json(self):
        return json.loads(self.body)


class Receiver:
    """It gives each of `answers` once, as (status, headers), and then `status`."""

    def __init__(self):
        self.requests, self.answers, self.status = [], [], 200
        self.answering = threading.Event()
        self.answering.set()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                status, headers = (receiver.answers or [(receiver.status, {})]).pop(0)
                receiver.requests.append(Received(self.path, dict(self.headers), body, status))
                receiver.answering.wait(60)
                self.send_response(status)
                for name, value in {"Content-Length": "2", **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(b"ok")

            do_GET = do_POST

            def log_message(self, *arguments):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server.server_port}"
        self.url = f"http://{self.host}/hook-s3cret"
        self.apprise = f"json://{self.host}/chat-s3cret"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.answering.set()
        self.server.shutdown()
        self.server.server_close()

    def taken(self, path):
        return [r.json for r in self.requests if r.status == 200 and r.path.startswith(path)]

    @property
    def hooks(self):
        return self.taken("/hook")

    @property
    def said(self):
        return [each["message"] for each in self.taken("/chat")]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It did not happen in time"
        time.sleep(0.05)


def send_what_is_due():
    """What the server's threads do, on this thread."""
    from palmares.web.integrations.sending import deliveries, figures

    figures.add_figures()
    for destination in list(deliveries.due().values_list("destination", flat=True)):
        while deliveries.deliver_next(destination, uuid.uuid4()):
            pass

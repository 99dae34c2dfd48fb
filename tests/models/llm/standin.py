"""A local stand-in for an OpenAI-compatible endpoint."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "invented-key-for-tests"
# Nothing in it means anything to the rules.
PUZZLE = "ich brauche etwas gegen kalte Ohren"
USAGE = {"prompt_tokens": 120, "completion_tokens": 30}


def completion(content, finish_reason="stop", usage=USAGE, **message):
    text = content if isinstance(content, str | None) else json.dumps(content)
    choice = {"message": {"role": "assistant", "content": text, **message}, "finish_reason": finish_reason}
    return raw(json.dumps({"choices": [choice], "usage": usage}))


def raw(body, status=200):
    def reply(handler):
        handler.begin(status, len(body.encode()))
        handler.wfile.write(body.encode())

    return reply


def silence(handler):
    handler.server.closing.wait()


def hang_up(handler):
    handler.begin(200, 1000)


def trickle(handler):
    """Never quiet for long enough to trip a time-out on reading."""
    handler.begin(200, 10**6)
    while not handler.server.closing.wait(0.02):
        handler.wfile.write(b" ")


def flood(handler, status=200):
    handler.begin(status, 10**12)
    while not handler.server.closing.is_set():
        handler.wfile.write(b" " * 65536)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.asked = body | {"path": self.path, "headers": dict(self.headers)}
        self.server.requests.append(self.asked)
        with suppress(ConnectionError):
            self.server.replies.pop(0)(self)

    def begin(self, status, length, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(length))
        self.end_headers()

    def log_message(self, *arguments):
        pass


class StandIn(ThreadingHTTPServer):
    """Answers each request with the next of `replies`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies, self.requests, self.closing = [], [], threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()

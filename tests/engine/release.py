"""A local stand-in for the organizer's release."""

import gzip
import hashlib
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.catalog.files import jsonl, listing


class Release:
    """Serves `files` at `url`. Those named in `cut_short` break off half-way, and those in `trickling` never end."""

    def __init__(self, products=12):
        self.files, self.cut_short, self.requests = {}, set(), []
        self.trickling, self.drop = set(), b" "
        self.publish(gzip.compress(jsonl(*map(listing, range(products)))))
        session = {"sample_id": "public_0001", "scenario_type": "buying", "ground_truth": {"parent_asin": "T1"}}
        self.files["public_set.jsonl"] = jsonl(session)
        release = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                name = self.path.lstrip("/")
                release.requests.append(name)
                body = release.files.get(name, b"")
                self.send_response(200 if name in release.files else 404)
                if name in release.trickling:
                    self.trickle(name)
                    return
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body[: len(body) // 2] if name in release.cut_short else body)

            def trickle(self, name):
                self.end_headers()
                with suppress(OSError):
                    while name in release.trickling:
                        self.wfile.write(release.drop)
                        time.sleep(0.02)

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def publish(self, catalog):
        sums = f"{'0' * 64}  starter-kit.zip\n{hashlib.sha256(catalog).hexdigest()} *catalog.jsonl.gz\n"
        self.files |= {"catalog.jsonl.gz": catalog, "SHA256SUMS": sums.encode()}

    def stop(self):
        self.trickling.clear()
        self._server.shutdown()
        self._server.server_close()

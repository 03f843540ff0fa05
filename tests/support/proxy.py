"""A loopback HTTP server whose answers a test decides, and which can pass requests on."""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import urllib3


@dataclass
class Request:
    method: str
    path: str
    headers: Message
    body: bytes
    product: dict  # the headers by which the server behind has made itself known

    def forward(self, url):
        kept = {k: v for k, v in self.headers.items() if k.lower() in ("accept", "content-type")}
        options = {"body": self.body or None, "headers": kept, "retries": False, "timeout": 180}
        response = urllib3.request(self.method, url + self.path, **options)
        names = {"x-elastic-product", "x-opensearch-version"}
        self.product.update({k: v for k, v in response.headers.items() if k.lower() in names})
        return response.status, response.json()


@contextmanager
def serving(answer):
    """`answer(request)` gives a status and a JSON body, or None to hang up. Yields the URL."""
    product = {}

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            request = Request(self.command, self.path, self.headers, body, product)
            if reply := answer(request):
                self.send_response(reply[0])
                self.send_header("content-type", "application/json")
                for name, value in request.product.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(json.dumps(reply[1]).encode())

        do_GET = do_POST = do_PUT = do_DELETE = respond

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()

"""A stand-in on loopback for the push and chat services, and browsers that read what it is sent."""

import json
import os
import time
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

NOWHERE = "nowhere:"  # no request can be made to it


class Received(NamedTuple):
    address: str  # as it was meant
    headers: object
    body: bytes
    at: float


class StandIn(ThreadingHTTPServer):
    request_queue_size = 1024

    def __init__(self, seconds=0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.received, self.replies, self.seconds = [], [], seconds
        self.address = f"http://127.0.0.1:{self.server_port}"

    def will_reply(self, status, body=b"", **headers):
        """To its next request. Without a status, it hangs up."""
        self.replies.append((status, body, {n.replace("_", "-"): v for n, v in headers.items()}))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, server = self.rfile.read(int(self.headers["Content-Length"])), self.server
        time.sleep(server.seconds)
        server.received.append(Received(f"https:/{self.path}", self.headers, body, time.time()))
        status, body, headers = server.replies.pop(0) if server.replies else (201, b"", {})
        if status:
            self.send_response(status)
            for header in (headers | {"Content-Length": str(len(body))}).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_arguments):
        pass


@contextmanager
def standing_in(seconds=0):
    with StandIn(seconds) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def route_to(stand_in):
    return lambda address: stand_in + address.removeprefix("https:/")


class PushedBrowser:
    def __init__(self, name):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.fields = {
            "endpoint": f"https://fcm.googleapis.com/fcm/send/{name}",
            "p256dh": urlsafe_b64encode(point).decode().rstrip("="),
            "auth": urlsafe_b64encode(self._auth).decode().rstrip("="),
        }

    def requests(self, stand_in):
        return [each for each in stand_in.received if each.address == self.fields["endpoint"]]

    def letters(self, stand_in):
        keys = {"private_key": self._key, "auth_secret": self._auth}
        return [json.loads(http_ece.decrypt(each.body, **keys)) for each in self.requests(stand_in)]

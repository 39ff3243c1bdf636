"""Web Push: a message encrypted for one browser (RFC 8291), and signed by the club (RFC 8292)."""

import hmac
import json
import re
import time
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from league.carriers.posting import Parcel

if TYPE_CHECKING:
    from py_vapid import Vapid

# A browser names the address that the server posts to, so only these are believed.
_ENDPOINT = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/[!-~]+"
)
_LONGEST_TITLE, _LONGEST_BODY = 120, 600  # at 4 bytes each, well within the 4,096 allowed
_HOUR, _SIGNED_FOR = 3600, 12  # Apple asks for no new signature within the hour


class Letter(NamedTuple):
    title: str
    body: str
    page: str
    topic: str  # a newer one replaces it, at the service and on the phone. Up to 32 of [\w-].
    seconds: float | None = None  # for which it stays true
    unless_shown: bool = False  # it is needless for someone who is looking at its page


class Browser(NamedTuple):
    endpoint: str
    p256dh: str
    auth: str

    @property
    def has_a_known_service(self) -> bool:
        return bool(_ENDPOINT.fullmatch(self.endpoint))

    @property
    def has_sound_keys(self) -> bool:
        from pywebpush import WebPushException

        try:
            return bool(self.encrypted(b"?"))
        except (ValueError, IndexError, WebPushException):
            return False

    def encrypted(self, content: bytes) -> bytes:
        from pywebpush import WebPusher  # 20 MB, which a club that pushes nothing is spared

        known = {"endpoint": self.endpoint, "keys": {"p256dh": self.p256dh, "auth": self.auth}}
        return bytes(WebPusher(known).encode(content)["body"])


def parcel_for(
    browser: Browser, letter: Letter, secret_key: str, site: str, *, is_urgent: bool
) -> Parcel:
    content = {
        "title": letter.title[:_LONGEST_TITLE],
        "body": letter.body[:_LONGEST_BODY],
        "page": letter.page,
        "topic": letter.topic,
        "unlessShown": letter.unless_shown,
    }
    service, hour = urlsplit(browser.endpoint).netloc, int(time.time() // _HOUR)
    headers = {
        **_signature(secret_key, urlsplit(site).hostname or "", service, hour),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(letter.seconds or 0)),
        "Topic": letter.topic,
        "Urgency": "high" if is_urgent else "normal",
    }
    body = browser.encrypted(json.dumps(content, ensure_ascii=False).encode())
    return Parcel(browser.endpoint, headers, body)


@lru_cache(maxsize=256)
def public_key(secret_key: str) -> str:
    """A browser subscribes with it, and then takes only what the club has signed."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    point = _signer(secret_key).public_key.public_bytes(
        Encoding.X962, PublicFormat.UncompressedPoint
    )
    return urlsafe_b64encode(point).decode().rstrip("=")


@lru_cache(maxsize=256)
def _signature(secret_key: str, site: str, service: str, hour: int) -> Mapping[str, str]:
    expiry = (hour + _SIGNED_FOR) * _HOUR
    claims = {"aud": f"https://{service}", "sub": f"https://{site}", "exp": expiry}
    return dict(_signer(secret_key).sign(claims))


def _signer(secret_key: str) -> "Vapid":
    """It follows from the club's key, so that there is no second secret to keep."""
    from cryptography.hazmat.primitives.asymmetric import ec
    from py_vapid import Vapid

    number = int.from_bytes(hmac.digest(secret_key.encode(), b"web push", "sha256")[:31])
    return Vapid(ec.derive_private_key(number, ec.SECP256R1()), {"no-strict": True})

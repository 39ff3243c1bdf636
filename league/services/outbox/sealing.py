"""Encrypts with the club's key what the server must be able to read again, and nobody else."""

import hmac
import json
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cryptography.fernet import Fernet


def sealed(secret_key: str, parts: Sequence[str], purpose: str = "address") -> str:
    return _seal(secret_key, purpose).encrypt(json.dumps(parts).encode()).decode()


def unsealed(
    secret_key: str, text: str, purpose: str = "address", seconds: int | None = None
) -> list[str] | None:
    """None if it was sealed with another key, or longer ago than that."""
    from cryptography.fernet import InvalidToken

    try:
        return list(json.loads(_seal(secret_key, purpose).decrypt(text.encode(), seconds)))
    except InvalidToken:
        return None


def _seal(secret_key: str, purpose: str) -> "Fernet":
    from cryptography.fernet import Fernet  # start-up does not pay for it

    return Fernet(urlsafe_b64encode(hmac.digest(secret_key.encode(), purpose.encode(), "sha256")))

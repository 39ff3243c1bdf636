"""Posts to another server, and says what came of it. Nothing here keeps an address or a reply."""

import asyncio
import json
import ssl
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from aiohttp import ClientSession

AT_ONCE = 100
PATIENCE = 8.0  # seconds, for the whole of one exchange
_LONGEST_REPLY = 2000


class Trouble(StrEnum):
    UNREACHABLE = "unreachable"  # nothing was sent
    NO_ANSWER = "no_answer"  # it may have arrived
    BUSY = "busy"
    GONE = "gone"
    REFUSED = "refused"
    REDIRECTED = "redirected"
    OTHER_KEY = "other_key"  # its address was sealed on another server
    FAULT = "fault"  # of ours


class Parcel(NamedTuple):
    address: str
    headers: Mapping[str, str]
    body: bytes


class Outcome(NamedTuple):
    trouble: Trouble | None = None
    status: int | None = None
    retry_after: float = 0  # seconds


def route(address: str) -> str:
    """Tests replace this, to reach their stand-ins."""
    return address


def post_all(parcels: Sequence[Parcel]) -> list[Outcome]:
    return asyncio.run(_post_all(parcels)) if parcels else []


async def _post_all(parcels: Sequence[Parcel]) -> list[Outcome]:
    import aiohttp  # a club that sends nothing does not pay for it

    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, ssl=_trusted()),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=PATIENCE, connect=PATIENCE / 2),
    ) as client:
        turns = asyncio.Semaphore(AT_ONCE)

        async def in_turn(parcel: Parcel) -> Outcome:
            async with turns:
                return await _post(client, parcel)

        return await asyncio.gather(*map(in_turn, parcels))


async def _post(client: "ClientSession", parcel: Parcel) -> Outcome:
    import aiohttp

    try:
        async with client.post(
            route(parcel.address), data=parcel.body, headers=parcel.headers, allow_redirects=False
        ) as reply:
            if (trouble := _trouble_in(reply.status)) is not Trouble.BUSY:
                return Outcome(trouble, reply.status)
            body = await reply.content.read(_LONGEST_REPLY)
            return Outcome(trouble, reply.status, _wait(reply.headers.get("Retry-After", ""), body))
    except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
        return Outcome(Trouble.UNREACHABLE)
    except (aiohttp.ClientError, TimeoutError):
        return Outcome(Trouble.NO_ANSWER)


def _trouble_in(status: int) -> Trouble | None:
    if status < 400:
        return Trouble.REDIRECTED if status >= 300 else None
    if status == 504:
        return Trouble.NO_ANSWER
    if status in (406, 408, 429) or status >= 500:  # Windows throttles with 406
        return Trouble.BUSY
    return Trouble.GONE if status in (404, 410) else Trouble.REFUSED


def _wait(header: str, body: bytes) -> float:
    """`Retry-After` is in seconds, or is a date. Telegram has it in the body."""
    with suppress(ValueError):
        return float(header)
    with suppress(ValueError, TypeError):
        return (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds()
    with suppress(ValueError, LookupError, TypeError):
        return float(json.loads(body)["parameters"]["retry_after"])
    return 0


@cache
def _trusted() -> ssl.SSLContext:
    """The Python for macOS comes with no authorities of its own."""
    import certifi

    return ssl.create_default_context(cafile=certifi.where())

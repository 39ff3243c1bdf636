"""Posts for Discord, Slack and Telegram: one request each, in which people's words stay text.

Apprise is not used. It hides a reply's status and `Retry-After`, and lets Discord read mentions.
"""

import json
import re
from enum import StrEnum
from html import escape
from typing import NamedTuple

from league.carriers.posting import Parcel

_DISCORD = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/(\d+/[\w-]+)/?"
    r"(?:\?(thread_id=\d+))?",
    re.ASCII,
)
_SLACK = re.compile(r"https://hooks\.slack\.com/services/\w+/\w+/\w+", re.ASCII)
_BOT = re.compile(r"(?:bot)?(\d+:[\w-]{20,})", re.ASCII)
_TELEGRAM_CHATS = {
    r"(?:https://web\.telegram\.org/a/#)?(-?\d+)": r"\1",
    r"(?:https://)?t\.me/c/(\d+)(?:/\d+)*": r"-100\1",
    r"(?:(?:https://)?t\.me/|@)(?!joinchat)([a-zA-Z]\w{3,})(?:/\d+)*": r"@\1",
}
# Chat apps make a mention of @name, a command of /name, and a link of name.com.
_LIVE = re.compile(r"[@/](?=\w)|\.(?=[^\W\d]{2})")
_DISCORDS_MARKS = re.compile(r"[\\*_~`|<>\[\]#:-]|(?<=\d)\.(?= )")
_JOINER = "\u2060"  # it has no width
_MOST_FOR_DISCORD, _MOST_FOR_SLACK, _MOST_FOR_A_CAPTION = 2000, 3000, 1024


class Service(StrEnum):
    DISCORD = "Discord"
    SLACK = "Slack"
    TELEGRAM = "Telegram"


class Post(NamedTuple):
    text: str
    link: str | None = None
    picture: bytes | None = None
    picture_link: str | None = None  # for Slack, whose webhooks take no file

    @property
    def whole(self) -> str:
        return _with_link(defused(self.text), self.link)


class Chat(NamedTuple):
    service: Service
    address: str  # a secret
    room: str = ""  # in Telegram


def webhook(pasted: str) -> Chat | None:
    if found := _DISCORD.fullmatch(pasted):
        query = "&".join(filter(None, ["wait=true", found[2]]))  # or it would hide a failure
        return Chat(Service.DISCORD, f"https://discord.com/api/webhooks/{found[1]}?{query}")
    return Chat(Service.SLACK, pasted) if _SLACK.fullmatch(pasted) else None


def telegram_bot(token: str) -> str | None:
    found = _BOT.fullmatch(token)
    return f"https://api.telegram.org/bot{found[1]}" if found else None


def telegram_room(pasted: str) -> str | None:
    for pattern, room in _TELEGRAM_CHATS.items():
        if found := re.fullmatch(pattern, pasted, re.ASCII):
            return found.expand(room)
    return None


def defused(text: str) -> str:
    return _LIVE.sub(rf"\g<0>{_JOINER}", text)


def parcel_for(chat: Chat, post: Post) -> Parcel:
    return _PACKERS[chat.service](chat, post._replace(text=defused(post.text)))


def _for_discord(chat: Chat, post: Post) -> Parcel:
    text = _with_link(_DISCORDS_MARKS.sub(r"\\\g<0>", post.text), post.link, _MOST_FOR_DISCORD)
    payload = {"content": text, "allowed_mentions": {"parse": []}}
    if post.picture is None:
        return _as_json(chat.address, payload)
    return _with_picture(chat.address, {"payload_json": json.dumps(payload)}, "files[0]", post)


def _for_slack(chat: Chat, post: Post) -> Parcel:
    words = {"type": "plain_text", "text": _with_link(post.text, None, _MOST_FOR_SLACK)}
    texts = [words | {"emoji": False}]
    texts += [{"type": "mrkdwn", "text": f"<{post.link}>"}] * bool(post.link)
    # An image in a block fails the whole post if Slack cannot fetch it. An attachment does not.
    pictures = [{"fallback": "", "image_url": post.picture_link}] * bool(post.picture_link)
    payload = {
        "text": escape(post.text.partition("\n")[0], quote=False),
        "mrkdwn": False,
        "blocks": [{"type": "section", "text": text} for text in texts],
        "attachments": pictures,
    }
    return _as_json(chat.address, payload)


def _for_telegram(chat: Chat, post: Post) -> Parcel:
    text = _with_link(post.text, post.link, _MOST_FOR_A_CAPTION)
    if post.picture is None:
        return _as_json(f"{chat.address}/sendMessage", {"chat_id": chat.room, "text": text})
    fields = {"chat_id": chat.room, "caption": text}
    return _with_picture(f"{chat.address}/sendPhoto", fields, "photo", post)


_PACKERS = {
    Service.DISCORD: _for_discord,
    Service.SLACK: _for_slack,
    Service.TELEGRAM: _for_telegram,
}


def _with_link(text: str, link: str | None, most: int = 10_000) -> str:
    """A text that is too long loses its end, and never the link. Services count in UTF-16."""
    ending = f"\n\n{link}" if link else ""
    room, encoded = 2 * (most - len(ending)), text.encode("utf-16-le")
    if len(encoded) > room:
        text = encoded[: room - 2].decode("utf-16-le", "ignore") + "…"
    return text + ending


def _as_json(address: str, payload: object) -> Parcel:
    return Parcel(address, {"Content-Type": "application/json"}, json.dumps(payload).encode())


def _with_picture(address: str, fields: dict[str, str], name: str, post: Post) -> Parcel:
    from urllib3 import encode_multipart_formdata

    picture = "picture.png", post.picture or b"", "image/png"
    body, content_type = encode_multipart_formdata([*fields.items(), (name, picture)])
    return Parcel(address, {"Content-Type": content_type}, body)

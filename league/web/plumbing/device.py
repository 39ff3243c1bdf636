"""Who a request is, by the secret in its cookie, which outlasts the session's month."""

import re
import secrets
from datetime import timedelta
from urllib.parse import urlsplit

from flask import Flask, Response, current_app, g, request, session

from league.db.models import Device
from league.services.devices.identity import Browser, Identity, hashed, identify
from league.web.plumbing.club import phone_address
from league.web.plumbing.served import served
from league.web.plumbing.transactions import reader

_LIFETIME = timedelta(days=400)  # the longest that browsers allow
_TOKEN, _ANY_CLUBS_COOKIE = re.compile(r"[\w-]{43}", re.ASCII), re.compile(r"league-\w+-device")
_MOST_COOKIES_TRIED = 5
_KINDS = "iPhone", "iPad", "Android", "Windows", "Mac", "Linux"


def install(app: Flask) -> None:
    app.before_request(_recall)
    app.after_request(_keep)


def identity() -> Identity:
    """Who this request is, and how well that is known."""
    if "identity" not in g:
        g.identity = identify(reader(), token_hash()) if "device" in session else Identity()
    known: Identity = g.identity
    return known


def my_device() -> Device | None:
    """If it has a name, or asks for one."""
    return reader().get(Device, identity().device_id) if identity().trust else None


def token_hash() -> str:
    return hashed(device_secret())


def device_secret() -> str:
    return str(session.get("device", ""))


def become(secret: str) -> None:
    """The same device as another browser, with whatever name that has."""
    session["device"] = secret
    this_browser()


def this_browser() -> Browser:
    """Each call makes it last longer."""
    session.permanent = g.keeps_device = True
    session.setdefault("device", secrets.token_urlsafe())
    kind = next((kind for kind in _KINDS if kind in request.user_agent.string), None)
    return Browser(token_hash(), this_site(), kind)


def this_site() -> str | None:
    """A browser keeps its cookies for one host name."""
    return urlsplit(phone_address() or "").hostname


def _cookie(app: Flask) -> str:
    return f"{app.config['SESSION_COOKIE_NAME']}-device"


def _recall() -> None:
    if "device" in session or request.endpoint == "static":
        return
    own = request.cookies.get(_cookie(current_app), "")
    if kept := own if _TOKEN.fullmatch(own) else _from_before_a_move():
        session.permanent, session["device"] = True, kept


def _from_before_a_move() -> str | None:
    """A club restored on another machine has another key, and so another name for its cookie."""
    if served().hosting:  # where a neighbour could have set a cookie of any other name
        return None
    tokens = [token for name, token in request.cookies.items() if _ANY_CLUBS_COOKIE.fullmatch(name)]
    for token in filter(_TOKEN.fullmatch, tokens[:_MOST_COOKIES_TRIED]):
        if identify(reader(), hashed(token)).device_id:
            g.keeps_device = True
            return token
    return None


def _keep(response: Response) -> Response:
    if g.get("keeps_device"):
        secure = current_app.config["SESSION_COOKIE_SECURE"]
        response.set_cookie(
            _cookie(current_app),
            session["device"],
            _LIFETIME,
            httponly=True,
            samesite="Lax",
            secure=secure,
        )
    return response

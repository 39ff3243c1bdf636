"""The secret by which the club knows a browser. It outlasts the session, which ends in a month."""

import re
import secrets
from datetime import timedelta

from flask import Flask, Response, current_app, g, request, session

from league.services.members.names import Browser
from league.web.plumbing.club import phone_address

_LIFETIME = timedelta(days=400)  # the longest that browsers allow


def install(app: Flask) -> None:
    app.before_request(_recall)
    app.after_request(_keep)


def this_browser() -> Browser:
    """Each call makes it last longer."""
    session.permanent = g.keeps_device = True
    return Browser(session.setdefault("device", secrets.token_urlsafe()), phone_address())


def _cookie() -> str:
    return f"{current_app.config['SESSION_COOKIE_NAME']}-device"


def _recall() -> None:
    kept = request.cookies.get(_cookie(), "")
    if re.fullmatch(r"[\w-]{43}", kept, re.ASCII) and "device" not in session:
        session.permanent, session["device"] = True, kept


def _keep(response: Response) -> Response:
    if g.get("keeps_device"):
        secure = current_app.config["SESSION_COOKIE_SECURE"]
        response.set_cookie(
            _cookie(), session["device"], _LIFETIME, httponly=True, samesite="Lax", secure=secure
        )
    return response

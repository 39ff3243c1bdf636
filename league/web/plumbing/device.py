"""The secret by which the club knows a browser. It outlasts the session, which ends in a month."""

import re
import secrets
from datetime import timedelta
from wsgiref.types import WSGIEnvironment

from flask import Flask, Response, current_app, g, request, session
from werkzeug.http import parse_cookie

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


def kept_device(app: Flask, environ: WSGIEnvironment) -> str | None:
    kept = parse_cookie(environ).get(_cookie(app), "")
    return kept if re.fullmatch(r"[\w-]{43}", kept, re.ASCII) else None


def _cookie(app: Flask) -> str:
    return f"{app.config['SESSION_COOKIE_NAME']}-device"


def _recall() -> None:
    if "device" not in session and (kept := kept_device(current_app, request.environ)):
        session.permanent, session["device"] = True, kept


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

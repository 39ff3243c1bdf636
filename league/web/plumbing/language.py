"""Pages follow the browser's language, until the visitor picks one."""

from collections.abc import Iterable
from datetime import timedelta
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, abort, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header, parse_cookie

from league.web.plumbing.access import for_anyone
from league.web.plumbing.security import next_page
from league.wording import LANGUAGES, speaking

_COOKIE = "language"


def install(app: Flask) -> None:
    handle = app.wsgi_app

    def handle_in_language(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        with speaking(_language_of(environ)):
            return handle(environ, start)

    app.wsgi_app = handle_in_language  # type: ignore[method-assign, assignment]
    app.add_url_rule("/language/<language>", view_func=pick_language)
    app.after_request(_vary)


@for_anyone
def pick_language(language: str) -> ResponseReturnValue:
    if language not in LANGUAGES:
        abort(404)
    response = redirect(next_page())
    response.set_cookie(
        _COOKIE, language, max_age=timedelta(days=365), samesite="Lax", secure=request.is_secure
    )
    return response


def _language_of(environ: WSGIEnvironment) -> str:
    picked = parse_cookie(environ).get(_COOKIE, "")
    return (
        picked if picked in LANGUAGES else _preferred(environ.get("HTTP_ACCEPT_LANGUAGE", "")[:500])
    )


@lru_cache(maxsize=256)
def _preferred(header: str) -> str:
    tags = parse_accept_header(header, LanguageAccept).values()
    wishes = (tag.lower().replace("_", "-").split("-")[0] for tag in tags)
    return next((language for language in wishes if language in LANGUAGES), "en")


def _vary(response: Response) -> Response:
    response.vary.update(["Accept-Language", "Cookie"])
    return response

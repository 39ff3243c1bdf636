"""Pages follow the browser's language, until the visitor picks one."""

from collections.abc import Iterable
from datetime import timedelta
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response, abort, redirect, request
from flask.typing import ResponseReturnValue

from league.web.plumbing.access import for_anyone
from league.web.plumbing.security import next_page
from league.wording import LANGUAGES, speaking

_COOKIE = "language"


def install(app: Flask) -> None:
    handle = app.wsgi_app

    def handle_in_language(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        with speaking(_language_of(Request(environ, populate_request=False, shallow=True))):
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


def _language_of(asked: Request) -> str:
    accepted = (
        tag.lower().replace("_", "-").split("-")[0] for tag in asked.accept_languages.values()
    )
    wishes = asked.cookies.get(_COOKIE, ""), *accepted
    return next((language for language in wishes if language in LANGUAGES), "en")


def _vary(response: Response) -> Response:
    response.vary.update(["Accept-Language", "Cookie"])
    return response

"""The app factory."""

import mimetypes
from collections.abc import Callable, Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from league import web
from league.db import Database
from league.deploys import platform_address
from league.folders import bundled
from league.installation import Installation
from league.services.club.accounts import COOKIE_LIFETIME
from league.services.desk.timer import Timer
from league.web.messages.courier import Courier
from league.web.plumbing.chance import new_seed
from league.web.plumbing.language import HOST_ONLY
from league.web.plumbing.served import CLUB, ServedClub, only_club, served, tag_of

_LARGEST_FORM = 1_000_000
# Python asks Windows's registry, where another program may have made scripts plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _SignedByEachClub(Flask):
    """So that no club takes another's session or CSRF token."""

    @property
    def secret_key(self) -> str:  # type: ignore[override]
        return served().secret_key


def create_app(
    installation: Installation,
    database: Database,
    phone_address: Callable[[], str | None] = lambda: None,
) -> Flask:
    """`phone_address` is asked for each QR code, since a laptop can change networks."""
    key = installation.secret_key()
    app = new_app(Flask, key, f"league-{tag_of(key)}")
    app.extensions[CLUB] = served_club(installation, database, phone_address)
    web.install(app)
    if installation.behind_https:
        addresses = filter(None, [installation.public_url, platform_address()])
        hosts = [urlsplit(address).hostname for address in addresses]
        _answer_only_as(app, [*filter(None, hosts), "127.0.0.1", "localhost"])
        trust_the_proxy(app)
    return app


def create_app_for_hosted_clubs(hosts_key: str) -> Flask:
    """One for all of them, since routes and templates take far more memory than a club does."""
    app = new_app(_SignedByEachClub, hosts_key, f"{HOST_ONLY}league")
    web.install(app)
    trust_the_proxy(app)
    return app


def new_app(kind: type[Flask], secret_key: str, cookie: str) -> Flask:
    app = kind("league", template_folder=bundled("templates"))
    for extension, mimetype in _TYPES.items():
        mimetypes.add_type(mimetype, extension)
    app.config.update(
        SECRET_KEY=secret_key,
        SESSION_COOKIE_NAME=cookie,
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,  # or a slow poll could put back a cookie from before
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFETIME,
        MAX_CONTENT_LENGTH=_LARGEST_FORM,
        MAX_FORM_MEMORY_SIZE=_LARGEST_FORM,
        WTF_CSRF_TIME_LIMIT=None,  # the default hour is shorter than a club night
    )
    return app


def trust_the_proxy(app: Flask) -> None:
    app.config["SESSION_COOKIE_SECURE"] = True
    app.wsgi_app = ProxyFix(app.wsgi_app, x_for=1, x_proto=1)  # type: ignore[method-assign]


def _answer_only_as(app: Flask, hosts: list[str]) -> None:
    app.config["TRUSTED_HOSTS"], handle = hosts, app.wsgi_app

    def answer(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if environ.get("PATH_INFO") == "/healthz":  # Render asks under any of a site's names
            environ["HTTP_HOST"] = "localhost"
        return handle(environ, start)

    app.wsgi_app = answer  # type: ignore[method-assign, assignment]


def served_club(
    installation: Installation, database: Database, phone_address: Callable[[], str | None]
) -> ServedClub:
    key, backup_folder = installation.secret_key(), installation.backup_folder
    return ServedClub(database, key, backup_folder, installation.copier(database), phone_address)


def timer_for(app: Flask) -> Timer:
    """Events move on, copies are made and messages are sent only while one of these runs."""
    club = only_club(app)
    return Timer(club.database, club.backup_folder, new_seed, club.copier, Courier(app, club).tick)

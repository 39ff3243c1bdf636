"""The app factory."""

import hashlib
from collections.abc import Callable
from datetime import timedelta

from flask import Flask

from league import web
from league.db import Database
from league.folders import bundled
from league.installation import Installation

_LARGEST_FORM = 1_000_000


def create_app(
    installation: Installation,
    database: Database,
    phone_address: Callable[[], str | None] = lambda: None,
) -> Flask:
    """`phone_address` is asked for each QR code, since a laptop can change networks."""
    secret_key = installation.secret_key()
    app = Flask("league", template_folder=bundled("templates"))
    # Browsers share cookies between ports, and a demo may run beside the real club.
    club_tag = hashlib.sha256(secret_key.encode()).hexdigest()[:8]
    app.config.update(
        PHONE_ADDRESS=phone_address,
        SECRET_KEY=secret_key,
        SHELF=installation.shelf,
        SESSION_COOKIE_NAME=f"league-{club_tag}",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=30),
        MAX_CONTENT_LENGTH=_LARGEST_FORM,
        MAX_FORM_MEMORY_SIZE=_LARGEST_FORM,
        WTF_CSRF_TIME_LIMIT=None,  # the default hour is shorter than a club night
    )
    web.install(app, database)
    return app

"""Pages and forms, a folder for each feature."""

from importlib import import_module

from flask import Flask

from league.db import Database
from league.web import (
    access,
    addresses,
    cache,
    errors,
    language,
    live,
    outage,
    security,
    templating,
    transactions,
    uploads,
)

# Each has a `blueprint`.
_FEATURES = (
    "accounts.views",
    "api.views",
    "audit.views",
    "backups.views",
    "desk.views",
    "entrants.views",
    "entry.files",
    "entry.lone_game",
    "entry.phone",
    "entry.views",
    "events.views",
    "exports.views",
    "home.views",
    "imports.views",
    "paper.views",
    "players.managing",
    "players.views",
    "projector.views",
    "publishing.views",
    "ratings.views",
    "room.views",
    "rules.views",
    "seasons.managing",
    "seasons.views",
    "seating.views",
    "settings.views",
    "tables.submissions",
    "tables.views",
)


def install(app: Flask, database: Database) -> None:
    transactions.install(app, database)
    for concern in (
        addresses,
        language,
        access,
        uploads,
        security,
        errors,
        outage,
        templating,
        cache,
        live,
    ):
        concern.install(app)
    for feature in _FEATURES:
        app.register_blueprint(import_module(f"{__name__}.{feature}").blueprint)

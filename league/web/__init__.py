"""Pages and forms, a folder for each feature."""

from flask import Flask

from league.db import Database
from league.web import access, addresses, errors, language, live, security, templating, transactions
from league.web.accounts.views import blueprint as accounts
from league.web.desk.views import blueprint as desk
from league.web.entrants.views import blueprint as entrants
from league.web.entry.lone_game import blueprint as lone_game
from league.web.entry.phone import blueprint as phone_entry
from league.web.entry.views import blueprint as entry
from league.web.events.views import blueprint as events
from league.web.home.views import blueprint as home
from league.web.paper.views import blueprint as paper
from league.web.players.views import blueprint as players
from league.web.projector.views import blueprint as projector
from league.web.publishing.views import blueprint as publishing
from league.web.ratings.views import blueprint as ratings
from league.web.room.views import blueprint as room
from league.web.rules.views import blueprint as rules
from league.web.seasons.managing import blueprint as season_settings
from league.web.seasons.views import blueprint as seasons
from league.web.seating.views import blueprint as seating
from league.web.settings.views import blueprint as settings
from league.web.tables.submissions import blueprint as submissions
from league.web.tables.views import blueprint as tables

_FEATURES = (
    home,
    accounts,
    events,
    settings,
    desk,
    entrants,
    seating,
    tables,
    entry,
    room,
    phone_entry,
    submissions,
    projector,
    paper,
    lone_game,
    ratings,
    players,
    seasons,
    season_settings,
    rules,
    publishing,
)


def install(app: Flask, database: Database) -> None:
    transactions.install(app, database)
    for concern in addresses, language, access, security, errors, templating, live:
        concern.install(app)
    for feature in _FEATURES:
        app.register_blueprint(feature)

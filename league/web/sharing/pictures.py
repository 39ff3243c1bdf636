"""Pictures of an event, a season and a player's night, and the club's logo and icons."""

import base64
import hashlib
from collections.abc import Callable
from threading import Lock

from cachetools import LRUCache
from flask import Blueprint, Response, abort, request

from league.db.models import Event, Season
from league.pictures.card import Card, Shape
from league.web.plumbing.access import for_anyone
from league.web.plumbing.club import club
from league.web.plumbing.served import served
from league.web.plumbing.transactions import read_row
from league.web.sharing import cards

blueprint = Blueprint("pictures", __name__)

_PICTURE = f"picture-<any({', '.join(Shape)}):shape>.png"
_drawn = LRUCache[str, bytes](6_000_000, len)
_one_at_a_time = Lock()


@blueprint.get(f"/events/<int:event_id>/{_PICTURE}")
@for_anyone
def event(event_id: int, shape: str) -> Response:
    return _card(cards.event_card(read_row(Event, event_id)), shape)


@blueprint.get(f"/events/<int:event_id>/nights/<int:player_id>/{_PICTURE}")
@for_anyone
def night(event_id: int, player_id: int, shape: str) -> Response:
    return _card(cards.night_card(read_row(Event, event_id), player_id), shape)


@blueprint.get(f"/seasons/<int:season_id>/{_PICTURE}")
@for_anyone
def season(season_id: int, shape: str) -> Response:
    return _card(cards.season_card(read_row(Season, season_id)), shape)


@blueprint.get("/logo.png")
@for_anyone
def logo() -> Response:
    digest = club().logo_digest or abort(404)
    return _png(digest, lambda: base64.b64decode(club().logo or ""))


@blueprint.get("/icon-<any('180', '512'):side>.png")
@for_anyone
def icon(side: str) -> Response:
    def draw() -> bytes:
        from league.pictures.discs import home_screen_icon  # start-up does not pay for Pillow

        return home_screen_icon(club().logo, int(side))

    return _png((club().logo_digest, side), draw)


def _card(card: Card, shape: str) -> Response:
    def draw() -> bytes:
        from league.pictures.drawing import draw_card  # start-up does not pay for Pillow

        return draw_card(card, Shape(shape))

    return _png((card, shape), draw)


def _png(contents: object, draw: Callable[[], bytes]) -> Response:
    key = hashlib.sha256(repr((served().secret_key, contents)).encode()).hexdigest()
    with _one_at_a_time:
        picture = _drawn[key] = _drawn.get(key) or draw()
    response = Response(picture, mimetype="image/png")
    response.set_etag(key)
    response.make_conditional(request)
    return response

"""A request's way to the database: one snapshot to read from, and a transaction for each change."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import TypeVar

from flask import Flask, abort, current_app, flash, g, request
from flask_login import current_user
from sqlalchemy import select
from sqlalchemy.orm import Session

from league.db.models import Club
from league.services.lists.public_names import hide_names
from league.services.lookup import found
from league.services.work import KeyUsed, Refused, Work
from league.web.plumbing.served import served

_Row = TypeVar("_Row")

SNAPSHOT = "league.snapshot"  # a session, in the environ of several requests that must agree
MAY_KNOW = "may know"  # among the app's extensions: which names this request may see
_EPOCH = select(Club.epoch)


def install(app: Flask) -> None:
    app.teardown_appcontext(_close_reader)


def reader() -> Session:
    if "reader" not in g and SNAPSHOT not in request.environ:
        g.reader = hide_names(served().database.read(), current_app.extensions[MAY_KNOW])
    session: Session = request.environ.get(SNAPSHOT) or g.reader
    return session


def read_row(model: type[_Row], row_id: int) -> _Row:
    """Or the answer is 404."""
    return found(reader().get(model, row_id))


def is_publishing() -> bool:
    """Pages then leave out whatever needs a server: scripts, search and signing in."""
    return SNAPSHOT in request.environ


def actor() -> tuple[int | None, int | None]:
    """A member of staff's id, or a player's. On a phone's routes, even an organiser is a player."""
    player_id = g.get("player_id")
    return current_user.id if current_user.is_authenticated and not player_id else None, player_id


@contextmanager
def changing() -> Iterator[Work]:
    """What was read before the change is stale after it, and must be read again."""
    staff_id, player_id = actor()
    if "epoch" not in g:  # the club that this request's access was checked against
        g.epoch = reader().connection().scalar(_EPOCH)
    _close_reader()
    with served().database.write() as session:
        if session.connection().scalar(_EPOCH) != g.epoch:
            abort(409)
        venue = current_user.confined_to if staff_id else None
        yield Work(session, staff_id, datetime.now(UTC), player_id, g.get("device_id"), venue)


@contextmanager
def attempting() -> Iterator[Work]:
    """A change whose refusal is shown on the next page. The rest of the block is then skipped."""
    try:
        with changing() as work:
            yield work
    except Refused as refusal:
        g.key_used = isinstance(refusal, KeyUsed)
        flash(str(refusal), "error")


def _close_reader(_error: BaseException | None = None) -> None:
    for answer in "identity", "is_at", "guests_met":
        g.pop(answer, None)
    if session := g.pop("reader", None):
        session.close()

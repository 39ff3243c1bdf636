"""Loads an event for staff to look at, which they do again after each result in a full room.

The earlier rounds' tables that need nothing more are left out. Entrants, seats and placings, which
are most of the rest, are plain objects, which are quicker to read: equal rows share one, made once.
So it is only for reading, in a session that is not asked for the whole event afterwards.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from sqlalchemy import Executable, bindparam, inspect, select
from sqlalchemy.orm import Session, joinedload, selectinload
from sqlalchemy.orm.attributes import set_committed_value

from league.competition.format import Stage
from league.db.columns import Base
from league.db.models import (
    Entrant,
    Event,
    Placing,
    Player,
    Round,
    Seat,
    Submission,
    Table,
    WorkingSheet,
)
from league.services.lookup import HAS_A_RESULT, found, load_event

_NEEDS_MORE = (
    ~HAS_A_RESULT | Table.called_at.is_not(None) | Table.submissions.any(~Submission.settled)
)
_TABLES = (
    select(Table)
    .join(Round)
    .options(joinedload(Table.working).joinedload(WorkingSheet.player))
    .options(joinedload(Table.sheets), selectinload(Table.submissions))
    .where(Round.event_id == bindparam("event"))
    .where(Round.id.not_in(bindparam("earlier", expanding=True)) | _NEEDS_MORE)
    .order_by(Table.number)
)


def load_event_in_play(session: Session, event_id: int) -> Event:
    event = found(session.get(Event, event_id))
    is_begun = any("tables" not in inspect(round_).unloaded for round_ in event.all_rounds)
    if event.format.is_open_play or not event.rounds or is_begun:
        return load_event(session, event_id)
    earlier = [round_.id for round_ in event.rounds[:-1] if round_.stage is Stage.REGULAR]
    tables = session.scalars(_TABLES, {"event": event_id, "earlier": earlier}).unique().all()
    for round_ in event.all_rounds:
        set_committed_value(round_, "tables", [t for t in tables if t.round_id == round_.id])
        for table in round_.tables:
            set_committed_value(table, "round", round_)
    _fill(session, [event], "entrants", Entrant)
    _fill(session, tables, "seats", Seat)
    _fill(session, [sheet for table in tables for sheet in table.sheets], "placings", Placing)
    return event


def _fill(session: Session, owners: Iterable[Any], collection: str, model: type[Base]) -> None:
    by_id, rows = {owner.id: owner for owner in owners}, defaultdict[int, list[object]](list)
    for row in session.connection().execute(_query(model), {"ids": list(by_id)}).all():
        rows[row[0]].append(_made(model, tuple(row)))
    for owner_id, owner in by_id.items():
        set_committed_value(owner, collection, rows[owner_id])


@cache
def _query(model: type[Base]) -> Executable:
    """The first column of each of these models is its owner's id."""
    key = inspect(model).primary_key
    with_player = select(*inspect(model).columns, *inspect(Player).columns)
    wanted = key[0].in_(bindparam("ids", expanding=True))
    return with_player.join_from(model, Player).where(wanted).order_by(*key)


@lru_cache(maxsize=4096)
def _made(model: type[Base], row: tuple[Any, ...]) -> object:
    names = inspect(model).columns.keys()
    player = {} if model is Player else {"player": _made(Player, row[len(names) :])}
    made = _plain(model)()
    vars(made).update(zip(names, row, strict=False), **player)
    return made


@cache
def _plain(model: type[Base]) -> type:
    """It has the model's properties, and none of its mapping."""
    properties = {name: each for name, each in vars(model).items() if isinstance(each, property)}
    return type(model.__name__, (), properties)

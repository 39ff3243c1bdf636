"""Merging two records of one person."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, delete, select, union, update
from sqlalchemy.orm import Session

from league.db.columns import Base, new_revision
from league.db.models import (
    Adjustment,
    AuditEntry,
    Draft,
    Entrant,
    Event,
    FormerName,
    Import,
    KeptApart,
    Phone,
    Placing,
    Player,
    Round,
    Seat,
    Sheet,
    Submission,
    Table,
)
from league.services.lookup import found
from league.services.players.roster import remember_name
from league.services.seasons.lifecycle import all_seasons
from league.services.work import Refused, Work
from league.wording import _, formats

FACTS_NAMING_PLAYERS = ("player", "players", "seating")


@dataclass(frozen=True)
class Merge:
    kept: Player
    duplicate: Player
    events: dict[Player, list[Event]]


def columns_naming_players() -> Iterator[Column[Any]]:
    """Found from the schema, so that a new table cannot be forgotten."""
    for table in Base.metadata.sorted_tables:
        if table is not FormerName.__table__:
            yield from (
                key.parent for key in table.foreign_keys if key.target_fullname == "players.id"
            )


def plan_merge(session: Session, kept_id: int, duplicate_id: int) -> Merge:
    kept, duplicate = (found(session.get(Player, each)) for each in (kept_id, duplicate_id))
    if kept is duplicate or kept.erased or duplicate.erased:
        raise Refused(_("Choose two different players."))
    events = {player: _events_played(session, player.id) for player in (kept, duplicate)}
    together = set(events[kept]) & set(events[duplicate]) | _sat_together(
        session, kept_id, duplicate_id
    )
    if together:
        message = _(
            "%(a)s and %(b)s both played in %(events)s, so they cannot be one person.",
            a=kept.name,
            b=duplicate.name,
            events=formats.listed(
                f"{e.name} ({formats.day(e.day)})"
                for e in sorted(together, key=lambda e: e.day)[:5]
            ),
        )
        raise Refused(message)
    for season in all_seasons(session):
        if season.closed_at and all(
            any(e.in_season and e.game == season.game and season.covers(e.day) for e in played)
            for played in events.values()
        ):
            message = _(
                "This would change the season “%(season)s”, which is closed. Reopen it first.",
                season=season.name,
            )
            raise Refused(message)
    return Merge(kept, duplicate, events)


def merge_players(work: Work, kept_id: int, duplicate_id: int) -> None:
    """The duplicate's games become the kept player's, and its name one of their former names."""
    session = work.session
    if session.get(Player, duplicate_id) is None:
        return
    merge = plan_merge(session, kept_id, duplicate_id)
    entered = select(Entrant.event_id).where(Entrant.player_id.in_([kept_id, duplicate_id]))
    session.execute(update(Event).where(Event.id.in_(entered)).values(revision=new_revision()))
    _drop_doubles(session, merge)
    _renumber_lists(session, duplicate_id, kept_id)
    session.flush()
    for column in (*columns_naming_players(), FormerName.__table__.c.player_id):
        session.execute(
            update(column.table).where(column == duplicate_id).values({column: kept_id})
        )
    remember_name(session, merge.kept, merge.duplicate.name)
    merge.kept.import_id = None  # undoing the import that added them must not lose the other
    session.delete(merge.duplicate)
    work.record("players_merged", player=kept_id)


def _events_played(session: Session, player: int) -> list[Event]:
    rounds = select(Round.event_id).join(Table).where(Round.replaced_by.is_(None))
    traces = union(
        rounds.join(Seat).where(Seat.player_id == player),
        select(Adjustment.event_id).where(Adjustment.player_id == player),
        select(Entrant.event_id).where(
            Entrant.player_id == player, Entrant.given_points.is_not(None)
        ),
    )
    return list(
        session.scalars(select(Event).where(Event.id.in_(traces)).order_by(Event.day.desc()))
    )


def _sat_together(session: Session, one: int, other: int) -> set[Event]:
    """Even in a version or a round that no longer counts, since it can be brought back."""
    sheets = select(Placing.sheet_id).where(Placing.player_id == one)
    placed = (
        select(Sheet.table_id).join(Placing).where(Placing.player_id == other, Sheet.id.in_(sheets))
    )
    theirs = Table.id.in_(select(Seat.table_id).where(Seat.player_id == one)) & Table.seats.any(
        Seat.player_id == other
    )
    return set(
        session.scalars(select(Event).join(Round).join(Table).where(theirs | Table.id.in_(placed)))
    )


def _drop_doubles(session: Session, merge: Merge) -> None:
    """Where both were on an event's list, the entry that has the games stays."""
    kept, duplicate = merge.kept.id, merge.duplicate.id
    both = set.intersection(
        *(
            set(session.scalars(select(Entrant.event_id).where(Entrant.player_id == p)))
            for p in (kept, duplicate)
        )
    )
    for event_id in both:
        idle = (
            kept
            if any(event.id == event_id for event in merge.events[merge.duplicate])
            else duplicate
        )
        for model in Entrant, Phone:
            session.execute(
                delete(model).where(model.event_id == event_id, model.player_id == idle)
            )
    session.execute(delete(Draft).where(Draft.player_id == duplicate))
    involved = (KeptApart.player_id == duplicate) | (KeptApart.other_id == duplicate)
    for pair in session.scalars(select(KeptApart).where(involved)).all():
        session.delete(pair)
        low, high = sorted([kept, pair.player_id + pair.other_id - duplicate])
        if low != high:
            session.merge(KeptApart(event_id=pair.event_id, player_id=low, other_id=high))


def _renumber_lists(session: Session, old: int, new: int) -> None:
    """The ids that are kept inside JSON."""

    def renumbered(value: Any) -> Any:
        return (
            list(map(renumbered, value))
            if isinstance(value, list)
            else new
            if value == old
            else value
        )

    theirs = select(Entrant.event_id).where(Entrant.player_id.in_([old, new]))
    for round_ in session.scalars(select(Round).where(Round.event_id.in_(theirs))):
        round_.plan, round_.qualified, round_.absent = renumbered(
            [round_.plan, round_.qualified, round_.absent]
        )
    for submission in session.scalars(select(Submission)):
        submission.seated = renumbered(submission.seated)
    for record in session.scalars(select(Import)):
        record.earlier = {
            event: earlier | {"points": renumbered(earlier["points"])}
            for event, earlier in record.earlier.items()
        }
    for entry in session.scalars(select(AuditEntry)):
        entry.facts = entry.facts | {
            k: renumbered(entry.facts[k]) for k in FACTS_NAMING_PLAYERS if k in entry.facts
        }

"""Merging two records of one person."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import select, union, update
from sqlalchemy.orm import Session

from league.db.models import (
    Adjustment,
    Entrant,
    Event,
    FormerName,
    Placing,
    Player,
    Round,
    Seat,
    Sheet,
    Table,
)
from league.services.lookup import found
from league.services.personal_data import Merging, columns_naming_players
from league.services.players.holdings import HOLDINGS
from league.services.players.roster import events_of, remember_name
from league.services.seasons.lifecycle import all_seasons
from league.services.work import Refused, Work
from league.wording import _, formats


@dataclass(frozen=True)
class Merge:
    kept: Player
    duplicate: Player
    events: dict[Player, list[Event]]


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
    merging = Merging(kept_id, duplicate_id, _idle_entries(session, merge))
    for holding in HOLDINGS:
        if holding.before_merging:
            holding.before_merging(session, merging)
        for field in holding.player_ids:
            holding.rewrite(session, field, lambda _event, ids: _renumbered(ids, merging))
    session.flush()
    for column in (*columns_naming_players(), FormerName.__table__.c.player_id):
        session.execute(
            update(column.table).where(column == duplicate_id).values({column: kept_id})
        )
    remember_name(session, merge.kept, merge.duplicate.name)
    merge.kept.import_id = None  # undoing the import that added them must not lose the other
    session.delete(merge.duplicate)
    work.record("players_merged", also_changed=events_of(kept_id), player=kept_id)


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


def _idle_entries(session: Session, merge: Merge) -> dict[int, int]:
    """Where both were on an event's list, the entry that has the games stays."""
    kept, duplicate = merge.kept.id, merge.duplicate.id
    both = session.scalars(select(Event.id).where(events_of(kept), events_of(duplicate)))
    played = {event.id for event in merge.events[merge.duplicate]}
    return {event_id: kept if event_id in played else duplicate for event_id in both}


def _renumbered(ids: Any, merging: Merging) -> Any:
    if isinstance(ids, list):
        return [_renumbered(each, merging) for each in ids]
    return merging.kept if ids == merging.duplicate else ids

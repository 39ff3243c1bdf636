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
from league.services.lists.places import move_all_up
from league.services.lists.roster import events_of, events_showing, remember_name
from league.services.lookup import found
from league.services.players.holdings import HOLDINGS
from league.services.players.personal_data import Merging, columns_naming_players
from league.services.seasons.lifecycle import all_seasons
from league.services.work import Refused, Work
from league.wording import _, formats
from league.wording.events import season_is_closed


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
    together = _at_the_same_time(
        session, kept_id, duplicate_id, set(events[kept]) & set(events[duplicate])
    )
    if together:
        message = _(
            "%(a)s and %(b)s played at the same time in %(events)s, so they cannot be one person.",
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
            any(e.game == season.game and season.takes(e) for e in played)
            for played in events.values()
        ):
            raise Refused(season_is_closed(season.name))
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
            holding.rewrite(session, field, lambda ids: _renumbered(ids, merging))
    session.flush()
    for column in (*columns_naming_players(), FormerName.__table__.c.player_id):
        session.execute(
            update(column.table).where(column == duplicate_id).values({column: kept_id})
        )
    remember_name(session, merge.kept, merge.duplicate.name)
    merge.kept.guest &= merge.duplicate.guest
    merge.kept.initial_only |= merge.duplicate.initial_only
    merge.kept.import_id = None  # undoing the import that added them must not lose the other
    session.delete(merge.duplicate)
    move_all_up(work)
    work.record("players_merged", also_changed=events_showing(kept_id), player=kept_id)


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


def _at_the_same_time(session: Session, one: int, other: int, shared: set[Event]) -> set[Event]:
    """In one round, even one that no longer counts but can come back; or on one grid."""

    def rounds_of(player: int) -> set[int]:
        seated = select(Table.round_id).join(Seat).where(Seat.player_id == player)
        placed = select(Table.round_id).join(Sheet).join(Placing).where(Placing.player_id == player)
        return set(session.scalars(union(seated, placed)))

    both = select(Event).join(Round).where(Round.id.in_(rounds_of(one) & rounds_of(other)))
    totals = {
        event
        for event in shared
        if any(e.player_id in (one, other) and e.given_points is not None for e in event.entrants)
    }
    return totals.union(session.scalars(both))


def _idle_entries(session: Session, merge: Merge) -> dict[int, int]:
    """Where both were on an event's list, the entry that has a ruling stays, or else the games."""
    kept, duplicate = merge.kept.id, merge.duplicate.id
    both = session.scalars(select(Event.id).where(events_of(kept), events_of(duplicate)))
    played = {event.id for event in merge.events[merge.duplicate]}
    barred = select(Entrant.event_id).where(Entrant.disqualified_for.is_not(None))
    played -= set(session.scalars(barred.where(Entrant.player_id == kept)))
    played |= set(session.scalars(barred.where(Entrant.player_id == duplicate)))
    return {event_id: kept if event_id in played else duplicate for event_id in both}


def _renumbered(ids: Any, merging: Merging) -> Any:
    if isinstance(ids, list):
        return [_renumbered(each, merging) for each in ids]
    return merging.kept if ids == merging.duplicate else ids

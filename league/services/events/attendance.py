"""Who is here. Being on the list, having arrived and being at this game are three facts."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.competition.format import Stage
from league.competition.results import Results
from league.db.models import Entrant, Event, Round, Seat, Table
from league.services.championships.finales import fill
from league.services.lists.entrants import bring_to, note_seen
from league.services.lists.places import move_up
from league.services.lookup import entrant_of, open_event, other_games
from league.services.seating.empty_seats import unreported_tables
from league.services.seating.finals import Difference, line_up_of
from league.services.seating.staleness import refresh_draft
from league.services.work import Refused, Stale, Work
from league.wording import _


class Attendance(StrEnum):
    PLAYING = "playing"
    SITTING_OUT = "sitting_out"
    LEFT = "left"


class HeadCount(NamedTuple):
    here: int
    expected: int


def attendance_of(event: Event, entrant: Entrant) -> Attendance:
    """At the event's next draw."""
    if entrant.left or entrant.elsewhere:
        return Attendance.LEFT
    if entrant.sits_out == event.next_number and event.next_stage is Stage.REGULAR:
        return Attendance.SITTING_OUT
    return Attendance.PLAYING


def set_attendance(
    work: Work, event_id: int, player_id: int, attendance: Attendance, next_round: int | None = None
) -> Difference | None:
    """Sitting out is for the next regular round only. Leaving frees no seat that people have seen.

    `next_round` is the one that the page took to be next. Answers with any change that this made
    to a draft of the finals.
    """
    event = open_event(work.session, event_id)
    entrant = entrant_of(event, player_id)
    if attendance is attendance_of(event, entrant):
        return None
    if attendance is Attendance.SITTING_OUT and next_round not in (None, event.next_number):
        message = _(
            "That round has just been seated, so nothing was changed. "
            "To miss it, leave and free the seat, then come back."
        )
        raise Stale(message)
    if attendance is Attendance.SITTING_OUT and event.next_stage is not Stage.REGULAR:
        raise Refused(_("There is no regular round left to sit out."))
    if entrant.elsewhere and attendance is not Attendance.LEFT:
        require_a_round_for(work, event, player_id)
    entrant.left = attendance is Attendance.LEFT
    entrant.sits_out = event.next_number if attendance is Attendance.SITTING_OUT else None
    if not entrant.left:
        bring_to(event, player_id)
        if attendance is Attendance.PLAYING and not work.player_id:  # who may be at home
            note_seen(event, entrant)
        for table in unreported_tables(event):
            for seat in table.seats:
                seat.played &= seat.player_id != player_id
    move_up(work, event)
    work.record("attendance_changed", event, player=player_id, attendance=attendance)
    if event.is_coming and event.feeds:
        fill(work, event)
    for other in other_games(event):
        refresh_draft(work, other)
    return refresh_draft(work, event)


def set_arrived(work: Work, event_id: int, players: Collection[int], *, arrived: bool) -> None:
    event = open_event(work.session, event_id)
    changed = [e for e in event.entrants if e.player_id in players and e.arrived != arrived]
    for entrant in changed:
        entrant.arrived = arrived
    if changed:
        refresh_draft(work, event)
        action = "players_arrived" if arrived else "arrival_undone"
        work.record(action, event, players=[entrant.player_id for entrant in changed])


def head_count(event: Event) -> HeadCount:
    expected = [entrant for entrant in event.entrants if not entrant.is_gone]
    return HeadCount(sum(entrant.arrived for entrant in expected), len(expected))


def seat_only_those_here(work: Work, event_id: int, *, wanted: bool) -> None:
    """For this event alone: unlike a setting, it is not suggested for the next."""
    event = open_event(work.session, event_id)
    if event.only_present != wanted:
        event.only_present, event.next_step_at = wanted, None
        refresh_draft(work, event)
        work.record("only_those_here" if wanted else "whole_list", event)


def has_a_round_for(session: Session, event: Event, player_id: int) -> bool:
    """Only those who have played in it have anything to come back to for its finals."""
    if event.next_stage is Stage.REGULAR:
        return True
    seats = select(Seat.number).join(Table).join(Round).where(Round.event_id == event.id)
    return session.scalar(seats.where(Seat.player_id == player_id).limit(1)) is not None


def require_a_round_for(work: Work, event: Event, player_id: int) -> None:
    """Staff may bring anyone, since they can also seat them by hand."""
    if work.staff_id is None and not has_a_round_for(work.session, event, player_id):
        raise Refused(_("“%(event)s” has no round left for you to join.", event=event.name))


def wanted_next(event: Event, results: Results) -> set[int]:
    """Whom the next round should seat if everyone comes back: the latest's players, or its own."""
    stage, away = event.next_stage, event.expected.not_coming
    if not (stage and event.rounds):
        return set()
    if stage is Stage.REGULAR:
        return {p for table in event.rounds[-1].tables for p in table.player_ids} - away
    return {player for table in line_up_of(event, results, stage, away) for player in table}

"""Who is here. Being on the list, having arrived and being at this game are three facts."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from league.competition.format import Stage
from league.db.models import AuditEntry, Entrant, Event
from league.services.championships.finales import fill
from league.services.events.standings import results_of
from league.services.lookup import entrant_of, open_event
from league.services.members.places import move_up
from league.services.seating.availability import bring_to
from league.services.seating.empty_seats import unreported_tables
from league.services.seating.finals import Difference, refresh_draft
from league.services.seating.rounds import next_stage
from league.services.work import Refused, Stale, Work
from league.wording import _

_LATEST_OF_A_DAY = (
    select(AuditEntry.action)
    .where(AuditEntry.event_id == bindparam("event"))
    .where(AuditEntry.action.in_(["attendance_retaken", "round_published"]))
    .order_by(AuditEntry.id.desc())
    .limit(1)
)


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
    if entrant.sits_out == event.next_number and next_stage(event) is Stage.REGULAR:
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
    if attendance is Attendance.SITTING_OUT and next_stage(event) is not Stage.REGULAR:
        raise Refused(_("There is no regular round left to sit out."))
    entrant.left = attendance is Attendance.LEFT
    entrant.sits_out = event.next_number if attendance is Attendance.SITTING_OUT else None
    if not entrant.left:
        bring_to(event, player_id)
        entrant.arrived |= attendance is Attendance.PLAYING
        for table in unreported_tables(event):
            for seat in table.seats:
                seat.played &= seat.player_id != player_id
    move_up(event)
    work.record("attendance_changed", event, player=player_id, attendance=attendance)
    if event.is_coming and event.feeds:
        fill(work, event)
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


def expected_back(session: Session, event: Event) -> list[Entrant]:
    """While attendance is being taken again: those who played last, or who have qualified."""
    if event.live_tables or not (event.format.only_present and event.rounds):
        return []
    stage, latest = next_stage(event), event.rounds[-1]
    if not stage or session.scalar(_LATEST_OF_A_DAY, {"event": event.id}) != "attendance_retaken":
        return []
    tables = [table.player_ids for table in latest.tables]
    if stage not in (Stage.REGULAR, latest.stage):
        results = results_of(session, event.id)
        out = (e for e in event.entrants if e.is_gone or e.player_id not in results.attendees)
        tables = results.line_up(stage, [each.player_id for each in out])
    players = {player for table in tables for player in table}
    return [each for each in event.entrants if each.player_id in players and not each.is_gone]

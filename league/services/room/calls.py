"""Talking across a loud room: a table calls staff, and staff post a notice."""

from league.db.models import Event, Table
from league.services.lookup import load_table, open_event, other_games
from league.services.work import Work, bounded

LONGEST_NOTICE = 140  # what the projector has room for


def queue_of(event: Event) -> list[Table]:
    """The tables that are calling, the first to have called first."""
    calling = [(t.called_at, t.id, t) for r in event.rounds for t in r.tables if t.called_at]
    return [] if event.finished_at else [table for *_order, table in sorted(calling)]


def call_staff(work: Work, table_id: int, *, calling: bool) -> None:
    """Calling again keeps the table's place in the queue."""
    table = load_table(work.session, table_id)
    if calling != (table.called_at is not None):
        table.called_at = work.now if calling else None
        work.record("staff_called" if calling else "call_ended", table.round.event, table=table.id)


def post_notice(work: Work, event_id: int, text: str) -> None:
    """For the whole room. An empty one takes it down."""
    event, notice = open_event(work.session, event_id), bounded(text, LONGEST_NOTICE) or None
    if changed := [each for each in (event, *other_games(event)) if each.notice != notice]:
        for each in changed:
            each.notice = notice
        work.record("notice_posted" if notice else "notice_removed", event, notice=notice)

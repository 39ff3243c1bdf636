"""May this result change? Every use case that changes one asks here, and so do the pages."""

from sqlalchemy.orm import Session

from league.db.models import Event, Role, Staff, Table
from league.services.work import LONGEST_NOTE, Refused, Work, bounded, require_open_season
from league.wording import _


def require_allowed(
    session: Session, event: Event, staff_id: int | None, player_id: int | None
) -> None:
    """With neither staff nor a player, it is a command, run by whoever holds the club's data."""
    require_open_season(session, event)
    is_scorekeeper = staff_id and session.get_one(Staff, staff_id).role is Role.SCOREKEEPER
    # A lone game is finished as soon as it is typed, and has no champion to protect.
    if event.finished_at and (player_id or (is_scorekeeper and not event.kind.is_one_game)):
        raise Refused(_("This event is finished, so only an organiser can do that."))


def require_open(
    session: Session, table: Table, staff_id: int | None, player_id: int | None
) -> None:
    """For whatever leads to a result: it says at once what would refuse that in the end."""
    if table.voided_for is not None:
        raise Refused(_("This table was voided. An organiser can restore it from its page."))
    require_allowed(session, table.round.event, staff_id, player_id)


def allow_change(work: Work, event: Event, reason: str) -> str:
    """Answers with the reason to keep. A finished event needs one, as its champion may change."""
    require_allowed(work.session, event, work.staff_id, work.player_id)
    reason = bounded(reason, LONGEST_NOTE)
    if event.finished_at and not reason:
        raise Refused(
            _("This event is finished, and its podium may change. Please give the reason.")
        )
    return reason

"""What members' browsers and sign-ups hold about players."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from league.db.models import Member, SignUp
from league.services.personal_data import Erasing, Holding, Merging


def _keep_the_earlier(session: Session, merging: Merging) -> None:
    both = select(SignUp).where(SignUp.player_id.in_([merging.kept, merging.duplicate]))
    seen = set[int]()
    for each in session.scalars(both.order_by(SignUp.id)).all():
        if each.event_id in seen:
            session.delete(each)
        seen.add(each.event_id)


def _cancel(session: Session, erasing: Erasing) -> None:
    session.execute(delete(SignUp).where(SignUp.player_id == erasing.player))


def _forget_their_browsers(session: Session, erasing: Erasing) -> None:
    for member in session.scalars(select(Member)).all():
        if member.player_id == erasing.player or erasing.is_their_name(member.new_name or ""):
            session.delete(member)


HOLDINGS = (
    Holding(SignUp, typed_text=["team"], before_merging=_keep_the_earlier, on_erasing=_cancel),
    Holding(
        Member, left_alone=["device", "new_name", "site", "code"], on_erasing=_forget_their_browsers
    ),
)

"""What scoresheets hold about players."""

from sqlalchemy import delete
from sqlalchemy.orm import Session

from league.db.models import Draft, Placing, Sheet, Submission
from league.services.personal_data import Holding, Merging


def _drop_the_duplicates_drafts(session: Session, merging: Merging) -> None:
    session.execute(delete(Draft).where(Draft.player_id == merging.duplicate))


# A line that could not be read keeps whatever was typed in it, which may be a name.
HOLDINGS = (
    Holding(Sheet, typed_text=["reason", "content.lines"]),
    Holding(Placing),
    Holding(
        Draft,
        typed_text=["parked_for", "content.lines"],
        before_merging=_drop_the_duplicates_drafts,
    ),
    Holding(Submission, player_ids=["seated"], left_alone=["content", "request_key"]),
)

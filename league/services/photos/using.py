"""What a person does with a table's photo."""

from league.db.models import Photo, Table, Why
from league.games.merging import merged
from league.services.photos.receiving import lines_of
from league.services.sheets import working
from league.services.work import Stale, Work
from league.wording import _


def use_lines(work: Work, table: Table, photo_id: int) -> None:
    """What they replace can be brought back."""
    photo = _photo(table, photo_id)
    working.put(work, table, lines_of(table, photo), Why.REPLACED, photo.id)
    work.record("photo_used", table.round.event, table=table.id)


def settle(work: Work, table: Table, photo_id: int, number: int, value: str) -> bool:
    """Says what a doubtful field holds, also for a second time.

    False if that line has been changed by hand, in which case it stays as it was typed.
    """
    photo = _photo(table, photo_id)
    doubt = dict(enumerate(photo.reading.doubts)).get(number)
    if not (doubt and photo.on_sheet and value in ("", *photo.reading.values_for(doubt))):
        raise Stale(_("The sheet has just changed on another screen. Look at it, then try again."))
    before = lines_of(table, photo)
    photo.reading = photo.reading.with_settled(doubt, value)
    if together := merged(before, lines_of(table, photo), working.current(table)):
        working.put(work, table, together, Why.EDITED)
    work.record("doubt_settled", table.round.event, table=table.id)
    return together is not None


def _photo(table: Table, photo_id: int) -> Photo:
    for photo in table.photos:
        if photo.id == photo_id:
            return photo
    raise Stale(_("That photo is no longer here."))

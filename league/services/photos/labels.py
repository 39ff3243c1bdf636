"""What ties a printed sheet to its table."""

from dataclasses import replace

from sqlalchemy.orm import Session

from league.db.models import Table
from league.photos.label import Label, digest
from league.services.lookup import load_table
from league.services.work import NotFound, Refused
from league.wording import _


def label_of(table: Table, page: int = 0) -> Label:
    event = table.round.event
    return replace(
        Label.blank(event.game, event.options, len(table.seats), page),
        table=table.id,
        event=digest("event", event.request_key),
        seating=digest("seating", table.player_ids),
    )


def table_of(session: Session, label: Label) -> Table | None:
    """None for a blank sheet."""
    if not label.table:
        return None
    try:
        table = load_table(session, label.table, even_taken_back=True)
    except NotFound:
        table = None
    if table is None or label_of(table).event != label.event:
        raise Refused(
            _(
                "This sheet’s table does not exist here: its round was drawn again, or it is "
                "another club’s. Type it, going by its names."
            )
        )
    return table


def has_other_seats(table: Table, label: Label) -> bool:
    return bool(label.table) and label.seating != label_of(table).seating

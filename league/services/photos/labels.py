"""What ties a printed sheet to its table."""

from dataclasses import replace
from itertools import combinations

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


def seats_as_printed(table: Table, label: Label) -> list[int] | None:
    """None if that cannot be told. The label has only a digest, so few guesses may be tried."""
    now = table.player_ids
    if not has_other_seats(table, label):
        return now
    before = (table.round.earlier_seats or {}).get(str(table.number), [])
    turned = (now[starter:] + now[:starter] for starter in range(len(now)))
    swapped = ([{a: b, b: a}.get(each, each) for each in now] for a, b in combinations(now, 2))
    guesses = [before, *turned, *swapped]
    fitting = (seats for seats in guesses if digest("seating", seats) == label.seating)
    return next((seats for seats in fitting if len(seats) == label.seats), None)


def has_other_seats(table: Table, label: Label) -> bool:
    return bool(label.table) and label.seating != label_of(table).seating

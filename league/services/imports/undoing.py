"""Takes an import back: what it made goes, and what it replaced returns."""

from collections.abc import Sequence
from datetime import date
from fractions import Fraction

from pydantic import TypeAdapter
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from league.competition.format import Format
from league.db.models import (
    Entrant,
    Event,
    FormerName,
    Import,
    Placing,
    Player,
    Round,
    RoundState,
    Season,
    Seat,
    Sheet,
    Table,
)
from league.services.events import entrants
from league.services.imports.planning import changed_by_staff
from league.services.imports.writing import set_entrants
from league.services.lookup import found, load_event
from league.services.personal_data import columns_naming_players
from league.services.seasons.lifecycle import all_seasons
from league.services.work import Refused, Work, require_open_season
from league.wording import _, formats


class ChangedSince(Refused):
    """The organiser may go ahead all the same, once they have seen where."""


def all_imports(session: Session) -> Sequence[Import]:
    return session.scalars(select(Import).order_by(Import.id.desc())).all()


def undo_import(work: Work, import_id: int, *, despite_changes: bool = False) -> None:
    session = work.session
    record = found(session.get(Import, import_id))
    if record.undone_at:
        return
    corrected = {int(event): earlier for event, earlier in record.earlier.items()}
    touched = (Event.import_id == import_id) | Event.id.in_(corrected)
    _require_undoable(
        session, record, session.scalars(select(Event).where(touched)).all(), despite_changes
    )
    rounds = select(Round.id).join(Event).where(touched, Round.replaced_by.is_(None))
    sheets = select(Sheet.id).join(Table).where(Table.round_id.in_(rounds))
    for statement in (
        delete(Placing).where(Placing.sheet_id.in_(sheets)),
        delete(Sheet).where(Sheet.id.in_(sheets)),
        delete(Round).where(Round.id.in_(rounds)),
        delete(Event).where(Event.import_id == import_id),
        delete(Season).where(Season.import_id == import_id),
        delete(FormerName).where(FormerName.import_id == import_id),
        update(Round)
        .where(Round.replaced_by == import_id)
        .values(state=RoundState.PUBLISHED, replaced_by=None),
    ):
        session.connection().execute(statement)
    session.expire_all()
    for event_id, earlier in corrected.items():
        if (event := session.get(Event, event_id)) is None:
            continue  # a night without games can be deleted
        event.format = TypeAdapter(Format).validate_python(earlier["format"])
        _restore_entrants(session, event_id, earlier["points"])
    _remove_entrants(work, import_id)
    if record.earlier_season:
        _shrink_season(session, *record.earlier_season)
    in_use = [select(column).where(column.is_not(None)) for column in columns_naming_players()]
    unused = (Player.id.not_in(each) for each in in_use)
    session.connection().execute(delete(Player).where(Player.import_id == import_id, *unused))
    record.undone_at = work.now
    work.record("import_undone", also_changed=touched, file=record.file_name)


def _require_undoable(
    session: Session, record: Import, events: Sequence[Event], despite_changes: bool
) -> None:
    ids = {str(event.id) for event in events}
    for later in all_imports(session):
        if later.id > record.id and not later.undone_at and ids & later.earlier.keys():
            raise Refused(
                _(
                    "“%(file)s” has since corrected these events. Undo it first.",
                    file=later.file_name,
                )
            )
    if any(season.closed_at for season in all_seasons(session)):
        for event in events:
            if event.in_season:
                require_open_season(session, event.game, event.day)
    changed = changed_by_staff(session)
    names = [event.name for event in events if event.id in changed or not event.finished_at]
    if names and not despite_changes:
        message = _(
            "Staff have since changed %(events)s. Undoing the import would lose those changes too.",
            events=formats.listed(names[:5]),
        )
        raise ChangedSince(message)


def _restore_entrants(session: Session, event_id: int, points: list[tuple[int, str]]) -> None:
    current = Round.event_id == event_id, Round.replaced_by.is_(None)
    seated = session.scalars(select(Seat.player_id).join(Table).join(Round).where(*current))
    given = {player: Fraction(text) for player, text in points}
    set_entrants(session, event_id, {player: given.get(player) for player in [*seated, *given]})


def _shrink_season(session: Session, season_id: int, first: str, last: str) -> None:
    """Unless staff have since moved it elsewhere."""
    season, days = session.get(Season, season_id), list(map(date.fromisoformat, (first, last)))
    if season and not season.closed_at and all(map(season.covers, days)):
        season.first_day, season.last_day = days


def _remove_entrants(work: Work, import_id: int) -> None:
    """Those that a list entered in an event, unless they have since played in it."""
    entered = select(Entrant.event_id, Entrant.player_id).where(Entrant.import_id == import_id)
    for event_id, player in work.session.execute(entered).all():
        event = load_event(work.session, event_id)
        if not event.finished_at and player in entrants.removable(event):
            entrants.remove_entrant(work, event_id, player)
    work.session.flush()

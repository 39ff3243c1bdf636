"""Each game's history, kept in memory. Only events whose revision changed are read again."""

from dataclasses import replace
from threading import Lock

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.competition.history import EventRecord, History
from league.competition.results import Results
from league.db.models import Event
from league.services.club.settings import the_club
from league.services.events.records import read_records

_MOST_IDS_IN_A_QUERY = 500

_latest: dict[str, tuple[str, History]] = {}
_catching_up = Lock()  # a room of phones asks at once, and one of them can do the work


def game_history(session: Session, game: str) -> History:
    revision = the_club(session).revision
    with _catching_up:
        known_at, history = _latest.get(game, (None, None))
        if history is None or known_at != revision:
            history = read_history(session, game, history)
            _latest[game] = revision, history
        return history


def read_history(session: Session, game: str, earlier: History | None = None) -> History:
    """With nothing `earlier`, a rebuild from the sheets alone."""
    in_order = select(Event.id, Event.revision).order_by(Event.day, Event.starts, Event.id)
    revisions = session.connection().execute(in_order.where(Event.game == game)).all()
    records = dict(earlier.events) if earlier else {}
    changed = [id_ for id_, now in revisions if id_ not in records or records[id_].revision != now]
    if len(changed) > _MOST_IDS_IN_A_QUERY:
        records = read_records(session, Event.game == game)
    elif changed:
        for id_, record in read_records(session, Event.id.in_(changed)).items():
            records[id_] = _keeping_standings(record, records.get(id_))
    return History.of((records[id_] for id_, _revision in revisions), earlier)


def _keeping_standings(record: EventRecord, earlier: EventRecord | None) -> EventRecord:
    """Most changes leave the results alone, and what was worked out from them is kept with them."""
    if earlier is None or earlier.results != record.results:
        return record
    same_order = list(earlier.results.lots) == list(record.results.lots)  # a new name changes it
    return replace(record, results=earlier.results) if same_order else record


def recorded_results(session: Session, event: Event) -> Results:
    """For pages. Unlike `results_of`, it is worked out once for all who ask."""
    return game_history(session, event.game).events[event.id].results

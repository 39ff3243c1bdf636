"""Which of the club's events a file's nights are, and how they differ."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.competition.history import EventRecord
from league.db.models import Entrant, Event, Player, Round, RoundState, Sheet, Table
from league.exchange.records import Night, PastGame
from league.names.spelling import name_key
from league.services.exports.spreadsheets import distinct_names
from league.services.imports.comparing import merged, stored_games
from league.services.players.roster import player_names
from league.services.ratings.history import game_history
from league.wording import _, formats, ngettext


class Difference(NamedTuple):
    event: EventRecord
    night: Night  # the event as the file would leave it
    changes: list[str]
    not_in_file: list[str]
    kept_because: str = ""


class Twin(NamedTuple):
    """A night that is new by its date, but has the results of an event that the file now lacks."""

    night: Night
    event: EventRecord
    can_move: bool
    moved: bool


@dataclass
class Comparison:
    new_nights: list[Night] = field(default_factory=list)
    corrected: list[Difference] = field(default_factory=list)
    kept: list[Difference] = field(default_factory=list)  # they differ, and stay as they are
    twins: list[Twin] = field(default_factory=list)
    unchanged: int = 0
    notes: list[str] = field(default_factory=list)


_PROOF = 12  # equal places, beyond which the same results twice are no coincidence


class _Stored:
    """The club's events of the file's games."""

    def __init__(self, session: Session, games: set[str]) -> None:
        self.names = player_names(session)
        rows = session.execute(select(Event.id, Event.import_key, Event.import_id)).all()
        self.keys = {event: key for event, key, _import in rows}
        self.imports = {event: import_id for event, _key, import_id in rows}
        self.with_erased = set(
            session.scalars(select(Entrant.event_id).join(Player).where(Player.erased))
        )
        self.by_staff = changed_by_staff(session)
        self.game_of: dict[EventRecord, str] = {}
        self.by_name: dict[tuple[str, date, str | None], EventRecord] = {}
        self.played: dict[tuple[str, date], EventRecord] = {}
        for game in games:
            records = game_history(session, game).events.values()
            self.game_of |= dict.fromkeys(records, game)
            self.by_name |= {
                (game, e.day, _digest(name)): e for e, name in distinct_names(records).items()
            }
            self.by_name |= {(game, event.day, self.keys[event.id]): event for event in records}
            self.played |= {(game, e.day): e for e in records if e.results.games and not e.lone}

    def event_of(self, night: Night) -> EventRecord | None:
        same_day = self.played.get((night.game, night.day)) if night.points else None
        return same_day or self.by_name.get((night.game, night.day, import_key(night)))

    def why_kept(self, event: EventRecord) -> str:
        """An import corrects only what an import made, and never what staff have changed since."""
        if event.id in self.by_staff or not (self.keys[event.id] and event.finished):
            return _("It was played or corrected here.")
        return _("One of its players has been erased.") if event.id in self.with_erased else ""

    def results_of(self, event: EventRecord) -> Counter[Hashable]:
        points = {self.names[player]: given for player, given in event.results.given_points.items()}
        return _results(stored_games(event, self.names), points)


def compare(session: Session, nights: Sequence[Night], moves: Mapping[int, bool]) -> Comparison:
    """`moves` says, by event, whether its twin is that same night with its date corrected."""
    stored, found = _Stored(session, {night.game for night in nights}), Comparison()
    pairs = [(night, stored.event_of(night)) for night in nights]
    added = [
        _results(night.games, night.points) - (stored.results_of(event) if event else Counter())
        for night, event in pairs
    ]
    found.twins = list(_twins(stored, pairs, added, moves))
    moved = {id(twin.night): twin.event for twin in found.twins if twin.moved}
    elsewhere = {
        each: night.day
        for (night, _event), new in zip(pairs, added, strict=True)
        if id(night) not in moved
        for each in new
    }
    for night, known in pairs:
        if event := known or moved.get(id(night)):
            _sort_out(found, _difference(stored, night, event, elsewhere))
        else:
            found.new_nights.append(night)
    if doubled := sum((night.game, night.day) in stored.played for night in found.new_nights):
        found.notes.append(
            ngettext(
                "%(num)s new event is on a date that already has games: it may be a copy.",
                "%(num)s new events are on dates that already have games: they may be copies.",
                doubled,
            )
        )
    if found.new_nights and (lacking := _lacking(stored, pairs, found.twins)):
        found.notes.append(
            _(
                "This file adds a night, and lacks one that came in with its others: %(dates)s. "
                "If that is a corrected date, undo the earlier import first, or the night counts "
                "twice.",
                dates=formats.listed(formats.day(event.day) for event in lacking[:5]),
            )
        )
    return found


def _lacking(
    stored: _Stored, pairs: list[tuple[Night, EventRecord | None]], twins: list[Twin]
) -> list[EventRecord]:
    """The events that an earlier version of the file had, where their results cannot be traced."""
    matched = {event for _night, event in pairs if event}
    sources = {stored.imports[event.id] for event in matched} - {None}
    traced = matched | {twin.event for twin in twins}
    return [e for e in stored.game_of if stored.imports[e.id] in sources and e not in traced]


def _difference(
    stored: _Stored, night: Night, event: EventRecord, elsewhere: Mapping[Hashable, date]
) -> Difference:
    lacking = stored.results_of(event) - _results(night.games, night.points)
    gone = {
        each: elsewhere[each] for each in lacking if elsewhere.get(each, night.day) != night.day
    }
    whole, changes, not_in_file = merged(night, event, stored.names, gone)
    if night.day != event.day:
        dates = {"before": formats.day(event.day), "after": formats.day(night.day)}
        changes.insert(0, _("The date changes from %(before)s to %(after)s.", **dates))
    mixed = (
        _("A night has either its games or a grid’s totals.")
        if whole.games and whole.points
        else ""
    )
    return Difference(event, whole, changes, not_in_file, mixed or stored.why_kept(event))


def _sort_out(found: Comparison, difference: Difference) -> None:
    if not (difference.changes or difference.not_in_file):
        found.unchanged += 1
    elif difference.kept_because or not difference.changes:
        found.kept.append(difference)
    else:
        found.corrected.append(difference)


def _twins(
    stored: _Stored,
    pairs: list[tuple[Night, EventRecord | None]],
    added: list[Counter[Hashable]],
    moves: Mapping[int, bool],
) -> Iterator[Twin]:
    matched = {event for _night, event in pairs if event}
    absent = (
        {e: stored.results_of(e) for e in stored.game_of if e not in matched and stored.keys[e.id]}
        if any(added)
        else {}
    )
    having = defaultdict(list)
    for event, results in absent.items():
        for result in results:
            having[stored.game_of[event], result].append(event)
    left_of_import = Counter(stored.imports[event.id] for event in absent)
    seen_again = Counter(stored.imports[event.id] for event in matched)
    for (night, known), new in zip(pairs, added, strict=True):
        alike = (
            event
            for result in new
            for event in having.get((night.game, result), ())
            if event in absent
        )
        shared = {
            event: absent[event] & new for event in dict.fromkeys(alike) if event.day != night.day
        }
        twin = max(
            shared,
            key=lambda event: (shared[event].total(), -abs(event.day - night.day)),
            default=None,
        )
        if twin is None or shared[twin].total() * 2 <= max(absent[twin].total(), new.total()):
            continue
        source = stored.imports[twin.id]
        is_the_same_file = seen_again[source] >= left_of_import[source]
        can_move = known is None and not stored.why_kept(twin)
        evident = is_the_same_file or _weight(shared[twin]) >= _PROOF
        del absent[twin]
        yield Twin(night, twin, can_move, can_move and moves.get(twin.id, evident))


def _results(games: Iterable[PastGame], points: Mapping[str, Fraction]) -> Counter[Hashable]:
    return Counter([*(frozenset(game.outcomes) for game in games), *points.items()])


def _weight(results: Counter[Hashable]) -> int:
    """A score that is the same says more than a place, or than a total that a place gave."""
    games = [each for each in results.elements() if isinstance(each, frozenset)]
    scores = sum(outcome.score is not None for game in games for outcome in game)
    places = sum(len({outcome.place for outcome in game}) for game in games)
    return 3 * scores + places + results.total() - len(games)


def import_key(night: Night) -> str:
    """Finds the event after it is renamed. A hash, so that erasing a name need not touch it."""
    return _digest(night.name)


def changed_by_staff(session: Session) -> set[int]:
    """The events with a round or a result that is not as an import left it."""
    by_hand = Round.import_id.is_(None) | Table.voided_for.is_not(None)
    corrected = Table.sheets.any(~Sheet.accepted)
    rounds = select(Round.event_id).join(Table).where(Round.replaced_by.is_(None))
    return set(
        session.scalars(rounds.where(by_hand | corrected | (Round.state != RoundState.PUBLISHED)))
    )


def _digest(name: str) -> str:
    return hashlib.sha256(name_key(name).encode()).hexdigest()[:24]

"""What an import would do. The preview shows this, and the import then does exactly this."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.competition.history import EventRecord
from league.db.models import Entrant, Event, Player, Round, RoundState, Season, Sheet, Table
from league.exchange.records import Contents, Night
from league.exchange.refusal import BadValue, FileRefused, Problems
from league.names.lookalikes import NearNames
from league.names.spelling import name_key
from league.services.exports.spreadsheets import distinct_names
from league.services.imports.comparing import merged, with_rounds
from league.services.imports.matching import Matches, match_names
from league.services.imports.seasons import GridSeason, season_needed, season_of
from league.services.lookup import open_event
from league.services.players.roster import player_names
from league.services.ratings.history import game_history
from league.services.seasons.lifecycle import all_seasons
from league.wording import _, formats, ngettext


class Difference(NamedTuple):
    event: EventRecord
    night: Night  # the event as the file would leave it
    changes: list[str]
    not_in_file: list[str]
    kept_because: str = ""


@dataclass
class Plan:
    matches: Matches
    notes: list[str]
    new_players: list[str] = field(default_factory=list)
    new_nights: list[Night] = field(default_factory=list)
    corrected: list[Difference] = field(default_factory=list)
    kept: list[Difference] = field(default_factory=list)  # they differ, and stay as they are
    unchanged: int = 0
    season: GridSeason | None = None
    event_id: int | None = None
    entering: list[str] = field(default_factory=list)  # that event

    @property
    def nights(self) -> list[Night]:
        return self.new_nights + [difference.night for difference in self.corrected]

    @property
    def additions(self) -> tuple[int, int, int]:
        """How many players, events and games."""
        games = sum(len(night.games) for night in self.new_nights)
        return len(self.new_players), len(self.new_nights), games

    @property
    def changes_something(self) -> bool:
        return bool(self.new_players or self.nights or self.entering or self.matches.chosen)


def plan_import(
    session: Session,
    contents: Contents,
    today: date,
    choices: Mapping[str, int] | None = None,
    event_id: int | None = None,
) -> Plan:
    """`choices` settle near matches. A list of players can also be entered in an event."""
    matches = match_names(session, contents.names(), choices or {})
    plan, club_names = Plan(matches, list(contents.notes)), matches.club_names()
    nights = [_renamed(night, club_names) for night in contents.nights]
    _compare(session, nights, plan)
    seasons = all_seasons(session)
    _require_playable(plan.nights, seasons)
    listed = [club_names[name_key(name)] for name in contents.players]
    needed = {*listed, *(name for night in plan.nights for name in night.names())}
    plan.new_players = [name for name in matches.new if name in needed]
    plan.season = (
        season_needed([night for night in nights if night.points], seasons)
        if plan.new_nights
        else None
    )
    plan.notes += _warnings(plan, seasons, today)
    if event_id and listed:
        present = set(open_event(session, event_id).names.values())
        plan.event_id, plan.entering = (
            event_id,
            [n for n in dict.fromkeys(listed) if n not in present],
        )
    return plan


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


def _renamed(night: Night, names: Mapping[str, str]) -> Night:
    games = [
        game._replace(
            outcomes=tuple(o._replace(name=names[name_key(o.name)]) for o in game.outcomes)
        )
        for game in night.games
    ]
    points = {names[name_key(name)]: given for name, given in night.points.items()}
    if len(points) < len(night.points):
        twice = Counter(names[name_key(name)] for name in night.points).most_common(1)[0][0]
        raise FileRefused(_("%(name)s has a second row.", name=twice))
    return replace(night, games=games, points=points)


def _compare(session: Session, nights: Sequence[Night], plan: Plan) -> None:
    """An import corrects only what an import made, and never what staff have changed since."""
    names = player_names(session)
    keys = dict(session.execute(select(Event.id, Event.import_key)).all())
    with_erased = set(session.scalars(select(Entrant.event_id).join(Player).where(Player.erased)))
    by_staff = changed_by_staff(session)
    events: dict[tuple[str, date, str | None], EventRecord] = {}
    played: dict[tuple[str, date], EventRecord] = {}
    for game in {night.game for night in nights}:
        records = game_history(session, game).events.values()
        events |= {(game, e.day, _digest(name)): e for e, name in distinct_names(records).items()}
        events |= {(game, event.day, keys[event.id]): event for event in records}
        played |= {(game, e.day): e for e in records if e.results.games and not e.lone}
    for night in nights:
        same_day = played.get((night.game, night.day)) if night.points else None
        if not (event := same_day or events.get((night.game, night.day, import_key(night)))):
            plan.new_nights.append(night)
            continue
        difference = Difference(event, *merged(night, event, names))
        reasons = {
            _("A night has either its games or a grid’s totals."): difference.night.games
            and difference.night.points,
            _("It was played or corrected here."): event.id in by_staff
            or not (keys[event.id] and event.finished),
            _("One of its players has been erased."): event.id in with_erased,
        }
        why = next((reason for reason, holds in reasons.items() if holds), "")
        if not (difference.changes or difference.not_in_file):
            plan.unchanged += 1
        elif why or not difference.changes:
            plan.kept.append(difference._replace(kept_because=why))
        else:
            plan.corrected.append(difference)
    if doubled := sum((night.game, night.day) in played for night in plan.new_nights):
        plan.notes.append(
            ngettext(
                "%(num)s new event is on a date that already has games: it may be a copy.",
                "%(num)s new events are on dates that already have games: they may be copies.",
                doubled,
            )
        )


def _require_playable(nights: Collection[Night], seasons: Sequence[Season]) -> None:
    problems = Problems()
    for night in nights:
        with problems.at(f"{night.day} {night.name}".strip()):
            season = season_of(night, seasons)
            if season and season.closed_at:
                message = _(
                    "This would change the season “%(season)s”, which is closed. Reopen it first.",
                    season=season.name,
                )
                raise BadValue(message)
            games = with_rounds(night.games)
            seats = Counter((game.round, each.name) for game in games for each in game.outcomes)
            if twice := [name for (_round, name), times in seats.items() if times > 1]:
                raise BadValue(
                    _("%(names)s would have two seats in one round.", names=formats.listed(twice))
                )
    problems.raise_any()


def _warnings(plan: Plan, seasons: Sequence[Season], today: date) -> Iterator[str]:
    if plan.season:
        first, last = map(formats.day, (plan.season.first_day, plan.season.last_day))
        yield _("The grid’s season runs from %(first)s to %(last)s.", first=first, last=last)
    elif outside := [n.day for n in plan.new_nights if n.points and not season_of(n, seasons)]:
        yield _("No season covers: %(dates)s.", dates=formats.listed(map(formats.day, outside[:5])))
    if ahead := sorted({night.day for night in plan.new_nights if night.day > today}):
        yield _(
            "Check these dates, which are still to come: %(dates)s.",
            dates=formats.listed(map(formats.day, ahead[:5])),
        )
    new = dict(enumerate(plan.new_players))
    lookalikes = NearNames(new)
    pairs = (
        f"{name} / {new[other]}"
        for at, name in new.items()
        for other in lookalikes.of(name)
        if other > at
    )
    if alike := list(islice(pairs, 20)):
        yield _(
            "These new names look alike, and can be merged afterwards: %(names)s.",
            names=formats.listed(alike),
        )

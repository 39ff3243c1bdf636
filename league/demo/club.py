"""Plays the sample club's history through the same use cases as a real one."""

import random
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction

from league.competition.format import Finals, Format, Method
from league.competition.points import Scoring
from league.competition.seasons import SeasonRules
from league.db import Database
from league.db.models import Role, Season
from league.demo.championship import add_championship
from league.demo.league import ANCHOR, MARIGOLD, add_series, add_venues
from league.demo.members import add_a_duel, add_life_between_nights
from league.demo.names import made_up_names
from league.demo.night import Night, Stock
from league.games import GAMES
from league.services.club import accounts
from league.services.events.lifecycle import Settings
from league.services.lookup import the_club
from league.services.seasons.lifecycle import SeasonSettings, close_season, create_season
from league.services.work import Work

ORGANISER, SCOREKEEPER, HOST, PASSWORD = "organiser", "scorekeeper", "host", "flower-power"

_PLAYERS = 60
_NIGHTS = 30
_STARTS = time(19, 30)


def build_demo(database: Database, scale: int = 1) -> None:
    """A larger scale has more players, and more nights of the usual size.

    To build quickly, those further nights are seated at random and reuse each other's games.
    """
    chance = random.Random(1)
    skills = {name: chance.random() for name in made_up_names(_PLAYERS * scale, chance)}
    now = datetime.now(UTC)
    with database.write() as session:
        work = Work(session, None, now)
        token = the_club(session).setup_token or ""
        organiser = accounts.claim_club(work, token, "The Gilded Skull", ORGANISER, PASSWORD)
        accounts.add_staff(work, SCOREKEEPER, PASSWORD, Role.SCOREKEEPER)
        accounts.add_staff(work, HOST, PASSWORD, Role.HOST, add_venues(work)[1])
    last, stock = _NIGHTS * scale, Stock()
    for number in range(1, last + 2):
        days_ago = (last + 1 - number) * 7 // min(scale, 7)
        with database.write() as session:
            work = Work(session, organiser.id, now - timedelta(days=days_ago))
            long_ago = number <= last - _NIGHTS
            night = Night(work, chance, skills, stock if long_ago else None)
            event = night.open(
                _settings(number, work.now.date(), tonight=number > last, long_ago=long_ago)
            )
            if number <= last:
                night.play_to_the_end(event)
            else:
                night.play_to_mid_round(event)
    with database.write() as session:
        _add_seasons(Work(session, organiser.id, now), days=last * 7 // min(scale, 7))
        add_life_between_nights(Work(session, organiser.id, now), list(skills), chance)
        add_championship(Night(Work(session, organiser.id, now), chance, skills, Stock()))
        add_series(Work(session, organiser.id, now))
        add_a_duel(Work(session, organiser.id, now))


def _add_seasons(work: Work, days: int) -> None:
    """Skull has a closed season and an open one. Skull King has one that covers it all."""
    first, turn, last = (work.now.date() + timedelta(n) for n in (-days, -days // 2, 60))
    by_rank = tuple(map(Fraction, (25, 18, 15, 12, 10, 8, 6, 4, 2, 1)))

    def add(name: str, game: str, start: date, end: date, rules: SeasonRules) -> Season:
        play = _STARTS, GAMES[game].default_options, Format(), Scoring()
        return create_season(work, SeasonSettings(name, game, start, end, rules, *play), name)

    closed = add("First League", "skull", first, turn, SeasonRules(best_events=5, min_events=3))
    add("Second League", "skull", turn + timedelta(1), last, SeasonRules(best_events=5))
    add("Pirates’ League", "skull_king", first, last, SeasonRules(rank_points=by_rank))
    close_season(work, closed.id)


def _settings(number: int, day: date, *, tonight: bool, long_ago: bool) -> Settings:
    game = GAMES["skull"]
    name, format_, options = f"Club night {number}", Format(), game.default_options
    if number % 3 == 1 and not tonight:
        game = GAMES["skull_king"]
        name, options = f"Pirate night {number // 3 + 1}", game.default_options
    elif tonight or number % 5 == 0:
        name, format_ = f"Marigold Cup {number}", Format(finals=Finals.FINAL)
        format_ = replace(format_, rounds=2, runs_itself=True) if tonight else format_
    elif number % 4 == 0:
        format_, options = replace(format_, method=Method.ROTATION), {"last_chance": True}
    if long_ago:
        format_ = replace(format_, method=Method.RANDOM)
    venue = MARIGOLD if number % 2 else ANCHOR
    return Settings(name, game.key, day, _STARTS, options, format_, Scoring(), venue=venue.name)

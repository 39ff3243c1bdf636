"""A game played outside a club night, recorded in one step as an event of one table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, time

from league.competition.format import Format, Method, Stage
from league.competition.points import Scoring
from league.db.models import Round, RoundState, Table
from league.games import GAMES
from league.names.spelling import name_key
from league.services.events import entrants, lifecycle
from league.services.players.roster import current_names
from league.services.seating.seats import new_seats
from league.services.sheets import results
from league.services.sheets.places import reported_results
from league.services.work import Refused, Work
from league.wording import _
from league.wording.sheets import ANY_GAME
from skull_engine.verdict import fault_in_players


@dataclass(frozen=True)
class LoneGame:
    game: str
    day: date
    starts: time
    names: Sequence[str]
    places: Sequence[int | None]
    scores: Sequence[int] | None = None
    rated: bool = True


def record_lone_game(work: Work, played: LoneGame, request_key: str) -> Table:
    played = replace(played, names=current_names(work.session, played.names))
    keys = list(map(name_key, played.names))
    options = GAMES[played.game].options_seating(len(keys))
    fewest, most, _comfortable = GAMES[played.game].seat_limits(options)
    first_spelling = [played.names[keys.index(key)] for key in keys]
    if fault := fault_in_players(first_spelling, fewest, most):
        raise Refused(ANY_GAME.explain(fault))
    settings = lifecycle.Settings(
        _("Lone game"),
        played.game,
        played.day,
        played.starts,
        options,
        Format(Method.BY_HAND, rounds=1, table_size=len(keys)),
        Scoring(),
        rated=played.rated,
        in_season=False,
    )
    event = lifecycle.create_event(work, settings, request_key)
    if event.rounds:
        table = event.rounds[0].tables[0]
        if not _is_the_same(table, played):
            raise lifecycle.already_created(event.name)
        return table
    event.lone = True
    entrants.add_entrants(work, event.id, played.names, seed=event.id)
    ids = {entrant.player.name_key: entrant.player_id for entrant in event.entrants}
    table = Table(number=1, seats=new_seats(work, [ids[key] for key in keys]))
    event.all_rounds.append(
        Round(number=1, stage=Stage.REGULAR, state=RoundState.PUBLISHED, seed=0, tables=[table])
    )
    work.session.flush()
    basis = results.Basis.of(table)
    results.hand_in_places(work, table.id, played.places, basis, scores=played.scores)
    lifecycle.finish_event(work, event.id)
    return table


def _is_the_same(table: Table, played: LoneGame) -> bool:
    if list(map(name_key, table.names)) != list(map(name_key, played.names)):
        return False
    first = results.seat_results(table.sheets[0])
    return first == reported_results(table, played.places, played.scores)

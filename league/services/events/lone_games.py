"""A game played outside a club night, recorded in one step as an event of one table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, time

from league.competition.format import EventKind, Format, Method, Stage
from league.competition.points import Scoring
from league.db.models import Event, Round, RoundState, Table
from league.games import GAMES, Json
from league.names.spelling import name_key
from league.services.events import lifecycle
from league.services.lists import entrants
from league.services.lists.roster import current_names
from league.services.lists.seats import new_seats
from league.services.sheets import results
from league.services.sheets.places import reported_result
from league.services.work import Refused, Work
from league.wording import _
from league.wording.sheets import ANY_GAME, game_as_played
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
    settings = lone_settings(played.game, played.day, played.starts, played.names)
    settings = replace(settings, rated=played.rated)
    event = lifecycle.create_event(work, settings, request_key, EventKind.LONE)
    if event.rounds:
        table = event.rounds[0].tables[0]
        if not _is_the_same(table, played):
            raise lifecycle.already_created(event.name)
        return table
    table = seat_lone_game(work, event, played.names)
    basis = results.Basis.of(table)
    results.hand_in_places(work, table.id, played.places, basis, scores=played.scores)
    lifecycle.finish_event(work, event.id)
    return table


def require_a_table_of(game: str, names: Sequence[str], options: Json) -> None:
    keys = list(map(name_key, names))
    fewest, most, _comfortable = GAMES[game].seat_limits(options)
    if fault := fault_in_players([names[keys.index(key)] for key in keys], fewest, most):
        raise Refused(
            _wrong_count(game, options, len(keys))
            if fault.code == "player_count"
            else ANY_GAME.explain(fault)
        )


def _wrong_count(game: str, options: Json, count: int) -> str:
    played, (fewest, most, _comfortable) = GAMES[game], GAMES[game].seat_limits(options)
    message = _(
        "%(game)s takes %(fewest)s to %(most)s players, not %(count)s.",
        game=game_as_played(game, options),
        fewest=fewest,
        most=most,
        count=count,
    )
    roomier = played.options_seating(count)
    if most < count <= played.seat_limits(roomier).most:
        message += " " + _("For that many, choose: %(game)s.", game=game_as_played(game, roomier))
    return message


def lone_settings(game: str, day: date, starts: time, names: Sequence[str]) -> lifecycle.Settings:
    options = GAMES[game].options_seating(len(names))
    require_a_table_of(game, names, options)
    format_ = Format(Method.BY_HAND, rounds=1, table_size=len(names))
    return lifecycle.Settings(
        _("Lone game"), game, day, starts, options, format_, Scoring(), in_season=False
    )


def seat_lone_game(work: Work, event: Event, names: Sequence[str]) -> Table:
    entrants.add_entrants(work, event.id, names, seed=event.id)
    ids = {entrant.player.name_key: entrant.player_id for entrant in event.entrants}
    table = Table(number=1, seats=new_seats(work, [ids[name_key(name)] for name in names]))
    event.all_rounds.append(
        Round(number=1, stage=Stage.REGULAR, state=RoundState.PUBLISHED, seed=0, tables=[table])
    )
    work.session.flush()
    return table


def _is_the_same(table: Table, played: LoneGame) -> bool:
    if list(map(name_key, table.names)) != list(map(name_key, played.names)):
        return False
    return (
        table.sheets[0].result.seats == reported_result(table, played.places, played.scores).seats
    )

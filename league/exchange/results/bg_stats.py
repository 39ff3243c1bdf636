"""The JSON export of the BG Stats app."""

from collections import Counter
from datetime import date
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from league.competition.format import Stage
from league.exchange.cells import values
from league.exchange.cells.body import read_name
from league.exchange.cells.dates import DateOrder, read_date, spelling
from league.exchange.records import Contents, Night, Outcome, PastGame, ranked
from league.exchange.refusal import FileRefused, Problems, require_rows
from league.games import GAMES
from league.names.spelling import name_key, tidy
from league.wording import Nn_, _, formats, ngettext

_SKIPPED = {
    "other": Nn_(
        "%(num)s play of another game is left out.", "%(num)s plays of other games are left out."
    ),
    "ignored": Nn_("%(num)s ignored play is left out.", "%(num)s ignored plays are left out."),
    "no_result": Nn_(
        "%(num)s play with no result is left out.", "%(num)s plays with no result are left out."
    ),
    "no_table": Nn_(
        "%(num)s play with anonymous players, or too few or too many, is left out.",
        "%(num)s plays with anonymous players, or too few or too many, are left out.",
    ),
}


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Game(_Part):
    id: int
    bgg_id: int | None = None


class _Player(_Part):
    id: int
    name: str | None = None
    is_anonymous: bool | None = None


class _Score(_Part):
    player_ref_id: int
    score: str | float | None = None
    rank: int | None = None
    winner: bool | None = None


class _Play(_Part):
    game_ref_id: int
    play_date: str = ""
    ignored: bool | None = None
    player_scores: list[_Score] | None = None


class _Export(_Part):
    games: list[_Game]
    players: list[_Player]
    plays: list[_Play]


def read_export(data: dict[str, Any]) -> Contents:
    export = _validated(data)
    known = {id_: key for key, game in GAMES.items() for id_ in game.board_game_geek_ids}
    games = {game.id: known.get(game.bgg_id or 0) for game in export.games}
    names = _distinct_names(export.players)
    problems, skipped = Problems(), Counter[str]()
    nights: dict[tuple[str, date], Night] = {}
    for play in sorted(export.plays, key=lambda play: play.play_date):
        game, scores = games.get(play.game_ref_id), play.player_scores or []
        if game is None or play.ignored:
            skipped["ignored" if game else "other"] += 1
            continue
        with problems.at(_("The play of %(date)s", date=tidy(play.play_date)[:20])):
            outcomes = _outcomes(scores, names)
            if not any(outcome.place or outcome.score is not None for outcome in outcomes):
                skipped["no_result"] += 1
            elif not _is_a_table(game, outcomes):
                skipped["no_table"] += 1
            else:
                day, written = (
                    read_date(play.play_date, DateOrder.DAY_FIRST),
                    spelling(play.play_date),
                )
                starts = written.hour if written else None
                night = nights.setdefault((game, day), Night(game, day, starts=starts))
                named = [each._replace(name=read_name(each.name)) for each in outcomes]
                table = len(night.games) + 1
                night.games.append(PastGame(None, table, Stage.REGULAR, ranked(game, named)))
    problems.raise_any()
    notes = [ngettext(*_SKIPPED[why], skipped[why]) for why in _SKIPPED if skipped[why]]
    if not nights:
        wanted = formats.listed((game.name for game in GAMES.values()), "or")
        raise FileRefused(_("This export has no finished game of %(games)s.", games=wanted), *notes)
    return Contents(nights=list(nights.values()), notes=notes)


def _validated(data: dict[str, Any]) -> _Export:
    if "plays" not in data:
        raise FileRefused(_("This JSON file is neither a list of rows nor a BG Stats export."))
    try:
        export = _Export.model_validate(data)
    except ValidationError as error:
        paths = ("/".join(map(str, each["loc"])) for each in error.errors())
        raise FileRefused(
            *(
                _("In this BG Stats export, “%(path)s” is missing or garbled.", path=p)
                for p in paths
            )
        ) from error
    require_rows(len(export.plays))
    return export


def _distinct_names(players: list[_Player]) -> dict[int, str]:
    """The app lets two people share a name, and a club does not."""
    names, seen = {}, Counter[str]()
    for player in sorted(players, key=lambda player: player.id):
        if (name := tidy(player.name or "")) and not player.is_anonymous:
            seen[name_key(name)] += 1
            times = seen[name_key(name)]
            names[player.id] = name if times == 1 else f"{name} ({times})"
    return names


def _outcomes(scores: list[_Score], names: dict[int, str]) -> list[Outcome]:
    """Ranks count only if everyone has one. Otherwise winners come first, then the best scores."""
    ranks = sorted({each.rank or 0 for each in scores})
    ranked_all = len(ranks) > 1 and ranks[0] > 0
    typed = [tidy("" if each.score is None else str(each.score)) for each in scores]
    points = [values.score(text) for text in typed] if all(typed) else []
    if len(set(points)) < 2 and not any(points):
        points = []
    return [
        Outcome(
            names.get(each.player_ref_id, ""),
            ranks.index(each.rank or 0) + 1 if ranked_all else 1 if each.winner else None,
            points[seat] if points else None,
        )
        for seat, each in enumerate(scores)
    ]


def _is_a_table(game: str, outcomes: list[Outcome]) -> bool:
    limits = GAMES[game].seat_limits(GAMES[game].options_seating(len(outcomes)))
    return limits.fewest <= len(outcomes) <= limits.most and all(each.name for each in outcomes)

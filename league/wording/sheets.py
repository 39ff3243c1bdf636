"""A judge's verdict in words. `name` turns a sheet's players, such as seat numbers, into names."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from league.games import Fix, Json
from league.wording import skull, skull_king
from league.wording.formats import listed
from league.wording.language import N_, Nn_, _, ngettext
from skull_engine import Clue, Ending, Fault

Namer: TypeAlias = Callable[[Any], str]

_ANY_GAME: dict[str, str | tuple[str, str]] = {
    "not_json": N_("This is not valid JSON: see line %(row)s, column %(column)s of the file."),
    "not_a_sheet": N_("This is not a scoresheet: it should hold a game, players and lines."),
    "unknown_game": N_("“%(value)s” is not a game that is known here. The games are: %(known)s."),
    "no_players": N_("The sheet needs “players”: a list of names."),
    "no_lines": N_("The sheet needs “lines”: a list, which may be empty."),
    "unknown_option": N_("There is no option “%(option)s”. The options are: %(known)s."),
    "misplaced_option": N_("“%(option)s” belongs inside “options”."),
    "bad_option": N_("“%(option)s” cannot be “%(value)s”."),
    "player_count": Nn_(
        "The game takes %(fewest)s to %(most)s players, and this sheet has only %(count)s.",
        "The game takes %(fewest)s to %(most)s players, and this sheet has %(count)s.",
    ),
    "player_twice": N_("%(player)s is listed twice among the players."),
    "not_a_line": N_("Line %(line)s cannot be read as a line of this game."),
    "unknown_field": N_("Line %(line)s has “%(field)s”, which is none of: %(known)s."),
}
MESSAGES = _ANY_GAME | skull.FAULTS | skull.CLUES | skull_king.FAULTS

_ENDINGS = {
    Ending.TWO_WINS: N_("%(players)s wins with a second won challenge"),
    Ending.LAST_STANDING: N_("%(players)s wins as the last player standing"),
    Ending.ALL_DEALS: N_("All the deals were played"),
    Ending.TIME_CALLED: N_("Time was called"),
}
_FIGURES = {
    "wins": Nn_("%(num)s won challenge", "%(num)s won challenges"),
    "discs": Nn_("%(num)s disc", "%(num)s discs"),
    "score": Nn_("%(num)s point", "%(num)s points"),
}


def explain(fault: Fault, name: Namer = str) -> str:
    """What the earlier lines showed, and then why the line at fault cannot be."""
    parts: list[Clue | Fault] = [*fault.clues, fault]
    return " ".join(_sentence(part, name) for part in parts)


def describe_fix(fix: Fix, name: Namer = str) -> str:
    return skull.describe_mend(fix.code, fix.line, fix.facts["old"], fix.facts["new"], name)


def describe_ending(ending: Ending, firsts: Sequence[str]) -> str:
    return _(_ENDINGS[ending], players=listed(firsts))


def describe_figures(figures: Json) -> str:
    return ", ".join(
        ngettext(*_FIGURES[name], figures[name]) for name in _FIGURES if name in figures
    )


def same_places(fixes: Sequence[Fix]) -> bool:
    return len(fixes) > 1 and len({fix.places for fix in fixes}) == 1


def _sentence(part: Fault | Clue, name: Namer) -> str:
    facts = {"line": part.line, **_with_names(part.facts, name)}
    message = MESSAGES[part.code]
    if isinstance(message, tuple):
        return ngettext(*message, part.facts["count"], **facts)
    return _(message, **facts)


def _with_names(facts: Json, name: Namer) -> dict[str, Any]:
    named = dict(facts)
    for key in "player", "other":
        if facts.get(key) is not None:
            named[key] = name(facts[key])
    if "players" in facts:
        named["players"] = listed(map(name, facts["players"]))
    return named

"""A judge's verdict in words. `name` turns a sheet's players, such as seat numbers, into names."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

from league.games import GAMES, Fix, Json
from league.games.parts import Parts
from league.wording.formats import listed, signed
from league.wording.language import N_, Nn_, _, ngettext
from skull_engine import Clue, Ending, Fault

Namer: TypeAlias = Callable[[Any], str]
Plural: TypeAlias = tuple[str, str]
Message: TypeAlias = str | Plural  # a plural goes by the fact named `count`

_FAULTS_OF_ANY_GAME: dict[str, Message] = {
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
_ENDINGS_OF_ANY_GAME = {Ending.TIME_CALLED: N_("Time was called")}


class GameWords:
    """Each game's `words.py` fills in the tables. Two games may use one code for two things."""

    faults: ClassVar[Mapping[str, Message]] = {}
    """By the code of a fault or of a clue."""
    endings: ClassVar[Mapping[Ending, str]] = {}
    figures: ClassVar[Mapping[str, Plural]] = {}
    """For what `Game.figures` gives."""
    honours: ClassVar[Mapping[str, tuple[str, Plural]]] = {}
    """For each feat of the game's statistics: its title, and what earned it."""
    badges: ClassVar[Mapping[str, tuple[int, str]]] = {}
    """For some of those feats: the figure over a whole career that earns a badge, and its name."""
    flags: ClassVar[Mapping[str, str]] = {}
    """For the options that its paper tells."""
    boxes: ClassVar[Mapping[str, str]] = {}
    """For its paper's fields, and those of their values that are not numbers."""

    def explain(self, fault: Fault, name: Namer = str) -> str:
        """What the earlier lines showed, and then why the line at fault cannot be."""
        parts: list[Clue | Fault] = [*fault.clues, fault]
        return " ".join(self._sentence(part, name) for part in parts)

    def message(self, code: str) -> Message:
        return self.faults.get(code) or _FAULTS_OF_ANY_GAME[code]

    def describe_fix(self, fix: Fix, name: Namer = str) -> str:
        return _("Change line %(line)s.", line=fix.line)

    def describe_ending(self, ending: Ending, firsts: Sequence[str]) -> str:
        return _({**_ENDINGS_OF_ANY_GAME, **self.endings}[ending], players=listed(firsts))

    def describe_figures(self, figures: Json) -> str:
        return ", ".join(ngettext(*words, figures[name]) for name, words in self.figures.items())

    def describe_options(self, options: Json) -> list[str]:
        """The box, and whatever is not played the usual way, in a word or two each."""
        return []

    def describe_progress(self, sheet: Json) -> str:
        """How far a game has got."""
        return ngettext("%(num)s line", "%(num)s lines", len(sheet["lines"]))

    def describe_honour(self, feat: str, figure: float) -> tuple[str, str]:
        """Its title, and what earned it."""
        if feat == "rating_gain":
            return _("Biggest rating gain"), _("%(change)s Elo", change=signed(figure, 0))
        title, earned_by = self.honours[feat]
        return _(title), ngettext(*earned_by, int(figure))

    def describe_badges(self, feats: Mapping[str, int]) -> list[tuple[str, str]]:
        """Those earned: each one's name, and what earned it."""
        return [
            (_(name), self.describe_honour(feat, feats[feat])[1])
            for feat, (least, name) in self.badges.items()
            if feats[feat] >= least
        ]

    def _sentence(self, part: Fault | Clue, name: Namer) -> str:
        facts = {"line": part.line, **_with_names(part.facts, name)}
        message = self.message(part.code)
        if isinstance(message, tuple):
            return ngettext(*message, part.facts["count"], **facts)
        return _(message, **facts)


ANY_GAME = GameWords()
WORDS: Mapping[str, GameWords] = Parts("words", default=ANY_GAME)


def game_as_played(game: str, options: Json) -> str:
    return ", ".join([GAMES[game].name, *WORDS[game].describe_options(options)])


def same_places(fixes: Sequence[Fix]) -> bool:
    return len(fixes) > 1 and len({fix.places for fix in fixes}) == 1


def _with_names(facts: Json, name: Namer) -> dict[str, Any]:
    named = dict(facts)
    for key in "player", "other":
        if facts.get(key) is not None:
            named[key] = name(facts[key])
    if "players" in facts:
        named["players"] = listed(map(name, facts["players"]))
    return named

"""What the pages need of a game, beyond its rules."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from werkzeug.datastructures import MultiDict

from league.games import Json
from league.web.widgets.forms import Form, whole_number
from league.wording.sheets import Namer
from skull_engine import Verdict


class OptionsForm(Form):
    """Built from an event's options, or from none if the club has yet to play the game."""

    @abstractmethod
    def options(self) -> Json: ...

    def as_sent(self) -> dict[str, str]:
        """What a browser sends of it: the fields that apply and are filled in."""
        fields = (self[name] for name in self.options())
        return {each.name: "y" if each.data is True else each.data for each in fields if each.data}


class Pad(ABC):
    """Turns the entry form into a game's lines, and its lines into what pages show."""

    options_form: ClassVar[type[OptionsForm]]
    common_options: ClassVar[Sequence[Json]] = ()
    """With the club's own, those with which a game can be begun offline."""
    colour: ClassVar[str] = "#2b1a30"
    """The ground of its pictures."""
    unfinished_codes: ClassVar[tuple[str, ...]] = ()
    """Faults that, on the last line, only mean that it is still being filled in."""

    @abstractmethod
    def lines(self, typed: MultiDict[str, str], blank_sheet: Json) -> list[Json]:
        """The entry form in the game's notation. What is missing or garbled stays so, for the
        judge to name and the form to show again."""

    @abstractmethod
    def sentences(self, sheet: Json, name: Namer) -> list[str]:
        """The sheet in words, in pieces small enough to compare with another's."""

    @abstractmethod
    def view(self, sheet: Json, verdict: Verdict[Any], name: Namer) -> Any:
        """Whatever the game's templates need to show a sheet."""

    def lesson(self, options: Json) -> Any:
        """Whatever the game's `how_to_play.html` needs."""
        return None


def number_or_text(typed: str) -> int | str | None:
    number = whole_number(typed)
    return typed.strip()[:20] or None if number is None else number

"""What a scoresheet's page shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

import league
from league.folders import bundled
from league.games import GAMES, Json
from league.names.shortening import shortened
from league.photos import layout
from league.photos.label import Label
from league.photos.layout import Layout, layout_of
from league.web.games.reading import JudgedSheet
from league.wording import _, current_language
from league.wording.sheets import WORDS


@dataclass(frozen=True)
class Leaf:
    label: Label
    options: Json
    names: Sequence[str]
    title: str
    about: Sequence[str]
    code: Markup | None = None
    no_code: str | None = None  # why there is none

    @property
    def layout(self) -> Layout:
        return layout_of(self.label.game, self.label.seats)

    @property
    def view(self) -> Any:
        """The game's own, of a sheet with no lines."""
        blank = GAMES[self.label.game].sheet(self.options, self.label.seats, [], time_called=False)
        return JudgedSheet.of(blank, self.names).view

    @property
    def black_squares(self) -> list[tuple[float, float]]:
        places = (
            divmod(at, layout.LABEL_COLUMNS) for at, on in enumerate(self.label.squares) if on
        )
        side = layout.LABEL_CELL
        return [(layout.LABEL_LEFT + x * side, layout.LABEL_TOP + y * side) for y, x in places]


def blank_title() -> str:
    return _("%(round)s, table %(table)s", round=_("Round %(number)s", number="____"), table="____")


def blank_page(game: str, options: Json, seats: int) -> str:
    """A whole document, which needs no server and no database."""
    label = Label.blank(game, options, seats)
    about = [GAMES[game].name, *options_in_words(label, options), _("Seat 1 starts.")]
    jinja = Environment(
        loader=FileSystemLoader([bundled("templates"), Path(league.__file__).with_name("static")]),
        autoescape=True,
        undefined=StrictUndefined,
    )
    jinja.filters["shortened"] = shortened
    jinja.globals.update(_=_, PAPER=layout, language=current_language())
    leaf = Leaf(label, options, [""] * seats, blank_title(), about)
    return jinja.get_template("room/paper/alone.html").render(leaf=leaf)


def options_in_words(label: Label, options: Json) -> list[str]:
    """The heading has room only for the box."""
    return flags_in_words(label) or WORDS[label.game].describe_options(options)[:1]


def flags_in_words(label: Label) -> list[str]:
    return [_(WORDS[label.game].flags[name]) for name, on in label.options.items() if on]

"""Blank scoresheets for a spreadsheet, in the layout that `sheet_grids` reads."""

from collections.abc import Sequence

from league.exchange.writing import Cell, Export
from league.games import Json
from skull_engine.skull_king import Scoring, read_options


def sheet_template(game: str, options: Json, names: Sequence[str]) -> Export:
    rows: list[Sequence[Cell]] = [
        [
            name.replace("_", " ").capitalize(),
            *(value if isinstance(value, list) else [_word(value)]),
        ]
        for name, value in {**options, "time_called": False}.items()
    ]
    rows += [[], *_LINES[game](options, names)]
    return Export(["Players", *names], rows)


def _word(value: bool | str) -> str:
    return value if isinstance(value, str) else "yes" if value else "no"


def _challenges(_options: Json, _names: Sequence[str]) -> list[Sequence[Cell]]:
    return [["Challenger", "Bid", "Result (won, lost or left)", "Whose skull"]]


def _deals(options: Json, names: Sequence[str]) -> list[Sequence[Cell]]:
    read = read_options({"options": options})
    headings = ["Deal", "Cards", "Player", "Bid", "Tricks", "Bonus"]
    headings += ["Loot"] * read.advanced + ["Cannonball"] * (read.scoring is Scoring.RASCAL)
    deals = enumerate(read.cards_by_deal(len(names)), 1)
    return [headings, *((deal, cards, name) for deal, cards in deals for name in names)]


_LINES = {"skull": _challenges, "skull_king": _deals}

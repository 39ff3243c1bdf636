"""A Skull sheet in a spreadsheet: a row a line."""

from collections.abc import Sequence
from typing import Any, ClassVar

from league.exchange.cells.body import Body
from league.exchange.cells.grid import Row
from league.exchange.refusal import FileRefused
from league.exchange.sheets.layout import SheetLayout, meaning, number_in, player_in
from league.exchange.writing import Cell
from league.games import Json
from league.names.spelling import name_key
from league.wording import N_, _

_RESULTS = {
    "won": "won win w success yes flower flowers gagne g reussi oui fleur fleurs",
    "lost": "lost loss l fail failed no skull perdu p rate non crane",
    "left": "left leaves parti partie depart",
}


class SkullLayout(SheetLayout):
    needs = N_("challenger and result")
    options: ClassVar = {"last_chance": "lastchance dernierechance"}

    def recognises(self, body: Body) -> bool:
        return "result" in body.columns and bool({"challenger", "name"} & set(body.columns))

    def read(self, body: Body, players: list[str]) -> tuple[list[str], list[dict[str, Any]]]:
        if not players:
            message = _(
                "%(where)s: above these headings, add a row that starts with “Players” and "
                "names everyone at the table.",
                where=body.headings,
            )
            raise FileRefused(message)
        return players, [line for row in body.rows() if (line := _challenge(body, row, players))]

    def blank_rows(self, options: Json, names: Sequence[str]) -> list[Sequence[Cell]]:
        return [["Challenger", "Bid", "Result (won, lost or left)", "Whose skull"]]


SPREADSHEET = SkullLayout()


def _challenge(body: Body, row: Row, players: Sequence[str]) -> dict[str, Any]:
    who = player_in(body.cell(row, "challenger") or body.cell(row, "name"), players)
    result = meaning(body.cell(row, "result"), _RESULTS) or body.cell(row, "result")
    if result == "left" and who:
        return {"left": who}
    skull = body.cell(row, "skull")
    line = {
        "challenger": who,
        "bid": number_in(body.cell(row, "bid")),
        "result": result,
        "skull": who if name_key(skull) in ("own", "self", "soi") else player_in(skull, players),
    }
    return {name: value for name, value in line.items() if value not in ("", "-", None)}

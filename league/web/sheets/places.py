"""The form for a result without a checked sheet: places, a winner alone, or final scores."""

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from league.db.models import Table
from league.exchange.cells.values import HIGHEST_SCORE
from league.games import GAMES
from league.services.lookup import load_table
from league.services.work import Refused
from league.web.plumbing.transactions import reader
from league.web.sheets.answering import closed_page
from league.web.widgets.forms import posted, posted_number, status_of_form_page, whole_number
from league.wording import _


class PlacesForm:
    """Has a place and a score for each seat, as text, so that it can be shown again as typed."""

    def __init__(self, table: Table) -> None:
        self.names = table.names
        self.has_scores = GAMES[table.round.event.game].has_scores
        typed = _as_accepted(table) if (sent := posted()) is None else sent
        seats = range(1, len(self.names) + 1)
        self.places = [typed.get(f"place-{seat}", "") for seat in seats]
        self.scores = [typed.get(f"score-{seat}", "").strip() for seat in seats]
        self.reason = typed.get("reason", "")
        if winner := whole_number(typed.get("winner", "")):
            self.places = ["1" if seat == winner else "" for seat in seats]

    def read(self) -> tuple[list[int | None], list[int] | None]:
        """The places, and the scores if any were typed."""
        places = [whole_number(place) for place in self.places]
        if not (self.has_scores and any(self.scores)):
            return places, None
        return places, [read_score(*seat) for seat in zip(self.names, self.scores, strict=True)]


def places_page(table_id: int) -> ResponseReturnValue:
    sent = request.method == "POST"
    table = load_table(reader(), table_id, even_taken_back=sent)
    page = closed_page(table) or render_template(
        "sheets/places.html",
        event=table.round.event,
        table=table,
        form=PlacesForm(table),
        overtaken=sent and posted_number("based_on") != table.accepted_version,
    )
    return page, status_of_form_page()


def _as_accepted(table: Table) -> MultiDict[str, str]:
    """Scores without their places, which a corrected score would then contradict."""
    placings = table.accepted.placings if table.accepted else []
    return MultiDict(
        (f"place-{p.seat}", str(p.place)) if p.score is None else (f"score-{p.seat}", str(p.score))
        for p in placings
    )


def read_score(name: str, typed: str) -> int:
    if not typed:
        raise Refused(_("%(name)s has no score. An empty box is not a zero.", name=name))
    score = whole_number(typed)
    if score is None or abs(score) > HIGHEST_SCORE:
        raise Refused(_("“%(text)s” cannot be %(name)s’s score.", text=typed[:20], name=name))
    return score

"""The form for a result without a checked sheet: places, a winner alone, or final scores."""

from werkzeug.datastructures import MultiDict

from league.db.models import Table
from league.exchange.cells.values import HIGHEST_SCORE
from league.games import GAMES
from league.services.work import Refused
from league.web.widgets.forms import whole_number
from league.wording import _


class PlacesForm:
    """Has a place and a score for each seat, as text, so that it can be shown again as typed."""

    def __init__(self, table: Table, typed: MultiDict[str, str] | None) -> None:
        self.names = [seat.player.name for seat in table.seats]
        self.has_scores = GAMES[table.round.event.game].has_scores
        if typed is None:
            typed = MultiDict()
            for placing in table.accepted.placings if table.accepted else ():
                typed[f"place-{placing.seat}"] = str(placing.place)
                typed[f"score-{placing.seat}"] = "" if placing.score is None else str(placing.score)
        seats = range(1, len(self.names) + 1)
        self.places = [typed.get(f"place-{seat}", "") for seat in seats]
        self.scores = [typed.get(f"score-{seat}", "").strip() for seat in seats]
        self.reason = typed.get("reason", "")

    def read(self) -> tuple[list[int | None], list[int] | None]:
        """The places, and the scores if any were typed."""
        places = [whole_number(place) for place in self.places]
        if not (self.has_scores and any(self.scores)):
            return places, None
        return places, [read_score(*seat) for seat in zip(self.names, self.scores, strict=True)]


def read_score(name: str, typed: str) -> int:
    if not typed:
        raise Refused(_("%(name)s has no score. An empty box is not a zero.", name=name))
    score = whole_number(typed)
    if score is None or abs(score) > HIGHEST_SCORE:
        raise Refused(_("“%(text)s” cannot be %(name)s’s score.", text=typed[:20], name=name))
    return score

"""The league's own values, as the API's."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from league.competition.career import Career, Rivalry
from league.competition.history import EventRecord, History, Rung
from league.competition.results import TableResult
from league.competition.seasons import SeasonRow
from league.competition.standings import Standing
from league.competition.teams import TeamRow
from league.db.models import Season, Series
from league.services.championships.outlook import outlook_of
from league.services.players.statistics import player_statistics
from league.services.standings.history import game_history
from league.web.api.schemas import STATISTICS, Paging
from league.web.plumbing.club import club_names
from league.web.plumbing.transactions import reader
from league.web.widgets.paging import Page

_Row = TypeVar("_Row")
Json = dict[str, Any]


def paged(rows: Sequence[_Row], query: Paging, shape: Callable[[_Row], Json]) -> Json:
    page = Page(query.page, query.per_page, len(rows))
    items = list(map(shape, page.of(rows)))
    return {"items": items, "page": page.number, "pages": page.last, "total": page.total}


def event(game: str, record: EventRecord) -> Json:
    series = reader().get(Series, record.series_id) if record.series_id else None
    return {
        "id": record.id,
        "name": record.name,
        "game": game,
        "date": record.day.isoformat(),
        "rated": record.rated,
        "finished": record.finished,
        "players": len(record.results.lots),
        "capacity": record.capacity,
        "signed_up": record.signed_up,
        "series": series and {"id": series.id, "name": series.name},
    }


def season(shown: Season) -> Json:
    return {
        "id": shown.id,
        "name": shown.name,
        "game": shown.game,
        "first_day": shown.first_day.isoformat(),
        "last_day": shown.last_day.isoformat(),
        "closed": shown.closed_at is not None,
    }


class Shaper:
    """For whatever names players."""

    def __init__(self, game: str) -> None:
        self.game, self.names = game, club_names()
        self.history: History = game_history(reader(), game)

    def player(self, player: int) -> Json:
        return {"id": player, "name": self.names[player]}

    def standing(self, event_id: int, row: Standing) -> Json:
        event = self.history.events[event_id]
        outlook = outlook_of(self.game, event)
        return {
            "rank": row.rank,
            "player": self.player(row.player),
            "points": float(row.points),
            "places": [score.place for score in row.scores],
            "wins": row.wins,
            "opponents_strength": float(row.strength),
            "rating_change": self.history.ratings_in(event_id).gains.get(row.player),
            "team": event.results.teams.get(row.player),
            "categories": list(event.results.categories.get(row.player, ())),
            "outlook": outlook.prospects[row.player].value if outlook else None,
        }

    def team(self, row: TeamRow) -> Json:
        return {
            "rank": row.rank,
            "name": row.team,
            "points": float(row.points),
            "counted": [self.player(each.player) for each in row.counted],
            "others": [self.player(each.player) for each in row.others],
        }

    def table(self, event_id: int, table: TableResult) -> Json:
        finishes, ratings = {f.player: f for f in table.finishes}, self.history.ratings_in(event_id)

        def seat(player: int) -> Json:
            finish, duels = finishes.get(player), ratings.duels(table, player)
            return {
                "player": self.player(player),
                "place": finish.place if finish else None,
                "score": finish.score if finish else None,
                "rating_change": sum(duel.taken for duel in duels) if duels else None,
            }

        return {
            "id": table.id,
            "event_id": event_id,
            "round": table.round,
            "stage": table.stage,
            "number": table.number,
            "voided": table.voided,
            "seats": list(map(seat, table.players)),
        }

    def rung(self, rung: Rung) -> Json:
        return {
            "rank": rung.rank,
            "player": self.player(rung.player),
            "rating": rung.rating.value,
            "games": rung.rating.games,
            "provisional": rung.rating.provisional,
            "last_played": rung.last_played.isoformat(),
        }

    def record(self, player: int) -> Json:
        career, rating = Career.of(player, self.history), self.history.rating(player)
        return {
            "rating": rating.value if rating.games else None,
            "events": len(career.events),
            "games": len(career.games),
            "wins": career.wins,
            "expected_wins": career.expected_wins,
            "nemesis": self._rival(career.nemesis),
            "favourite_opponent": self._rival(career.favourite),
            "statistics": self._statistics(player),
        }

    def season_row(self, row: SeasonRow) -> Json:
        return {
            "rank": row.rank,
            "player": self.player(row.player),
            "points": float(row.points),
            "climbed": row.climbed,
            "events": [
                {
                    "event_id": c.event.id,
                    "rank": c.rank,
                    "points": float(c.points),
                    "dropped": c.dropped,
                }
                for c in row.contributions
            ],
        }

    def _statistics(self, player: int) -> Json:
        found = player_statistics(reader(), self.game, player)
        return STATISTICS[self.game].model_validate(found, from_attributes=True).model_dump()

    def _rival(self, rivalry: Rivalry | None) -> Json | None:
        return self.player(rivalry.opponent) if rivalry else None

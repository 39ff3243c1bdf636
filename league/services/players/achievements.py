"""What a player has won in one game: seasons, events and honours."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy.orm import Session

from league.competition.career import Career
from league.competition.history import EventRecord, History
from league.competition.seasons import Chase, chase_of
from league.db.models import Season
from league.services.seasons.lifecycle import all_seasons
from league.services.standings.honours import honours_in
from league.services.standings.seasons import table_of


@dataclass(frozen=True)
class Achievements:
    seasons: list[tuple[Season, Chase]]  # the latest first
    events_won: list[EventRecord]
    honours: Counter[str]

    @property
    def seasons_won(self) -> list[Season]:
        return [
            season for season, chase in self.seasons if season.closed_at and chase.mine.rank == 1
        ]


def achievements_of(session: Session, game: str, career: Career, history: History) -> Achievements:
    """One game alone gives no title and no honour."""
    player, nights = (
        career.player,
        [e for e in career.events if e.finished and not e.kind.is_one_game],
    )
    seasons = (
        (season, chase_of(player, table_of(session, season)))
        for season in all_seasons(session)
        if season.game == game and any(map(season.takes, career.events))
    )
    return Achievements(
        [(season, chase) for season, chase in seasons if chase],
        [event for event in reversed(nights) if event.results.standing_of(player).rank == 1],
        Counter(
            honour.feat
            for of_a_night in honours_in(session, game, nights, history)
            for honour in of_a_night
            if player in honour.players
        ),
    )

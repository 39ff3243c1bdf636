"""An event's honours, each for the best figure in one feat."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy.orm import Session

from league.db.models import Event
from league.games import GAMES
from league.services.players.statistics import games_by_player

_MOST_SHARING = 3  # an honour that half the room shares is none


class Honour(NamedTuple):
    feat: str
    players: list[int]
    figure: float


def honours(session: Session, event: Event, rating_gains: Mapping[int, float]) -> list[Honour]:
    figures: dict[str, dict[int, float]] = defaultdict(dict)
    figures["rating_gain"] = {player: round(gain, 6) for player, gain in rating_gains.items()}
    for player, games in games_by_player(session, Event.id == event.id).items():
        for feat, figure in GAMES[event.game].statistics(games).feats.items():
            figures[feat][player] = figure
    eligible = {e.player_id for e in event.entrants if e.disqualified_for is None}
    in_order = [player for player in event.names if player in eligible]
    found = []
    for feat, by_player in figures.items():
        best = max((by_player.get(player, 0) for player in in_order), default=0)
        holders = [player for player in in_order if by_player.get(player) == best]
        if best > 0 and len(holders) <= _MOST_SHARING:
            found.append(Honour(feat, holders, best))
    return found

"""Statistics and honours, from the sheets that count."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from league.db.models import Event, Placing, Round, RoundState, Sheet, Table
from league.games import GAMES
from league.games.statistics import SeatGame, Statistics

_MOST_SHARING = 3  # an honour that half the room shares is none


class Honour(NamedTuple):
    feat: str
    players: list[int]
    figure: float


def player_statistics(session: Session, game: str, player_id: int) -> Statistics:
    games = _games(session, (Event.game == game) & (Placing.player_id == player_id))
    return GAMES[game].statistics(games[player_id])


def honours(session: Session, event: Event, rating_gains: Mapping[int, float]) -> list[Honour]:
    figures: dict[str, dict[int, float]] = defaultdict(dict)
    figures["rating_gain"] = {player: round(gain, 6) for player, gain in rating_gains.items()}
    for player, games in _games(session, Event.id == event.id).items():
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


def _games(session: Session, wanted: ColumnElement[bool]) -> dict[int, list[SeatGame]]:
    rows = session.execute(
        select(Placing.player_id, Sheet.content, Sheet.ending)
        .add_columns(Placing.seat, Placing.won, Placing.score)
        .select_from(Event)
        .join(Round)
        .join(Table)
        .join(Sheet)
        .join(Placing)
        .where(wanted, Round.state == RoundState.PUBLISHED)
        .where(Table.voided_for.is_(None), Sheet.accepted)
    )
    games: dict[int, list[SeatGame]] = defaultdict(list)
    for player, content, *outcome in rows:
        games[player].append(SeatGame(content["lines"], *outcome))
    return games

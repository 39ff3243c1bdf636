"""A player's statistics, from the sheets that count."""

from collections import defaultdict

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from league.db.models import Event, Placing, Round, RoundState, Sheet, Table
from league.games import GAMES
from league.games.statistics import SeatGame, Statistics


def player_statistics(session: Session, game: str, player_id: int) -> Statistics:
    games = games_by_player(session, (Event.game == game) & (Placing.player_id == player_id))
    return GAMES[game].statistics(games[player_id])


def games_by_player(session: Session, wanted: ColumnElement[bool]) -> dict[int, list[SeatGame]]:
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

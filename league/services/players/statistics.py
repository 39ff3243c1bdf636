"""A player's statistics, from the sheets that count."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.db.models import Event, Placing, Round, RoundState, Sheet, Table
from league.games import GAMES
from league.games.statistics import SeatGame, Statistics


def player_statistics(session: Session, game: str, player_id: int) -> Statistics:
    rows = session.execute(
        select(Sheet.content, Sheet.ending, Placing.seat, Placing.won, Placing.score)
        .select_from(Event)
        .join(Round)
        .join(Table)
        .join(Sheet)
        .join(Placing)
        .where(Event.game == game, Placing.player_id == player_id)
        .where(Round.state == RoundState.PUBLISHED, Table.voided_for.is_(None), Sheet.accepted)
    )
    return GAMES[game].statistics([SeatGame(row.content["lines"], *row[1:]) for row in rows])

"""A player's statistics, from the sheets that count."""

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from league.db.models import Event, Placing, Round, RoundState, Sheet, Table
from league.games import GAMES
from league.games.statistics import SeatGame, Statistics

_GAMES_OF_A_PLAYER = (
    select(Sheet.content, Sheet.ending, Placing.seat, Placing.won, Placing.score)
    .select_from(Event)
    .join(Round)
    .join(Table)
    .join(Sheet)
    .join(Placing)
    .where(Event.game == bindparam("game"), Placing.player_id == bindparam("player"))
    .where(Round.state == RoundState.PUBLISHED, Table.voided_for.is_(None), Sheet.accepted)
)


def player_statistics(session: Session, game: str, player_id: int) -> Statistics:
    rows = session.connection().execute(_GAMES_OF_A_PLAYER, {"game": game, "player": player_id})
    return GAMES[game].statistics([SeatGame(row[0]["lines"], *row[1:]) for row in rows])

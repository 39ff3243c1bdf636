"""The games. Each has a folder here, and plugs in by being listed in `GAMES`."""

from league.games.game import MOST_SEATS, Fix, Game, Json, SeatLimits, SeatResult
from league.games.skull import Skull
from league.games.skull_king import SkullKing

GAMES: dict[str, Game] = {game.key: game for game in (Skull(), SkullKing())}
DEFAULT_GAME = Skull.key
MOST_LINES = 100  # on any sheet: far more than a game can last

__all__ = [
    "DEFAULT_GAME",
    "GAMES",
    "MOST_LINES",
    "MOST_SEATS",
    "Fix",
    "Game",
    "Json",
    "SeatLimits",
    "SeatResult",
]

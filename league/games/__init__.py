"""The one interface through which the league meets each game."""

from league.games.game import Fix, Game, Json, SeatLimits, SeatResult
from league.games.skull import Skull
from league.games.skull_king import SkullKing

GAMES: dict[str, Game] = {game.key: game for game in (Skull(), SkullKing())}
DEFAULT_GAME = Skull.key

__all__ = ["DEFAULT_GAME", "GAMES", "Fix", "Game", "Json", "SeatLimits", "SeatResult"]

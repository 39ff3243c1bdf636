"""Plays whole games with simple players, for samples and tests."""

import random
from collections.abc import Mapping

from skull_engine.skull.game import Game, Phase
from skull_engine.skull.moves import Bid, Disc, Discard, Move, Pass, Place
from skull_engine.verdict import Player


def play_out(game: Game, chance: random.Random, skills: Mapping[Player, float]) -> Game:
    """A player's skill, from 0 to 1, is how often they think rather than move on a whim."""
    while game.phase is not Phase.OVER:
        thinks = chance.random() < skills.get(game.to_move, 0)
        game = game.play(_considered(game, chance) if thinks else _whim(game, chance))
    return game


def _whim(game: Game, chance: random.Random) -> Move:
    """Any legal move can come up, but wild bids seldom do."""
    moves = game.legal_moves()
    weights = [(m.flowers - game.bid) ** -1.5 if isinstance(m, Bid) else 2 for m in moves]
    return chance.choices(moves, weights)[0]


def _considered(game: Game, chance: random.Random) -> Move:
    """Bids only over its own flowers, and guards its skull."""
    mine, moves = game.seats[game.turn], game.legal_moves()
    safe = 0 if Disc.SKULL in mine.pile else len(mine.pile) + chance.choice([1, 2, 2])
    wishes: list[Move] = [Discard(Disc.FLOWER), Pass(), Place(Disc.FLOWER)]
    if chance.random() < 0.25:
        wishes.insert(0, Place(Disc.SKULL))
    if game.bid < safe and (game.phase is Phase.BIDDING or chance.random() < 0.4):
        wishes.insert(0, Bid(game.bid + 1))
    return next((wish for wish in wishes if wish in moves), None) or _whim(game, chance)

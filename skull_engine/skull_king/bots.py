"""Plays whole games with simple players, for samples and tests."""

import random
from collections.abc import Mapping

from skull_engine.skull_king.cards import Card, Kind
from skull_engine.skull_king.game import Bid, Game, Move
from skull_engine.skull_king.trick import Play, legal_plays, resolve
from skull_engine.verdict import Player

_CHANCE_OF_A_TRICK = {
    Kind.SKULL_KING: 0.9,
    Kind.PIRATE: 0.8,
    Kind.SCARY_MARY: 0.7,
    Kind.MERMAID: 0.6,
}


def play_out(game: Game, chance: random.Random, skills: Mapping[Player, float]) -> Game:
    """A player's skill, from 0 to 1, is how often they choose a card rather than play any."""
    while not game.is_over:
        held = game.cards[game.turn]
        move: Move
        if game.is_bidding:
            move = Bid(round(sum(map(_promise, held))))
        elif chance.random() < skills.get(game.to_move, 0):
            move = _towards_the_bid(game)
        else:
            move = chance.choice(legal_plays(held, game.trick))
        game = game.play(move)
    return game


def _promise(card: Card) -> float:
    if card.number:
        return (card.number / 13) ** 3 * (0.7 if card.kind is Kind.BLACK else 0.3)
    return _CHANCE_OF_A_TRICK.get(card.kind, 0)


def _towards_the_bid(game: Game) -> Play:
    """Takes the lead while short of the bid, and otherwise sheds the strongest card that loses."""
    wants_it = game.hands[game.turn].tricks < game.hands[game.turn].bid

    def merit(play: Play) -> tuple[bool, float]:
        leads = resolve([*game.trick, play]).by == len(game.trick)
        return leads == wants_it, _promise(play.card) * (1 if leads == wants_it else -1)

    return max(legal_plays(game.cards[game.turn], game.trick), key=merit)

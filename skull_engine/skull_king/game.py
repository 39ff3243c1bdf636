"""A game of the original Skull King, card by card. Each move gives a new game."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from skull_engine.skull_king.cards import DECK, Card
from skull_engine.skull_king.sheet import FULL_SCHEDULE, Deal, Hand, Options, Sheet
from skull_engine.skull_king.trick import Play, legal_plays, resolve
from skull_engine.verdict import IllegalMove, Player, fault_in_players


@dataclass(frozen=True)
class Bid:
    tricks: int


Move: TypeAlias = Bid | Play


class Game(NamedTuple):
    """Bids are secret until all are made, so the game takes them one by one, in seat order."""

    players: tuple[Player, ...]
    schedule: tuple[int, ...]
    seed: int
    lines: tuple[Deal, ...] = ()
    cards: tuple[tuple[Card, ...], ...] = ()  # what each seat still holds
    hands: tuple[Hand, ...] = ()  # the deal so far, for the seats that have bid
    leader: int = 0
    trick: tuple[Play, ...] = ()

    @classmethod
    def start(
        cls, players: Iterable[Player], *, schedule: Iterable[int] = FULL_SCHEDULE, seed: int = 0
    ) -> "Game":
        """The first player listed leads the first deal, and the lead then goes round."""
        game, (fewest, most) = (
            cls(tuple(players), tuple(schedule), seed),
            Options().player_limits,
        )
        if fault_in_players(game.players, fewest, most):
            raise ValueError(f"Skull King takes {fewest} to {most} different players")
        if not set(game.schedule) <= set(FULL_SCHEDULE):
            raise ValueError("A deal gives each player 1 to 10 cards")
        return game._deal()

    @property
    def is_over(self) -> bool:
        return len(self.lines) == len(self.schedule)

    @property
    def is_bidding(self) -> bool:
        return len(self.hands) < len(self.players)

    @property
    def turn(self) -> int:
        if self.is_bidding:
            return len(self.hands)
        return (self.leader + len(self.trick)) % len(self.players)

    @property
    def to_move(self) -> Player:
        return self.players[self.turn]

    @property
    def sheet(self) -> Sheet:
        return Sheet(self.players, self.lines, Options(schedule=self.schedule))

    def legal_moves(self) -> list[Move]:
        if self.is_over:
            return []
        held = self.cards[self.turn]
        return [
            *(map(Bid, range(len(held) + 1)) if self.is_bidding else legal_plays(held, self.trick))
        ]

    def play(self, move: Move) -> "Game":
        if move not in self.legal_moves():
            raise IllegalMove(f"{self.to_move} cannot play {move}")
        if isinstance(move, Bid):
            return self._replace(hands=(*self.hands, Hand(move.tricks, tricks=0)))
        seat, held = self.turn, list(self.cards[self.turn])
        held.remove(move.card)
        cards = (*self.cards[:seat], tuple(held), *self.cards[seat + 1 :])
        game = self._replace(cards=cards, trick=(*self.trick, move))
        return game._take_trick() if len(game.trick) == len(self.players) else game

    def _take_trick(self) -> "Game":
        position, bonus = resolve(self.trick)
        winner, hands = (self.leader + position) % len(self.players), list(self.hands)
        hand = hands[winner]
        hands[winner] = hand._replace(tricks=hand.tricks + 1, bonus=hand.bonus + bonus)
        if self.cards[winner]:
            return self._replace(hands=tuple(hands), leader=winner, trick=())
        deal = Deal(self.schedule[len(self.lines)], tuple(hands))
        return self._replace(lines=(*self.lines, deal), hands=(), trick=())._deal()

    def _deal(self) -> "Game":
        number, seats = len(self.lines), len(self.players)
        each = 0 if self.is_over else self.schedule[number]
        drawn = random.Random(f"{self.seed}/{number}").sample(DECK, each * seats)
        cards = tuple(tuple(drawn[seat::seats]) for seat in range(seats))
        return self._replace(cards=cards, leader=number % seats)

"""A game of Skull, move by move. Each move gives a new game."""

import random
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from skull_engine.skull.moves import Bid, Disc, Discard, Draw, Flip, Move, NameStarter, Pass, Place
from skull_engine.skull.seat import Seat
from skull_engine.skull.sheet import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    WINS_NEEDED,
    Challenge,
    Departure,
    Sheet,
)
from skull_engine.verdict import IllegalMove, Player, fault_in_players


class Phase(StrEnum):
    OPENING = "opening"
    PLACING = "placing"
    BIDDING = "bidding"
    FLIPPING = "flipping"
    DISCARDING = "discarding"
    NAMING = "naming"
    OVER = "over"


class Game(NamedTuple):
    """Players sit clockwise. `turn`, `first` and `bidder` index `players` and `seats`."""

    players: tuple[Player, ...]
    seats: tuple[Seat, ...]
    last_chance: bool
    seed: int
    phase: Phase = Phase.OPENING
    first: int = 0
    turn: int = 0
    bid: int = 0
    bidder: int = 0
    lines: tuple[Challenge | Departure, ...] = ()

    @classmethod
    def start(
        cls, players: Iterable[Player], *, last_chance: bool = False, seed: int = 0
    ) -> "Game":
        """The first player listed starts. The seed shuffles the discs for blind draws."""
        seated = tuple(players)
        if fault_in_players(seated, FEWEST_PLAYERS, MOST_PLAYERS):
            raise ValueError(f"Skull takes {FEWEST_PLAYERS} to {MOST_PLAYERS} different players")
        return cls(seated, (Seat(),) * len(seated), last_chance, seed)._next_challenge(first=0)

    @property
    def to_move(self) -> Player:
        return self.players[self.turn]

    @property
    def winner(self) -> Player | None:
        return self.to_move if self.phase is Phase.OVER else None

    @property
    def sheet(self) -> Sheet:
        """The scoresheet that a careful table would have kept so far."""
        return Sheet(self.players, self.lines, self.last_chance)

    def legal_moves(self) -> list[Move]:
        mine = self.seats[self.turn]
        match self.phase:
            case Phase.OPENING:
                return [*map(Place, dict.fromkeys(mine.hand))]
            case Phase.PLACING:
                return [*map(Place, dict.fromkeys(mine.hand)), *self._bids()]
            case Phase.BIDDING:
                return [Pass(), *self._bids()]
            case Phase.FLIPPING if mine.pile:
                return [Flip(self.to_move)]
            case Phase.FLIPPING:
                return [Flip(self.players[at]) for at in self._playing() if self.seats[at].pile]
            case Phase.DISCARDING if self.turn == self.bidder:
                return [*map(Discard, dict.fromkeys(mine.hand))]
            case Phase.DISCARDING:
                return [*map(Draw, range(len(self.seats[self.bidder].hand)))]
            case Phase.NAMING:
                return [NameStarter(self.players[at]) for at in self._playing()]
        return []

    def play(self, move: Move) -> "Game":
        if move not in self.legal_moves():
            raise IllegalMove(f"{self.to_move} cannot play {move} (the game is {self.phase})")
        match move:
            case Place(disc):
                return self._place(disc)
            case Bid(flowers):
                return self._replace(bid=flowers, bidder=self.turn)._go_on_bidding()
            case Pass():
                passed = self.seats[self.turn]._replace(passed=True)
                return self._with_seat(self.turn, passed)._go_on_bidding()
            case Flip(owner):
                return self._flip(self.players.index(owner))
            case Discard(disc):
                return self._lose(disc)
            case Draw(position):
                hand = self.seats[self.bidder].hand
                chance = random.Random(f"{self.seed}/{len(self.lines)}")
                return self._lose(chance.sample(hand, len(hand))[position])
            case NameStarter(player):
                return self._next_challenge(first=self.players.index(player))

    def leave(self, player: Player) -> "Game":
        """A player goes home. This happens between two challenges."""
        leaver = next((at for at in self._playing() if self.players[at] == player), None)
        if leaver is None or self.phase is not Phase.OPENING or self._on_table():
            raise IllegalMove(f"{player} cannot leave now")
        game = self._with_seat(leaver, self.seats[leaver].gather()._replace(left=True))
        first = game._after(leaver) if leaver == self.first else self.first
        return game._replace(lines=(*self.lines, Departure(player)))._next_challenge(first)

    def _place(self, disc: Disc) -> "Game":
        game = self._with_seat(self.turn, self.seats[self.turn].place(disc))
        if self.phase is Phase.OPENING and self.turn == self.first:
            return game._replace(phase=Phase.PLACING)
        return game._replace(turn=self._after(self.turn))

    def _go_on_bidding(self) -> "Game":
        turn = self._after(self.turn)
        if turn == self.bidder or self.bid == self._on_table():
            return self._replace(phase=Phase.FLIPPING, turn=self.bidder)
        return self._replace(phase=Phase.BIDDING, turn=turn)

    def _flip(self, owner: int) -> "Game":
        game = self._with_seat(owner, self.seats[owner].flip())
        if self.seats[owner].pile[-1] is Disc.SKULL:
            return game._hit_skull(owner)
        if sum(len(seat.flipped) for seat in game.seats) < self.bid:
            return game
        game = game._close(Challenge(self.to_move, won=True, bid=self.bid))
        challenger = game.seats[self.bidder]
        game = game._with_seat(self.bidder, challenger._replace(wins=challenger.wins + 1))
        return game._next_challenge(first=self.bidder)

    def _hit_skull(self, owner: int) -> "Game":
        line = Challenge(self.to_move, won=False, bid=self.bid, skull=self.players[owner])
        # With the Last Chance flower returned, its holder has one disc to lose, and is out.
        return self._close(line)._replace(phase=Phase.DISCARDING, turn=owner)

    def _lose(self, disc: Disc) -> "Game":
        loser = self.seats[self.bidder].lose(disc)
        if self.last_chance and len(loser.hand) == 1:
            loser = loser.take_last_chance()
        game = self._with_seat(self.bidder, loser)
        if loser.playing:
            return game._next_challenge(first=self.bidder)
        if self.turn == self.bidder and len(game._playing()) > 1:
            return game._replace(phase=Phase.NAMING)
        return game._next_challenge(first=self.turn)

    def _close(self, line: Challenge) -> "Game":
        gathered = tuple(seat.gather() for seat in self.seats)
        return self._replace(seats=gathered, lines=(*self.lines, line))

    def _next_challenge(self, first: int) -> "Game":
        playing = self._playing()
        for at in playing:
            if len(playing) == 1 or self.seats[at].wins == WINS_NEEDED:
                return self._replace(phase=Phase.OVER, turn=at)
        return self._replace(phase=Phase.OPENING, first=first, turn=self._after(first), bid=0)

    def _bids(self) -> list[Bid]:
        return [*map(Bid, range(self.bid + 1, self._on_table() + 1))]

    def _on_table(self) -> int:
        return sum(len(seat.pile) for seat in self.seats)

    def _playing(self) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if seat.playing]

    def _after(self, at: int) -> int:
        """The next seat clockwise that is playing and has not passed."""
        clockwise: list[int] = [*range(at + 1, len(self.seats)), *range(at + 1)]
        return next(n for n in clockwise if self.seats[n].playing and not self.seats[n].passed)

    def _with_seat(self, at: int, seat: Seat) -> "Game":
        return self._replace(seats=(*self.seats[:at], seat, *self.seats[at + 1 :]))

"""What a scoresheet tells about the table after each line."""

from typing import NamedTuple

from skull_engine.skull import worlds
from skull_engine.skull.sheet import DISCS, WINS_NEEDED, Challenge, Departure, Line, Sheet
from skull_engine.skull.worlds import Hands, Worlds
from skull_engine.verdict import Ending

_HIGHEST_BID_EVER = DISCS * len(worlds.HAS_SKULL)


class Position(NamedTuple):
    discs: tuple[int, ...]
    wins: tuple[int, ...]
    worlds: Worlds
    out: tuple[int, ...] = ()  # seats in the order they went; those who left still have discs
    last_chance_holder: int | None = None

    @property
    def hands(self) -> Hands:
        hands = list(self.discs)
        if self.last_chance_holder is not None:
            hands[self.last_chance_holder] += 1
        for seat in self.out:
            hands[seat] = 0
        return tuple(hands)

    @property
    def ending(self) -> Ending | None:
        if WINS_NEEDED in self.wins:
            return Ending.TWO_WINS
        return Ending.LAST_STANDING if len(self.out) == len(self.discs) - 1 else None

    @property
    def winner(self) -> int | None:
        if self.ending is None:
            return None
        still_in = (seat for seat in range(len(self.discs)) if seat not in self.out)
        return max(still_in, key=self.wins.__getitem__)


class Referee:
    """Takes positions from line to line, for the players and the options of one sheet."""

    def __init__(self, sheet: Sheet) -> None:
        self.players = sheet.players
        self.seats = {player: seat for seat, player in enumerate(sheet.players)}
        self.last_chance = sheet.last_chance
        count = len(sheet.players)
        self.start = Position((DISCS,) * count, (0,) * count, worlds.AT_THE_START)

    def replay(self, lines: tuple[Line, ...]) -> list[Position]:
        """The start, then the position after each line, as far as the lines are possible."""
        positions = [self.start]
        for line in lines:
            if (position := self.after(positions[-1], line)) is None:
                break
            positions.append(position)
        return positions

    def after(self, position: Position, line: Line) -> Position | None:
        fitting = self.worlds_that_fit(position, line)
        return self.count(position, line, fitting) if fitting else None

    def worlds_that_fit(self, position: Position, line: Line) -> Worlds:
        if position.ending is not None:
            return 0
        if not isinstance(line, Challenge):
            leaver = self.seats.get(line.player) if isinstance(line, Departure) else None
            return 0 if leaver is None or leaver in position.out else position.worlds
        challenger, owner = self.seats.get(line.challenger), self.seats.get(line.skull)
        if challenger is None or challenger in position.out:
            return 0
        if line.skull is not None and (line.won or owner is None or owner in position.out):
            return 0
        if line.bid is not None and not 1 <= line.bid <= _HIGHEST_BID_EVER:
            return 0
        if line.won:
            return position.worlds & worlds.where_won(position.hands, challenger, line.bid)
        return position.worlds & worlds.where_lost(position.hands, challenger, line.bid, owner)

    def count(self, position: Position, line: Line, known: Worlds) -> Position:
        """Counts the discs and wins after a possible line that left the `known` worlds."""
        discs, wins, _, out, holder = position
        if isinstance(line, Departure):
            seat = self.seats[line.player]
            return Position(discs, wins, known, (*out, seat), None if holder == seat else holder)
        assert isinstance(line, Challenge)
        seat = self.seats[line.challenger]
        if line.won:
            return Position(discs, _add(wins, seat, 1), known, out)
        discs, known = _add(discs, seat, -1), worlds.after_discard(known, seat)
        if discs[seat] == 0:
            return Position(discs, wins, known, (*out, seat))
        return Position(
            discs, wins, known, out, seat if self.last_chance and discs[seat] == 1 else None
        )


def _add(counts: tuple[int, ...], seat: int, change: int) -> tuple[int, ...]:
    return (*counts[:seat], counts[seat] + change, *counts[seat + 1 :])

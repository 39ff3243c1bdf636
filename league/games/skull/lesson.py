"""One challenge for a newcomer to tap through. The engine plays it, so it cannot be wrong."""

from dataclasses import dataclass
from functools import reduce

from skull_engine.skull import Bid, Disc, Draw, Flip, Game, Move, Pass, Place
from skull_engine.skull.seat import Seat

_YOU, _ANA, _BEN = _PLAYERS = 0, 1, 2
_STEPS: dict[str, list[Move]] = {
    "dealt": [],
    "laid": [Place(Disc.SKULL), Place(Disc.FLOWER), Place(Disc.FLOWER)],
    "added": [Place(Disc.FLOWER)],
    "opened": [Bid(1), Bid(2)],
    "raised": [Bid(3), Pass(), Pass()],
    "turned": [Flip(_YOU), Flip(_YOU)],
}


@dataclass(frozen=True)
class Step:
    name: str
    seats: tuple[Seat, ...]
    bids: dict[int, int | None]  # None for a pass


@dataclass(frozen=True)
class Lesson:
    steps: list[Step]
    endings: list[Step]  # after turning the disc of each opponent


def worked_challenge() -> Lesson:
    game, steps, bids = Game.start(_PLAYERS), [], dict[int, int | None]()
    for name, moves in _STEPS.items():
        for move in moves:
            if isinstance(move, Bid | Pass):
                bids = {**bids, game.turn: move.flowers if isinstance(move, Bid) else None}
            game = game.play(move)
        steps.append(Step(name, game.seats, bids))
    return Lesson(steps, [_ending(game, owner, bids) for owner in (_ANA, _BEN)])


def _ending(game: Game, owner: int, bids: dict[int, int | None]) -> Step:
    """The engine gathers the discs at once, so they are put back on show beside its verdict."""
    after = game.play(Flip(owner))
    is_won = after.seats[_YOU].wins > 0
    mine = reduce(Game.play, [] if is_won else [Draw(0)], after).seats[_YOU]
    on_show = game.seats[_YOU].flipped
    seats = [seat.flip() if at == owner else seat for at, seat in enumerate(game.seats)]
    seats[_YOU] = mine._replace(flipped=on_show, hand=mine.hand[len(on_show) :])
    return Step("won" if is_won else "lost", tuple(seats), bids)

"""One player's things in a game under way, secrets included."""

from typing import NamedTuple

from skull_engine.skull.moves import Disc


class Seat(NamedTuple):
    hand: tuple[Disc, ...] = (Disc.FLOWER, Disc.FLOWER, Disc.FLOWER, Disc.SKULL)
    pile: tuple[Disc, ...] = ()  # face down, with the top disc last
    flipped: tuple[Disc, ...] = ()
    wins: int = 0
    passed: bool = False
    has_last_chance: bool = False
    left: bool = False

    @property
    def discs(self) -> tuple[Disc, ...]:
        """All that they hold, the Last Chance flower included."""
        return tuple(sorted(self.hand + self.pile + self.flipped))

    @property
    def playing(self) -> bool:
        return not self.left and bool(self.hand or self.pile or self.flipped)

    def place(self, disc: Disc) -> "Seat":
        return self._replace(hand=_without(self.hand, disc), pile=(*self.pile, disc))

    def flip(self) -> "Seat":
        return self._replace(pile=self.pile[:-1], flipped=(*self.flipped, self.pile[-1]))

    def gather(self) -> "Seat":
        """Takes back the discs after a challenge, and returns the Last Chance flower."""
        hand = _without(self.discs, Disc.FLOWER) if self.has_last_chance else self.discs
        return Seat(hand, wins=self.wins, left=self.left)

    def lose(self, disc: Disc) -> "Seat":
        return self._replace(hand=_without(self.hand, disc))

    def take_last_chance(self) -> "Seat":
        return self._replace(hand=(Disc.FLOWER, *self.hand), has_last_chance=True)


def _without(discs: tuple[Disc, ...], disc: Disc) -> tuple[Disc, ...]:
    at = discs.index(disc)
    return discs[:at] + discs[at + 1 :]

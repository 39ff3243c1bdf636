"""Every way that the secret discards could have gone.

All that is hidden about a player is whether they still own their skull, so a *world* is one bit a
seat, and a table of six has 64 worlds. A set of worlds is a 64-bit integer: `&` keeps the worlds
that fit two facts, and 0 is a contradiction.

`hands` counts the discs that each seat can play, and is 0 for a seat that is out. Since any turn
order is allowed, the piles can be any mix of two consecutive heights, and anyone can end up as the
challenger with any bid.
"""

from functools import cache
from typing import TypeAlias

from skull_engine.skull.sheet import MOST_PLAYERS

Worlds: TypeAlias = int
Hands: TypeAlias = tuple[int, ...]

_WORLDS = range(2**MOST_PLAYERS)
HAS_SKULL = tuple(
    sum(1 << world for world in _WORLDS if world >> seat & 1) for seat in range(MOST_PLAYERS)
)
AT_THE_START: Worlds = 1 << _WORLDS[-1]


def after_discard(worlds: Worlds, seat: int) -> Worlds:
    """Wherever the seat had its skull, that may be the disc that went."""
    return worlds | (worlds & HAS_SKULL[seat]) >> (1 << seat)


def tallest_pile(hands: Hands) -> int:
    """Piles grow in turn, until someone has nothing left to place and must bid."""
    return min(filter(None, hands)) + 1


def highest_bid(hands: Hands) -> int:
    return _discs_within(hands, tallest_pile(hands))


def where_won(hands: Hands, challenger: int, bid: int | None) -> Worlds:
    worlds = 0
    for own, height, most in _ways_past_own_pile(hands, challenger):
        # A skull can be buried, but in a pile that takes the whole hand it costs a flower.
        all_in = tuple(
            at for at, hand in enumerate(hands) if at != challenger and 0 < hand <= height
        )
        worlds |= own & _at_most_skulls(all_in, most - (bid or 1))
    return worlds


def where_lost(hands: Hands, challenger: int, bid: int | None, owner: int | None) -> Worlds:
    """With no `owner`, the skull may have been anyone's."""
    worlds = 0
    if owner in (challenger, None) and (bid or 1) <= highest_bid(hands):
        worlds = HAS_SKULL[challenger]
    if owner == challenger or bid == 1:
        return worlds
    trap = 0
    for at, hand in enumerate(hands):
        if hand and at != challenger and owner in (at, None):
            trap |= HAS_SKULL[at]
    for own, _, most in _ways_past_own_pile(hands, challenger):
        if (bid or 2) <= most:
            worlds |= own & trap
    return worlds


@cache
def _ways_past_own_pile(hands: Hands, challenger: int) -> tuple[tuple[Worlds, int, int], ...]:
    """With and without their skull: how tall the piles can be while the challenger's own is all
    flowers, and how many discs are then on the table."""
    hand, others = hands[challenger], hands[:challenger] + hands[challenger + 1 :]
    ways = []
    for own, flowers in (HAS_SKULL[challenger], hand - 1), (~HAS_SKULL[challenger], hand):
        if flowers:
            height = min(tallest_pile(hands), flowers + 1)
            ways.append((own, height, _discs_within((flowers, *others), height)))
    return tuple(ways)


def _discs_within(hands: Hands, height: int) -> int:
    return sum(min(hand, height) for hand in hands)


@cache
def _at_most_skulls(seats: tuple[int, ...], skulls: int) -> Worlds:
    return sum(1 << world for world in _WORLDS if sum(world >> at & 1 for at in seats) <= skulls)

"""Which bonuses one deck can pay in one deal."""

from collections.abc import Sequence

from skull_engine.skull_king.sheet import Edition
from skull_engine.skull_king.trick import FOR_EACH_PIRATE, FOR_THE_KING

_PIRATES = 6
_MERMAIDS = 2
_PLAIN_FOURTEENS = 3
_FOR_THE_KING_IN_2021 = 40
_WITH_THE_EXPANSION = range(-20, 1000, 5)  # loose on purpose: its figures are second-hand


def for_the_king(edition: Edition) -> int:
    return _FOR_THE_KING_IN_2021 if edition is Edition.OF_2021 else FOR_THE_KING


def original_bonuses(hands: int) -> list[int]:
    """There is one King: he is taken, or he takes pirates. So one player at most has one."""
    return sorted([FOR_THE_KING, *_kings_catches(hands)])


def fit_the_deck(bonuses: Sequence[int], hands: int, edition: Edition) -> bool:
    """For a deck with 14s. Tries each thing that the King could have done, for each player,
    then the small change. `hands` is the number of cards in a trick."""
    paid_mermaids = _MERMAIDS if edition is Edition.OF_2021 else 0
    kings_parts = [(0, paid_mermaids), (for_the_king(edition), max(paid_mermaids - 1, 0))]
    kings_parts += [(catch, paid_mermaids) for catch in _kings_catches(hands)]
    return any(
        _fit_small_change([*bonuses[:at], bonus - part, *bonuses[at + 1 :]], mermaids)
        for at, bonus in enumerate(bonuses)
        for part, mermaids in kings_parts
    )


def fits_the_expansion(bonus: int) -> bool:
    return bonus in _WITH_THE_EXPANSION


def _kings_catches(hands: int) -> list[int]:
    return [FOR_EACH_PIRATE * pirates for pirates in range(1, min(_PIRATES, hands - 1) + 1)]


def _fit_small_change(bonuses: Sequence[int], mermaids: int) -> bool:
    """The black 14 and each mermaid are worth 20, and a plain 14 is worth 10."""
    if any(bonus < 0 or bonus % 10 for bonus in bonuses):
        return False
    twenties = min(1 + mermaids, sum(bonus // 20 for bonus in bonuses))
    return sum(bonuses) - 20 * twenties <= 10 * _PLAIN_FOURTEENS

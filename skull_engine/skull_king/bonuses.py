"""Which bonuses one deck can pay in one deal."""

from collections.abc import Sequence

from skull_engine.skull_king.trick import FOR_EACH_PIRATE, FOR_THE_KING

_PIRATES = 6
_MERMAIDS = 2
_PLAIN_FOURTEENS = 3
_FOR_THE_KING_IN_2021 = 40


def original_bonuses(players: int) -> list[int]:
    """There is one King: he is taken, or he takes pirates. So one player at most has one."""
    return sorted([FOR_THE_KING, *_kings_catches(players)])


def fit_2021_deck(bonuses: Sequence[int], players: int) -> bool:
    """Tries each thing that the King could have done, for each player, then the small change."""
    kings_parts = [(0, _MERMAIDS), (_FOR_THE_KING_IN_2021, _MERMAIDS - 1)]
    kings_parts += [(catch, _MERMAIDS) for catch in _kings_catches(players)]
    return any(
        _fit_small_change([*bonuses[:at], bonus - part, *bonuses[at + 1 :]], mermaids)
        for at, bonus in enumerate(bonuses)
        for part, mermaids in kings_parts
    )


def _kings_catches(players: int) -> list[int]:
    return [FOR_EACH_PIRATE * pirates for pirates in range(1, min(_PIRATES, players - 1) + 1)]


def _fit_small_change(bonuses: Sequence[int], mermaids: int) -> bool:
    """The black 14 and each mermaid are worth 20, and a plain 14 is worth 10."""
    if any(bonus < 0 or bonus % 10 for bonus in bonuses):
        return False
    twenties = min(1 + mermaids, sum(bonus // 20 for bonus in bonuses))
    return sum(bonuses) - 20 * twenties <= 10 * _PLAIN_FOURTEENS

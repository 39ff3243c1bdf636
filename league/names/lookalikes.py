"""Finds names that may be the same person's. Only a person decides that they are."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from league.names.spelling import words_of

_MOST_SUGGESTED = 3
_SHORTEST_WITH_A_TYPO = 4


class NearNames:
    """Looks names up by their variants, since comparing every pair is too slow for a large club."""

    def __init__(self, known: Mapping[int, str]) -> None:
        self._known = known
        self._by_spelling: dict[str, set[int]] = defaultdict(set)
        self._by_shortening: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        for player, name in known.items():
            words = words_of(name)
            self._by_name[" ".join(words)].add(player)
            for spelling in _spellings(words):
                self._by_spelling[spelling].add(player)
            for short in _shortenings(words):
                self._by_shortening[short].add(player)

    def of(self, name: str) -> list[int]:
        """One slip of the keys apart, in another order, or one a shortening of the other."""
        words = words_of(name)
        groups = [
            *(self._by_spelling.get(spelling, ()) for spelling in _spellings(words)),
            self._by_shortening.get(" ".join(words), ()),
            *(self._by_name.get(short, ()) for short in _shortenings(words)),
        ]
        near = dict.fromkeys(player for group in groups for player in sorted(group))
        numbers = re.findall(r"\d+", name)  # Player 1 is not a slip for Player 2
        return [p for p in near if re.findall(r"\d+", self._known[p]) == numbers][:_MOST_SUGGESTED]


def _spellings(words: list[str]) -> Iterator[str]:
    joined = "".join(words)
    if joined:
        yield from (joined, "".join(sorted(words)))
    if len(joined) >= _SHORTEST_WITH_A_TYPO:
        yield from (joined[:at] + joined[at + 1 :] for at in range(len(joined)))


def _shortenings(words: list[str]) -> set[str]:
    if len(words) < 2:
        return set()
    first, last = words[0], words[-1]
    halves = {first, last, f"{first} {last}", f"{first} {words[1]}"}
    return halves | {f"{first} {last[0]}", f"{first[0]} {last}"}

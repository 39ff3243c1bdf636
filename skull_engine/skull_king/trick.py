"""One trick of the original edition: what may be played to it, and who takes it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from skull_engine.skull_king.cards import Card, Kind

FOR_EACH_PIRATE = 30
FOR_THE_KING = 50

_WEAKEST_FIRST = Kind.BLACK, Kind.MERMAID, Kind.PIRATE, Kind.SKULL_KING


class Play(NamedTuple):
    card: Card
    as_escape: bool = False  # Scary Mary's choice; otherwise she is a pirate

    @property
    def acts_as(self) -> Kind:
        if self.card.kind is Kind.SCARY_MARY:
            return Kind.ESCAPE if self.as_escape else Kind.PIRATE
        return self.card.kind


class Taken(NamedTuple):
    by: int  # the winning play's position in the trick
    bonus: int


def legal_plays(hand: Sequence[Card], trick: Sequence[Play]) -> list[Play]:
    """Whoever holds the suit led plays it, or any unnumbered card."""
    suit = _suit_led(trick)
    must_follow = any(card.kind is suit for card in hand)
    cards = [card for card in hand if not must_follow or card.kind is suit or not card.number]
    fleeing = [Play(card, as_escape=True) for card in cards if card.kind is Kind.SCARY_MARY]
    return [*map(Play, dict.fromkeys(cards)), *fleeing]


def resolve(trick: Sequence[Play]) -> Taken:
    """
    >>> resolve([Play(Card(kind)) for kind in (Kind.PIRATE, Kind.SKULL_KING, Kind.MERMAID)])
    Taken(by=2, bonus=50)
    """
    roles, suit = [play.acts_as for play in trick], _suit_led(trick)
    if Kind.SKULL_KING in roles and Kind.MERMAID in roles:
        return Taken(roles.index(Kind.MERMAID), FOR_THE_KING)

    def strength(at: int) -> tuple[int, int]:
        number = trick[at].card.number
        if roles[at] in _WEAKEST_FIRST:
            return 2 + _WEAKEST_FIRST.index(roles[at]), number
        return (1, number) if roles[at] is suit else (0, 0)

    winner = max(range(len(trick)), key=strength)  # the first of equals
    if roles[winner] is not Kind.SKULL_KING:
        return Taken(winner, 0)
    pirates = sum(play.card.kind in (Kind.PIRATE, Kind.SCARY_MARY) for play in trick)
    return Taken(winner, FOR_EACH_PIRATE * pirates)


def _suit_led(trick: Iterable[Play]) -> Kind | None:
    return next((play.card.kind for play in trick if play.card.number), None)

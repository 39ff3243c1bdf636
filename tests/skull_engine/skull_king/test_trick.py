from collections import Counter

import pytest

from skull_engine.skull_king import DECK, Card, Kind, Play, legal_plays, resolve

KINDS = {
    "r": Kind.RED, "y": Kind.YELLOW, "k": Kind.BLACK, "E": Kind.ESCAPE, "M": Kind.MERMAID,
    "P": Kind.PIRATE, "K": Kind.SKULL_KING, "S": Kind.SCARY_MARY, "s": Kind.SCARY_MARY,
}  # fmt: skip


def plays(text):
    """`r7` is the red 7. `S` is Scary Mary as a pirate, and `s` as an escape."""
    return [Play(Card(KINDS[word[0]], int(word[1:] or 0)), word == "s") for word in text.split()]


def test_the_deck():
    assert len(DECK) == 66
    specials = Counter(card.kind for card in DECK if not card.number)
    assert specials == {"escape": 5, "pirate": 5, "mermaid": 2, "scary_mary": 1, "skull_king": 1}


@pytest.mark.parametrize(
    ("trick", "winner", "bonus"),
    [
        ("r3 y13 r7", 2, 0),
        ("E y2 r13", 1, 0),
        ("r13 k1 k2", 2, 0),
        ("k13 M M", 1, 0),
        ("M P S", 1, 0),
        ("E s E", 0, 0),
        ("s r1", 1, 0),
        ("S P", 0, 0),
        ("P K P k13", 1, 60),
        ("s K", 1, 30),
        ("r1 K", 1, 0),
        ("P K M M", 2, 50),
    ],
)
def test_who_takes_a_trick(trick, winner, bonus):
    assert resolve(plays(trick)) == (winner, bonus)


@pytest.mark.parametrize(
    ("trick", "allowed"),
    [("", "r1 k5 P S s"), ("E r9", "r1 P S s"), ("P k2 r9", "k5 P S s"), ("y4", "r1 k5 P S s")],
)
def test_following_suit(trick, allowed):
    hand = [play.card for play in plays("r1 k5 P S")]
    assert legal_plays(hand, plays(trick)) == plays(allowed)

"""The judge is exact: it accepts what can be played, and nothing else."""

import random
from collections import defaultdict
from itertools import combinations_with_replacement, permutations

import pytest

from skull_engine.skull import Challenge, Disc, Game, Phase, Sheet, judge
from skull_engine.skull.position import Position, Referee
from skull_engine.skull.seat import Seat
from tests.skull_games import blurred, random_game


def test_every_game_played_is_accepted_with_its_winner_and_discs(exhaustive):
    chance = random.Random(7)
    for _ in range(400 if exhaustive else 100):
        game = random_game(chance, departures=0.03)
        for sheet in game.sheet, blurred(game.sheet, chance):
            verdict = judge(sheet)
            assert verdict.finished, (sheet, verdict.fault)
            assert verdict.standings[game.players.index(game.winner)].place == 1
            assert [(s.discs, s.wins) for s in verdict.standings] == [
                (len(seat.discs) - seat.has_last_chance, seat.wins) for seat in game.seats
            ]


def hand(letters):
    """F is a flower, S the skull, and L the Last Chance flower."""
    discs = sorted(Disc.SKULL if letter == "S" else Disc.FLOWER for letter in letters)
    return Seat(tuple(discs), has_last_chance="L" in letters)


def skulls(seats, players):
    """Who is known to be playing with a skull: the one thing that a sheet does not show."""
    return frozenset(p for p, seat in zip(players, seats, strict=True) if Disc.SKULL in seat.discs)


def played(seats):
    """Every line that one challenge can give in any turn order, with the skulls left after it."""
    found, tried = defaultdict(set), {}
    for order in permutations(range(len(seats))):
        seated = tuple(seats[player] for player in order)
        if seated not in tried:
            tried[seated] = one_challenge(seated)
        for line, left in tried[seated]:
            owner = None if line.skull is None else order[line.skull]
            for bid in line.bid, None:
                for skull in owner, None:
                    renamed = Challenge(order[line.challenger], line.won, bid, skull)
                    found[renamed].add(frozenset(order[player] for player in left))
    return found


def one_challenge(seats):
    players = tuple(range(len(seats)))
    start = Game(players, seats, last_chance=False, seed=0, turn=1)
    outcomes, seen, stack = set(), {start}, [start]
    while stack:
        game = stack.pop()
        if game.lines and game.phase is not Phase.DISCARDING:
            outcomes.add((game.lines[0], skulls(game.seats, players)))
            continue
        for move in game.legal_moves():
            if (after := game.play(move)) not in seen:
                seen.add(after)
                stack.append(after)
    return outcomes


def judged(seats):
    players = tuple(range(len(seats)))
    referee = Referee(Sheet(players))
    position = Position(
        discs=tuple(len(seat.hand) - seat.has_last_chance for seat in seats),
        wins=(0,) * len(seats),
        worlds=1 << sum(1 << player for player in skulls(seats, players)),
        last_chance_holder=next((p for p in players if seats[p].has_last_chance), None),
    )
    lines = [
        Challenge(player, won, bid, skull)
        for player in players
        for won in (True, False)
        for bid in (None, *range(18))
        for skull in (None, *players)
    ]
    return {
        line: {
            frozenset(p for p in players if world >> p & 1 and after.discs[p])
            for world in range(64)
            if after.worlds >> world & 1
        }
        for line in lines
        if (after := referee.after(position, line))
    }


HANDS = ["F", "S", "FF", "FS", "FFF", "FFS", "FFFS"]
TABLES = [
    *combinations_with_replacement(HANDS, 2),
    *[(lent, other) for lent in ("LF", "LS") for other in HANDS],
    *[table for table in combinations_with_replacement(HANDS, 3) if len(table[0]) == 1],
    *combinations_with_replacement(["FF", "FS"], 3),
    ("FS", "FFS", "FFFS"),
    ("FF", "FFF", "FFS"),
    ("LS", "FFS", "FFS"),
    ("LF", "S", "FFFS"),
    ("F", "S", "FS", "FS"),
    ("S", "FF", "FFS", "FFS"),
]


@pytest.mark.parametrize("table", TABLES, ids="-".join)
def test_the_judge_allows_exactly_the_lines_that_can_be_played(table):
    seats = [hand(letters) for letters in table]
    assert judged(seats) == played(seats)

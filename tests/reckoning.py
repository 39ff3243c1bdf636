"""Standings and Elo worked out from the written rules, with none of the product's code."""

from collections import defaultdict
from fractions import Fraction

POINTS = {3: [90, 30, 0], 4: [100, 40, 20, 0], 5: [110, 45, 30, 15, 0], 6: [120, 48, 36, 24, 12, 0]}


def expected_standings(games):
    """Each game maps names to places, in the order played. Gives rank, points and Elo by name."""
    mine = defaultdict(list)
    for game in games:
        for name in game:
            mine[name].append(game)

    def points(name):
        total = Fraction(0)
        for game in mine[name]:
            tied = list(game.values()).count(game[name])
            total += Fraction(sum(POINTS[len(game)][game[name] - 1 : game[name] - 1 + tied]), tied)
        return total

    def merit(name):
        met = [other for game in mine[name] for other in game if other != name]
        strength = sum(points(other) / len(mine[other]) for other in met) / len(met)
        return points(name), sum(game[name] == 1 for game in mine[name]), strength

    def with_head_to_head(name):
        level = [other for other in mine if merit(other) == merit(name)]
        gaps = [game[other] - game[name] for game in mine[name] for other in level if other in game]
        return *merit(name), sum((gap > 0) - (gap < 0) for gap in gaps)

    merits, ratings = {name: with_head_to_head(name) for name in mine}, expected_ratings(games)
    return {
        name: (
            1 + sum(other > merits[name] for other in merits.values()),
            round(float(points(name)), 1),
            round(ratings[name]),
        )
        for name in mine
    }


def expected_ratings(games):
    rating, played = defaultdict(lambda: 1500.0), defaultdict(int)
    for game in games:
        before = {name: rating[name] for name in game}
        k = {name: max(8, 800 / (played[name] + 20)) for name in game}
        for me in game:
            played[me] += 1
            for you in game.keys() - {me}:
                result = 1 if game[me] < game[you] else 0.5 if game[me] == game[you] else 0
                expected = 1 / (1 + 10 ** ((before[you] - before[me]) / 400))
                rating[me] += (k[me] + k[you]) / 2 * (result - expected) / (len(game) - 1)
    return rating

"""The outlook's cost in a large room: `python -m benchmarks.outlook`."""

import random
import statistics
import time
from itertools import pairwise, product

from league.competition.format import Finals, Format, Stage
from league.competition.outlook import Outlook
from league.competition.points import Finish, Scoring
from league.competition.results import Results, TableResult
from league.games import GAMES, Game

_PLAYERS, _ROUNDS, _CUT, _RUNS = 200, 5, 32, 9


def last_round(game: Game, size: int, finished: float, chance: random.Random) -> Results:
    players, tables, count = list(range(_PLAYERS)), list[TableResult](), -(-_PLAYERS // size)
    for round_ in range(1, _ROUNDS + 1):
        chance.shuffle(players)
        for at in range(count):
            seated = tuple(players[at::count])
            ending = zip(seated, chance.choice(game.endings(len(seated))), strict=True)
            is_over = round_ < _ROUNDS or at < count * finished
            finishes = tuple(Finish(p, *seat) for p, seat in ending) if is_over else ()
            tables.append(
                TableResult(len(tables), round_, Stage.REGULAR, at + 1, seated, False, finishes)
            )
    format_ = Format(rounds=_ROUNDS, finals=Finals.SEMIS, cut=_CUT, final_size=4)
    return Results(format_, Scoring(), dict.fromkeys(players, 0), _ROUNDS, tables)


def milliseconds(game: Game, results: Results) -> tuple[float, float]:
    """For everyone's prospect, given the standings, and then for the slowest player's need."""
    assert results.qualifying
    start = time.process_time()
    outlook = Outlook(results, game.endings)
    marks = [time.process_time()]
    for player in results.lots:
        outlook.need_of(player)
        marks.append(time.process_time())
    return 1000 * (marks[0] - start), 1000 * max(b - a for a, b in pairwise(marks))


def main() -> None:
    for game in GAMES.values():
        for size, finished in product((4, 5, 6), (0, 0.5, 0.9)):
            rooms = (last_round(game, size, finished, random.Random(run)) for run in range(_RUNS))
            room, one = map(
                statistics.median, zip(*(milliseconds(game, each) for each in rooms), strict=True)
            )
            scene = f"{game.name}, tables of {size}, {finished:.0%} in"
            print(f"{scene}: {room:.1f} ms, {one:.1f} ms a need")


if __name__ == "__main__":
    main()

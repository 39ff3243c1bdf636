"""The outlook against brute force: every way that the last tables can end is played out."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product

import pytest

from league.competition.format import Finals, Format, Stage
from league.competition.outlook import Need, Outlook, is_deciding_round
from league.competition.points import ANY_SIZE, Criterion, Finish, Scoring, System, table_points
from league.competition.results import Results, TableResult
from league.games import GAMES
from tests.competition.events import table

POINTS, WINS, STRENGTH, HEAD_TO_HEAD = Criterion
SCORINGS = {
    "fair": Scoring(),
    "winner only": Scoring(System.WINNER_ONLY),
    "a list": Scoring(System.LIST, {ANY_SIZE: tuple(map(Fraction, (7, 4, 2, 1)))}),
    "an odd list": Scoring(System.LIST, {ANY_SIZE: tuple(map(Fraction, (1, 3, -2)))}),
    "wins first": Scoring(order=(WINS, POINTS, HEAD_TO_HEAD, STRENGTH), missed_round=Fraction(20)),
    "strength second": Scoring(order=(POINTS, STRENGTH, WINS, HEAD_TO_HEAD)),
}


def ways_to_end(game, players):
    """From the rules: any places can be given, and Skull can also stop on time."""
    found = set()
    for merits in product(range(len(players)), repeat=len(players)):
        places = [1 + sum(other > mine for other in merits) for mine in merits]
        won = game == "skull_king" or places.count(1) == 1
        found.add(tuple((place, place == 1 and won, place == 1) for place in places))
    for order, still_in in product(permutations(range(len(players))), range(2, len(players) + 1)):
        for ahead in range(still_in) if game == "skull" else ():
            merits = [int(at < ahead) if at < still_in else -at for at in order]
            found.add(tuple((1 + sum(o > m for o in merits), False, m >= 0) for m in merits))
    return [
        tuple(Finish(player, *seat) for player, seat in zip(players, way, strict=True))
        for way in sorted(found)
    ]


def last_round(chance, game, scoring, sizes, playing):
    players, tables = list(range(sum(sizes) + 1)), []  # one sits out each round
    for round_ in 1, 2, 3:
        chance.shuffle(players)
        for at, size in enumerate(sizes):
            seated = tuple(players[sum(sizes[:at]) :][:size])
            is_over = round_ < 3 or at >= playing
            finishes = chance.choice(ways_to_end(game, seated)) if is_over else ()
            tables.append(
                TableResult(len(tables), round_, Stage.REGULAR, at + 1, seated, False, finishes)
            )
    finals = chance.choice([Finals.NONE, Finals.FINAL, Finals.FINAL, Finals.SEMIS])
    format_ = Format(finals=finals, final_size=chance.choice([2, 3]))
    penalty = [(chance.choice(players), Fraction(-5, 2))]
    barred = chance.sample(players, chance.randrange(2))
    results = Results(format_, scoring, {p: -p for p in players}, 3, tables, penalty, barred)
    return results, chance.sample(players, chance.randrange(2))


def futures(results, game):
    missing = [each for each in results.tables if not each.finishes]
    for ends in product(*(ways_to_end(game, each.players) for each in missing)):
        played = [each._replace(finishes=end) for each, end in zip(missing, ends, strict=True)]
        yield played


def through(results, absent):
    if not results.format.final_stages:
        return {row.player for row in results.standings if row.rank == 1}
    return {p for seats in results.line_up(results.format.final_stages[0], absent) for p in seats}


@pytest.mark.parametrize("game", ["skull", "skull_king"])
@pytest.mark.parametrize("scoring", SCORINGS)
def test_in_and_out_and_what_is_enough_are_never_wrong(game, scoring, exhaustive):
    chance, said = random.Random(scoring + game), set()
    for sizes, playing in [((3, 3, 3), 2), ((4, 3, 3), 1), ((3, 4), 1)] * (3 if exhaustive else 2):
        results, absent = last_round(chance, game, SCORINGS[scoring], sizes, playing)
        outlook = Outlook(results, GAMES[game].endings, absent)
        needs = {player: outlook.need_of(player) for player in results.lots}
        said.update(outlook.prospects.values())
        for played in futures(results, game):
            qualified = through(replace(results, tables=results.games + played), absent)
            for player, prospect in outlook.prospects.items():
                assert prospect in ("open", "in" if player in qualified else "out")
            for each in played:
                for player, place, won, *_ in each.finishes:
                    need, tied = (
                        needs[player] or Need(),
                        list(each.places.values()).count(place) > 1,
                    )
                    meets = need.enough and (place <= need.enough if need.enough > 1 else won)
                    if meets and not (tied and need.untied):
                        assert player in qualified
                    if need.at_least and place > need.at_least:
                        assert player not in qualified
    assert {"open", "out"} <= said


@pytest.mark.parametrize("game", ["skull", "skull_king"])
@pytest.mark.parametrize("scoring", ["fair", "winner only", "a list", "an odd list"])
def test_it_is_open_only_where_points_and_wins_leave_it_open(game, scoring):
    chance, said = random.Random(game + scoring), set()
    for sizes, playing in [((3, 3, 3), 2), ((4, 3, 3), 1), ((3, 3, 4), 1)] * 4:
        results, absent = last_round(chance, game, SCORINGS[scoring], sizes, playing)
        outlook, absent = (
            Outlook(results, GAMES[game].endings, absent),
            absent * bool(results.format.tiers),
        )
        so_far = {
            r.player: (r.points, r.wins)
            for r in results.qualifying
            if r.rank and r.player not in absent
        }
        sure, hopeless = set(so_far), set(so_far)
        for played in futures(results, game):
            totals = dict(so_far)
            for each in played:
                for finish, points in zip(
                    each.finishes, table_points(each.finishes, results.scoring), strict=True
                ):
                    if before := so_far.get(finish.player):
                        totals[finish.player] = before[0] + points, before[1] + finish.won
            ranked = [*sorted(totals.values(), reverse=True), *[(-999, 0)] * outlook.seats]
            sure &= {p for p, total in totals.items() if total > ranked[outlook.seats]}
            hopeless &= {p for p, total in totals.items() if total < ranked[outlook.seats - 1]}
        expected = {p: "in" if p in sure else "out" if p in hopeless else "open" for p in so_far}
        assert {player: outlook.prospects[player] for player in so_far} == expected
        said.update(expected.values())
    assert said == {"in", "open", "out"}


@pytest.mark.parametrize("game", ["skull", "skull_king"])
@pytest.mark.parametrize("seats", [3, 4, 5])
def test_a_game_lists_every_ending_that_its_rules_allow(game, seats):
    listed = {tuple(sorted(seat[:3] for seat in each)) for each in GAMES[game].endings(seats)}
    allowed = {tuple(sorted(f[1:4] for f in way)) for way in ways_to_end(game, range(seats))}
    assert listed == allowed


def playing(round_, number, players):
    return TableResult(100 + number, round_, Stage.REGULAR, number, tuple(players), False, ())


def two_rounds(*tables, **format_):
    format_ = Format(rounds=2, finals=Finals.FINAL, final_size=3, **format_)
    return Results(format_, Scoring(), dict.fromkeys("ABCDEFGH", 0), 2, tables)


def test_what_each_player_needs():
    """A, B and E have 100, 40 and 100 points. At their own table, D and H can reach 100 at best."""
    first = table(1, "A B C D"), table(1, "E F G H")
    results = two_rounds(*first, table(2, "A E C G"), playing(2, 7, "BDFH"))
    outlook = Outlook(results, GAMES["skull"].endings)
    assert "".join(p for p, prospect in outlook.prospects.items() if prospect == "in") == "AE"
    assert "".join(p for p, prospect in outlook.prospects.items() if prospect == "out") == "CG"
    assert outlook.need_of("D") == Need(True, enough=1, at_least=1, win_helps=True)


def test_the_cut_line_never_parts_players_who_are_level():
    """The third seat is between the two runners-up, who are level until one is penalised."""
    level = two_rounds(table(1, "A B C D"), table(1, "E F G H"), playing(2, 1, "ABCD"))
    parted = replace(level, adjustments=[("B", Fraction(-1))])
    lines = [Outlook(each, GAMES["skull"].endings).last_above_the_line for each in (level, parted)]
    assert lines == [None, "F"]


def test_an_earlier_rounds_missing_sheet_leaves_everything_open():
    results = two_rounds(
        table(1, "A B C D"), playing(1, 2, "EFGH"), table(2, "A B C D"), playing(2, 5, "EFGH")
    )
    outlook = Outlook(results, GAMES["skull"].endings)
    assert set(outlook.prospects.values()) == {"open"}
    assert outlook.need_of("A") == Need(tables=[2, 5])


def test_only_the_last_regular_round_decides():
    results = two_rounds(table(1, "A B C D"), playing(2, 1, "ABCD"))
    assert is_deciding_round(results)
    assert not is_deciding_round(replace(results, regular_rounds=1))
    final = playing(3, 1, "ABC")._replace(stage=Stage.FINAL)
    assert not is_deciding_round(replace(results, tables=[*results.tables, final]))

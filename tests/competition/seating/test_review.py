from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from league.competition.seating import Compromises, Rematch, compromises

GRID = [["a", "b", "c"], ["d", "e", "f"], ["g", "h", "i"]]
COLUMNS = [["a", "d", "g"], ["b", "e", "h"], ["c", "f", "i"]]


def test_a_clean_round_gives_up_nothing():
    assert compromises(COLUMNS, [GRID], apart=[("a", "b")]) == Compromises((), (), False)


def test_rematches_say_which_meeting_this_is():
    history = [[["b", "a", "gone"]], [["a", "b", "c"]]]
    assert compromises([["c", "b", "a"]], history).rematches == (
        Rematch("a", "b", 3),
        Rematch("a", "c", 2),
        Rematch("b", "c", 2),
    )


def test_pairs_to_keep_apart_are_reported_once():
    apart = [("c", "a"), ("a", "c"), ("a", "d"), ("a", "absent")]
    assert compromises(GRID, [], apart=apart).together == (("a", "c"),)


def test_a_needless_rematch_is_not_excused():
    assert not compromises(GRID, [GRID]).unavoidable


def test_a_table_of_four_cannot_be_split_over_two():
    assert compromises([[1, 2, 5, 6], [3, 4, 7, 8]], [[[1, 2, 3, 4], [5, 6, 7, 8]]]).unavoidable


def test_a_player_can_run_out_of_strangers():
    history = [[["a", other]] for other in "bcdefgh"]
    assert compromises(GRID, history).unavoidable


def seatings(players, sizes):
    if not sizes:
        yield []
        return
    for table in combinations(players, sizes[0]):
        for others in seatings([p for p in players if p not in table], sizes[1:]):
            yield [list(table), *others]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    sizes=st.sampled_from([[3, 3], [4, 3], [3, 2, 2], [2, 2, 2]]),
    tables=st.lists(st.lists(st.integers(0, 8), max_size=4, unique=True), max_size=6),
)
def test_unavoidable_is_never_claimed_falsely(sizes, tables):
    history = [tables[:2], tables[2:3], tables[3:]]
    met = {pair for table in tables for pair in combinations(sorted(table), 2)}
    every = list(seatings(range(sum(sizes)), sizes))
    if compromises(every[0], history).unavoidable:
        assert all(any(met & {*combinations(table, 2)} for table in s) for s in every)

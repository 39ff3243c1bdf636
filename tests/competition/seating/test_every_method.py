"""What holds however a round is drawn."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.competition.seating import (
    SeatingError,
    TableLimits,
    plan_rotation,
    seat_at_random,
    seat_by_rating,
    seat_round,
    table_sizes,
)


def swiss(points, **options):
    earlier = [[sorted(points)[:3], ["gone", *sorted(points)[3:5]]]]
    return [seat_round(points, earlier, rounds_left=2, **options)]


def rotation(points, **options):
    return plan_rotation(points, 2, **options)


def by_rating(points, **options):
    return [seat_by_rating(points, **options)]


def at_random(points, **options):
    return [seat_at_random(points, [], **options)]


pytestmark = pytest.mark.parametrize("method", [swiss, rotation, by_rating, at_random])


def field(players):
    return {f"p{n}": n * 7 % 5 for n in range(players)}


@settings(max_examples=settings.default.max_examples * 2 // 5)
@given(data=st.data())
def test_everyone_sits_once_at_legal_tables_and_pins_hold(method, data):
    limits = data.draw(st.sampled_from([TableLimits(), TableLimits(2, 6, 3), TableLimits(3, 8, 4)]))
    players, size = data.draw(st.integers(limits.fewest, 30)), data.draw(st.integers(2, 8))
    scores = st.integers(-9, 9) | st.fractions(0, 120) | st.floats(-1e9, 1e9)
    points = {player: data.draw(scores) for player in field(players)}
    sizes = table_sizes(players, table_size=size, limits=limits)
    names = st.sampled_from([*points, "absent"])
    pinned = data.draw(st.dictionaries(names, st.integers(1, len(sizes)), max_size=sizes[-1]))
    apart = data.draw(st.lists(st.tuples(names, names), max_size=4))

    for seating in method(points, table_size=size, limits=limits, pinned=pinned, apart=apart):
        assert sorted(p for table in seating for p in table) == sorted(points)
        assert sorted(map(len, seating), reverse=True) == sizes
        assert all(p in seating[number - 1] for p, number in pinned.items() if p in points)


@pytest.mark.parametrize("players", [8, 23, 90])
def test_people_are_kept_apart(method, players):
    apart = [("p0", "p5"), ("p5", "p1"), ("p1", "p6"), ("p2", "p7")]
    for seed in range(3):
        for seating in method(field(players), apart=iter(apart), seed=seed):
            assert not any({*pair} <= {*table} for pair in apart for table in seating)


def test_the_order_of_the_players_does_not_matter(method):
    points = field(14)
    assert method(points, seed=3) == method(dict(reversed(points.items())), seed=3)


def test_a_full_party_is_given_the_large_table(method):
    pinned = dict.fromkeys(field(5), 3)
    for seating in method(field(13), pinned=pinned):
        assert sorted(seating[2]) == sorted(pinned)


@pytest.mark.parametrize(
    ("pinned", "code", "facts"),
    [
        ({"p1": 4}, "no_such_table", {"player": "p1", "table": 4, "tables": 3}),
        ({"p1": 0}, "no_such_table", {"player": "p1", "table": 0, "tables": 3}),
        (dict.fromkeys(field(6), 2), "too_many_pinned", {"table": 2, "seats": 5}),
        ({f"p{n}": 1 + n % 2 for n in range(10)}, "too_many_pinned", {"table": 2, "seats": 4}),
    ],
)
def test_impossible_pins_are_refused(method, pinned, code, facts):
    with pytest.raises(SeatingError) as refusal:
        method(field(13), pinned=pinned)
    assert (refusal.value.code, refusal.value.facts) == (code, facts)

from collections import Counter

from league.competition.seating import seat_at_random, seat_by_rating


def test_each_table_gets_one_player_from_each_band_and_the_same_total():
    seating = seat_by_rating({p: 1000 + 50 * p for p in range(16)}, table_size=4)
    assert [sorted(p // 4 for p in table) for table in seating] == [[0, 1, 2, 3]] * 4
    assert [sum(table) for table in seating] == [30] * 4


def test_an_odd_number_of_bands_is_levelled_too():
    seating = seat_by_rating({p: p for p in range(25)})
    assert [sum(table) for table in seating] == [60] * 5


def test_random_rounds_share_starts_and_the_odd_table():
    history = []
    for seed in range(13):
        history.append(seat_at_random(range(13), history, seed=seed))
    tables = [table for seating in history for table in seating]
    assert Counter(table[0] for table in tables) == dict.fromkeys(range(13), 3)
    assert Counter(p for t in tables if len(t) == 5 for p in t) == dict.fromkeys(range(13), 5)


def test_another_seed_draws_other_tables():
    draws = [seat_at_random(range(20), [], seed=seed) for seed in range(5)]
    assert len({frozenset(map(frozenset, seating)) for seating in draws}) == 5

import pytest

from league.competition.seating import SeatingError, TableLimits, table_sizes


@pytest.mark.parametrize(
    ("players", "wanted", "sizes"),
    [
        (3, 5, [3]),
        (6, 4, [6]),  # two tables of three can be avoided
        (6, 3, [3, 3]),  # unless they are asked for
        (7, 5, [4, 3]),
        (11, 4, [6, 5]),
        (12, 5, [4, 4, 4]),  # 4 and 6 are equally near, and more tables win
        (13, 6, [5, 4, 4]),
        (22, 5, [6, 6, 5, 5]),  # 5.5 is nearer than 4.4
        (23, 5, [5, 5, 5, 4, 4]),
        (12, 9, [6, 6]),
    ],
)
def test_the_mean_size_is_nearest_the_wish(players, wanted, sizes):
    assert table_sizes(players, table_size=wanted) == sizes


def test_a_game_brings_its_own_limits():
    assert table_sizes(2, limits=TableLimits(2, 6, 3)) == [2]
    assert table_sizes(6, table_size=3, limits=TableLimits(2, 6, 3)) == [3, 3]
    assert table_sizes(7, limits=TableLimits(3, 8, 4)) == [7]


def test_a_number_of_tables_overrides_comfort():
    assert table_sizes(10, tables=3) == [4, 3, 3]


def test_too_few_players_are_refused():
    with pytest.raises(SeatingError) as refusal:
        table_sizes(2)
    assert refusal.value.code == "too_few_players"
    assert refusal.value.facts == {"players": 2, "fewest": 3}


@pytest.mark.parametrize("tables", [-1, 0, 2, 5])
def test_an_unworkable_number_of_tables_is_refused(tables):
    with pytest.raises(SeatingError) as refusal:
        table_sizes(13, tables=tables)
    assert refusal.value.code == "table_count"
    assert refusal.value.facts == {"players": 13, "tables": tables, "least": 3, "most": 4}

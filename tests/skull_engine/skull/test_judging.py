import pytest

from skull_engine import UnreadableSheet
from skull_engine.skull import Sheet, judge, read_sheet, write_sheet
from tests.skull_games import sheet


@pytest.mark.parametrize(
    ("lines", "ending", "places"),
    [
        ("", None, [1, 1, 1, 1]),
        ("B+ A+ A+", "two_wins", [1, 2, 3, 3]),
        ("A- A- A- B+ B+", "two_wins", [2, 1, 2, 2]),  # discs do not rank
        ("A+ A- A- A- A- B+ B+", "two_wins", [4, 1, 2, 2]),  # nor a win, once eliminated
        ("A- A- A- A- C- C- C- C- B- B- B- B-", "last_standing", [4, 2, 3, 1]),
        ("A- A- A- A- B> C>", "last_standing", [2, 4, 3, 1]),
    ],
)
def test_endings_and_places(lines, ending, places):
    verdict = judge(sheet(lines))
    assert (verdict.ending, [s.place for s in verdict.standings]) == (ending, places)


def test_time_called_ranks_without_a_winner():
    verdict = judge(sheet("A+ B+ C- C- C- C-", time_called=True))
    assert (verdict.ending, [s.place for s in verdict.standings]) == ("time_called", [1, 1, 4, 3])


@pytest.mark.parametrize(
    ("lines", "code", "line", "clues"),
    [
        ("A+ A+ B-", "after_the_win", 3, []),
        ("E+", "unknown_player", 1, []),
        ("A-E", "unknown_player", 1, []),
        ("A- A- A- A- A+", "challenger_eliminated", 5, []),
        ("A- A- A- A- B-A", "owner_eliminated", 5, []),
        ("A- A- A- A- A>", "leaver_eliminated", 5, []),
        ("A> A+", "challenger_left", 2, []),
        ("A> B-A", "owner_left", 2, []),
        ("A> A>", "leaver_left", 2, []),
        ("A+B", "won_with_skull", 1, []),
        ("A0+", "bid_too_low", 1, []),
        ("A1-B", "bid_of_one", 1, []),
        ("A17-A", "bid_too_high", 1, []),
        ("A- A- A- B8-B", "bid_too_high", 4, [("short_hand", 3)]),
        ("A13+", "too_few_flowers", 1, []),
        ("A16-B", "own_skull_in_pile", 1, []),
        ("A- A- A- A+ C- B-A", "no_skull", 6, [("single_flower", 4)]),
        ("A- A- A- A+ A-A", "no_own_skull", 5, [("single_flower", 4)]),
        ("A- A- A- A+ A1-", "no_skull_for_one", 5, [("single_flower", 4)]),
        ("A- A- A- B-A A+", "no_flower", 5, [("skull_seen", 4)]),
        ("A- A- A- B-A A-C", "own_skull_first", 5, [("skull_seen", 4)]),
        ("A- B12+ C-A", "no_skull", 3, [("flowers_needed", 2)]),
        ("A- A15-B A-A", "no_own_skull", 3, [("own_pile_cleared", 2)]),
        ("A- B- C11+ D-A D-B", "no_skull", 5, [("flowers_needed_somewhere", 3), ("skull_seen", 4)]),
        (
            "A- B- C11+ A-A D-B",
            "no_skull",
            5,
            [("flowers_needed_somewhere", 3), ("own_skull_seen", 4)],
        ),
        ("C> D> A- B- A6+ B-", "no_skull_left", 6, [("flowers_needed", 5)]),
        ("C> D> A- B- A- A- A+ A- B+", "after_the_win", 9, []),
    ],
)
def test_a_fault_names_its_rule_its_line_and_what_it_rests_on(lines, code, line, clues):
    fault = judge(sheet(lines)).fault
    assert (fault.code, fault.line) == (code, line)
    assert [(clue.code, clue.line) for clue in fault.clues] == clues


@pytest.mark.parametrize("lines", ["A12+", "A15-B", "A16-A", "A- A- A- B7-B", "A- A- B-A A- A+"])
def test_lines_at_the_very_limit_are_possible(lines):
    assert judge(sheet(lines)).valid


@pytest.mark.parametrize(
    ("lines", "valid"),
    [
        ("A- A- A- A+ B-A", True),
        ("A- A- A- D> A+ B-A", True),
        ("A- A- A- B- A+ B-A", False),
        ("A- A- A- B11-B", True),
        ("A- A- A- B- B11-B", False),
    ],
)
def test_the_last_chance_flower_lasts_one_challenge(lines, valid):
    assert judge(sheet(lines, last_chance=True)).valid is valid


def test_faults_of_the_whole_sheet_have_no_line():
    faults = [
        judge(Sheet(("Ana", "Ben"))).fault,
        judge(Sheet(("Ana", "Ben", "Ana"))).fault,
        judge(sheet("A+ A+", time_called=True)).fault,
    ]
    assert [(fault.code, fault.line) for fault in faults] == [
        ("player_count", None),
        ("player_twice", None),
        ("time_after_the_win", None),
    ]


def test_a_sheet_survives_its_notation():
    written = sheet("A2+ B-A C- D>", last_chance=True, time_called=True)
    assert read_sheet(write_sheet(written)) == written


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (3, "not_a_line"),
        ({}, "no_challenger"),
        ({"challenger": "Ana"}, "no_result"),
        ({"challenger": ["Ana"], "result": "won"}, "unknown_player"),
        ({"challenger": "Ana", "result": "won", "bid": "two"}, "bid_not_a_number"),
        ({"challenger": "Ana", "result": "won", "bid": True}, "bid_not_a_number"),
        ({"challenger": "Ana", "result": "won", "bid": 10**30}, "bid_too_high"),
        ({"challenger": "Ana", "result": "lost", "skul": "Ben"}, "unknown_field"),
        ({"challenger": "Ana", "left": "Ben"}, "left_and_challenged"),
    ],
)
def test_a_garbled_line_is_a_fault_of_that_line(line, code):
    data = write_sheet(sheet("A-"))
    fault = judge(read_sheet(data | {"lines": [*data["lines"], line]})).fault
    assert (fault.code, fault.line) == (code, 2)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"players": "Ana"}, "no_players"),
        ({"lines": None}, "no_lines"),
        ({"options": {"lastchance": True}}, "unknown_option"),
        ({"options": {"last_chance": "no"}}, "bad_option"),
        ({"last_chance": True}, "misplaced_option"),
    ],
)
def test_what_is_not_a_sheet_is_unreadable(change, code):
    with pytest.raises(UnreadableSheet, match=code):
        read_sheet(write_sheet(sheet("")) | change)

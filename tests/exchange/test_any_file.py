"""Whatever a file holds, a reader gives sound records or a refusal in words."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.exchange.lists.players import read_players
from league.exchange.refusal import FileRefused
from league.exchange.results import read_results
from league.exchange.sheets.files import sheets_in
from league.games import GAMES
from league.names.spelling import LONGEST_NAME, name_key
from tests.exchange import test_lists, test_results, test_sheets

SAMPLES = [
    file if isinstance(file, bytes) else file.encode()
    for file in (
        *test_lists.FILES.values(),
        *test_results.FILES.values(),
        test_sheets.SKULL,
        "Deal,Player,Bid,Tricks\n1,Ana,1,1\n1,Ben,0,0",
        "2026\nName,14/03,21/03\nAna,1,2\nBen,3,",
        '{"games": [{"id": 1, "bggId": 150145}], "players": [{"id": 1, "name": "A"}, '
        '{"id": 2, "name": "B"}], "plays": [{"gameRefId": 1, "playDate": "2026-03-14", '
        '"playerScores": [{"playerRefId": 1, "score": "9"}, {"playerRefId": 2, "score": 1}]}]}',
    )
]
SCRAPS = [
    *(b"", b",", b";", b"\n", b'"', b"\0", b"0", b"-1", b"9" * 5000, b"1e999", b"nan", b"\xff"),
    *(
        "²".encode(),
        "٣".encode(),
        b"\\ud800",
        b"null",
        b"[]",
        b"date",
        b"Players",
        b"31/02",
        b"25:61",
    ),
]


@st.composite
def mangled(draw):
    file = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(file)))
        end = start + draw(st.integers(0, 6))
        file = file[:start] + draw(st.sampled_from(SCRAPS) | st.binary(max_size=3)) + file[end:]
    return file


def check_contents(contents):
    assert contents.names()
    for name in contents.names():
        assert 0 < len(name) <= LONGEST_NAME
        assert b"\0" not in name.encode()
    for game in (game for night in contents.nights for game in night.games):
        places = [outcome.place for outcome in game.outcomes]
        assert places == [1 + sum(other < place for other in places) for place in places]
        assert len({name_key(outcome.name) for outcome in game.outcomes}) == len(places) > 1


def check_sheets(sheets):
    for sheet in sheets:
        if isinstance(sheet, dict):
            assert all(game.judge(sheet).history for game in GAMES.values())
        else:
            assert sheet.code


@pytest.mark.parametrize(
    ("read", "check"),
    [(read_players, check_contents), (read_results, check_contents), (sheets_in, check_sheets)],
)
@settings(max_examples=300)
@given(mangled() | st.binary(max_size=40))
def test_a_reader_gives_records_or_a_clear_refusal(read, check, file):
    problems = []
    try:
        check(read(file))
    except FileRefused as refusal:
        problems = refusal.problems or [""]
    assert all(10 < len(problem.encode()) < 1000 for problem in problems)

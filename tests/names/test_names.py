import pytest

from league.names.lookalikes import NearNames
from league.names.pasted import pasted_names
from league.names.spelling import name_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Chloé", "chloe"),
        ("Chloe\u0301", "CHLOÉ"),
        ("Noël O’Brien", " noel  o'brien"),
        ("Anne Marie", "Anne\u00a0marie\u200b"),
        ("Søren Weiß", "soren weiss"),
    ],
)
def test_case_accents_and_spacing_make_no_difference(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(("one", "other"), [("Ana", "Anna"), ("カキ", "ガキ"), ("Ben", "Ben B.")])
def test_different_names_stay_different(one, other):
    assert name_key(one) != name_key(other)


def test_a_list_pasted_from_a_chat_or_a_spreadsheet():
    pasted = "1. Ana\r\n2) Ben ,Chloé;\n\n - Dev\n• Émile\tRoux\n50 Cent"
    assert pasted_names(pasted) == ["Ana", "Ben", "Chloé", "Dev", "Émile Roux", "50 Cent"]


def test_a_name_is_near_itself_with_a_remark_or_with_the_surname_first():
    near = NearNames({1: "Sam Lee (guest)", 2: "Singh, Priya", 3: "Tom Baker"})
    assert [near.of(name) for name in ("Sam Lee", "Priya", "Zoe")] == [[1], [2], []]

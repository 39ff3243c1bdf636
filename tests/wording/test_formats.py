from fractions import Fraction

import pytest

from league.wording import formats, speaking


@pytest.mark.parametrize(
    ("value", "plain", "signed"),
    [
        (Fraction(100, 3), "33.3", "+33.3"),
        (Fraction(7, 20), "0.4", "+0.4"),
        (Fraction(1, 4), "0.2", "+0.2"),
        (-12.06, "−12.1", "−12.1"),
        (0.04, "0", "0"),
        (-0.04, "0", "0"),
        (1500, "1500", "+1500"),
    ],
)
def test_a_number_has_one_decimal_at_most_and_nothing_has_no_sign(value, plain, signed):
    assert (formats.number(value), formats.signed(value)) == (plain, signed)


def test_each_language_writes_the_same_figures_its_own_way():
    assert (formats.number(2.5), formats.percent(0.567)) == ("2.5", "57%")
    with speaking("fr"):
        assert (formats.number(2.5), formats.percent(0.567).split()) == ("2,5", ["57", "%"])

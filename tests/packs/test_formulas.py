import re
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from warchest import Impossible
from warchest.packs import Formula, Over

VALUES = {"tons": 55, "clan": 0}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1 + 0.2", Fraction(3, 10)),
        ("tons / 3 * 3", 55),
        ("2 + 3 * 4 ** 2", 50),
        ("-tons // 10 + tons % 10", -1),
        ("2 if clan or tons > 50 else 1", 2),
        ("20 < tons <= 50", 0),
        ("not clan and 7", 7),
        ("max(1, min(tons, 40)) + abs(-2)", 42),
        ("round(2.5) + ceil(0.1) + floor(1.9)", 5),
    ],
)
def test_arithmetic_is_exact(text, value):
    assert Formula(text, Over(*VALUES))(VALUES) == value


def test_the_working_shows_the_branch_taken_and_the_rounding():
    formula = Formula("(9 if clan else tons + 2) / 2", Over(*VALUES))
    assert formula.whole(VALUES) == (29, "(55 tons + 2) ÷ 2 = 28.5, rounded to 29")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 * tonns", 'did you mean "tons"'),
        ("tons.real", "is not arithmetic"),
        ("open(1)", 'unknown function "open"'),
        ("'a' * 9", "is not arithmetic"),
        ("2 *", "is not a formula"),
        ("1 + " * 300 + "1", "limit of 1,000 characters"),
    ],
)
def test_anything_else_fails_at_load(text, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        Formula(text, Over(*VALUES))


@pytest.mark.parametrize(
    ("text", "cause"), [("9 ** 9 ** 9", "limit"), ("10 ** 16", "limit"), ("1 / clan", "zero")]
)
def test_what_cannot_be_worked_out_says_why(text, cause):
    with pytest.raises(Impossible, match=cause):
        Formula(text, Over(*VALUES))(VALUES)


@given(
    st.lists(st.sampled_from([*"0129+-*/()<,. ", "**", "tons", " if ", " else ", "max(", "1e999"])).map(
        "".join
    )
)
def test_any_text_gives_an_exact_number_or_a_clear_error(text):
    with suppress(ValueError, Impossible):
        assert isinstance(Formula(text, Over(*VALUES))(VALUES), int | Fraction)

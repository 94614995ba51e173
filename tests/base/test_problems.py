import pytest

from warchest import BadInput, command
from warchest.analysis.forecast.assumptions import Assumptions
from warchest.base.records import validated
from warchest.base.typed import as_numeral


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("1,500", "1500"),
        ("–100", "-100"),
        (" −1,234,567.5 ", "-1234567.5"),
        ("1,5", "1,5"),
        ("0,500", "0,500"),
    ],
)
def test_only_a_comma_that_marks_thousands_is_taken_out(typed, read):
    assert as_numeral(typed) == read


@pytest.mark.parametrize(
    ("design", "told"),
    [
        ({"chassis": "Zed", "tons": 50, "cost": 1}, ["design.bv: is missing"]),
        (
            {"chassis": "Zed", "tons": 50, "cost": "dear", "bv": 1},
            ['design.cost: should be a whole number, not "dear"'],
        ),
        ({"chassis": "Zed", "tons": 0, "cost": 1, "bv": 1}, ["design: tons should be more than 0"]),
        (None, ["design: is missing"]),
    ],
)
def test_what_may_be_a_name_or_a_table_is_judged_as_the_one_that_was_meant(design, told):
    with pytest.raises(BadInput) as refusal:
        command("chaos.unit-add", design=design)
    assert list(map(str, refusal.value.problems)) == told


def test_only_numbers_and_choices_are_respelt():
    adding = command("chaos.unit-add", design="Atlas AS7-D", name="–1,500", grade="HEAVY")
    assert (adding.name, adding.grade) == ("–1,500", "heavy")


@pytest.mark.parametrize(
    ("typed", "chance"), [("0.6", 0.6), ("60", 0.6), ("60 %", 0.6), ("0.6%", 0.006), ("1", 1)]
)
def test_a_chance_is_a_share_of_one_or_a_percentage(typed, chance):
    assert validated(Assumptions, {"victory": typed}, "").victory == pytest.approx(chance)

from collections import Counter

import pytest

from warchest import BadDice
from warchest.dice import RecordedDice, RollNeeded, SeededDice, TypedDice, Wanted, parse_typed


def wanted(dice="2d6", subject="force", purpose="luck", occurrence=1):
    return Wanted(dice, subject, purpose, occurrence)


def test_the_seed_and_the_key_alone_decide_a_roll():
    def faces(seed="a", **key):
        return SeededDice(seed).roll(wanted("30d6", **key)).faces

    assert faces() == faces()
    assert len({faces(), faces("b"), faces(subject="x"), faces(purpose="x"), faces(occurrence=2)}) == 5


def test_two_dice_fall_fairly():
    totals = Counter(SeededDice("fair").roll(wanted(occurrence=n)).total for n in range(7200))
    expected = {total: 200 * (6 - abs(total - 7)) for total in range(2, 13)}
    chi_squared = sum((totals[total] - count) ** 2 / count for total, count in expected.items())
    assert chi_squared < 29.6  # the 0.1% point for 10 degrees of freedom


def test_typed_dice_are_totals_or_faces():
    dice_source = TypedDice(parse_typed("8, 5 + 3"))
    rolls = [dice_source.roll(wanted()) for _ in range(2)]
    assert [(roll.total, roll.faces, roll.typed) for roll in rolls] == [(8, (), True), (8, (5, 3), True)]
    with pytest.raises(RollNeeded, match="2d6 for luck"):
        dice_source.roll(wanted())


@pytest.mark.parametrize("typed", ["1", "13", "7+1", "1+1+1", "eight", "-3", "4.5"])
def test_what_two_dice_cannot_show(typed):
    with pytest.raises(BadDice):
        TypedDice(parse_typed(typed)).roll(wanted())


def test_a_roll_has_at_most_a_hundred_dice():
    with pytest.raises(BadDice, match="limit of 100"):
        SeededDice("a").roll(wanted("101d6"))


def test_a_recorded_die_serves_only_the_roll_that_it_was_made_for():
    dice_source = RecordedDice([wanted(purpose="aim").fell(4, typed=True), wanted().fell(9, typed=True)])
    assert dice_source.roll(wanted()).total == 9
    with pytest.raises(RollNeeded):
        dice_source.roll(wanted())

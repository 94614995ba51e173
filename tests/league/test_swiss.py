"""The pairing rule, against a search of every way to pair small fields."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from warchest.workflows.league.swiss import swiss_pairs


def every_pairing(players):
    if not players:
        yield []
        return
    top, *rest = players
    for other in rest:
        for others in every_pairing([it for it in rest if it != other]):
            yield [(top, other), *others]


def by_going_back(players, met):
    """The rule as it is written: the nearest below that it has not met, going back a pair at a dead end."""
    if not players:
        return []
    top, *rest = players
    for other in (it for it in rest if (top, it) not in met):
        if (others := by_going_back([it for it in rest if it != other], met)) is not None:
            return [(top, other), *others]
    return None


def paired(size, met):
    return swiss_pairs(range(size), lambda *pair: Counter(met)[pair])


def test_strangers_are_paired_down_the_table():
    assert paired(6, []) == [(0, 1), (2, 3), (4, 5)]


def test_a_pair_is_taken_back_to_avoid_a_repeat_at_the_foot():
    assert paired(6, [(4, 5)]) == [(0, 1), (2, 4), (3, 5)]


@pytest.mark.parametrize("size", [2, 4, 6, 8])
def test_small_fields_are_paired_as_a_full_search_pairs_them(size):
    chance, pairings, without_repeats = Random(size), list(every_pairing(list(range(size)))), 0
    for _ in range(60):
        share = chance.random()
        met = Counter(
            pair for _ in range(2) for pair in combinations(range(size), 2) if chance.random() < share**2
        )
        found = paired(size, met)
        if (literally := by_going_back(list(range(size)), met)) is not None:
            without_repeats += 1
            assert found == literally
        else:
            assert found == min(
                pairings,
                key=lambda pairs, met=met: (
                    sum(pair in met for pair in pairs),
                    sum(met[pair] for pair in pairs),
                    [(met[pair], pair) for pair in pairs],
                ),
            )
    assert 10 < without_repeats < 55  # both kinds of case were tried


def test_a_field_that_no_going_back_can_pair_has_just_one_repeat():
    """Two odd camps have met all of the other. Going back a pair at a time would try 10^17 ways."""
    camp = {player: player < 21 for player in range(42)}
    found = paired(42, [pair for pair in combinations(range(42), 2) if camp[pair[0]] != camp[pair[1]]])
    assert found == [(player, player + 1) for player in range(0, 42, 2)]


def test_those_who_may_not_meet_are_kept_apart_even_at_the_cost_of_a_repeat():
    def met(high, low):
        return None if high // 2 == low // 2 else 1

    assert swiss_pairs(range(4), met) == [(0, 2), (1, 3)]

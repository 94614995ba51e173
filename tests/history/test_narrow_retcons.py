from contextlib import suppress
from random import Random

import pytest

from tests.chaos.league import RAID, force, order, three_forces
from tests.chaos.test_shared_properties import played
from tests.promises.saved_campaigns import plain
from warchest import Campaign, Impossible, Retcon
from warchest.systems.chaos import SYSTEM


@pytest.fixture
def league(tmp_path):
    with three_forces(tmp_path / "league.warchest") as campaign:
        yield campaign


def grant(campaign, name, wp=10):
    return campaign.do(order("adjust", name, wp=wp, why="A grant")).entry


def reached(campaign):
    names = {force(campaign, name).id: name for name in ("Red", "Blue", "Green")}
    return sorted(names.get(scope, "all") for scope in campaign.journal.entries()[-1].scopes)


def test_a_retcon_of_one_force_leaves_the_others_their_undo(league):
    reds = grant(league, "Red")
    grant(league, "Blue")
    league.retcon(Retcon().correct(reds, order("adjust", wp=99, why="A grant")))
    assert reached(league) == ["Red"]
    league.undo("Blue")
    assert [league.status(name)["wp"] for name in ("Red", "Blue")] == [1099, 1000]
    league.undo("Red")
    assert league.status("Red")["wp"] == 1010


def test_it_reaches_those_who_were_met_afterwards_and_not_before(league):
    league.do(order("unit-transfer", "Green", unit="Green Scout", to="Red", sp=5))
    reds = grant(league, "Red")
    league.do(order("unit-transfer", "Red", unit="Red Scout", to="Blue", sp=5))
    league.retcon(Retcon().remove(reds))
    assert reached(league) == ["Blue", "Red"]


def test_an_inserted_order_can_bring_in_a_force_that_was_never_met(league):
    reds = grant(league, "Red")
    grant(league, "Blue")
    league.retcon(
        Retcon().insert(order("unit-transfer", "Red", unit="Red Scout", to="Blue", sp=5), after=reds)
    )
    assert reached(league) == ["Blue", "Red"]
    assert league.status("Blue")["wp"] == 1005


def test_a_name_that_another_force_took_later_is_a_conflict(league):
    renamed = league.do(order("force-edit", "Red", name="Crimson")).entry
    league.do(order("force-edit", "Blue", name="Red"))
    assert [
        "already a force" in it.cause for it in league.preview_retcon(Retcon().remove(renamed)).conflicts
    ] == [True]


@pytest.mark.parametrize(
    "later",
    [order("track-remove", track="Raid"), order("track-edit", track="Raid", to=RAID | {"options": []})],
)
@pytest.mark.parametrize("by_retcon", [False, True])
def test_an_undo_cannot_put_a_force_back_in_what_has_since_gone(league, later, by_retcon):
    prepared = league.do(order("track-prepare", "Red", track="Raid", options=["Night"])).entry
    left = league.retcon(Retcon().remove(prepared)) if by_retcon else league.do(order("track-cancel", "Red"))
    last = league.do(later).entry
    with pytest.raises(Impossible, match=f"Entry {last} rests on entry {left.entry}"):
        league.undo("Red")
    assert (league.head(), force(league, "Red").sortie) == (last, None)
    league.undo()
    league.undo("Red")
    assert force(league, "Red").sortie.options == ("Night",)


def test_an_undo_passes_over_a_later_track_that_does_not_rest_on_it(league):
    grant(league, "Red")
    league.do(order("track-add", track={"name": "Sequel", "cost": 0}))
    league.undo("Red")
    assert (league.status("Red")["wp"], len(league.state(SYSTEM).tracks)) == (1000, 2)


def test_a_change_of_rules_reaches_all(league):
    grant(league, "Blue")
    league.retcon(Retcon().set_figures({"upkeep.heal": "40 * wounds"}))
    with pytest.raises(Impossible, match="undone for all"):
        league.undo("Blue")


@pytest.mark.parametrize("seed", range(5))
def test_a_narrow_retcon_equals_deciding_everything_again(league, tmp_path, seed):
    chance, compared = Random(seed), 0
    entries = [outcome.entry for _command, outcome, _before in played(league, chance, 50)]
    for number in range(4):
        entry, name = chance.choice(entries), chance.choice(["Red", "Blue", "Green"])
        fine = order("adjust", name, wp=-chance.choice([50, 900]), why="A fine")
        retcon = chance.choice([Retcon().remove(entry), Retcon().insert(fine, after=entry)]).settle(
            "keep-or-drop"
        )
        (copy := tmp_path / f"{number}.warchest").write_bytes(league.image())
        with Campaign.open(copy) as whole, suppress(Impossible):
            narrow, wide = league.preview_retcon(retcon), whole.preview_retcon(retcon.but(start=1))
            league.retcon(narrow)
            whole.retcon(wide)
            assert plain(league.state(SYSTEM)) == plain(whole.state(SYSTEM))
            assert sorted(it.text for it in narrow.differences) == sorted(it.text for it in wide.differences)
            assert [it.step for it in narrow.conflicts] == [it.step for it in wide.conflicts]
            compared += 1
    assert compared

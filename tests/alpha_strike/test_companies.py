"""Founding, training, hires and the past, under Alpha Strike."""

import pytest

from tests.contracts.conftest import found  # noqa: F401
from tests.contracts.playing import WON, design, said
from warchest import Retcon
from warchest.systems.chaos.contracts.standing import advancements


def card(name, pv, **figures):
    return design(name, card={"pv": pv, "armor": 6, "structure": 5}, **figures)


def muster(lancers, name="Anvil", pv=30, skill=4):
    lancers("pilot-add", name=name, skill=skill)
    lancers("unit-add", design=card(name, pv), pilot=name)
    return lancers


@pytest.fixture
def founded(found):  # noqa: F811
    return lambda pack="hinterlands", **settings: found(pack, play="alpha-strike", **settings)


@pytest.mark.parametrize(
    ("pack", "settings", "most"),
    [
        ("hinterlands", {}, 100),
        ("hinterlands", {"rules": {"founding.for_both_games": True}}, 80),
        ("draconis", {}, 100),
        ("draconis", {"rules": {"support_points.used": False}}, 110),
        ("draconis", {"veteran": True}, 400),
    ],
)
def test_the_pv_that_a_force_starts_with(founded, pack, settings, most):
    lancers = founded(pack, **settings)
    assert "at most" not in said(lancers("unit-add", design=card("Big", most, type="vehicle")))
    assert f"starts with {most} PV at most" in said(lancers("unit-add", design=card("Small", 1)))


@pytest.mark.parametrize(("pack", "most"), [("hinterlands", 2), ("draconis", 3)])
def test_the_mechs_that_a_force_starts_with(founded, pack, most):
    owner = founded(pack).owned
    for _ in range(most):
        owner("unit-add", design="Locust LCT-1V")
    assert owner.refused("unit-add", design="Locust LCT-1V") == "Starting units"


def test_a_force_has_one_free_step_from_skill_4(founded):
    owner = founded().owned
    owner("pilot-add", name="One", skill=3)
    assert owner.refused("pilot-add", name="Two", skill=3) == "Free skill steps"


def test_a_step_of_skill_is_one_advancement(founded):
    lancers = muster(founded(), skill=2)
    assert advancements(lancers.force.pilots.values(), lancers.rules) == 2


@pytest.mark.parametrize(
    ("skill", "sp"), [(7, 50), (6, 50), (5, 125), (4, 250), (3, 500), (2, 1000), (1, 1500)]
)
def test_training_by_skill_in_hinterlands(founded, skill, sp):
    lancers = muster(founded(), skill=skill).serve(schedule="1")
    lancers.fight(**WON)
    lancers("contract-end")
    assert lancers.change("train", pilot="Anvil", advance="skill") == -sp
    assert lancers.pilot("Anvil").skills == f"{skill - 1}/{skill}"


def test_a_named_pilots_skill_column_in_draconis(founded):
    column = founded("draconis").rules.careers.columns["skill"]
    levels = {level: (it.sp, it.handicap) for level, it in column.items()}
    assert levels == {3: (400, 16), 2: (900, 36), 1: (1900, 76), 0: (3400, 136)}


def test_under_a_2009_pack_a_step_of_skill_costs_a_step_of_each(cli):
    def spent(name, flags, skills, *advances):
        cli(f"new {name}.warchest --rules chaos {flags}")
        for line in (
            f"pilot add Ada {skills}",
            "adjust --sp 5000 --why Gift",
            *(f"train Ada {it}" for it in advances),
        ):
            cli(f"{line} --file {name}.warchest")
        status = cli.json(f"status --file {name}.warchest")
        return status["sp"], status["pilots"][0]["gunnery"], status["pilots"][0]["piloting"]

    by_skill = spent("cards", "--play alpha-strike", "--skill 4", "skill")
    assert by_skill == spent("sheets", "", "--gunnery 4 --piloting 5", "gunnery", "piloting")
    assert by_skill[0] < 5000
    assert by_skill[1:] == (3, 4)


@pytest.mark.parametrize(("pack", "times"), [("hinterlands", 10), ("draconis", 20)])
def test_keeping_a_hire(founded, pack, times):
    lancers = muster(founded(pack)).serve(schedule="1")
    lancers("hire-offer", design=card("Gun", 27), name="Gus", fee=50, serving=True)
    lancers.fight(**WON)
    lancers("contract-end")
    assert lancers.change("hire-keep", hire="Gus") == -times * 27


def test_in_draconis_a_hire_fights_only_beside_less_than_80_pv(founded):
    lancers = muster(founded("draconis"), pv=80).serve()
    lancers("hire-offer", design=card("Gun", 15), name="Gus", fee=50, serving=True)
    assert lancers.refused("track-prepare", track="Strike") == "Hires in a track"


def test_draconis_brings_150_pv_on_a_contract(founded):
    limits = founded("draconis").rules.limits
    assert (limits.brought_value, limits.brought_units, limits.units) == (150, 0, 3)


def test_a_retcon_of_the_pack_keeps_the_game_and_the_rolls(founded):
    lancers = muster(founded()).serve()
    lancers.start()
    lancers("track-finish", 3, 5, pips={"Anvil": "6/5"}, **WON)
    lancers.campaign.retcon(Retcon().use_rules("mercenaries"))
    assert (lancers.status["rules"], lancers.status["play"]) == ("mercenaries", "alpha-strike")
    assert (lancers.unit("Anvil").grade, lancers.pilot("Anvil").wounds) == ("obliterated", 3)

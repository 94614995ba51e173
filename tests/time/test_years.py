"""The campaign's year limits what is sold and what the enemy fields."""

import pytest

from tests.contracts.playing import design
from tests.time.playing import set_date
from warchest import Impossible, command
from warchest.catalog import load_catalog

YEAR = 2700
DATE = f"{YEAR}-03-01"


def is_old(designs):
    years = [it.year or 0 for it in designs]
    return bool(years) and max(years) <= YEAR


def test_the_catalogue_has_designs_on_both_sides_of_the_year():
    later = [it.year > YEAR for it in load_catalog().designs() if it.type == "mech" and it.year]
    assert 0.2 < sum(later) / len(later) < 0.8


@pytest.mark.parametrize(
    ("pack", "verb"), [("chaos", "buy"), ("taharqa", "market-search"), ("draconis", "market-offer")]
)
def test_a_design_from_the_future_is_refused_by_name(dated, pack, verb):
    assert dated(pack).refused(verb, design=design("Dawn", 20, year=3051)) == "Not built yet"


def test_a_design_of_this_year_or_of_none_is_sold_and_any_is_without_a_date(dated):
    force, undated = dated(), dated(date="")
    force("buy", design=design("Today", 20, year=3050))
    force("buy", design=design("Ageless", 20))
    undated("buy", design=design("Dawn", 20, year=3151))
    assert (len(force.force.units), len(undated.force.units)) == (3, 2)
    assert (
        force.refused("unit-variant", unit="Anvil", design=design("Anvil", model="X", year=3051))
        == "Not built yet"
    )


def test_what_the_gm_let_be_found_can_be_bought(dated):
    force = dated("taharqa")
    force("market-search", 12, design=design("Dawn", 20, year=3051, availability="A"), overrule="A prototype")
    force("market-accept")
    assert force.unit("Dawn")


def test_a_general_search_finds_only_what_is_built(dated):
    force, found = dated("taharqa", DATE, wp=100_000), []
    for _ in range(12):
        [search] = force.campaign.commands(force("market-search", 2).entry).values()
        found.append(search.candidate)
    assert is_old(found)
    set_date(force, "1900-01-01")
    with pytest.raises(Impossible, match="built by 1900"):
        force("market-search", 2)


def test_a_months_stock_and_a_drawn_enemy_are_of_their_time(dated):
    force = dated("hinterlands", DATE).offer()
    force("contract-sign", contract="Job")
    [month] = force.campaign.commands(force("month").entry).values()
    assert is_old(month.stock)
    force.start()
    force("opfor-draw")
    assert is_old(it.unit.design for it in force.force.opfor.enemies)


def test_the_builder_goes_by_the_year_unless_the_gm_names_another(dated):
    force = dated(date=DATE)
    force.campaign.do(command("chaos.track-prepare", track="Raid"))
    draft, wishes = force.campaign.opfor(), {"budget": 30_000, "units": 24, "seed": "Tests"}
    assert is_old(it.design for it in draft.roll(**wishes).lineup.slots)
    assert not is_old(it.design for it in draft.roll(year=3150, **wishes).lineup.slots)

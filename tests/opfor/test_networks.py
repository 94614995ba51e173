from collections import Counter

import pytest

from tests.catalog.files import text_file
from warchest import Impossible, roll_opfor
from warchest.catalog import import_catalog
from warchest.opfor.tables import import_tables

KINDS = {"N": "None", "S": "C3", "M": "C3 master", "I": "C3i"}


@pytest.fixture
def networked():
    rows = (
        f"{chassis},{model},{tons},5000000,{tons * 20 + 30 * step},{kind}"
        for chassis, tons in (("Wren", 30), ("Kite", 50), ("Eagle", 70))
        for step, (model, kind) in enumerate(KINDS.items())
    )
    import_catalog([text_file("chassis,model,tons,cost,bv,c3", *rows)])


def networks(builder):
    return Counter(unit["network"] for unit in builder.as_data()["units"])


@pytest.mark.parametrize("seed", "abcde")
@pytest.mark.parametrize(("units", "masters"), [(3, 1), (4, 1), (8, 2)])
def test_a_c3_force_has_a_master_for_each_lance(networked, seed, units, masters):
    builder = roll_opfor("chaos", budget=1100 * units, units=units, network="c3", seed=seed)
    assert networks(builder) == {"c3-master": masters, "c3": units - masters}
    assert builder.as_data()["total"] <= 1100 * units


def test_rerolling_a_unit_keeps_the_network_whole(networked):
    builder = roll_opfor("chaos", budget=9000, units=4, network="c3", seed="a")
    for number in range(1, 5):
        assert networks(builder.reroll(number)) == {"c3-master": 1, "c3": 3}


def test_a_tables_rows_stand_for_their_variants_that_carry_it(networked, tmp_path):
    (tmp_path / "birds.txt").write_text("Birds\nWren N,1\nKite N,1\nLocust LCT-1V,9\n")
    import_tables([tmp_path / "birds.txt"])
    units = roll_opfor("chaos", budget=5400, units=6, network="c3i", table=["Birds"], seed="a").as_data()[
        "units"
    ]
    assert {unit["design"] for unit in units} == {"Wren I", "Kite I"}


def test_a_change_that_breaks_it_is_warned_of(networked):
    builder = roll_opfor("chaos", budget=4400, units=4, network="c3", seed="a")
    master = 1 + [unit["network"] for unit in builder.as_data()["units"]].index("c3-master")
    warnings = builder.set_design(master, "Locust LCT-1V").as_data()["warnings"]
    assert "These are not known to carry C3: Locust LCT-1V." in warnings
    assert "It takes 1 C3 master to link 3 units, and this force has none." in warnings


def test_the_command_line_asks_for_it_and_shows_it(networked, cli):
    assert cli("opfor roll --budget 4400 --units 4 --network c3i").count("C3i") == 4


def test_a_catalogue_with_none_says_so():
    with pytest.raises(Impossible, match="No design with C3i in the catalogue"):
        roll_opfor("chaos", budget=4000, network="c3i")

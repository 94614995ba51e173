import json
from typing import get_args

import pytest

from tests.catalog.files import mechs, megamek, mekbay, text_file
from warchest.base.errors import BadInput
from warchest.battletech.designs import UnitType
from warchest.catalog import import_catalog, load_catalog

DRY_PRICES = megamek(
    "Büffelhorn,BF-1,false,100.0,-,Biped Mech,1800,9000000,2,,",
    "Red Kite,Prime,true,75.0,-,Biped Mech,1900,24000000,2,,",
    "Falconer,FLC-8R,false,75.0,-,Biped Mech,2231,18821250,2,,",
)


def test_the_starter_list_has_every_type_of_unit():
    designs = load_catalog().designs()
    assert len(designs) == len(load_catalog()) >= 60
    assert {design.type for design in designs} == set(get_args(UnitType))
    falconer = load_catalog().find("Falconer FLC-8R")
    assert (falconer.cost, falconer.bv) == (18_891_250, 2231)


@pytest.mark.parametrize("documents", [(mekbay(), DRY_PRICES), (DRY_PRICES, mekbay())])
def test_mekbay_is_preferred_in_either_order(documents):
    starters = len(load_catalog())
    for document in documents:
        import_catalog([document])
    costs = [
        load_catalog().find(name).cost for name in ("Büffelhorn BF-1", "Red Kite Prime", "Falconer FLC-8R")
    ]
    assert costs == [9_626_000, 24_233_125, 18_891_250]
    assert len(load_catalog()) == starters + 3


def test_a_later_import_brings_new_figures_and_keeps_what_it_does_not_state():
    starters = len(load_catalog())
    import_catalog([megamek("Rommel Tank,(Standard),false,65.0,-,Tank,1000,3000000,1,,")])
    rommel = load_catalog().find("Rommel Tank")
    assert (rommel.bv, rommel.motion, len(load_catalog())) == (1000, "Tracked", starters)
    assert "Narrow/Low Profile" in rommel.quirks


def test_importing_again_changes_nothing():
    first = import_catalog([mekbay(), DRY_PRICES])
    designs = load_catalog().designs()
    assert import_catalog([DRY_PRICES, mekbay()]).imported == first.imported == 4
    assert load_catalog().designs() == designs


def test_one_bad_file_stops_the_whole_import(home):
    import_catalog([mechs("Kite,A")])
    stored = (home / "catalog.json").read_bytes()
    with pytest.raises(BadInput) as refusal:
        import_catalog(
            [
                mekbay(),
                text_file("", name="a.csv"),
                text_file("chassis,tons,cost,bv", "A,50,1,", name="b.csv"),
            ]
        )
    assert list(map(str, refusal.value.problems)) == ["a.csv: is empty", "b.csv: line 2, bv: is missing"]
    assert (home / "catalog.json").read_bytes() == stored


def test_the_catalogue_is_read_again_only_when_it_changes(monkeypatch, tmp_path):
    import_catalog([mechs("Kite,A")])
    assert load_catalog() is load_catalog()
    import_catalog([mechs("Kite,B")])
    assert len(load_catalog().variants("Kite")) == 2
    monkeypatch.setenv("WARCHEST_HOME", str(tmp_path / "elsewhere"))
    assert load_catalog().variants("Kite") == []


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ('{"format": 1, "designs": [["mek', "is damaged. Delete it"),
        (json.dumps({"format": 1, "designs": [["mekbay", [], {}]], "renames": {}}), "is damaged"),
        ('{"format": 3}', "newer Warchest"),
    ],
)
def test_a_stored_catalogue_that_cannot_be_used_is_named_and_left_alone(home, stored, cause):
    home.mkdir()
    (home / "catalog.json").write_text(stored)
    for attempt in load_catalog, lambda: import_catalog([mekbay()]):
        with pytest.raises(BadInput, match=f"catalog.json.*{cause}"):
            attempt()
    assert (home / "catalog.json").read_text() == stored

import pytest

from tests.catalog.files import mechs, text_file
from warchest.base.errors import UnknownName
from warchest.catalog import import_catalog, load_catalog


def suggestions(name):
    assert load_catalog().get(name) is None
    with pytest.raises(UnknownName) as unknown:
        load_catalog().find(name)
    return unknown.value.suggestions


def names(designs):
    return [design.name for design in designs]


@pytest.mark.parametrize(
    "typed",
    [
        "Gladiator J",
        "Executioner J",
        "Gladiator (Executioner) J",
        "J Gladiator",
        " j  EXECUTIONER",
        "Executioner (Gladiator) J",
    ],
)
def test_either_clan_name_or_both_and_the_model_first_are_one_design(typed):
    import_catalog([mechs("Gladiator (Executioner),J", "Gladiator,GLD-3R")])
    assert load_catalog().find(typed).name == "Gladiator (Executioner) J"


def test_the_exact_name_comes_first():
    import_catalog([mechs("Kite (Milan),A", "Kite,A", "Scout,", "Scout,(Standard)")])
    for name in "Kite A", "Kite (Milan) A", "Scout", "Scout (Standard)":
        assert load_catalog().find(name).name == name


def test_standard_is_dropped_or_added():
    import_catalog([mechs("Scout,(Standard)")])
    assert load_catalog().find("scout").name == "Scout (Standard)"
    assert load_catalog().find("Manticore Heavy Tank (Standard)").name == "Manticore Heavy Tank"


def test_a_clan_name_that_two_designs_share_is_never_guessed():
    import_catalog([mechs("Kite (Milan),A", "Kite II (Milan),A")])
    assert suggestions("Milan A") == ("Kite (Milan) A", "Kite II (Milan) A")


def test_name_changes_are_followed_along_chains_but_not_round_circles():
    changes = [
        "# old|new",
        "Titan T-1|Titan T-2",
        "Titan T-2|Atlas AS7-D",
        "Hen|Egg",
        "Egg|Hen",
        "Locust LCT-1V|Hen",
    ]
    report = import_catalog([text_file(*changes, "Twin|Atlas AS7-D", "Twin|Zeus ZEU-6S", name="a.txt")])
    assert (report.imported, report.renames) == (0, 5)
    assert report.warnings == ("a.txt: Twin is renamed in two ways, so neither is followed.",)
    assert load_catalog().find("titan t-1").name == "Atlas AS7-D"
    assert load_catalog().find("Locust LCT-1V").name == "Locust LCT-1V"
    assert load_catalog().get("Hen") is load_catalog().get("Twin") is None


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Buffel B-1", "Büffel B-1"),
        ("Atlas AS7D", "Atlas AS7-D"),
        ("Atlus AS7-D", "Atlas AS7-D"),
        ("Atlas AS7-D Redline", "Atlas AS7-D"),
        ("Marauder IIC", "Marauder II C"),
        ("Elemental Battle Armor [Laser]", "Elemental Battle Armor [Laser](Sqd5)"),
        ("Pinto", "Pinto Attack VTOL"),
        ("Falconer", "Falconer FLC-8R"),
        ("Black Knight BL-8-KNT", "Black Knight BL-6-KNT"),
    ],
)
def test_anything_looser_is_only_a_suggestion(typed, meant):
    import_catalog([mechs("Büffel,B-1", "Marauder II,C", "Atlas,AS7-DR")])
    assert suggestions(typed)[0] == meant


def test_an_unknown_design_names_the_ways_out():
    assert suggestions("Qzxv 9000") == ()
    with pytest.raises(UnknownName, match=r"Qzxv.*import more designs.*by hand"):
        load_catalog().find("Qzxv")


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("a", "Archer ARC-2R"),
        ("atl", "Atlas AS7-D"),
        ("as7d", "Atlas AS7-D"),
        ("atlas as7-a", "Atlas AS7-A"),
        ("madcat", "Mad Cat (Timber Wolf) Prime"),
        ("prime timber", "Mad Cat (Timber Wolf) Prime"),
        ("maruader", "Marauder MAD-3R"),
        ("hawk", "Black Hawk (Nova) Prime"),
    ],
)
def test_search_puts_the_likeliest_first(typed, first):
    import_catalog([mechs("Atlas,AS7-A", "Aardvark,A", "Ahawk,Z")])
    assert load_catalog().search(typed)[0].name == first


def test_search_filters_before_it_limits():
    catalog = load_catalog()
    assert names(catalog.search("thunder", 1, "fighter")) == ["Thunderbird TRB-D36"]
    assert names(catalog.search("armor", tech_base="clan")) == ["Elemental Battle Armor [Laser](Sqd5)"]
    assert len(catalog.search("", limit=7)) == 7
    assert catalog.search("?!") == catalog.search("Atlas AS7-D", type="vehicle") == []


def test_variants_of_a_chassis_under_either_name():
    import_catalog([mechs("Mad Cat (Timber Wolf),A", "Mad Cat III,")])
    expected = ["Mad Cat (Timber Wolf) A", "Mad Cat (Timber Wolf) Prime"]
    assert (
        names(load_catalog().variants("timber wolf")) == names(load_catalog().variants("Mad Cat")) == expected
    )

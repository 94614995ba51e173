"""Rolling on assignment tables, and keeping them."""

from collections import Counter

import pytest

from warchest import BadInput, Impossible, roll_opfor
from warchest.exchange.assignment_tables import read_tables
from warchest.opfor.tables import Tables, import_tables, load_tables


def names(built):
    return Counter(slot.design.name for slot in built.lineup.slots)


def test_tables_that_refer_to_each_other_keep_their_weights(tables):
    folder = tables(a="A\nAtlas AS7-D,2\nWasp WSP-1A,1\n@B,1", b="B\nLocust LCT-1V,1\n@a,1")
    # Atlas = 1/2 + 1/8 Atlas, so 4/7; the Wasp has half that, and the Locust the rest.
    whole = Tables(read_tables(folder)[0])
    assert list(whole.chances([whole.by_path["rat/a.txt"]]).values()) == pytest.approx([4 / 7, 2 / 7, 1 / 7])
    rolled = names(roll_opfor(measure="count", budget=1400, tables=folder, table=["a"], seed="a"))
    assert rolled == pytest.approx({"Atlas AS7-D": 800, "Wasp WSP-1A": 400, "Locust LCT-1V": 200}, abs=50)


def test_the_real_cycle_loses_no_chance(real):
    whole = load_tables()
    chances = whole.chances(whole.find("davion 3028 assault"))
    assert len({path for path, _row in chances}) == 5
    assert sum(chances.values()) == pytest.approx(1)


@pytest.mark.parametrize(("references", "is_refused"), [(64, False), (65, True)])
def test_references_go_64_deep(tables, references, is_refused):
    chain = {f"t{n}": f"T{n}\n@T{n + 1},1" for n in range(references)}
    wishes = {
        "budget": 1897,
        "tables": tables(**chain, last=f"T{references}\nAtlas AS7-D,1"),
        "table": ["t0"],
    }
    if is_refused:
        with pytest.raises(BadInput, match="limit of 64 table references"):
            roll_opfor(**wishes)
    else:
        assert names(roll_opfor(**wishes)) == {"Atlas AS7-D": 1}


def test_a_cycle_with_no_way_out_is_refused(tables):
    with pytest.raises(BadInput, match="limit of 64"):
        roll_opfor(budget=5000, tables=tables(a="A\n@B,1", b="B\n@A,1"))


def test_a_shared_title_means_the_table_filed_nearest(tables):
    folder = tables(
        early__salvage="Salvage\nWasp WSP-1A,1",
        late__salvage="Salvage\nAtlas AS7-D,1",
        late__line="Line\n@Salvage,1",
    )
    assert names(roll_opfor(budget=3800, tables=folder, table=["line"])) == {"Atlas AS7-D": 2}


def test_names_that_the_catalogue_lacks_are_reported_and_never_guessed(tables):
    built = roll_opfor(budget=768, tables=tables(a="A\nBlack Knight BL-8-KNT,99\nWasp WSP-1A,1\n@Lost,5"))
    assert names(built) == {"Wasp WSP-1A": 2}
    assert [it.rpartition(": ")[2] for it in built.summary.warnings] == ["Black Knight BL-8-KNT.", "Lost."]
    with pytest.raises(Impossible, match="left out: Black Knight BL-8-KNT"):
        roll_opfor(budget=768, tables=tables(a="A\nBlack Knight BL-8-KNT,1"))


def test_the_tracks_faction_and_rating_choose_the_tables(raid, tables):
    import_tables(
        [
            tables(
                Liao__a="Heavy A\nOrion ON1-K,1",
                Liao__c="Heavy C\nArcher ARC-2R,1",
                other="Marik C\nWasp WSP-1A,1",
            )
        ]
    )
    draft = raid(opfor_faction="liao", opfor_tech_rating="C").opfor()
    assert set(names(draft.roll())) == {"Archer ARC-2R"}
    assert draft.roll(table=[""]).lineup.source.endswith("in the catalogue")
    assert raid(opfor_faction="Pirates").opfor().roll().lineup.source.endswith("in the catalogue")
    with pytest.raises(Impossible, match="Did you mean: Marik C"):
        draft.roll(table=["Marick C"])


def test_importing_again_replaces_and_a_failure_loses_nothing(cli, tables, tmp_path, home):
    folder = tables(Liao__a="Heavy\nOrion ON1-K,1\nRaven RVN-1X,1")
    assert cli.json(["tables", "import", folder])["imported"] == 1
    assert cli.json(["tables", "import", f"{folder}/Liao"])["total"] == 1
    assert "cannot be read" in cli.refused(["tables", "import", tables(b="B\nWasp WSP-1A,1"), "missing.zip"])
    assert cli.json("tables list")["tables"] == [
        {"title": "Heavy", "path": "Liao/a.txt", "rows": 2, "unknown": ["Raven RVN-1X"]}
    ]
    (home / "tables.json").write_text("[")
    assert "is damaged" in cli.refused("tables list")


def test_a_table_that_mostly_refers_to_itself_still_rolls(builder, tables):
    folder = tables(salvage="Salvage\n@Salvage,9\nAtlas AS7-D,1\n")
    rolled = builder().roll(measure="count", budget=2, tables=folder).as_data()
    assert [unit["design"] for unit in rolled["units"]] == ["Atlas AS7-D"] * 2

from pathlib import Path

from tests.catalog.files import mekbay


def test_import_search_and_show_need_no_campaign(cli):
    Path("units.csv").write_bytes(mekbay().data)
    assert cli.json("catalog import units.csv --file absent.warchest")["imported"] == 3
    assert "Imported 3 designs." in cli("catalog import units.csv")
    assert cli.json("catalog search pikemen")["designs"][0]["tons"] == 2.5
    assert "24,233,125" in cli("catalog search red kite")
    assert cli.json("catalog show 'Milan Prime'")["name"] == "Red Kite (Milan) Prime"
    assert "Stable, Cowl" in cli("catalog show Büffelhorn BF-1")


def test_search_filters(cli):
    found = cli.json("catalog search --type battle-armor --tech-base inner-sphere --limit 1")["designs"]
    assert [(design["type"], design["tech_base"]) for design in found] == [("battle-armor", "inner-sphere")]
    assert "catalog import" in cli("catalog search qzxv")


def test_another_code_page(cli):
    Path("units.csv").write_bytes("chassis,tons,cost,bv\nАтлас,100,1,1\n".encode("cp1251"))
    cli("catalog import units.csv --encoding cp1251")
    assert cli.json("catalog show атлас")["name"] == "Атлас"


def test_refusals(cli):
    assert "absent.csv: cannot be read" in cli.refused("catalog import absent.csv")
    assert "Did you mean: Atlas AS7-D" in cli.refused("catalog show Atlas")
    cli.refused("catalog import", code=2)

from pathlib import Path

import pytest

from warchest.campaign import SYSTEMS

HOUSE = """extends = "taharqa"  # café rules
[repair]
heavy = "2 * tons"
[training.gunnery]
4 = { sp = 50, xp = 4 }
"""


def figures(cli, pack):
    return {
        row["key"]: (row["value"], row["mark"]) for row in cli.json(f"rules show --rules {pack}")["figures"]
    }


def test_a_pack_states_only_what_differs_and_that_is_marked_as_a_house_rule(cli):
    Path("ours.toml").write_text(HOUSE, encoding="utf-8")
    ours, base = figures(cli, "ours.toml"), figures(cli, "taharqa")
    changed = {key: figure for key, figure in ours.items() if figure != base[key]}
    assert changed == {"repair.heavy": ("2 * tons", "house"), "training.gunnery.4.xp": (4, "house")}
    assert (base["market.availability.A"][1], base["sell.intact"][1]) == ("default", "ruling")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_pack_as_notepad_saves_it(cli, encoding):
    Path("ours.toml").write_bytes(HOUSE.replace("\n", "\r\n").encode(encoding))
    assert figures(cli, "ours.toml")["repair.heavy"][0] == "2 * tons"


def test_every_problem_is_listed_with_its_place_and_nothing_is_made(cli):
    Path("bad.toml").write_text(
        'extends = "chaos"\n[repair]\nhevy = 1\nminor = "tonns"\n[force]\nstarting_wp = "lots"\n'
    )
    told = cli.refused("new a.warchest --rules bad.toml")
    for problem in (
        "bad.toml has 3 problems",
        'repair.hevy: unknown key; did you mean "heavy"?',
        'repair.minor: unknown name "tonns"; did you mean "tons"?',
        "force.starting_wp: should be a whole number",
    ):
        assert problem in told
    assert not Path("a.warchest").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('extends = "bad.toml"', "leads back to this pack"),
        ('extends = "taharka"', "taharqa"),
        ("[repair]\nheavy = 1", "extends: is missing"),
        ("[repair\n", "line 1"),
    ],
)
def test_a_pack_that_leads_nowhere(cli, text, cause):
    Path("bad.toml").write_text(text)
    assert cause in cli.refused("rules check bad.toml")


def test_extends_goes_sixteen_deep(cli):
    for depth in range(1, 18):
        Path(f"p{depth}.toml").write_text(f"extends = 'p{depth - 1}'" if depth > 1 else "extends = 'chaos'")
    assert "sound" in cli("rules check p16.toml")
    assert "limit of 16" in cli.refused("rules check p17.toml")


def test_a_campaign_keeps_its_rules_when_the_file_is_gone(cli):
    Path("ours.toml").write_text(HOUSE, encoding="utf-8")
    cli("new a --rules ours.toml")
    Path("ours.toml").unlink()
    assert cli.json("price --cost 1 --tons 40")["repair"]["heavy"] == 80
    cli("rules set 'repair.heavy=tons'")
    assert cli.json("price --cost 1 --tons 40")["repair"]["heavy"] == 40


def test_every_built_in_figure_says_where_it_comes_from():
    for pack in (system.load_pack(name) for system in SYSTEMS.all() for name in system.packs):
        for key in pack.figures():
            assert any(f"{key}.".startswith(f"{table}.") for table in pack.sources), (pack.name, key)
            assert pack.source(key).mark != "house", (pack.name, key)

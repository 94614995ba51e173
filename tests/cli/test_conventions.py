import json
import re
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from warchest import __main__ as process
from warchest.cli import verb_table

TRACK = '[[track]]\nname = "Café Raid"\ncost = 200\nobjectives = [{ name = "Burn", wp = 150 }]\n'


def test_the_campaign_is_the_flag_else_the_variable_else_the_only_file(cli, monkeypatch):
    assert "no campaign here" in cli.refused("status")
    cli("new one --wp 1")
    assert cli.json("status")["wp"] == 1
    cli("new two --wp 2")
    assert "one.warchest, two.warchest" in cli.refused("status")
    monkeypatch.setenv("WARCHEST_FILE", "two.warchest")
    assert [cli.json(line)["wp"] for line in ("status", "--file one.warchest status")] == [2, 1]


def test_new_never_overwrites(cli):
    cli("new one --wp 1")
    assert "already exists" in cli.refused("new one.warchest")
    assert cli.json("status")["wp"] == 1


@pytest.mark.parametrize(
    "line", ["repare x", "convert", "convert ten", "status --colour", "pilot add A --gunnery 99 --piloting 4"]
)
def test_wrong_usage_exits_with_two(cli, line):
    cli("new one")
    assert "--help" in cli.refused(line, code=2)


@pytest.mark.parametrize(
    "line",
    ["convert 2.5", "adjust --wp 1.000 --why x", "new two --wp 9.9", "unit add 'Atlas AS7-D' --bv 7.5"],
)
def test_a_number_is_never_rounded_to_fit_its_flag(cli, line):
    cli("new one")
    assert "whole number" in cli.refused(line, code=2)


def test_a_figure_that_may_have_decimals_keeps_them(cli):
    rolled = cli.json("opfor roll --measure count --budget 3.75")
    assert (rolled["budget"], rolled["total"]) == (3.75, 3)


def test_a_choice_may_be_in_any_case_and_none_is_a_name(cli):
    cli("new one")
    cli("unit add 'Atlas AS7-D' --grade Heavy --tech-base CLAN --name None")
    assert [(unit["name"], unit["grade"]) for unit in cli.json("status")["units"]] == [("None", "heavy")]


def test_an_unknown_name_lists_the_nearest_and_is_never_guessed(cli):
    cli("new one")
    assert "Atlas AS7-D" in cli.refused("unit add 'Atlus AS7-D'")
    assert cli.json("status")["units"] == []


def test_users_text_is_not_markup(cli):
    name = '[red]Zoë & "Co" <b>=1 龍'
    cli("new one")
    assert name in cli(["pilot", "add", name, "--gunnery", "4", "--piloting", "5"])
    assert name in cli("status")
    assert name in cli("log")


def test_every_verb_has_help(cli):
    for words in verb_table.all_verbs():
        assert f"warchest {words}" in cli(f"{words} --help")


def test_a_bad_track_file_lists_every_problem_and_adds_nothing(cli):
    cli("new one")
    Path("t.toml").write_text(
        TRACK + '[[track]]\nname = "Two"\ncots = 5\nopfor_skill = "ace"\n', encoding="utf-8"
    )
    told = cli.refused("track add t.toml")
    for problem in "track[2].cost (Two): is missing", 'did you mean "cost"', "track[2].opfor_skill (Two)":
        assert problem in told
    assert cli.json("status")["tracks"] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_track_file_as_notepad_saves_it(cli, encoding):
    cli("new one")
    Path("t.toml").write_bytes(TRACK.replace("\n", "\r\n").encode(encoding))
    cli("track add t.toml")
    assert cli.json("status")["tracks"] == [{"name": "Café Raid", "cost": 200, "standing": "open"}]


def test_status_loads_nothing_heavy(cli):
    cli("new one")
    script = (
        "import sys; from warchest.cli.main import main; main(['status', '--json']); "
        "print(list(sys.modules), file=sys.stderr)"
    )
    source = Path(verb_table.__file__).parents[2]
    ran = subprocess.run(
        [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(source)!r}); {script}"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(ran.stdout)["wp"] == 1000
    assert [
        name for name in ("numpy", "fastapi", "highspy", "rapidfuzz", "jinja2") if f"'{name}'" in ran.stderr
    ] == []


def test_a_bad_item_does_not_also_make_its_list_too_short(cli):
    cli("new one")
    Path("t.toml").write_text('[[track]]\nname = "Only"\n')
    assert cli.refused("track add t.toml") == "t.toml: track[1].cost (Only): is missing\n"


@pytest.mark.parametrize(
    "page", ["command-line", "opfor", "history", "forecast", "conflict", "fleet", "skirmish"]
)
def test_a_manual_pages_first_example_runs(cli, page):
    text = (Path(__file__).parents[2] / "docs" / f"{page}.md").read_text(encoding="utf-8")
    lines = [
        line.partition("  # ")[0].removeprefix("warchest ")
        for line in text.split("```")[1].strip().splitlines()
    ]
    assert [(line, ran.err) for line in lines if (ran := cli.run(line)).code] == []


def test_undo_takes_the_flags_of_any_change(cli):
    cli("new one")
    cli("adjust --wp 5 --why Luck")
    assert "no dice" in cli.refused("undo --dice 3")
    cli("undo --overrule 'A slip'")
    assert cli.json("status")["wp"] == 1000


def test_the_log_of_one_force_holds_its_entries_and_those_for_all(cli):
    cli("new one")
    for line in (
        "force add Two",
        "adjust --wp 5 --why Luck --force one",
        "adjust --wp 6 --why Luck --force two",
    ):
        cli(line)
    cli("undo --force one")

    def ids(flags):
        return [entry["id"] for entry in cli.json(f"log {flags}")["entries"]]

    assert [ids("--force two"), ids("--force one --last 2"), ids("--last 0")] == [[1, 2, 4], [3, 5], []]


def test_an_overrule_is_suggested_only_by_a_verb_that_takes_one(cli):
    cli("demo demo.warchest")
    assert "--overrule" in cli.refused("fleet roll 'Tin Cup'")
    assert "--overrule" not in cli.refused("conflict seal 'The Marshal' 999")
    assert "--overrule" not in cli.refused("odds conflict --skill 65 55 --forces 9 9 --bids 0 1")


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ("force edit --sp-per-wp=-1", "--sp-per-wp:"),
        ("convert 0", "WP:"),
        ("track battle --fate A=x", "--fate A:"),
    ],
)
def test_a_bad_value_is_named_as_it_is_typed(cli, line, place):
    cli("new one")
    assert cli.refused(line, code=2).startswith(place)


def test_an_unforeseen_fault_shows_no_traceback_unless_asked(monkeypatch, capsys):
    monkeypatch.setattr("warchest.cli.main.main", lambda: 1 / 0)
    monkeypatch.setattr(process, "gc", Mock())
    monkeypatch.setattr(process.os, "environ", {})
    assert process.run() == 1
    assert "did not expect: ZeroDivisionError" in capsys.readouterr().err
    process.os.environ["WARCHEST_DEBUG"] = "1"
    with pytest.raises(ZeroDivisionError):
        process.run()


def test_every_word_that_leads_to_other_verbs_has_its_help():
    leading = {word for verb in verb_table.all_verbs() for word in verb.split()[:-1]}
    assert leading - verb_table.GROUPS.keys() == set()


def test_the_manual_lists_every_command():
    text = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"`([\w-]+)", text.partition("## Commands")[2]))
    assert {verb.split()[0] for verb in verb_table.all_verbs()} - listed == set()

import re
from typing import Annotated

import pytest
from pydantic import create_model

from tests.promises import RELEASES, answers, file_keys, json_keys, surface
from tests.promises.test_promises import broken
from warchest.campaign import SYSTEMS
from warchest.packs import Formula, Over
from warchest.packs.model import Pack


@pytest.fixture(scope="module")
def answered():
    return answers.promises()


def assert_kept(name, now):
    releases = sorted(RELEASES.glob(f"*/{name}"))
    assert releases
    for recorded in releases:
        assert sorted(broken(recorded.read_text(encoding="utf-8").splitlines(), now)) == [], recorded


def test_no_release_loses_a_json_key_or_changes_its_type(answered):
    assert_kept("answers.txt", answered)


def test_no_release_loses_a_files_key_or_a_formulas_name():
    assert_kept("file-keys.txt", file_keys.promises())


def test_the_script_plays_every_verb_that_takes_json_and_every_route(answered):
    asked = re.compile(r"warchest .+ --json|(GET|POST) /api/\S+")
    offered = set(filter(asked.fullmatch, surface.promises()))
    played = {match[0].partition("?")[0] for match in map(asked.match, answered) if match}
    assert {"warchest status --json", "warchest repair --json", "POST /api/undo"} <= offered
    assert sorted(offered - played) == []


def test_no_name_is_taken_for_a_key(answered):
    keys = {key for line in answered for key in re.findall(r"\.([^.\[]+)", line.partition(" is ")[0])}
    attributes_and_damage_types = {"STR", "BOD", "RFL", "DEX", "INT", "WIL", "CHA", "EDG", "M", "B", "E", "X"}
    assert {
        key for key in keys if not re.fullmatch(r"[a-z][a-z0-9_]*|\*", key)
    } == attributes_and_damage_types


def test_a_lost_or_retyped_json_key_would_show_and_a_new_key_or_name_would_not():
    then = {"units": [{"bv": 432, "tons": 20, "pilot": None}], "votes": {"North": 1}, "wp": 5}
    now = {"units": [{"tons": 20.5, "pilot": "Ada", "heat": 0}], "votes": {"South": 2}, "wp": "5"}
    assert broken(set(json_keys.promises("it", then)), set(json_keys.promises("it", now))) == {
        "it .units[].bv",
        "it .units[].bv is a number",
        "it .wp is a number",
    }


def test_a_lost_pack_key_or_formula_name_would_show(monkeypatch):
    def recorded(**repair):
        rules = create_model("Rules", __base__=Pack, repair=create_model("Repair", **repair))
        monkeypatch.setitem(vars(SYSTEMS["fleet"]), "rules", rules)
        return file_keys.promises()

    monkeypatch.setattr(file_keys, "_extends", lambda system: ())
    then = recorded(heavy=(Annotated[Formula, Over("tons", "cost")], None), free=(bool, False))
    now = recorded(heavy=(Annotated[Formula, Over("tons", "bv")], None), slow=(bool, False))
    assert broken(then, now) == {"fleet pack repair.free", "fleet pack repair.heavy may use cost"}

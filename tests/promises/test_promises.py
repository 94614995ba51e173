import json
import shutil

from pydantic import create_model

import warchest
from tests.promises import RELEASES, saved_campaigns, surface
from tests.promises.saved_campaigns import lost, opened
from warchest import Campaign, Retcon
from warchest.campaign import SYSTEMS
from warchest.systems.chaos.repairs import Repair
from warchest.web.api.routes import router


def assert_opens_whole(saved, scratch):
    then = json.loads(saved.with_suffix(".json").read_text(encoding="utf-8"))
    with Campaign.restore(saved.with_suffix(".jsonl"), scratch / f"{saved.stem}-restored") as restored:
        assert list(lost(then, opened(restored))) == []
    with Campaign.open(shutil.copy(saved, scratch)) as campaign:
        assert list(lost(then, opened(campaign))) == []
        campaign.check()  # notices are allowed, since a release may correct a wrong result
        campaign.retcon(Retcon(start=1).settle("keep-or-drop"))
        campaign.undo()
        assert list(lost(then["state"], opened(campaign)["state"])) == []


def test_every_releases_saved_campaigns_open_whole(tmp_path_factory):
    recorded = sorted(RELEASES.glob("*/campaigns/*.warchest"))
    assert {saved.stem for saved in recorded} >= set(SYSTEMS.names)
    for saved in recorded:
        assert_opens_whole(saved, tmp_path_factory.mktemp(saved.stem))


def broken(then, now):
    """The promises that are lost. What a caller must give may shrink, and so gain a default, but not grow."""
    defaulted = {line.partition(" = ")[0] for line in now}
    required = dict(_required(line) for line in now if line.startswith("requires "))

    def is_kept(line):
        if not line.startswith("requires "):
            return line in defaulted
        title, names = _required(line)
        return title in required and required[title] <= names

    return {line for line in set(then) - set(now) if not is_kept(line)}


def _required(line):
    title, _, names = line.rpartition(":")
    return title, set(names.split())


def test_what_is_required_may_shrink_but_not_grow():
    then = {"requires command sell: price unit", "command sell price", "command sell fast = False"}
    looser = {"requires command sell: unit", "command sell price = 0", "command sell fast = False"}
    assert broken(then, looser) == set()
    assert broken(looser, then) == {"requires command sell: unit", "command sell price = 0"}
    assert broken(then, {"requires command sell: buyer unit", "command sell fast = True"}) == then
    assert broken({"requires command sell: "}, {"requires command buy: "}) == {"requires command sell: "}


def test_no_release_loses_or_changes_anything_public():
    releases = sorted(RELEASES.glob("*/surface.txt"))
    now = surface.promises()
    assert releases
    for recorded in releases:
        assert sorted(broken(recorded.read_text(encoding="utf-8").splitlines(), now)) == [], recorded


def test_the_recorder_saves_every_game_and_a_changed_state_would_show(tmp_path):
    saved_campaigns.record_demos(tmp_path / "saved")
    for demo in saved_campaigns.DEMOS:
        assert_opens_whole(tmp_path / "saved" / f"{demo}.warchest", tmp_path)
    with Campaign.open(tmp_path / "chaos.warchest") as campaign:
        then = opened(campaign)["state"]
        campaign.do(warchest.command("chaos.adjust", wp=1, why="One point"))
        [change] = lost(then, opened(campaign)["state"])
    assert change.startswith("/chaos/forces/0/1/wp was")


def test_a_removal_or_a_change_would_show_and_an_addition_would_not(monkeypatch):
    then, commands = surface.promises(), SYSTEMS["chaos"].commands
    monkeypatch.setitem(commands, "chaos.repair", create_model("Wider", __base__=Repair, fast=(bool, False)))
    monkeypatch.setitem(
        commands, "chaos.rearm", create_model("Stricter", __base__=commands["chaos.rearm"], tons=int)
    )
    monkeypatch.setattr(Campaign, "as_of", lambda self, number: None)
    monkeypatch.setattr(warchest, "__all__", [name for name in warchest.__all__ if name != "use_rules"])
    monkeypatch.setattr(router, "routes", [it for it in router.routes if it.path != "/api/revision"])
    monkeypatch.setattr("warchest.cli.verbs.safekeeping.check", lambda: None)
    gone = broken(then, surface.promises())
    assert gone >= {
        "requires command chaos.rearm: unit",
        "library Campaign.as_of keyword entry",
        "library use_rules",
        "GET /api/revision",
        "warchest check --json",
    }
    assert [line for line in gone if "repair" in line] == []

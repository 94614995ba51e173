import re
from pathlib import Path

import pytest

import warchest
from tests.promises.surface import SHARED, named_in_the_manual
from warchest import Campaign, Forbidden, Impossible, Order, Refused, Stale, command, use_rules
from warchest.campaign.demo import make_demo
from warchest.journal import SPECTATOR, Viewer


@pytest.fixture
def campaign(tmp_path):
    founding = use_rules("taharqa"), command("chaos.force-found", name="Lancers", wp=100, sp_per_wp=1)
    with Campaign.create(tmp_path / "a.warchest", *founding) as made:
        yield made


def convert(wp):
    return command("chaos.convert", wp=wp)


def test_a_basket_is_all_or_nothing_and_cannot_spend_twice(campaign):
    with pytest.raises(Refused, match="Funds"):
        campaign.do(convert(60), convert(60))
    assert campaign.status()["wp"] == 100
    campaign.do(convert(60), convert(40))
    campaign.undo()
    assert campaign.status()["wp"] == 100


def test_a_preview_stops_at_the_first_roll_that_is_not_typed(campaign):
    recruit = command("chaos.recruit", name="Kit")
    assert campaign.preview(recruit).needs.dice == "2d6"
    assert "gunnery" in campaign.preview(Order(recruit, dice=[7])).needs.label
    assert campaign.status()["pilots"] == []


def test_the_same_key_acts_once(campaign):
    assert campaign.do(convert(10), once="tap").entry == campaign.do(convert(10), once="tap").entry
    assert campaign.status()["wp"] == 90


def test_figures_that_changed_since_they_were_shown_are_not_applied(campaign):
    shown = campaign.preview(convert(10)).token
    campaign.do(command("chaos.force-edit", sp_per_wp=2))
    with pytest.raises(Stale):
        campaign.do(convert(10), shown=shown)


def test_undo_and_redo_are_appended_and_a_new_entry_ends_the_redo(campaign):
    campaign.do(convert(1))
    campaign.undo()
    campaign.redo()
    campaign.undo()
    campaign.do(convert(2))
    with pytest.raises(Impossible, match="nothing to redo"):
        campaign.redo()
    assert [entry.kind for entry in campaign.log()] == ["do", "do", "undo", "redo", "undo", "do"]
    assert campaign.status()["sp"] == 2


def test_another_opening_of_the_file_sees_new_entries(campaign):
    with Campaign.open(campaign.path) as other:
        assert other.status()["wp"] == 100
        campaign.do(convert(70))
        with pytest.raises(Refused):
            other.do(convert(70))


@pytest.mark.parametrize("viewer", [SPECTATOR, Viewer("player", "Alpha lance")])
def test_only_the_gm_spends_adjusts_or_undoes_the_gms_entries(campaign, viewer):
    theirs = campaign.seen_by(viewer)
    for attempt in (
        theirs.undo,
        lambda: theirs.do(convert(1)),
        lambda: theirs.do(command("chaos.adjust", wp=5, why="x")),
    ):
        with pytest.raises(Forbidden):
            attempt()


def test_the_demo_is_three_tracks_in_with_choices_ahead(tmp_path):
    with make_demo(tmp_path / "demo.warchest") as demo:
        standings = [track["standing"] for track in demo.status()["tracks"]]
    assert (
        len(standings),
        standings.count("played"),
        standings.count("open") + standings.count("prepared"),
    ) == (11, 3, 3)


def test_the_manuals_example_prints_what_it_says(tmp_path, monkeypatch, capsys):
    manual = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", example)


def test_tracks_rosters_and_house_rules_from_the_library(campaign, tmp_path):
    (tmp_path / "roster.csv").write_text("Unit,Condition\nGriffin GRF-1N,heavy\n")
    campaign.do(
        *warchest.track_commands(campaign, "salt-road")[0],
        *warchest.roster_commands(campaign, tmp_path / "roster.csv")[0],
        warchest.set_rules(campaign, {"repair.heavy": "tons"}),
        command("chaos.repair", unit="Griffin GRF-1N"),
    )
    assert (len(campaign.status()["tracks"]), warchest.ledger(campaign)[-1].wp_balance) == (11, 100 - 55)


def test_look_ups_need_no_campaign(tmp_path):
    (tmp_path / "designs.csv").write_text("chassis,model,tonnage,cost,BV\nHomebrew,HB-1,40,3200000,900\n")
    assert warchest.import_catalog(tmp_path / "designs.csv").imported == 1
    [design] = warchest.search_catalog("homebrew", limit=1)
    assert warchest.price(design, "taharqa")["buy"] == 320
    assert warchest.price("Homebrew HB-1")["repair"]["minor"] == 40
    assert warchest.crew_odds("Green", "regular") == 2


def test_the_manual_names_everything_in_the_library():
    manual = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
    assert [name for name in warchest.__all__ if name not in manual or not getattr(warchest, name)] == []


@pytest.mark.parametrize("class_", SHARED)
def test_every_member_that_the_manual_names_exists(class_):
    named = named_in_the_manual(class_)
    assert named
    assert named - set(dir(class_)) == set()

"""What holds for any story: random Chaos Campaigns, and the demo, in which every game is played."""

import shutil
from contextlib import suppress
from copy import deepcopy
from itertools import permutations
from random import Random

import pytest

from tests.chaos.playing import PACKS, any_order, mustered
from warchest import Campaign, Order, Retcon, WarchestError, command
from warchest.campaign import SYSTEMS
from warchest.campaign.demo import make_demo
from warchest.journal import Command
from warchest.journal.differences import PRESENT
from warchest.journal.drafts import DraftTable
from warchest.journal.world import World


@pytest.fixture(scope="module", params=[*range(2), "demo"])
def story(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("story") / "story.warchest"
    if request.param == "demo":
        make_demo(path).close()
        return path
    chance = Random(request.param)
    with mustered(path, chance, PACKS[request.param % len(PACKS)]) as campaign:
        for _ in range(60):
            with suppress(WarchestError):
                campaign.do(any_order(chance, campaign))
                if chance.random() < 0.05:
                    campaign.undo()
    return path


@pytest.fixture
def campaign(story, tmp_path):
    with Campaign.open(shutil.copy(story, tmp_path)) as campaign:
        yield campaign


def everything(campaign):
    """Read afresh from the file."""
    with Campaign.open(campaign.path) as opened:
        return deepcopy([(opened.state(system), opened.rules(system)) for system in SYSTEMS.all()])


def steps(campaign):
    return [campaign.journal.read_step(row) for row in campaign.journal.live_rows()]


def upheavals(campaign):
    """Other rules, and an entry gone from each of three places."""
    entries = [it.id for it in campaign.log(2) if it.kind == "do" and it.live]
    other = "chaos" if campaign.status()["rules"] == "taharqa" else "taharqa"
    yield Retcon().use_rules(other).settle("keep-or-drop")
    yield Retcon().use_rules(other, start=entries[len(entries) // 2]).settle("drop")
    for entry in Random(0).sample(entries, 3):
        yield Retcon().remove(entry).settle("keep-or-drop")


def assert_changes_nothing(campaign):
    before, told = everything(campaign), steps(campaign)
    preview = campaign.preview_retcon(Retcon(start=1))
    assert (preview.differences, preview.release_differences, preview.conflicts) == ((), (), ())
    campaign.retcon(preview)
    assert (everything(campaign), steps(campaign)) == (before, told)


def test_a_retcon_that_changes_nothing_differs_in_nothing_also_after_others(campaign):
    assert_changes_nothing(campaign)
    for retcon in upheavals(campaign):
        if all(campaign.commands(int(entry)) for entry in retcon.removed):
            campaign.retcon(retcon)
            assert_changes_nothing(campaign)
    assert campaign.check().notices == ()


def test_undoing_a_retcon_restores_the_exact_state(campaign):
    before, told = everything(campaign), steps(campaign)
    for retcon in list(upheavals(campaign)):
        campaign.retcon(retcon)
        after = everything(campaign)
        campaign.undo()
        assert (everything(campaign), steps(campaign)) == (before, told)
        campaign.redo()
        assert everything(campaign) == after
        campaign.undo()


@pytest.mark.parametrize(("old", "new"), list(permutations(PACKS, 2)))
def test_a_retcon_with_no_conflicts_equals_playing_the_same_commands_and_dice_from_the_start(
    tmp_path, old, new
):
    chance, in_both = Random(old + new), 0
    with (
        mustered(tmp_path / "old.warchest", Random(old), old) as played,
        mustered(tmp_path / "new.warchest", Random(old), new) as twin,
    ):
        for _ in range(70):
            in_both += done_in_both(any_order(chance, played), played, twin)
        assert (in_both > 15, everything(played) != everything(twin)) == (True, True)
        preview = played.preview_retcon(Retcon().use_rules(new))
        assert preview.conflicts == ()
        played.retcon(preview)
        assert everything(played) == everything(twin)


def done_in_both(order, played, twin):
    """The twin is given the same dice, as real ones. If it cannot follow, both take an entry back."""
    order = order if isinstance(order, Command) else order.command
    try:
        dice = [roll.faces for roll in played.do(order).rolls]
    except WarchestError:
        return False
    with suppress(WarchestError):
        if twin.preview(Order(order, dice)).needs is None:
            return bool(twin.do(Order(order, dice)))
    twin.do(command("chaos.adjust", wp=1, why="So that both count their entries alike"))
    played.undo()
    twin.undo()
    return False


def test_each_difference_begins_where_a_comparison_of_every_step_says(campaign):
    before = steps(campaign)
    for retcon in list(upheavals(campaign)):
        preview = campaign.preview_retcon(retcon)
        campaign.retcon(preview)
        after = steps(campaign)
        campaign.undo()
        old, new, parted = World(SYSTEMS), World(SYSTEMS), {}
        for entry in sorted({step.home for step in before}):
            for world, told in (old, before), (new, after):
                for step in (step for step in told if step.home == entry):
                    world.apply(step.command.system, step.effects)
            was, now = facts(old), facts(new)
            differing = {key for key in was | now if was.get(key) != now.get(key)}
            parted = dict.fromkeys(differing, entry) | parted
        expected = {
            key: parted[key] for key in differing if key[1] == PRESENT or (key[0], PRESENT) not in differing
        }
        assert {(it.subject, it.aspect): it.entry for it in preview.differences} == expected


def facts(world):
    found = {}
    for fact in (fact for system in SYSTEMS.all() for fact in system.facts(world.state(system))):
        found |= {(fact.subject, PRESENT): "yes", (fact.subject, "name"): fact.name}
        found[fact.subject, fact.aspect] = fact.value
    return found


def test_export_then_restore_is_the_identity(campaign, tmp_path):
    campaign.retcon(next(upheavals(campaign)), once="a key", why='Æsir & "<=>\u2028')
    campaign.undo()
    campaign.redo()
    DraftTable(campaign.journal.store).put("kept", "Alpha", {"damage": ["重"]}, seen=None)
    DraftTable(campaign.journal.store).discard("gone", seen=None)
    campaign.export(tmp_path / "first.jsonl")
    with Campaign.restore(tmp_path / "first.jsonl", tmp_path / "restored.warchest") as restored:
        for table in "about", "entry", "step":
            rows = [it.journal.store.query(f"SELECT * FROM {table}") for it in (campaign, restored)]
            assert rows[0] == rows[1]
        assert (DraftTable(restored.journal.store).under(""), restored.revision) == (
            DraftTable(campaign.journal.store).under(""),
            campaign.revision,
        )
        assert everything(restored) == everything(campaign)
        restored.export(tmp_path / "second.jsonl")
    assert (tmp_path / "second.jsonl").read_bytes() == (tmp_path / "first.jsonl").read_bytes()

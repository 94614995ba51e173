"""Steps that belong to several forces, and retcons that reach only some."""

from contextlib import suppress
from random import Random

import pytest

from warchest import Campaign, Impossible, Retcon, command, use_rules
from warchest.journal import Command, Line
from warchest.journal.entries import Reach
from warchest.journal.replaying import PendingStep, Replay
from warchest.systems.chaos import SYSTEM

IDS = {"Aces": "@2.1", "Bears": "@3.1", "Crows": "@4.1"}


class Wager(Command):
    """One force pays another, which rolls a die."""

    kind = "chaos.wager"

    force: str = ""
    to: str
    wp: int

    def scopes(self, state, own):
        return own, self.to

    def decide(self, ref):
        yield Line(text=f"A wager, with a {ref.roll('1d6', self.to, 'luck')}")
        yield from pay(self.force, -self.wp).decide(ref)
        yield from pay(self.to, self.wp).decide(ref)


def pay(force, wp):
    return command("chaos.adjust", force=force, wp=wp, why="A test")


@pytest.fixture
def league(tmp_path, monkeypatch):
    """Three forces with 100 WP each, founded at entries 2 to 4."""
    monkeypatch.setitem(SYSTEM.commands, Wager.kind, Wager)
    monkeypatch.chdir(tmp_path)
    with Campaign.create("league.warchest", use_rules("taharqa"), seed="league") as campaign:
        for name in IDS:
            campaign.do(command("chaos.force-found", name=name, wp=100))
        yield campaign


def purses(campaign):
    """The same in the running program as read afresh."""
    with Campaign.open(campaign.path) as opened:
        running, afresh = (tuple(it.status(name)["wp"] for name in IDS) for it in (campaign, opened))
    assert running == afresh
    return running


def test_a_founding_is_not_redone_once_its_name_has_been_taken(league):
    league.undo()
    league.do(command("chaos.force-found", name="crows", wp=70))
    with pytest.raises(Impossible, match="already a force called Crows"):
        league.redo()
    assert purses(league) == (100, 100, 70)


def test_a_renaming_is_not_undone_until_the_old_name_is_free(league):
    league.do(command("chaos.force-edit", force="Aces", name="Kings"))
    league.do(command("chaos.force-found", name="Aces", wp=70))
    with pytest.raises(Impossible, match="already a force called Aces"):
        league.undo("Kings")
    league.do(command("chaos.force-edit", force="Aces", name="Jacks"))
    league.undo("Kings")
    assert purses(league) == (100, 100, 100)


def retcon_narrowly(campaign, names, homes, changed):
    """Decide the steps at these homes again, with other commands (or none) at the homes in `changed`."""
    journal = campaign.journal
    with journal.writing() as writer:
        rows = journal.live_rows()
        replay = Replay(journal.world_after(row for row in rows if row.home < min(homes)))
        for step in (journal.read_step(row) for row in rows if row.home in homes):
            if new := changed.get(step.home, step.command):
                replay.decide(PendingStep(step.id, step.home, new, step.rolls))
        writer.retcon(
            "GM", replay.steps, Reach(frozenset(homes), frozenset(IDS[name] for name in names)), "Narrow"
        )
    return writer.id


@pytest.mark.parametrize("side", ["Aces", "Bears"])
def test_either_side_undoes_and_redoes_a_shared_step_for_both(league, side):
    league.do(Wager(force="Aces", to=IDS["Bears"], wp=30))
    league.do(pay("Crows", 1))
    assert purses(league) == (70, 130, 101)
    league.undo(side)
    assert purses(league) == (100, 100, 101)
    league.redo(side)
    assert purses(league) == (70, 130, 101)


def test_a_shared_step_stands_once_either_side_has_built_on_it(league):
    league.do(Wager(force="Aces", to=IDS["Bears"], wp=30))
    league.do(pay("Bears", 1))
    with pytest.raises(Impossible, match=r"Later entries rest on entry 5\. Undo 6 first"):
        league.undo("Aces")
    league.undo("Bears")
    league.undo("Aces")
    league.do(pay("Bears", 2))
    with pytest.raises(Impossible, match="nothing to redo"):
        league.redo("Aces")


def test_a_shared_step_is_in_each_sides_log_and_survives_an_export(league, cli):
    league.do(Wager(force="Aces", to=IDS["Bears"], wp=30))
    logs = {name: [it["id"] for it in cli.json(f"log --force {name}")["entries"]] for name in IDS}
    assert logs == {"Aces": [1, 2, 5], "Bears": [1, 3, 5], "Crows": [1, 4]}
    league.retcon(Retcon(start=5))
    league.export("all.jsonl")
    with Campaign.restore("all.jsonl", "copy") as copy:
        [row] = copy.journal.live_rows(5, 5)
        assert (row.entry, copy.journal.read_step(row).scopes) == (6, ("@2.1", "@3.1"))


def test_a_shared_steps_roll_counts_for_the_other_side_and_falls_alike_after_an_undo(league):
    [first] = league.do(Wager(force="Aces", to=IDS["Bears"], wp=1)).rolls
    [second] = league.do(Wager(force="Crows", to=IDS["Bears"], wp=1)).rolls
    assert (first.occurrence, second.occurrence) == (1, 2)
    with pytest.raises(Impossible, match="Later entries rest"):  # or the Aces could roll afresh
        league.undo("Aces")
    league.undo("Crows")
    league.undo("Aces")
    assert league.do(Wager(force="Aces", to=IDS["Bears"], wp=1)).rolls == (first,)


@pytest.fixture
def interleaved(league):
    """The Aces gain 1 and 4 at entries 5 and 7, and the Bears 2 and 8 at 6 and 8. Then the 1 becomes 50."""
    for name, wp in ("Aces", 1), ("Bears", 2), ("Aces", 4), ("Bears", 8):
        league.do(pay(name, wp))
    assert retcon_narrowly(league, ["Aces"], {5, 7}, {5: pay(IDS["Aces"], 50)}) == 9
    return league


def test_a_narrow_retcon_replaces_only_its_reach_and_the_story_stays_in_order(interleaved):
    assert purses(interleaved) == (154, 110, 100)
    assert [(row.home, row.entry) for row in interleaved.journal.live_rows(5)] == [
        (5, 9),
        (6, 6),
        (7, 9),
        (8, 8),
    ]
    assert [it.id for it in interleaved.log() if it.retconned] == [5]
    assert interleaved.as_of(8).status("Aces")["wp"] == 105
    assert interleaved.check().notices == ()
    interleaved.export("all.jsonl")
    with Campaign.restore("all.jsonl", "copy") as copy:
        assert (purses(copy), copy.journal.entries()[-1].reach) == ((154, 110, 100), {5, 7})


def test_a_step_outside_the_reach_is_applied_after_an_earlier_one_within_it(league):
    league.do(pay("Aces", 1))
    retcon_narrowly(league, ["Aces"], {2}, {2: command("chaos.force-found", name="Aces", wp=500)})
    assert purses(league) == (501, 100, 100)


def test_a_narrow_retcon_is_not_in_the_way_of_another_forces_undo_or_redo(interleaved):
    interleaved.undo("Bears")
    interleaved.undo("Bears")
    assert purses(interleaved) == (154, 100, 100)
    interleaved.undo("Aces")
    interleaved.redo("Bears")
    assert purses(interleaved) == (105, 102, 100)
    interleaved.do(pay("Crows", 16))
    interleaved.redo("Aces")
    assert purses(interleaved) == (154, 102, 116)


def test_a_step_that_a_narrow_retcon_carries_along_cannot_be_undone_from_under_it(interleaved):
    retcon_narrowly(interleaved, ["Aces"], {7, 8}, {})
    with pytest.raises(Impossible, match="Later entries rest on entry 8"):
        interleaved.undo("Bears")


def test_a_retcon_of_all_covers_a_narrow_one_and_is_undone_for_all(interleaved):
    interleaved.retcon(Retcon().remove(6).set_figures({"upkeep.heal": "40 * wounds"}))
    assert purses(interleaved) == (154, 108, 100)
    with pytest.raises(Impossible, match="undone for all"):
        interleaved.undo("Aces")
    interleaved.undo()
    assert purses(interleaved) == (154, 110, 100)


def test_a_retcon_cannot_hold_a_step_outside_its_reach(interleaved):
    journal = interleaved.journal
    steps = [journal.read_step(row) for row in journal.live_rows(5, 6)]
    with pytest.raises(ValueError, match="homes that it replaces"), journal.writing() as writer:
        writer.retcon("GM", steps, Reach(frozenset({5}), frozenset({"@2.1"})), "Too wide")
    assert journal.head() == 9


@pytest.mark.parametrize("seed", range(4))
def test_forces_that_never_meet_each_behave_as_if_alone(league, seed):
    """The oracle for each force is an editor's stack of its whole pasts."""
    chance = Random(seed)
    pasts, futures = {name: [{}] for name in IDS}, {name: [] for name in IDS}
    for _ in range(50):
        name, move = chance.choice(list(IDS)), chance.choice(["pay", "pay", "retcon", "undo", "redo"])
        now = pasts[name][-1]
        if move == "pay":
            wp = chance.randint(1, 99)
            pasts[name].append(now | {league.do(pay(name, wp)).entry: wp})
            futures[name] = []
        elif move == "retcon" and now:
            gone = chance.choice(list(now))
            retcon_narrowly(league, [name], {home for home in now if home >= gone}, {gone: None})
            pasts[name].append({home: wp for home, wp in now.items() if home != gone})
            futures[name] = []
        elif move == "undo" and len(pasts[name]) > 1:
            league.undo(name)
            futures[name].append(pasts[name].pop())
        elif move == "redo" and futures[name]:
            league.redo(name)
            pasts[name].append(futures[name].pop())
        elif move == "redo":
            with suppress(Impossible):
                pytest.fail(f"Redid {league.redo(name)}")
        assert purses(league) == tuple(100 + sum(pasts[name][-1].values()) for name in IDS)

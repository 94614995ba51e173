"""A sealed bid is its sender's alone, and the solver bids without it."""

import shutil

import pytest

from tests.conflict.wars import ALPHA, BRAVO, Play
from warchest import Campaign, Forbidden, Impossible, Stale, WarchestError, command
from warchest.journal import GM, SPECTATOR, Viewer
from warchest.systems.conflict import SYSTEM

CHARLIE = Viewer("player", "Charlie")


def all_that_is_learnt(play):
    """Every answer and refusal that the library gives this viewer, short of showing the bids."""
    campaign, table = play.campaign, play.table
    asks = [
        table.bids,
        table.envelopes,
        table.odds,
        table.report,
        table.votes,
        lambda: table.odds("Orks"),
        lambda: campaign.state(SYSTEM),
        lambda: (play.status, campaign.log(), campaign.revision),
        lambda: campaign.preview(command("conflict.bids", bids={"B": 5, "C": 5})),
        lambda: table.reveal({"B": 5}),
        lambda: table.reveal({"B": 5, "C": 10}, dry_run=True),
        lambda: table.reveal({"B": 5, "C": 10}, dice=[1]),
        lambda: table.reveal({"B": 99, "C": 10}),
        lambda: table.seal("A", 5, seen=0),
        lambda: table.seal("C", 99),
    ]
    learnt = []
    for ask in asks:
        try:
            learnt.append(repr(ask()))
        except WarchestError as error:
            learnt.append(str(error))
    return learnt


@pytest.mark.parametrize("viewer", [GM, BRAVO, CHARLIE, SPECTATOR, Viewer("spectator", "Alpha")], ids=str)
def test_nothing_that_another_learns_depends_on_a_sealed_bid(allies, tmp_path, viewer):
    allies.house_rules({"bids.cap": 20})
    allies.add("Assassin", "Orks")
    learnt = []
    for bid in 1, 20:
        with Campaign.open(shutil.copy(allies.campaign.path, tmp_path / f"{bid}.warchest")) as copy:
            play = Play(copy)
            play.as_(ALPHA).table.seal("A", bid)
            before = all_that_is_learnt(play.as_(viewer))
            play.do("feat", commander="Assassin", forces={"A": -25})  # one of the two bids no longer fits
            learnt.append((before, play.as_(viewer).table.bids()))
    assert learnt[0] == learnt[1]


def test_the_sender_sees_the_bid_and_can_change_it(battle):
    table = battle.as_(ALPHA).table
    table.seal("A", 7)
    table.seal("A", 9)
    assert [(pool["sealed_by"], pool["bid"]) for pool in table.bids()] == [("Alpha", 9), (None, None)]
    with pytest.raises(Stale):
        table.seal("A", 3, seen=0)
    with pytest.raises(Forbidden):
        table.seal("B", 3)
    with pytest.raises(Forbidden):
        table.reveal({"B": 3})


def test_a_player_called_gm_is_not_the_gm(battle):
    battle.table.seal("B", 7)
    assert battle.as_(Viewer("player", "GM")).table.bids()[1]["bid"] is None


def test_showing_the_bids_writes_one_whole_entry_and_uses_them_up(battle):
    entries = len(battle.campaign.log())
    battle.as_(ALPHA).table.seal("A", 7)
    battle.as_(BRAVO).table.seal("B", 9)
    assert len(battle.campaign.log()) == entries
    shown = battle.table.reveal(once="tap")
    assert battle.table.reveal(once="tap").entry == shown.entry == entries + 1
    [row] = battle.campaign.journal.live_rows(shown.entry)
    assert list(battle.campaign.journal.read_step(row).command.bids.values()) == [7, 9]
    battle.campaign.undo()
    assert [pool["sealed_by"] for pool in battle.table.bids()] == [None, None]


def test_the_gm_can_type_a_bid_in_place_of_a_sealed_one(battle):
    battle.as_(ALPHA).table.seal("A", 7)
    battle.table.reveal({"A": 2, "B": 3})
    assert battle.last_round["bids"] == [2, 3]


def test_a_bid_outlasts_a_triage_but_not_its_round(battle):
    battle.round(10, 10, 99, 1)
    battle.table.seal("A", 20)
    battle.do("triage", 1, commander="A", granted=True)
    assert battle.table.bids()[0]["bid"] == 20
    battle.campaign.undo()
    battle.campaign.undo()
    battle.campaign.undo()
    assert battle.table.bids()[0]["bid"] is None


def test_the_solver_plays_the_rule_pages_best_bid(battle):
    battle.do("war-edit", solo="Imperium")
    with pytest.raises(Impossible, match="The computer bids for A"):
        battle.table.seal("A", 1)
    with pytest.raises(Forbidden, match="would show a sealed bid"):
        battle.table.reveal({"B": 3}, dry_run=True)
    battle.table.reveal({"B": 3})
    assert battle.last_round["bids"] == [40, 3]


def test_the_solvers_bid_follows_the_seed_and_not_the_enemys_bid(tmp_path):
    """At 2 against 3, best play mixes its bids."""
    chosen = set()
    for seed in "abcdef":
        with Campaign.create(tmp_path / f"{seed}.warchest", seed=seed) as campaign:
            play, bids = Play(campaign).muster(solo="Orks").start(A=2, B=3), set()
            for own in 1, 2:
                play.as_(ALPHA).table.seal("A", own)
                play.table.reveal()
                bids.add(play.last_round["bids"][1])
                campaign.undo()
        assert len(bids) == 1
        chosen |= bids
    assert chosen == {1, 2}


def test_the_solver_spreads_its_bid_over_separate_pools(allies):
    allies.do("war-edit", solo="Imperium")
    assert "A 30, C 10" in allies.table.reveal({"B": 3}).lines[0].working[0]

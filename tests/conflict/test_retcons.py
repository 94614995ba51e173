from warchest import Campaign, Order, Retcon, command
from warchest.workflows.demos.conflict import play


def texts(preview):
    return {difference.text for difference in preview.differences}


def test_a_change_of_edition_decides_the_rounds_again_with_the_same_dice(battle):
    battle.round(6, 15, 59, 55)  # 71 and 70: two degrees each, so the bid decides; by tens digits, three each
    battle.round(6, 15, 59, 60)  # two each again; by tens digits, three against two
    assert battle.forces == [0, 50]
    retcon = Retcon().set_figures({"tests.edition": "dark-heresy-2"}, game="conflict")
    assert {
        "Siege, battle 1: round 2 won by Orks → won by Imperium",
        "A: Forces 0 → 19",
        "B: Forces 50 → 29",
    } <= texts(battle.campaign.preview_retcon(retcon))
    battle.campaign.retcon(retcon)
    assert (battle.forces, battle.status["stage"]) == ([19, 29], "bidding")
    battle.campaign.undo()
    assert (battle.forces, battle.status["stage"]) == ([0, 50], "battle ended")


def test_a_corrected_roll_flags_what_rested_on_it(battle):
    fought = battle.round(10, 10, 1, 99).entry
    battle.do("intercept", 1, commander="A")
    battle.table.seal("A", 35)
    battle.table.reveal({"B": 5})
    retcon = Retcon().correct(fought, Order(command("conflict.fight"), (99, 1)))
    conflicts = battle.campaign.preview_retcon(retcon).conflicts
    assert [conflict.cause.partition(":")[0] for conflict in conflicts] == [
        "Tactical Interception",
        "A bid comes from the pool",
    ]
    battle.campaign.retcon(retcon.drop(conflicts[0].step).keep(conflicts[1].step))
    assert (battle.forces, battle.last_round["bids"]) == ([20, 50], [35, 5])


def test_any_one_entry_of_a_war_can_be_removed(tmp_path):
    with Campaign.create(tmp_path / "demo.warchest") as campaign:
        play(campaign)
        for entry in campaign.log()[1:]:
            preview = campaign.preview_retcon(Retcon().remove(entry.id).settle("keep-or-drop"))
            assert (preview.unsettled, preview.release_differences) == ((), ())

"""The rule page's three rounds, through the library and through the command line."""

import pytest

from tests.conflict.wars import ALPHA, BRAVO, words


def test_the_worked_example(battle):
    alpha, bravo = battle.as_(ALPHA), battle.as_(BRAVO)

    def fight(bids, tactic, better_plan, rolls):
        alpha.table.seal("A", bids[0])
        bravo.table.seal("B", bids[1])
        battle.table.reveal(dice=[8, 3])
        alpha.do("manoeuvre", commander="A", text="Probe the flank")
        bravo.do("manoeuvre", commander="B", text="Charge", tactic=tactic)
        [chance] = (case["win"] for case in alpha.table.odds()["round"] if case["better_plan"] == better_plan)
        outcome = battle.do("fight", *rolls, better_plan=better_plan)
        return chance, battle.last_round, words(outcome)

    assert battle.each("acquisition_penalty") == {"A": 40, "B": 50}

    chance, first, _ = fight((5, 15), "Horde", "Imperium", (34, 65))
    assert (chance, first["targets"], first["winner"]) == (pytest.approx(0.62), [90, 70], "Imperium")
    assert (first["lost"], first["forces"]) == ([0, 20], [40, 30])
    battle.do("feat", commander="A", clue="They will go round", false_clue=True)
    battle.do("triage", 90, commander="B", granted=True)
    assert battle.forces == [40, 30]

    chance, second, _ = fight((15, 10), "Defence", "Orks", (89, 14))
    assert (chance, second["targets"], second["winner"]) == (pytest.approx(0.555), [80, 75], "Orks")
    assert (second["lost"], second["forces"]) == ([25, 0], [15, 30])
    assert [side["triages"] for side in battle.status["sides"]] == [0, 0]

    chance, third, told = fight((15, 30), "Horde", "Imperium", (88, 68))
    assert (chance, third["targets"], third["degrees"]) == (pytest.approx(0.5935), [100, 85], [2, 2])
    assert "It goes to Orks, on the larger bid" in told
    assert [third[key][0] for key in ("forfeits", "damage", "lost")] == [15, 30, 15]
    assert "15 (forfeit 15, damage 30, but only 15 left to lose)" in told
    assert third["forces"] == [0, 30]

    battle.do("feat", commander="B", note="A escapes")
    battle.do("battle-close")
    assert battle.status["battles"][0]["winner"] == "Orks"
    assert (battle.reserves, battle.status["stage"]) == ([30, 30], "between battles")
    assert battle.each("acquisition_penalty") == {"A": 0, "B": 0}

    story = battle.table.report()["story"]
    assert [part["forces"] for part in story if part["round"]] == [(40, 30), (15, 30), (0, 30)]
    assert story[1]["quotes"] == (("A", "Probe the flank"), ("B", "Charge"))
    assert "A false clue for Imperium: They will go round" in story[4]["lines"]


def test_the_worked_example_on_the_command_line(cli):
    cli("new siege --rules conflict")
    cli("conflict add Siege Imperium Orks")
    cli("conflict commander add A --side imperium --intelligence 45 --reserve 70 --tactic Assault=20")
    cli(
        "conflict commander add B --side orks --intelligence 45 --reserve 50"
        " --tactic Horde=10 --tactic Defence"
    )
    cli("conflict start 'The [red]Gate' --commit A=40 --commit B=50")
    assert "A bid comes from the pool" in cli.refused("conflict seal A 41")
    assert "A's bid is sealed by GM" in cli("conflict seal A 5")
    assert "would show a sealed bid" in cli.refused("conflict reveal --bid B=15 --dry-run")
    cli("conflict reveal --bid B=15 --dice 8,3")
    cli("conflict manoeuvre A 'Probe the flank'")
    assert "62.00%" in cli("conflict odds")
    cli("conflict vote Imperium --seat Alpha")
    assert "by a vote of 1 to 0" in cli("conflict fight --by-vote --dice 34,65")
    assert "Best play now" in cli("conflict odds Orks")
    cli("conflict reveal --bid A=15 --bid B=10 --dice 8,3")
    cli("conflict fight --better-plan Orks --tactic B=defence --dice 89,14")
    cli("conflict reveal --bid A=15 --bid B=30 --dice 8,3")
    cli("conflict fight --better-plan Imperium --dice 88,68")
    rounds = cli.json("conflict status")["battles"][0]["rounds"]
    assert [each["targets"] for each in rounds] == [[90, 70], [80, 75], [100, 85]]
    assert [each["forces"] for each in rounds] == [[40, 30], [15, 30], [0, 30]]
    report = cli("conflict report")
    assert "Battle 1: The [red]Gate" in report
    assert "A: Probe the flank" in report
    assert f"{'█' * 12:<40}  15 Imperium" in report
    assert "has had 1 battle" in cli.refused("conflict report 2")
    cli("undo --war Siege")
    assert "Forces: Imperium 15, Orks 30" in cli("conflict status")

"""Red attacks Blue, and Green stands by unless it is named. The Raid costs each force 100 of 1,000 WP."""

import pytest

from tests.chaos.league import BLUE, GREEN, RED, force, grades, order, three_forces, wealth
from tests.megamek.muls import CENTRE, LEFT_ARM, at, entity, gone, pilot, record, saved, unit_list
from warchest import Forbidden, Impossible, Stale, battle_report, ledger, pilot_history, unit_history
from warchest.base.errors import BadInput
from warchest.cli.main import main
from warchest.journal import SPECTATOR
from warchest.workflows.battle_files.uploads import add_battle_files
from warchest.workflows.debrief.corrections import Correction, new_correction
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import UnitReport
from warchest.workflows.debrief.shared import SharedDebrief

OWNERS = {"Red": RED, "Blue": BLUE, "Green": GREEN}


@pytest.fixture
def league(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with three_forces(tmp_path / "league.warchest") as campaign:
        yield campaign


@pytest.fixture
def fight(league):
    league.do(order("track-start", "Red", track="Raid", against=["Blue"]))
    return league


def side(campaign, name):
    return campaign.shared_debrief(name, owner=OWNERS[name].seat)


def agree(campaign, name):
    debrief = side(campaign, name)
    return debrief.agree(debrief.token)


def red_takes_the_scout(campaign):
    side(campaign, "Red").state(victory="total", objectives={"burn the depot": 1}).report(
        "Red Lead", grade="minor"
    ).claim("Blue Scout", fate="salvaged", by="Red Lead", prisoner=True)
    side(campaign, "Blue").state(objectives={"Bloody them": 1}, victory="none").report(
        "Blue Scout", grade="crippled", wounds=2
    )


def test_two_owners_close_a_battle_as_one_entry_with_no_gm(fight):
    red_takes_the_scout(fight)
    head = fight.head()
    assert agree(fight, "Blue").summary == "You have agreed. It now waits for Red."
    assert fight.head() == head
    agree(fight, "Red")
    [entry] = fight.log(head + 1)
    assert entry.lines[-1].text == "Agreed by Red seat for Red and Blue seat for Blue"
    assert wealth(fight, "Red", "Blue", "Green") == [900 + 300, 900 + 50, 1000]
    assert grades(fight, "Red") == {"Red Lead": "minor", "Red Scout": "intact", "Blue Scout": "crippled"}
    assert [(it.name, it.wounds) for it in force(fight, "Red").prisoners.values()] == [
        ("Blue Scout pilot", 2)
    ]
    [takedown] = force(fight, "Blue").takedowns
    assert (takedown.by.name, takedown.victim.name) == ("Red Lead", "Blue Scout")
    for owner in RED, BLUE:
        with pytest.raises(Forbidden):
            fight.seen_by(owner).undo()


def test_every_force_in_the_step_has_its_own_records(fight):
    red_takes_the_scout(fight)
    fight.shared_debrief("Blue").confirm()
    assert [it.wp for it in ledger(fight, "Blue")] == [1000, -100, 50]
    recap = fight.seen_by(BLUE).recap(force="Blue")
    for told in "for +50 WP", "against Red", "Blue Scout pilot: 2 wounds, now captured", "crippled, and lost":
        assert told in recap
    assert "Burn the depot" not in recap
    assert pilot_history(fight, "Blue Lead pilot", "Blue")[-1].summary.startswith(
        "Blue finished Raid with no"
    )
    story = unit_history(fight, "Blue Scout", "Red")
    assert story[-1].summary.startswith("Blue finished")
    assert "Red takes Blue Scout (crippled) from Blue" in story[-1].details
    # Red could meet two objectives, and a victory takes one for granted. The defender's is not its to miss.
    seen = {it.key: (it.happened, it.of) for it in fight.assume("Red")}
    assert seen["objective"] == (0, 1)


def test_a_namesake_on_the_other_side_stays_out_of_a_history(league):
    league.do(*(order("unit-edit", it, unit=f"{it} Lead", name="Hammer") for it in ("Red", "Blue")))
    league.do(order("track-start", "Red", track="Raid", against=["Blue"]))
    side(league, "Red").report("Hammer", grade="minor")
    side(league, "Blue").report("Hammer", grade="heavy")
    said = [line.text for line in league.shared_debrief("Red").confirm().lines]
    assert {"Red: Hammer: minor damage", "Blue: Hammer: heavy damage"} <= set(said)
    details = " ".join(unit_history(league, "Hammer", "Blue")[-1].details)
    assert "heavy" in details
    assert "minor" not in details


def test_a_new_call_sign_withdraws_no_agreement(fight):
    red_takes_the_scout(fight)
    read = side(fight, "Red").token
    agree(fight, "Blue")
    fight.seen_by(BLUE).do(order("pilot-edit", "Blue", pilot="Blue Scout pilot", callsign="Lucky"))
    assert side(fight, "Red").agree(read).entry == fight.head()


def test_any_change_withdraws_agreement_even_if_it_is_changed_back(fight):
    red_takes_the_scout(fight)
    read = side(fight, "Red").token
    agree(fight, "Blue")
    side(fight, "Red").report("Red Lead", grade="heavy").report("Red Lead", grade="minor")
    assert not any(it.has_agreed for it in side(fight, "Blue").standings)
    with pytest.raises(Stale, match="reports have changed"):
        side(fight, "Red").agree(read)
    assert agree(fight, "Red").entry is None


def test_saying_ready_answers_the_challenge_and_starts_no_battle_of_its_own(league):
    league.seen_by(RED).do(order("track-ready", "Red", track="Raid", against=["Blue"]))
    league.seen_by(GREEN).do(order("track-ready", "Green", track="Raid", against=["Blue"]))
    with pytest.raises(Impossible, match="Red and Green have each asked"):
        league.seen_by(BLUE).do(order("track-ready", "Blue", track="Raid"))
    league.seen_by(BLUE).do(order("track-decline", "Blue", host="Green"))
    league.seen_by(BLUE).do(order("track-ready", "Blue", track="Raid"))
    assert wealth(league, "Red", "Blue", "Green") == [900, 900, 1000]


def test_an_undone_battle_needs_both_to_agree_again(fight):
    red_takes_the_scout(fight)
    agree(fight, "Blue"), agree(fight, "Red")
    fight.undo()
    assert side(fight, "Blue").own.reports
    assert agree(fight, "Red").entry is None
    assert agree(fight, "Blue").entry


DIFFERENCES = [
    ({"fate": "salvaged"}, None, "it was brought down, but Blue has not reported on it"),
    ({"by": "Red Lead"}, {"grade": "heavy"}, "it was brought down, but Blue says that it is heavily damaged"),
    ({"grade": "destroyed"}, {"grade": "crippled"}, "it is destroyed, but Blue says that it is crippled"),
    ({"fate": "escaped"}, {"grade": "destroyed"}, "it escaped, but Blue says that it is destroyed"),
    ({"fate": "escaped"}, {"ruling": "lost"}, "it escaped, but Blue says that it is lost"),
    (
        {"fate": "salvaged"},
        {"grade": "crippled", "ruling": "recovered"},
        "it was taken, but Blue says that it was recovered",
    ),
    (
        {"fate": "captured"},
        {"wounds": 6},
        "Blue Scout pilot is its prisoner, but Blue says that they are dead",
    ),
    (
        {"fate": "escaped", "wounds": 3},
        {"wounds": 1},
        "Blue Scout pilot took 3 wounds, but Blue says that they took 1",
    ),
    (
        {},
        {"pilot_fate": "captured"},
        "it does not hold Blue Scout pilot, but Blue says that they were captured",
    ),
]


@pytest.mark.parametrize("yielding", ["Red", "Blue"])
@pytest.mark.parametrize(("claim", "report", "told"), DIFFERENCES)
def test_a_disagreement_is_told_and_either_side_can_give_way(fight, claim, report, told, yielding):
    side(fight, "Red").state(victory="partial").claim("Blue Scout", **claim)
    if report:
        side(fight, "Blue").report("Blue Scout", **report)
    [found] = side(fight, "Blue").disagreements
    assert found.text == f"Blue Scout of Blue: Red says that {told}."
    with pytest.raises(Impossible, match="Red says that"):
        agree(fight, "Red")
    with pytest.raises(Impossible, match="Red says that"):
        fight.shared_debrief("Red").confirm()
    assert side(fight, yielding).concede(found.key).disagreements == []
    agree(fight, "Red")
    assert agree(fight, "Blue").entry


@pytest.mark.parametrize(("yielding", "upheld"), [("Red", "Blue"), ("Blue", "Red")])
def test_one_ruling_settles_a_wreck_and_both_sides_and_the_log_are_told(fight, yielding, upheld):
    side(fight, "Red").state(victory="partial").claim("Blue Scout", fate="salvaged", grade="destroyed")
    [found] = side(fight, "Blue").report("Blue Scout", grade="heavy").disagreements
    assert fight.shared_debrief(yielding).concede(found.key).disagreements == []
    told = f"The GM ruled for {upheld}. {found.text}"
    assert [side(fight, it).rulings for it in ("Red", "Blue")] == [(told,), (told,)]
    done = fight.shared_debrief("Red").confirm()
    assert fight.log(done.entry)[0].lines[-1].text == told


def test_two_total_victories_go_to_the_gm_who_rules(fight):
    side(fight, "Red").state(victory="total")
    [found] = side(fight, "Blue").state(victory="total").dispute("We held it").disagreements
    assert [it.dispute for it in fight.shared_debrief("Red").standings] == [None, "We held it"]
    done = fight.shared_debrief("Red").concede(found.key).confirm()
    assert [force(fight, it).history[-1].victory for it in ("Red", "Blue")] == ["partial", "total"]
    assert fight.log(done.entry)[0].lines[-1].text == "The GM ruled on a dispute raised by Blue seat for Blue"


def test_a_side_with_no_owner_leaves_it_to_the_gm(fight):
    fight.do(order("force-edit", "Blue", owners=[]))
    assert agree(fight, "Red").summary == "You have agreed. It now waits for the GM."
    with pytest.raises(Forbidden):
        side(fight, "Red").confirm()
    with pytest.raises(Forbidden):
        fight.seen_by(RED).shared_debrief("Blue").state(victory="none")
    assert fight.shared_debrief("Blue").confirm().entry


def test_nobody_reports_for_the_other_side_or_reads_anothers_battle(fight):
    red_takes_the_scout(fight)
    theirs = fight.seen_by(RED).shared_debrief("Blue")
    for change in (
        lambda: theirs.report("Blue Lead", grade="destroyed"),
        lambda: theirs.state(victory="partial"),
    ):
        with pytest.raises(Forbidden):
            change()
    with pytest.raises(Forbidden):
        side(fight, "Red").state(overrule="I say so")
    for outsider in GREEN, SPECTATOR:
        seen = fight.seen_by(outsider).shared_debrief("Red")
        assert (seen.own.reports, seen.other.reports, seen.own.sheet.victory) == ({}, {}, None)
        for attempt in seen.summary, seen.dispute, lambda seen=seen: seen.agree(seen.token):
            with pytest.raises(Forbidden):
                attempt()


def test_the_gms_overrule_outlasts_an_owners_change_but_is_not_theirs_to_use(fight):
    fight.shared_debrief("Red").state(overrule="Towed away by night", private_note=True)
    side(fight, "Blue").report("Blue Scout", grade="crippled")
    red = side(fight, "Red").state(victory="none").claim("Blue Scout", fate="salvaged")
    assert (red.own.sheet.overrule, red.token) == ("", "")
    fight.shared_debrief("Blue").confirm()
    assert "Blue Scout" in grades(fight, "Red")


def test_allies_report_one_side_and_each_must_agree(league):
    league.do(order("track-start", "Red", track="Raid", against=["Blue"], allies=["Green"]))
    green = side(league, "Green").state(objectives={"Burn the depot": 1})
    green.report("Green Lead", grade="heavy").claim(
        "Blue Lead", fate="salvaged", taken_by=force(league, "Green").id
    )
    side(league, "Blue").report("Blue Lead", grade="destroyed")
    assert [bool(agree(league, it).entry) for it in ("Red", "Blue", "Green")] == [False, False, True]
    assert wealth(league, "Red", "Green", "Blue") == [1200, 1200, 900]
    assert grades(league, "Green") == {
        "Green Lead": "heavy",
        "Green Scout": "intact",
        "Blue Lead": "destroyed",
    }


def test_allies_against_the_gm_report_together(league):
    league.do(order("track-start", "Red", track="Raid", allies=["Green"]))
    Debrief.open(league.seen_by(GREEN), "Green").with_report("Green Lead", UnitReport(grade="heavy")).save()
    red = Debrief.open(league.seen_by(RED), "Red").with_report("Red Lead", UnitReport(kills=1)).save()
    with pytest.raises(Forbidden):
        red.with_report("Green Scout", UnitReport(grade="destroyed"))
    gms = Debrief.open(league, "Green")
    gms.with_sheet(gms.sheet.but(objectives={"Burn the depot": 1})).save().confirm()
    assert wealth(league, "Red", "Green") == [1200, 1200]
    assert grades(league, "Green")["Green Lead"] == "heavy"
    assert league.status("Red")["pilots"][0]["kills"] == 1


@pytest.mark.parametrize("reporter", ["Red", "Blue"])
def test_an_old_battle_is_corrected_on_either_side(fight, reporter):
    scout = {"Blue Scout": "salvaged,crippled,prisoner"}
    said = {
        "Red": {"victory": "total", "objectives": {"Burn the depot": 1}, "enemies": scout},
        "Blue": {
            "victory": "none",
            "enemy_victory": "total",
            "enemy_objectives": {"Burn the depot": 1},
            "taken": scout,
        },
    }
    entry = fight.do(
        order("track-finish", reporter, downed={"Blue Scout": "Red Lead"}, **said[reporter])
    ).entry
    before = [fight.status(it) for it in ("Red", "Blue")]
    correction = Correction.named(fight, new_correction(f"{entry}.1"))
    fight.retcon(correction.retcon())
    assert [fight.status(it) for it in ("Red", "Blue")] == before

    correction = Correction.named(fight, new_correction(f"{entry}.1"))
    blue = SharedDebrief.of(correction if reporter == "Blue" else correction.opposite())
    fight.retcon(blue.state(objectives={"Bloody them": 1}).report("Blue Lead", grade="heavy").own.retcon())
    assert wealth(fight, "Red", "Blue") == [1200, 950]
    assert grades(fight, "Blue") == {"Blue Lead": "heavy"}
    assert len(force(fight, "Red").takedowns) == 1


def machine(name, *damage, hits=None):
    design = "Griffin GRF-1N" if name.endswith("Lead") else "Locust LCT-1V"
    return entity(design, pilot(f"{name} pilot", hits=hits), *damage, id=name.replace(" ", "-"))


@pytest.fixture
def records(fight):
    """Each side's Lead destroys the other's Scout, and Blue's Lead leaves the field."""
    red, blue = machine("Red Lead", at(LEFT_ARM, armor=1), hits=1), machine("Blue Lead")
    wrecks = [machine(f"{it} Scout", gone(CENTRE)) for it in ("Red", "Blue")]
    reds = record([("Locust LCT-1V (Blue)", "Red-Lead")], survivors=[red], salvage=wrecks, retreated=[blue])
    blues = record([("Locust LCT-1V (Red)", "Blue-Lead")], survivors=[blue], salvage=[*wrecks, red])
    return saved("red.mul", reds), saved("blue.mul", blues)


def assert_the_files_battle(campaign):
    assert grades(campaign, "Red") == {
        "Red Lead": "minor",
        "Red Scout": "destroyed",
        "Blue Scout": "destroyed",
    }
    assert grades(campaign, "Blue") == {"Blue Lead": "intact"}
    downed = {it.victim.name: it.by.name for it in force(campaign, "Red").takedowns}
    assert downed == {"Blue Scout": "Red Lead", "Red Scout": "Blue Lead"}
    leads = [campaign.status(it)["pilots"][0] for it in ("Red", "Blue")]
    assert [(it["kills"], it["wounds"]) for it in leads] == [(1, 1), (1, 0)]


def test_both_sides_files_make_one_report(fight, records):
    fight.do(battle_report(fight, *records, force="Red", victory="partial"))
    assert_the_files_battle(fight)


def test_the_command_line_takes_both_sides_files(fight, records):
    files = [word for file in records for word in ("--mul", file)]
    assert main(["track", "finish", "--force", "Red", "--victory", "partial", *files]) == 0
    assert_the_files_battle(fight)


def test_the_losers_can_report_the_files_too(fight, records):
    fight.do(battle_report(fight, *records, force="Blue", victory="none", enemy_victory="partial"))
    assert_the_files_battle(fight)


def test_each_owner_reads_their_own_file(fight, records):
    for name, file, field in ("Red", records[0], "We did: claim them"), ("Blue", records[1], "Leave them"):
        own = add_battle_files(side(fight, name).own, file)
        own.answered("field|", field).save()
    side(fight, "Red").state(victory="partial")
    agree(fight, "Red"), agree(fight, "Blue")
    assert_the_files_battle(fight)


def test_a_plain_list_speaks_for_its_own_side_alone(fight):
    red = saved("red.mul", unit_list(machine("Red Lead", at(LEFT_ARM, armor=1)), machine("Red Scout")))
    blue = saved("blue.mul", unit_list(machine("Blue Lead"), machine("Blue Scout", at(LEFT_ARM, armor=1))))
    nameless = saved(
        "whose.mul", unit_list(entity("Griffin GRF-1N", pilot("")), entity("Locust LCT-1V", pilot("")))
    )
    with pytest.raises(BadInput, match="could be either side's"):
        battle_report(fight, nameless, force="Red", victory="partial")
    fight.do(battle_report(fight, blue, red, force="Red", victory="partial", damage={"Blue Lead": "heavy"}))
    assert grades(fight, "Red") == {"Red Lead": "minor", "Red Scout": "intact"}
    assert grades(fight, "Blue") == {"Blue Lead": "heavy", "Blue Scout": "minor"}

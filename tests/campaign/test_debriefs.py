import pytest

from warchest import Campaign, Forbidden, Impossible, Stale, command, use_rules
from warchest.journal import SPECTATOR, Viewer
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import Answer, EnemyReport, GmSheet, Question, UnitReport

ALPHA, BRAVO = Viewer("player", "Alpha lance"), Viewer("player", "Bravo lance")
MECH = {"chassis": "Raider", "tons": 50, "cost": 4_000_000, "bv": 1200}
PLATOON = {"chassis": "Rifles", "type": "infantry", "tons": 3, "cost": 800_000, "bv": 80, "troopers": 28}
RAID = {
    "name": "Depot Raid",
    "cost": 200,
    "objectives": [{"name": "Burn the depot", "wp": 150}, {"name": "Prisoners", "wp": 25, "each": True}],
}


def started(path, **track):
    orders = [use_rules("taharqa"), command("chaos.force-found", name="Company")]
    for unit, pilot, viewer in ("Anvil", "Ash", ALPHA), ("Bolt", "Birch", BRAVO):
        orders.append(command("chaos.pilot-add", name=pilot, gunnery=4, piloting=5))
        orders.append(command("chaos.unit-add", design=MECH, name=unit, pilot=pilot, player=viewer.seat))
    orders += [
        command("chaos.track-add", track=RAID | track),
        command("chaos.track-start", track="Depot Raid"),
    ]
    return Campaign.create(path / "night.warchest", *orders)


@pytest.fixture
def campaign(tmp_path):
    with started(tmp_path) as opened:
        yield opened


def report(campaign, viewer, unit, **fields):
    return Debrief.open(campaign.seen_by(viewer)).with_report(unit, UnitReport(**fields)).save()


def name_enemies(campaign, *enemies):
    return Debrief.open(campaign).with_enemies(enemies).save()


def pilots(campaign, *keys):
    return [tuple(pilot[key] for key in keys) for pilot in campaign.status()["pilots"]]


def test_two_players_report_at_once_and_one_entry_closes_the_books(campaign):
    name_enemies(
        campaign, EnemyReport(key="a", name="Raider", design=MECH, grade="crippled", fate="salvaged")
    )
    alpha, bravo = (Debrief.open(campaign.seen_by(viewer)) for viewer in (ALPHA, BRAVO))
    alpha.with_report("Anvil", UnitReport(grade="heavy", wounds=2, claims=("a",), kills=1)).save()
    bravo.with_report("Bolt", UnitReport(grade="minor")).save()
    debrief = Debrief.open(campaign)
    debrief = debrief.with_sheet(debrief.sheet.but(objectives={"Burn the depot": 1, "Prisoners": 2})).save()
    debrief = answer(campaign, "There were other victims")
    entries = len(campaign.log())

    debrief.confirm(shown=debrief.preview().token)

    assert len(campaign.log()) == entries + 1
    assert campaign.status()["wp"] == 1000 - 200 + 150 + 2 * 25
    assert [unit["grade"] for unit in campaign.status()["units"]] == ["heavy", "minor", "crippled"]
    assert pilots(campaign, "wounds", "kills", "xp") == [(2, 2, 2), (0, 0, 1)]


def test_an_undone_debrief_opens_again_as_it_stood(campaign):
    report(campaign, ALPHA, "Anvil", grade="crippled", wounds=2)
    Debrief.open(campaign).confirm()
    campaign.undo()
    report(campaign, BRAVO, "Bolt", wounds=1)
    Debrief.open(campaign).confirm()
    assert pilots(campaign, "wounds", "xp") == [(2, 1), (1, 1)]


def test_a_kill_claimed_twice_waits_for_the_gm(campaign):
    enemy = EnemyReport(key="a", name="Raider")
    name_enemies(campaign, enemy)
    report(campaign, ALPHA, "Anvil", claims=("a",))
    debrief = report(campaign, BRAVO, "Bolt", claims=("a",))
    with pytest.raises(Impossible, match="Anvil and Bolt claim the Raider"):
        Debrief.open(campaign).confirm()

    name_enemies(campaign, enemy.but(killer=debrief.units[1].id)).confirm()

    assert pilots(campaign, "kills") == [(0,), (1,)]


def test_the_opfor_is_listed_for_the_gm_and_for_players_once_revealed(campaign):
    campaign.do(command("chaos.opfor-accept", units=[{"design": MECH, "gunnery": 4, "piloting": 5}] * 2))
    first, second = Debrief.open(campaign).sheet.enemies
    name_enemies(campaign, first.but(fate="salvaged", prisoner=True), second.but(fate="escaped"))
    assert Debrief.open(campaign.seen_by(ALPHA)).sheet.enemies == ()
    campaign.do(command("chaos.opfor-reveal"))
    report(campaign, ALPHA, "Anvil", claims=(first.key,))
    debrief = Debrief.open(campaign)

    debrief.with_sheet(debrief.sheet.but(victory="partial")).save().confirm()

    status = campaign.status()
    assert (status["units"][2]["name"], status["units"][2]["grade"]) == ("Raider", "destroyed")
    assert len(status["prisoners"]) == 1
    assert pilots(campaign, "kills") == [(1,), (0,)]


def test_a_platoon_is_no_kill(campaign):
    name_enemies(
        campaign, EnemyReport(key="a", name="Raider"), EnemyReport(key="b", name="Rifles", design=PLATOON)
    )
    report(campaign, ALPHA, "Anvil", claims=("a", "b"))
    Debrief.open(campaign).confirm()
    assert pilots(campaign, "kills") == [(1,), (0,)]


def test_the_later_of_two_edits_from_one_version_is_told(campaign):
    phone, laptop = Debrief.open(campaign.seen_by(ALPHA)), Debrief.open(campaign)
    phone.with_report("Anvil", UnitReport(grade="minor")).save()
    with pytest.raises(Stale, match="Alpha lance changed"):
        laptop.with_report("Anvil", UnitReport(grade="heavy")).with_report("Bolt", UnitReport()).save()
    assert [each.grade for each in Debrief.open(campaign).reports.values()] == ["minor"]


def test_a_report_that_arrives_after_the_gm_has_read_stops_the_confirmation(campaign):
    read = Debrief.open(campaign)
    report(campaign, ALPHA, "Anvil", wounds=1)
    with pytest.raises(Stale):
        read.confirm()


def test_players_write_only_their_own_reports(campaign):
    alpha = Debrief.open(campaign.seen_by(ALPHA))
    for attempt in (
        lambda: report(campaign, ALPHA, "Bolt"),
        lambda: report(campaign, SPECTATOR, "Bolt"),
        lambda: report(campaign, ALPHA, "Anvil", ruling="recovered"),
        lambda: report(campaign, ALPHA, "Anvil", pilot_fate="active"),
        lambda: alpha.with_sheet(GmSheet(victory="total")),
        alpha.confirm,
    ):
        with pytest.raises(Forbidden):
            attempt()


def test_an_open_question_must_be_answered_and_its_answer_is_applied(campaign):
    debrief = Debrief.open(campaign)
    lost = Answer(label="It was destroyed", units={debrief.units[0].id: {"grade": "destroyed"}})
    question = Question(key="q", text="No file mentions Anvil.", choices=(Answer(label="Unhurt"), lost))
    debrief = debrief.with_sheet(GmSheet(victory="partial", questions=(question,))).save()
    with pytest.raises(Impossible, match="No file mentions Anvil"):
        debrief.confirm()
    assert Debrief.open(campaign.seen_by(ALPHA)).sheet.questions == ()

    debrief.answered("q", "It was destroyed").save().confirm()

    assert campaign.status()["units"][0]["grade"] == "destroyed"


def test_each_battle_of_a_mini_campaign_has_a_debrief_of_its_own(tmp_path):
    with started(tmp_path, battles=2) as campaign:
        late = Debrief.open(campaign.seen_by(BRAVO))
        report(campaign, ALPHA, "Anvil", kills=1)
        Debrief.open(campaign).confirm()
        with pytest.raises(Stale, match="closed"):
            late.with_report("Bolt", UnitReport(wounds=1)).save()
        assert Debrief.open(campaign).reports == {}
        report(campaign, ALPHA, "Anvil", kills=1)
        Debrief.open(campaign).confirm()
        assert pilots(campaign, "kills", "xp") == [(2, 2), (0, 1)]


def accept(campaign, count=1):
    campaign.do(command("chaos.opfor-accept", units=[{"design": MECH, "gunnery": 4, "piloting": 5}] * count))
    return Debrief.open(campaign).sheet.enemies


def answer(campaign, label):
    debrief = Debrief.open(campaign)
    [question] = (it for it in debrief.questions if label in [choice.label for choice in it.choices])
    return debrief.answered(question.key, label).save()


@pytest.mark.parametrize(("said", "kills"), [("That kill is in its count", 1), ("That is one more", 2)])
def test_a_kill_that_a_player_counted_and_the_gm_named_is_asked_about(campaign, said, kills):
    first, _second = accept(campaign, 2)
    anvil = report(campaign, ALPHA, "Anvil", kills=1).units[0]
    debrief = name_enemies(campaign, first.but(fate="destroyed", killer=anvil.id))
    with pytest.raises(Impossible, match="Anvil has counted 1 kill, and is also named"):
        debrief.confirm()
    answer(campaign, said).confirm()
    assert pilots(campaign, "kills") == [(kills,), (0,)]


def test_more_kills_than_victims_is_asked_about_again_when_the_count_changes(campaign):
    _first, second = accept(campaign, 2)
    name_enemies(campaign, second.but(fate="escaped"))
    report(campaign, ALPHA, "Anvil", kills=1)
    assert Debrief.open(campaign).unsettled() == []
    report(campaign, BRAVO, "Bolt", kills=1)
    assert answer(campaign, "There were other victims").unsettled() == []
    report(campaign, BRAVO, "Bolt", kills=2)
    with pytest.raises(Impossible, match="come to 3 kills, but the enemy's list can account for 1"):
        Debrief.open(campaign).confirm()


def test_a_program_may_report_more_kills_than_victims_and_is_warned(campaign):
    accept(campaign)
    done = campaign.do(command("chaos.track-finish", victory="total", kills={"Ash": 2}))
    assert "That makes 2 kills, and the OpFor can account for 1" in [
        it.text for it in done.lines if it.warning
    ]
    assert pilots(campaign, "kills") == [(2,), (0,)]


@pytest.mark.parametrize(
    "said", [{"prisoner": True}, {"grade": "destroyed"}, {"grade": "minor"}, {"wounds": 1}]
)
def test_closing_waits_for_the_fate_of_an_enemy_of_whom_something_is_said(campaign, said):
    [enemy] = accept(campaign)
    with pytest.raises(Impossible, match="Give the Raider a fate"):
        name_enemies(campaign, enemy.but(**said)).confirm()
    name_enemies(campaign, enemy.but(**said, fate="destroyed")).confirm()
    assert len(campaign.status()["prisoners"]) == ("prisoner" in said)


def test_what_was_said_of_an_objective_or_enemy_that_has_gone_is_named(campaign):
    [enemy] = accept(campaign)
    debrief = name_enemies(campaign, enemy.but(fate="destroyed"))
    debrief.with_sheet(debrief.sheet.but(objectives={"An old objective": 1})).save()
    campaign.do(command("chaos.opfor-withdraw"))
    assert [it.partition(" is no longer")[0] for it in Debrief.open(campaign).unrecorded] == [
        "An old objective",
        "Raider",
    ]


def test_undoing_to_the_first_battle_of_a_mini_campaign_brings_its_debrief_back(tmp_path):
    with started(tmp_path, battles=2) as campaign:
        report(campaign, ALPHA, "Anvil", grade="heavy", wounds=2)
        first = name_enemies(campaign, EnemyReport(key="a", name="Raider", fate="escaped"))
        first.confirm()
        report(campaign, BRAVO, "Bolt", wounds=1)
        Debrief.open(campaign).confirm()
        campaign.undo()
        assert [it.wounds for it in Debrief.open(campaign).reports.values()] == [1]
        campaign.undo()
        again = Debrief.open(campaign)
        assert (again.reports, again.sheet) == (first.reports, first.sheet)


def test_a_mini_campaign_is_not_closed_early_or_unfought_without_asking(tmp_path):
    with started(tmp_path, battles=2) as campaign:
        debrief = Debrief.open(campaign)
        with pytest.raises(Impossible, match="would end it after battle 1"):
            debrief.with_sheet(debrief.sheet.but(last_battle=True)).confirm()
        debrief.confirm()
        with pytest.raises(Impossible, match="No unit has reported on battle 2"):
            Debrief.open(campaign).confirm()
        done = answer(campaign, "It has been fought").confirm()
        assert "Nothing is reported of any unit or pilot in battle 2" in [it.text for it in done.lines]

"""A battle reported from MekBay's `.mul` and force sheet."""

import shutil
from pathlib import Path

import pytest

from tests.megamek.mekbay_files import CASES, mul, place, row, sheet, unit
from tests.megamek.muls import CENTRE, LEFT_TORSO, RIGHT_ARM, at, bin_, gone, hit, record, saved, tag
from warchest import BadInput, Campaign, Impossible
from warchest.base.files import Document
from warchest.journal.viewers import Viewer
from warchest.workflows.battle_files.own_reports import OwnReports
from warchest.workflows.battle_files.uploads import add_battle_files, read_files
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import UnitReport

SUITS = "Elemental Battle Armor [Laser](Sqd5)"
COMPANY = {"Ada": "Atlas AS7-D", "Bo": "Warhammer WHM-6R", "Cy": "Vedette Medium Tank", "Di": SUITS}
PLAYERS = [f'unit edit "{name}\'s" --player {"Ann" if name in ("Ada", "Cy") else "Bob"}' for name in COMPANY]
ATLAS = unit(
    "Atlas AS7-D",
    place("Center Torso", armor=30, index=1),
    place("Left Torso", bin_(8, "IS Ammo LRM-20", 2), index=3),
)
WARHAMMER = unit(
    "Warhammer WHM-6R",
    place("Left Torso", armor=0, structure=0, index=3),
    place("Right Arm", hit(5, "PPC"), index=4),
)
VEDETTE = unit("Vedette Medium Tank", place("FR", armor=9), type="Tracked")
ELEMENTALS = unit(SUITS, place("T1", armor=0), place("T2", armor=0), type="Jump")
ROWS = [
    row("Atlas AS7-D", armor=17),
    row("Warhammer WHM-6R", wounds=2, armor=17, internal=15),
    row("Vedette Medium Tank", armor=11),
    row(SUITS, armor=20),
]
STUCK = "It has structure, critical or motive damage, and cannot move"


def documents(*texts):
    return read_files(
        [Document("force.mul" if text.startswith("<") else "force.csv", text.encode()) for text in texts]
    )


def reading(campaign, seat, *texts):
    return OwnReports.read(Debrief.open(campaign.seen_by(Viewer("player", seat))), documents(*texts))


def upload(campaign, seat, *texts, **answers):
    """`answers` go by topic. It fails unless just those are asked."""
    read = reading(campaign, seat, *texts)
    keys = {question.key.partition("|")[0]: question.key for question in read.findings.questions}
    assert keys.keys() == answers.keys()
    return read.answered({keys[topic]: label for topic, label in answers.items()}).save()


@pytest.fixture
def company(night):
    return night.start(COMPANY, setup=PLAYERS)


@pytest.fixture
def campaign(company):
    with Campaign.open("lancers.warchest") as campaign:
        yield campaign


@pytest.mark.parametrize("victory", ["total", "none"])
def test_one_battle_by_form_by_megamek_and_by_mekbay_ends_in_the_same_state(company, victory):
    shutil.copy("lancers.warchest", "start.bak")

    def ended():
        state = company.status
        for file in Path().glob("lancers.warchest*"):
            shutil.rmtree(file) if file.is_dir() else file.unlink()
        shutil.copy("start.bak", "lancers.warchest")
        return state

    company.cli(
        f'track finish --victory {victory} --damage "Ada\'s=minor" --damage "Bo\'s=crippled" '
        '--damage "Cy\'s=heavy" '
        '--wounds Bo=2 --ammo-spent "Ada\'s" --ammo-spent "Cy\'s" --immobilised "Cy\'s" '
        '--troopers-lost "Di\'s=1" --suits-damaged "Di\'s=1"'
    )
    by_form = ended()
    assert [(it["name"], it["grade"]) for it in by_form["units"][:2]] == [
        ("Ada's", "minor"),
        ("Bo's", "crippled"),
    ]

    survivors = [
        company.own("Ada", at(CENTRE, armor=30), at(LEFT_TORSO, bin_(8, "IS Ammo LRM-20", 2))),
        company.own("Bo", gone(LEFT_TORSO), at(RIGHT_ARM, hit(5, "PPC")), hits=2),
        company.own(
            "Cy",
            tag("tcriticals", engine="hit"),
            at(0, bin_(1, "IS Ammo AC/5", 12)),
            at(1, armor=9),
            type="Tracked",
        ),
        company.own("Di", gone(1), at(2, armor=0), type="Jump"),
    ]
    company.finish(record(survivors=survivors), flags=f"--victory {victory}")
    assert ended() == by_form

    with Campaign.open("lancers.warchest") as campaign:
        upload(campaign, "Ann", mul(ATLAS, VEDETTE), sheet(ROWS[0], ROWS[2]), state=STUCK, ammunition="Yes")
        upload(
            campaign, "Bob", mul(WARHAMMER, ELEMENTALS), hits="2 hits", troopers="1 is dead", ammunition="No"
        )
        debrief = Debrief.open(campaign)
        debrief.with_sheet(debrief.sheet.but(victory=victory)).save().confirm()
    assert ended() == by_form

    files = saved("a.mul", mul(ATLAS, WARHAMMER, VEDETTE, ELEMENTALS)), saved("a.csv", sheet(*reversed(ROWS)))
    company.cli(
        f'track finish --victory {victory} --mul {files[0]} --mul {files[1]} --damage "Cy\'s=heavy" '
        '--immobilised "Cy\'s" --ammo-spent "Cy\'s" --troopers-lost "Di\'s=1" --suits-damaged "Di\'s=1"'
    )
    assert ended() == by_form


def test_a_player_fills_in_only_their_own_part(campaign):
    read = reading(campaign, "Ann", mul(ATLAS, WARHAMMER, VEDETTE, ELEMENTALS), sheet(*ROWS))
    debrief = read.answered({it.key: it.choices[0].label for it in read.findings.questions}).save()
    assert [debrief.force.unit(id_).name for id_ in debrief.reports] == ["Ada's", "Cy's"]
    assert f"not yours to report: Warhammer WHM-6R, {SUITS}." in " ".join(read.findings.notes)
    with pytest.raises(BadInput, match="none of the units"):
        reading(campaign, "Ann", mul(WARHAMMER))
    with pytest.raises(Impossible, match="You run none"):
        reading(campaign, "Cat", mul(ATLAS))


def test_a_player_cannot_bring_megameks_record(company, campaign):
    with pytest.raises(BadInput, match="is not from MekBay"):
        reading(campaign, "Ann", record(survivors=company.unhurt()))


def test_nothing_is_saved_until_every_question_is_answered(campaign):
    with pytest.raises(Impossible, match="How many hits did Ada take"):
        reading(campaign, "Ann", mul(ATLAS)).answered({})
    assert Debrief.open(campaign).reports == {}


def test_the_two_files_may_come_one_after_the_other_and_keep_what_was_typed(campaign):
    Debrief.open(campaign).with_report("Bo's", UnitReport(kills=2, wounds=1)).save()
    read = reading(campaign, "Bob", mul(WARHAMMER))
    assert [read.likely(it).label for it in read.findings.questions] == ["1 hit"]
    upload(campaign, "Bob", mul(WARHAMMER), hits="1 hit")
    read = reading(campaign, "Bob", sheet(ROWS[1]))
    likely = {it.key: read.likely(it).label for it in read.findings.questions}
    [report] = read.answered(likely).save().reports.values()
    assert (report.grade, report.wounds, report.kills, report.sheet.at(LEFT_TORSO).gone) == (
        "crippled",
        2,
        2,
        True,
    )


@pytest.mark.parametrize(
    ("figures", "grade", "is_asked"),
    [
        ({}, "intact", False),
        ({"armor": 4}, "minor", True),
        ({"internal": 1}, "heavy", True),
        ({"destroyed": True}, "destroyed", True),
    ],
)
def test_a_force_sheet_alone_gives_the_least_that_it_can_be(campaign, figures, grade, is_asked):
    found = reading(campaign, "Ann", sheet(row("Atlas AS7-D", **figures))).findings
    assert [report.grade for report in found.reports.values()] == [grade]
    assert any("What state" in it.text for it in found.questions) == is_asked


def test_like_units_are_told_apart_by_their_skills_or_asked_about(night):
    locusts = dict.fromkeys(("Ada", "Bo", "Cy"), "Locust LCT-1V")
    night.start(locusts, setup=["pilot edit Cy --gunnery 3"])
    file = mul(
        unit("Locust LCT-1V", place("Head", armor=1), skills=(3, 5), id="a"),
        unit("Locust LCT-1V", id="b"),
        unit("Locust LCT-1V", place("Head", structure=1), id="c"),
    )
    with Campaign.open("lancers.warchest") as campaign:
        read = OwnReports.read(Debrief.open(campaign), documents(file))
        which = [it for it in read.findings.questions if it.key.startswith("unit")]
        answers = {it.key: it.choices[0].label for it in read.findings.questions}
        assert [read.likely(it) for it in which] == [None, None]
        with pytest.raises(Impossible, match="chosen for two units"):
            read.answered(answers)
        debrief = read.answered(answers | {which[0].key: which[0].choices[1].label}).save()
    assert [report.grade for report in debrief.reports.values()] == ["heavy", "intact", "minor"]


def test_two_players_like_sheets_are_two_units(night):
    night.start(dict.fromkeys(("Ada", "Bo"), "Locust LCT-1V"), setup=["pilot edit Bo --gunnery 3"])
    files = (
        saved("a.csv", sheet(row("Locust LCT-1V", armor=3))),
        saved("b.csv", sheet(row("Locust LCT-1V", (3, 5), wounds=1))),
    )
    night.cli(f"track finish --victory total --mul {files[0]} --mul {files[1]}")
    assert (list(night.grades.values()), night.pilot("Ada")["wounds"], night.pilot("Bo")["wounds"]) == (
        ["minor", "intact"],
        0,
        1,
    )


def test_the_gm_is_asked_whether_stripped_troopers_live(night):
    night.start({"Di": SUITS})
    with Campaign.open("lancers.warchest") as campaign:
        debrief = add_battle_files(Debrief.open(campaign), CASES / "mekbay-export.mul")
        [question] = (it for it in debrief.sheet.questions if "3 troopers" in it.text)
        [report] = debrief.answered(question.key, "3 are dead").reports.values()
    assert (report.troopers_lost, report.suits_damaged) == (3, 0)


def test_the_command_line_takes_a_mul_with_no_answers_and_says_what_it_assumed(night):
    night.start({"Ada": "Atlas AS7-D"}, setup=["pilot edit Ada --wounds 1"])
    warnings = night.finish(mul(ATLAS))
    assert 'How many hits did Ada take in this battle? The answer is taken to be "None".' in warnings
    assert (night.grades, night.pilot("Ada")["wounds"]) == ({"Ada's": "minor"}, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("chassis,model,BV\nAtlas,AS7-D,1897\n", "no column for armorDamage, internalDamage, destroyed"),
        (sheet(row("Atlas AS7-D", wounds="two")), "line 2, wounds: should be a number"),
        (sheet(row("Atlas AS7-D", armor=-1)), "should be 0 or more"),
        (sheet(row("Atlas AS7-D"))[:-9], "is missing"),
        (sheet(), "lists no units"),
    ],
)
def test_a_sheet_that_cannot_be_read_names_the_cause_and_changes_nothing(company, text, cause):
    before = Path("lancers.warchest").read_bytes()
    assert cause in company.cli.refused(f"track finish --victory total --mul {saved('a.csv', text)}")
    assert Path("lancers.warchest").read_bytes() == before


def test_a_pilot_who_was_called_dead_by_mistake_lives_again(campaign):
    upload(campaign, "Ann", mul(ATLAS), hits="Killed")
    [report] = upload(campaign, "Ann", mul(ATLAS), hits="2 hits").reports.values()
    assert (report.wounds, report.pilot_fate) == (2, None)

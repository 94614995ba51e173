"""Whose a unit is, what became of its crew, and what the GM is asked."""

import pytest

from tests.megamek.muls import (
    CENTRE,
    EJECTION,
    LEFT_LEG,
    LEFT_TORSO,
    MOTIVE,
    RIGHT_ARM,
    RIGHT_TORSO,
    at,
    bin_,
    entity,
    gone,
    on_foot,
    pilot,
    record,
    saved,
    tag,
    unit_list,
)
from warchest import Campaign, Impossible, Order, battle_report, command
from warchest.systems.chaos import SYSTEM

TANKS = {"Ada": "Vedette Medium Tank", "Bo": "Griffin GRF-1N"}


def ejected(night, name="Bo", **walker):
    id_ = night.sent[name].find("pilot").get("externalId")
    return night.own(name, EJECTION, ejected="true"), on_foot(name, externalId=id_, **walker)


def test_wounds_in_the_file_are_a_total_and_are_not_added_again(night):
    night.start(setup=["pilot edit Ada --wounds 2", "pilot edit Bo --wounds 2", "pilot edit Cy --wounds 2"])
    assert night.sent["Ada"].find("pilot").get("hits") == "2"
    told = night.finish(
        record(survivors=[night.own("Ada", hits=3), night.own("Bo", hits=2), *night.unhurt("Ada", "Bo")])
    )
    assert [it["wounds"] for it in night.status["pilots"]] == [3, 2, 2, 0]
    assert "Cy went in with 2 wounds, but has 0 in the file" in told


def test_fewer_hits_than_a_pilot_went_in_with_are_asked_about(night):
    night.start(setup=["pilot edit Ada --wounds 2"])
    text = record(survivors=[night.own("Ada", hits=1), *night.unhurt("Ada")])
    assert "Are those new wounds?" in night.refused(text)
    night.finish(text, flags="--answer 1a")
    assert night.pilot("Ada")["wounds"] == 3


def test_typed_flags_override_the_file(night):
    night.start()
    text = record(
        survivors=[
            night.own("Ada", gone(LEFT_TORSO), hits="Dead"),
            night.own("Bo", hits="Dead"),
            *night.unhurt("Ada", "Bo"),
        ]
    )
    night.finish(text, flags='--damage "ada\'s=minor" --wounds ada=2 --fate Bo=captured')
    assert night.grades["Ada's"] == "minor"
    assert [(it["status"], it["wounds"]) for it in night.status["pilots"][:2]] == [
        ("active", 2),
        ("captured", 0),
    ]


def test_last_weeks_file_is_refused(night):
    night.start()
    text = record(survivors=[night.own("Ada", at(CENTRE, armor=1)), *night.unhurt("Ada")])
    night.finish(text)
    night.cli("track start Next")
    assert "already reported a battle of Raid" in night.refused(text.replace("\n", "\r\n"))


def test_a_file_saved_before_the_battle_is_pointed_out(night):
    assert "saved before the battle?" in night.start().finish(unit_list(*night.unhurt()))


def test_records_that_differ_give_the_worse_and_say_so(night):
    night.start()
    early = record(survivors=[night.own("Ada", at(CENTRE, armor=9), hits=2), *night.unhurt("Ada")])
    late = record(
        survivors=[night.own("Ada", at(CENTRE, armor=0, structure=4), hits=1), *night.unhurt("Ada")]
    )
    assert "The records differ about Ada's" in night.finish(late, early)
    assert (night.grades["Ada's"], night.pilot("Ada")["wounds"]) == ("heavy", 2)


def test_twins_with_no_ids_or_names_are_asked_about(night):
    night.start({"Ada": "Atlas AS7-D", "Bo": "Atlas AS7-D"})
    twins = [
        entity("Atlas AS7-D", pilot("X", hits=1), at(CENTRE, armor=1), id="x"),
        entity("Atlas AS7-D", pilot("Y")),
    ]
    text = record(
        survivors=twins, salvage=[entity("Locust LCT-1V", gone(CENTRE))], kills=[("Locust LCT-1V (Bot)", "x")]
    )
    assert "--answer 2a  The one that has minor damage, with X, who has 1 hit" in night.refused(text)
    night.finish(text, flags="--answer 1b --answer 2a")
    assert [(it["wounds"], it["kills"]) for it in night.status["pilots"]] == [(0, 0), (1, 1)]
    assert list(night.grades.values()) == ["intact", "minor", "destroyed"]


def test_the_only_survivor_of_a_design_is_ours_but_the_only_wreck_need_not_be(night):
    night.start({"Ada": "Atlas AS7-D", "Bo": "Griffin GRF-1N"})
    text = record(
        survivors=[entity("Atlas AS7-D", pilot("X"), at(CENTRE, armor=1))],
        salvage=[entity("Griffin GRF-1N", pilot("Y"), gone(CENTRE))],
    )
    assert "which unit is our Bo's" in night.refused(text)
    assert "Ada's is taken to be Atlas AS7-D (X)" in night.finish(text, flags='--damage "Bo\'s=intact"')
    assert night.grades == {"Ada's": "minor", "Bo's": "intact"}


def test_an_enemy_of_the_same_design_is_not_offered_for_a_missing_unit(night):
    text = record(survivors=night.start().unhurt("Di"), retreated=[entity("Griffin GRF-1N", pilot("Zed"))])
    assert "Di's was deployed, but is not in the files" in night.refused(text)


def test_pilots_who_changed_places_are_asked_about(night):
    night.start()
    swapped = entity("Atlas AS7-D", pilot("Bo", hits=2), id=night.id("Ada"))
    assert "Bo rides Ada's, which is Ada's" in night.refused(
        record(survivors=[swapped, *night.unhurt("Ada")])
    )


def test_a_pilot_picked_up_by_the_enemy_is_captured_and_theirs_by_us_is_a_prisoner(night):
    wreck, walker = ejected(night.start(), carrier="foe")
    theirs = [
        entity("Locust LCT-1V", pilot("Zed", ejected="true"), EJECTION),
        on_foot("Zed", carrier=night.id("Ada")),
    ]
    captor = entity("Dragon DRG-1N", pilot("Yan"), id="foe")
    night.finish(
        record(
            survivors=[*night.unhurt("Bo"), walker],
            salvage=[wreck, captor, *theirs],
            kills=[("Locust LCT-1V (Bot)", "None")],
        )
    )
    assert night.pilot("Bo")["status"] == "captured"
    assert [it["name"] for it in night.status["prisoners"]] == ["Zed"]


def test_our_pilot_on_foot_among_the_wrecks_is_asked_about(night):
    text = record(survivors=night.start().unhurt("Bo"), salvage=ejected(night))
    assert "Bo ejected and was then lost on foot" in night.refused(text)
    night.finish(text, flags="--fate Bo=dead")
    assert night.pilot("Bo")["status"] == "dead"


def test_a_tank_with_full_armour_is_destroyed_if_our_own_record_has_it_as_salvage(night):
    tank = night.start(TANKS).own("Ada", MOTIVE, type="Tracked")
    assert "shows no fatal damage" in night.finish(record(survivors=night.unhurt("Ada"), salvage=[tank]))
    assert night.grades["Ada's"] == "destroyed"


def test_a_tank_listed_as_retreated_is_no_wreck(night):
    tank = night.start(TANKS).own("Ada", MOTIVE, tag("tcriticals", engine="hit"), type="Tracked")
    night.finish(record(survivors=night.unhurt("Ada"), retreated=[tank]), flags="--victory none")
    assert night.grades["Ada's"] == "heavy"


def test_a_roster_imported_twice_has_no_id_twice(cli):
    cli("new lancers.warchest --rules chaos")
    saved("one.mul", unit_list(entity("Atlas AS7-D", pilot("Ada", externalId="p"), id="u")))
    cli("roster import one.mul")
    cli("roster import one.mul")
    cli("roster export both.mul")
    first, second = cli.json("inspect both.mul")["units"]
    assert first["id"] == "u" != second["id"]


def test_the_library_reports_one_battle_of_several(night):
    text = record(survivors=[night.start().own("Ada", hits=2), *night.unhurt("Ada", "Di")])
    with Campaign.open("lancers.warchest") as campaign:
        with pytest.raises(Impossible, match="Di's was deployed"):
            battle_report(campaign, saved("one.mul", text), last=False)
        report = battle_report(campaign, "one.mul", last=False, damage={"Di's": "minor"}, kills={"Bo": 1})
        campaign.do(Order(report, overrule="one more battle"), command("chaos.track-finish", victory="none"))
    assert (night.pilot("Ada")["wounds"], night.pilot("Bo")["kills"], night.grades["Di's"]) == (2, 1, "minor")


def test_in_the_enemys_record_salvage_holds_our_survivors(night):
    tank = night.start(TANKS).own("Ada", MOTIVE, type="Tracked")
    text = record(
        survivors=[entity("Dragon DRG-1N", pilot("Yan"))], salvage=[tank], retreated=night.unhurt("Ada")
    )
    assert "the enemy's record" in night.finish(text, flags="--victory none")
    assert night.grades == {"Ada's": "intact", "Bo's": "intact"}


@pytest.mark.parametrize(
    ("flags", "kept"), [("--victory none", False), ('--victory none --recovered "Ada\'s"', True), ("", True)]
)
def test_an_immobile_tank_stays_on_a_lost_field(night, flags, kept):
    tank = night.start(TANKS).own("Ada", MOTIVE, tag("tcriticals", engine="hit"), type="Tracked")
    night.finish(record(survivors=[tank, *night.unhurt("Ada")]), flags=flags)
    assert night.grades.get("Ada's") == ("heavy" if kept else None)


def field(night):
    return record(
        survivors=night.unhurt(),
        salvage=[
            entity("Locust LCT-1V", pilot("Wrecked"), gone(CENTRE), at(RIGHT_ARM, armor=1)),
            entity("Dragon DRG-1N", pilot("Standing"), gone(LEFT_TORSO)),
            entity("Commando COM-2D", pilot("Friend"), gone(CENTRE)),
        ],
        kills=[("Locust LCT-1V (Bot (2))", "someone else")],
    )


@pytest.mark.parametrize(
    ("flags", "claimed"),
    [
        ("", {"Locust LCT-1V": "destroyed"}),
        ("--victory none", {}),
        ("--enemy 'locust lct-1v=destroyed'", {}),
        ("--salvage 'LCT-1V Locust=crippled'", {"Locust LCT-1V": "crippled"}),
        ("--salvage 'Dragon DRG-1N=crippled'", {"Locust LCT-1V": "destroyed", "Dragon DRG-1N": "crippled"}),
        ("--surrendered 'Atlas AS7-D=minor'", {"Locust LCT-1V": "destroyed", "Atlas AS7-D": "minor"}),
    ],
)
def test_only_the_enemys_wrecks_are_claimed_unless_the_gm_says_more(night, flags, claimed):
    told = night.start().finish(field(night), flags=flags)
    assert dict(list(night.grades.items())[4:]) == claimed
    assert "may be an ally's, so they are not claimed: Commando COM-2D" in told
    assert "the GM's to say: Dragon DRG-1N (crippled)" in told
    assert not any(it["kills"] for it in night.status["pilots"])


def test_a_track_without_salvage_claims_nothing(night):
    night.start(salvage=False).finish(field(night))
    assert len(night.grades) == 4


def test_damage_is_carried_until_repaired_and_shots_until_rearmed(night):
    damage = at(RIGHT_TORSO, bin_(11, "IS Ammo AC/20", 2), armor=7)
    night.start().finish(record(survivors=[night.own("Ada", damage), *night.unhurt("Ada")]))

    def carried():
        atlas = night.exported()["Ada"]
        return [it.get("points") for it in atlas.iter("armor")], [
            it.get("shots") for it in atlas.iter("slot")
        ]

    assert carried() == (["7"], ["2"])
    night.cli('repair "Ada\'s"')
    assert carried() == ([], ["2"])
    night.cli("undo")
    night.cli('rearm "Ada\'s"')
    assert carried() == (["7"], [])
    night.cli('unit edit "Ada\'s" --grade intact')
    assert carried() == ([], [])


def test_an_abandoned_mech_goes_out_again_with_a_cockpit(night):
    wreck, walker = ejected(night.start())
    night.finish(record(survivors=[*night.unhurt("Bo"), walker], salvage=[wreck]))
    again = night.exported()["Bo"]
    assert (night.grades["Bo's"], list(again.iter("slot")), again.find("pilot").get("ejected")) == (
        "heavy",
        [],
        "false",
    )


def test_troopers_lost_earlier_go_out_marked_and_are_not_lost_again(night):
    lance = {"Ada": "Foot Platoon (Rifle)", "Bo": "Elemental Battle Armor [Laser](Sqd5)"}
    night.start(
        lance,
        setup=[
            'unit edit "Ada\'s" --troopers-lost 3',
            'unit edit "Bo\'s" --troopers-lost 1 --suits-damaged 1',
        ],
    )
    assert night.sent["Ada"].find("location/armor").attrib == {"points": "25", "type": "Internal"}
    assert night.sent["Bo"].find("location").attrib == {"index": "5", "isDestroyed": "true"}
    night.finish(
        record(
            survivors=[
                night.own("Ada", at(0, structure=20), type="Leg"),
                night.own("Bo", gone(1), gone(5), type="Jump"),
            ]
        )
    )
    assert [(it["troopers_lost"], it["suits_damaged"]) for it in night.status["units"]] == [(8, 0), (2, 0)]


def test_an_enemy_who_escapes_returns_with_its_damage(night):
    def accept(*units):
        night.do("opfor-accept", units=[{"gunnery": 3, "piloting": 4} | it for it in units])

    night.start()
    accept(
        {"design": "Locust LCT-1V", "pilot": "Zed", "leader": True, "command": 2},
        {"design": "Locust LCT-1V", "pilot": "Yan"},
    )
    zed, yan = night.exported("opfor").values()
    assert (zed.get("commander"), zed.find("pilot").get("commandB"), yan.get("commander")) == (
        "true",
        "2",
        None,
    )
    text = record(
        survivors=night.unhurt(),
        retreated=[
            entity("Locust LCT-1V", pilot("Zed", hits=1), at(LEFT_LEG, armor=2), id=zed.get("externalId"))
        ],
        salvage=[entity("Locust LCT-1V", pilot("Yan"), gone(CENTRE), id=yan.get("externalId"))],
    )
    night.finish(text)
    assert night.grades["Locust LCT-1V"] == "destroyed"
    night.cli("track start Next")
    with Campaign.open("lancers.warchest") as campaign:
        [[escaped]] = (force.at_large for force in campaign.state(SYSTEM).forces.values())
    accept({"design": "Locust LCT-1V", "returning": escaped})
    again = night.exported("opfor")["Zed"]
    assert (again.get("externalId"), again.find("pilot").get("hits")) == (zed.get("externalId"), "1")
    assert again.find("location[@index='7']/armor").get("points") == "2"


def test_an_export_says_what_megamek_will_need(night):
    setup = [
        "pilot edit 'A & B' --command 1 --ability 'Laser Specialist' --ability Sniper",
        'unit edit "A & B\'s" --grade minor',
    ]
    night.start({"A & B": "Atlas AS7-D"}, setup=setup)
    told = " ".join(night.cli.json("megamek export deployed out.mul --megamek-version 0.50.06")["warnings"])
    for words in (
        "pilot_advantages, edge, command_init",
        "by grade alone",
        "needs mending",
        'ability "sniper"',
    ):
        assert words in told
    assert night.sent["A & B"].find("pilot").get("advantages") == "gunnery_laser::sniper"
    assert night.cli.json("inspect out.mul")["version"] == "0.50.06"
    assert "should end in .mul" in night.cli.refused("megamek export roster lancers.warchest")
    assert "no OpFor" in night.cli.refused("megamek export opfor out.mul")

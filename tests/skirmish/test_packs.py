"""The tables of the rules, and the nine switches."""

import pytest

from tests.skirmish.playing import Table, figure, rules_of, told
from warchest import BadInput
from warchest.systems.skirmish import SYSTEM

SWITCHES = list(rules_of("atow").house.model_dump())


def test_all_nine_switches_off_gives_the_book():
    assert len(SWITCHES) == 9
    assert all(rules_of("scrapyard").house.model_dump().values())
    assert rules_of("scrapyard", **dict.fromkeys(SWITCHES, False)).figures() == rules_of("atow").figures()


# AP/BD, ranges, shots, burst and recoil.
WEAPONS = {
    "Auto-pistol": ("3B/4", "5/20/45/105", 10, 0, 0),
    "Magnum auto-pistol": ("3B/5", "5/20/50/120", 8, 0, 0),
    "M&G Service auto-pistol": ("3B/4", "5/20/40/85", 8, 0, 0),
    "Submachine gun": ("3B/3", "5/16/35/80", 50, 10, 1),
    "Automatic rifle": ("4B/4", "30/75/170/415", 30, 15, 1),
    "TK assault rifle": ("4B/4", "25/70/160/410", 20, 10, 1),
    "Sniper rifle": ("5B/4", "45/150/340/700", 5, 0, 0),
    "Light machine gun": ("5B/3", "30/80/190/450", 45, 15, 2),
    "Laser pistol": ("4E/3", "15/35/80/225", 15, 0, 0),
    "Laser rifle": ("4E/4", "60/205/465/1100", 6, 0, 0),
    "Knife": ("1M/1", "", 0, 0, 0),
    "Vibroblade": ("6M/2", "", 0, 0, 0),
    "Micro grenade": ("2X/8", "1/2/3/4", 0, 0, 0),
    "Mini grenade": ("3X/10", "1/2/3/4", 0, 0, 0),
    "Grenade": ("4X/12", "1/2/3/4", 0, 0, 0),
    "Satchel charge": ("8X/12", "0.5/1/1.5/2", 0, 0, 0),
}


def test_weapons(pack):
    assert {
        name: (it.rating, "/".join(f"{float(m):g}" for m in it.ranges), it.shots, it.burst, it.recoil)
        for name, it in rules_of(pack).weapons.items()
    } == WEAPONS
    assert rules_of(pack).weapons["Light machine gun"].skill == "Support Weapons"


def test_armour(pack):
    assert {name: it.rating for name, it in rules_of(pack).armour.items()} == {
        "None": "0/0/0/0",
        "Flak": "1/5/1/3",
        "Ablative": "3/1/6/1",
        "Ablative/flak": "2/4/5/2",
        "Ballistic plate": "4/6/5/4",
        "Lyran infantry": "3/5/4/3",
        "Free Worlds infantry": "5/6/4/3",
    }


def test_skills(pack):
    assert {name: (it.target, "+".join(it.links)) for name, it in rules_of(pack).skills.items()} == {
        "Small Arms": (7, "DEX"),
        "Support Weapons": (7, "DEX"),
        "Thrown": (7, "DEX"),
        "Perception": (7, "INT"),
        "Stealth": (8, "RFL+INT"),
        "Leadership": (8, "WIL+CHA"),
        "Melee": (8, "RFL+DEX"),
        "MedTech": (7, "INT"),
    }


def test_what_each_action_costs(pack):
    costs = rules_of(pack).actions
    assert {cost: " ".join(it for it in costs if costs[it] == cost) for cost in costs.values()} == {
        "incidental": "walk crouch go-prone stand drop withdraw",
        "simple": "run crawl attack throw reload ready stow pick-up clear-stun look cook-off lead",
        "complex": "sprint evade aim suppress recover stop-bleeding hide",
    }


def test_every_figure_has_its_source_or_mark(pack):
    rules = rules_of(pack)
    assert [
        key for key in rules.figures() if not any(f"{key}.".startswith(f"{s}.") for s in rules.sources)
    ] == []
    marks = {
        "weapons.Knife.bd": "secondary",
        "weapons.Laser rifle.shots": "default",
        "skills.Melee.target": "default",
        "skills.MedTech.target": "default",
        "spotting.fired": "default",
        "archetypes.Scout.armour": "default",
        "grenades.fuse": "source",
        "house.lead": "source",
    }
    assert {key: rules.source(key).mark for key in marks} == marks


def test_a_default_is_marked_in_the_working(pack):
    table = Table(pack, figure("Ash", "Blue", skills={"Melee": 1}), figure("Rex", "Red"))
    assert "Melee [default]" in told(table("melee", "Ash", target="Rex", preview=True))


def test_a_group_adds_its_own_weapon_and_armour(tmp_path):
    own = tmp_path / "ours.toml"
    own.write_text(
        'extends = "scrapyard"\n'
        'weapons.Nailgun = { ap = 2, kind = "B", bd = 6, ranges = [2, 4, 6, 8], shots = 3 }\n'
        "armour.Leathers = { M = 1, B = 3, E = 0, X = 1 }\n"
    )
    table = Table(str(own), figure("Ash", "Blue", "nailgun"), figure("Rex", "Red", armour="leathers", BOD=10))
    table("shoot", "Ash", target="Rex", dice=[3, 9])
    assert table.hurt("Rex") == (4, 2)  # 6, less a gap of 1, and 1 more into fatigue
    assert table.rules.source("weapons.Nailgun.bd").mark == "house"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('weapons.Bow = { ap = 1, kind = "M", bd = 3, shots = 1 }', "needs both its ranges and its shots"),
        ('weapons.Bow = { ap = 1, kind = "M", bd = 3, shots = 1, ranges = [9, 1, 2, 3] }', "four rising"),
        ('weapons.Knife.skill = "Mellee"', 'did you mean "Melee"'),
        ('archetypes.Scout.weapons = ["Snipper rifle"]', 'did you mean "Sniper rifle"'),
        ("house.overwach = false", 'did you mean "overwatch"'),
        ('grenades.fuse = "actve / 2"', 'did you mean "active"'),
    ],
)
def test_a_faulty_pack_is_refused_with_the_cause(tmp_path, line, cause):
    (tmp_path / "ours.toml").write_text(f'extends = "atow"\n{line}\n')
    with pytest.raises(BadInput, match=cause):
        SYSTEM.load_pack(tmp_path / "ours.toml")

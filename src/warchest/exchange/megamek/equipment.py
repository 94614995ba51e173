"""The common weapons' and ammunition's figures, which MegaMek's files leave out. From Total Warfare.

Whatever is not here is unknown, and is reported as such.
"""

import re
from typing import NamedTuple


class Weapon(NamedTuple):
    damage: int  # the most in one turn
    range: int  # long, in hexes
    slots: int = 1


_INNER_SPHERE = {
    "smalllaser": Weapon(3, 3), "mediumlaser": Weapon(5, 9), "largelaser": Weapon(8, 15, 2),
    "ersmalllaser": Weapon(3, 5), "ermediumlaser": Weapon(5, 12), "erlargelaser": Weapon(8, 19, 2),
    "smallpulselaser": Weapon(3, 3), "mediumpulselaser": Weapon(6, 6), "largepulselaser": Weapon(9, 10, 2),
    "ppc": Weapon(10, 18, 3), "erppc": Weapon(10, 23, 3), "lightppc": Weapon(5, 18, 2),
    "heavyppc": Weapon(15, 18, 4), "snppc": Weapon(10, 15, 2), "plasmarifle": Weapon(10, 15, 2),
    "flamer": Weapon(2, 3), "vehicleflamer": Weapon(2, 3),
    "mg": Weapon(2, 3), "lightmg": Weapon(1, 6), "heavymg": Weapon(3, 2),
    "ac2": Weapon(2, 24), "ac5": Weapon(5, 18, 4), "ac10": Weapon(10, 15, 7), "ac20": Weapon(20, 9, 10),
    "lbxac2": Weapon(2, 27, 4), "lbxac5": Weapon(5, 21, 5),
    "lbxac10": Weapon(10, 18, 6), "lbxac20": Weapon(20, 12, 11),
    "ultraac2": Weapon(4, 25, 3), "ultraac5": Weapon(10, 20, 5),
    "ultraac10": Weapon(20, 18, 7), "ultraac20": Weapon(40, 10, 10),
    "rotaryac2": Weapon(12, 18, 3), "rotaryac5": Weapon(30, 15, 6),
    "gaussrifle": Weapon(15, 22, 7), "lightgaussrifle": Weapon(8, 25, 5),
    "heavygaussrifle": Weapon(25, 20, 11),
    "lrm5": Weapon(5, 21), "lrm10": Weapon(10, 21, 2), "lrm15": Weapon(15, 21, 3), "lrm20": Weapon(20, 21, 5),
    "srm2": Weapon(4, 9), "srm4": Weapon(8, 9), "srm6": Weapon(12, 9, 2),
    "streaksrm2": Weapon(4, 9), "streaksrm4": Weapon(8, 9), "streaksrm6": Weapon(12, 9, 2),
    "mrm10": Weapon(10, 15, 2), "mrm20": Weapon(20, 15, 3),
    "mrm30": Weapon(30, 15, 5), "mrm40": Weapon(40, 15, 7),
}  # fmt: skip
_CLAN = {
    "ersmalllaser": Weapon(5, 6), "ermediumlaser": Weapon(7, 15), "erlargelaser": Weapon(10, 25),
    "smallpulselaser": Weapon(3, 6), "mediumpulselaser": Weapon(7, 12), "largepulselaser": Weapon(10, 20, 2),
    "erppc": Weapon(15, 23, 2), "flamer": Weapon(2, 3),
    "mg": Weapon(2, 3), "lightmg": Weapon(1, 6), "heavymg": Weapon(3, 2),
    "lbxac2": Weapon(2, 30, 3), "lbxac5": Weapon(5, 24, 4),
    "lbxac10": Weapon(10, 18, 5), "lbxac20": Weapon(20, 12, 9),
    "ultraac2": Weapon(4, 27, 2), "ultraac5": Weapon(10, 21, 3),
    "ultraac10": Weapon(20, 18, 4), "ultraac20": Weapon(40, 12, 8), "gaussrifle": Weapon(15, 22, 6),
    "lrm5": Weapon(5, 21), "lrm10": Weapon(10, 21), "lrm15": Weapon(15, 21, 2), "lrm20": Weapon(20, 21, 4),
    "srm2": Weapon(4, 9), "srm4": Weapon(8, 9), "srm6": Weapon(12, 9),
    "streaksrm2": Weapon(4, 12), "streaksrm4": Weapon(8, 12), "streaksrm6": Weapon(12, 12, 2),
}  # fmt: skip

_SHOTS_IN_A_BIN = {
    "ac2": 45, "ac5": 20, "ac10": 10, "ac20": 5, "mg": 200, "mgfull": 200, "mghalf": 100,
    "gauss": 8, "lightgauss": 16, "heavygauss": 4, "plasmarifle": 10, "vehicleflamer": 20,
    "lrm5": 24, "lrm10": 12, "lrm15": 8, "lrm20": 6, "srm2": 50, "srm4": 25, "srm6": 15,
    "mrm10": 24, "mrm20": 12, "mrm30": 8, "mrm40": 6, "atm3": 20, "atm6": 10, "atm9": 7, "atm12": 5,
    "arrowiv": 5, "sniper": 10, "thumper": 20, "ams": 12,
}  # fmt: skip
_CLAN_SHOTS_IN_A_BIN = _SHOTS_IN_A_BIN | {"ams": 24}
_SAME_COUNT = re.compile(
    "ammo|streak|ultra|rotary|cluster|inferno|homing|(artemisv?|narc)capable|(?<=[0-9])(er|he)$"
)

# As MegaMek shows them, which is how a Weapon Specialist must name one.
_WEAPON_NAMES = (
    *(f"{kind}{size} Laser" for kind in ("", "ER ", "Heavy ") for size in ("Small", "Medium", "Large")),
    *(f"{size} {kind} Laser" for kind in ("Pulse", "X-Pulse") for size in ("Small", "Medium", "Large")),
    *("ER Micro Laser", "Micro Pulse Laser", "PPC", "ER PPC", "Light PPC", "Heavy PPC", "Snub-Nose PPC"),
    *("Flamer", "Plasma Rifle", "Plasma Cannon", "Machine Gun", "Light Machine Gun", "Heavy Machine Gun"),
    *(
        "Gauss Rifle",
        "Light Gauss Rifle",
        "Heavy Gauss Rifle",
        "AP Gauss Rifle",
        "HAG/20",
        "HAG/30",
        "HAG/40",
    ),
    *(name.format(size) for name in ("AC/{}", "Ultra AC/{}", "LB {}-X AC") for size in (2, 5, 10, 20)),
    *(f"{kind} AC/{size}" for kind in ("Rotary", "Light") for size in (2, 5)),
    *(f"{kind} {size}" for kind in ("LRM", "Streak LRM", "Thunderbolt") for size in (5, 10, 15, 20)),
    *(f"{kind} {size}" for kind in ("SRM", "Streak SRM") for size in (2, 4, 6)),
    *(f"MRM {size}" for size in (10, 20, 30, 40)),
    *(f"MML {size}" for size in (3, 5, 7, 9)),
    *(f"ATM {size}" for size in (3, 6, 9, 12)),
)

_NO_WEAPON = re.compile(
    "^$|empty|ammo|pods|actuator|shoulder|hip|engine|gyro|cockpit|sensors|lifesupport|avionics|landinggear|heatsink"
    "|jumpjet|endo|ferro|case|artemis|ecm|probe|c3|^tag|masc|tsm|targetingcomputer|antimissile|^ams|hatchet|sword"
)
_MAKER = re.compile(r"^(?:(Clan|CL)|IS) ?")
_MOUNTING = re.compile(r"\((r|t|omnipod|armored|split)\)|\(b\) |[:|].*", re.IGNORECASE)


def _spelt(part: str) -> tuple[bool, str]:
    """Whether it is Clan, and one spelling for `Autocannon/5` and `ISAC5`."""
    bare = _MOUNTING.sub("", part).strip()
    maker = _MAKER.match(bare)
    name = re.sub("[^a-z0-9]", "", bare[maker.end() if maker else 0 :].lower())
    return bool(maker and maker[1]), name.replace("autocannon", "ac").replace("machinegun", "mg")


def plain_name(part: str) -> str:
    return _spelt(part)[1]


def exact_weapon_name(typed: str) -> str | None:
    """`Medium Laser` for `medium lasers`, and `AC/20` for `autocannon 20`."""

    def key(name: str) -> str:
        return re.sub("(?<=x)ac$|(?<=gauss)rifles?$|(?<!s)s$", "", plain_name(name))

    return next((name for name in _WEAPON_NAMES if key(name) == key(typed)), None)


def weapon(part: str) -> Weapon | None:
    is_clan, name = _spelt(part)
    return (_CLAN if is_clan else _INNER_SPHERE).get(name)


def might_be_a_weapon(part: str) -> bool:
    return not _NO_WEAPON.search(plain_name(part))


def full_bin(part: str) -> int | None:
    is_clan, name = _spelt(part)
    name = _SAME_COUNT.sub("", re.sub("lb([0-9]+)x(ac)?", r"ac\1", name))
    return (_CLAN_SHOTS_IN_A_BIN if is_clan else _SHOTS_IN_A_BIN).get(name)

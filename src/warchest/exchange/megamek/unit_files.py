"""A design as its unit file builds it: `.mtf` for 'Mechs, `.blk` for everything else."""

import re
from contextlib import suppress
from itertools import takewhile
from typing import Annotated

from pydantic import Field

from warchest.base.errors import BadInput
from warchest.base.exact import Exact, Number, exact
from warchest.base.files import Document
from warchest.base.records import Count, Label, Name, Record, validated
from warchest.battletech.designs import UnitType
from warchest.exchange.megamek.elements import tidied

SUFFIXES = (".mtf", ".blk")

# In the order of a `.mul`'s location numbers. A quad's front legs stand in place of arms.
_MECH_LOCATIONS = {
    "head": ("hd", 0), "center torso": ("ct", 1), "right torso": ("rt", 2), "left torso": ("lt", 3),
    "right arm": ("ra", 4), "left arm": ("la", 5), "right leg": ("rl", 6), "left leg": ("ll", 7),
    "front right leg": ("frl", 4), "front left leg": ("fll", 5),
    "rear right leg": ("rrl", 6), "rear left leg": ("rll", 7), "center leg": ("cl", 8),
}  # fmt: skip
_MECH_REAR = {"rtc": 1, "rtr": 2, "rtl": 3}
_TYPES: dict[str, UnitType] = {
    "tank": "vehicle", "supporttank": "vehicle", "largesupporttank": "vehicle", "naval": "vehicle",
    "vtol": "vtol", "supportvtol": "vtol", "protomek": "protomech", "protomech": "protomech",
    "aero": "fighter", "aerospacefighter": "fighter", "convfighter": "fighter", "fixedwingsupport": "fighter",
    "battlearmor": "battle-armor", "infantry": "infantry",
}  # fmt: skip


class Blueprint(Record):
    """Everything is listed by a `.mul`'s location numbers."""

    chassis: Name
    model: Label = ""
    type: UnitType | None  # None for what no campaign fields, such as a DropShip
    motion: Label = ""
    tons: Exact = 0
    armor: dict[int, Count] = {}
    rear: dict[int, Count] = {}
    parts: dict[int, tuple[str, ...]] = {}  # a 'Mech's slot by slot, any other's piece by piece
    cruise: Count = 0
    integrity: Count = 0
    heat_sinks: Count = 0
    troopers: Annotated[int, Field(ge=0, le=1000)] = 0

    @property
    def name(self) -> str:
        return f"{self.chassis} {self.model}".strip()


def read_unit_file(document: Document) -> Blueprint:
    return parse_unit_file(document.name, document.text())


def parse_unit_file(name: str, text: str) -> Blueprint:
    # A licence that was put before a file's first line leaves its BOM in the middle.
    stripped = map(str.strip, text.replace("\ufeff", "").splitlines())
    lines = [line for line in stripped if not line.startswith("#")]
    is_blk = next(filter(None, lines), "").startswith("<")
    figures = _blk(lines) if is_blk else _mtf(lines)
    if not figures["chassis"] or not (is_blk or figures["armor"]):
        raise BadInput(name, "is not a MegaMek unit file: it gives no name and armour")
    return validated(Blueprint, figures, name)


def _mtf(lines: list[str]) -> dict[str, object]:
    pairs = [
        (key.strip().lower(), value.strip()) for key, _, value in (line.partition(":") for line in lines)
    ]
    values = dict(reversed(pairs))
    if "chassis" not in values and "version" in values:  # the old layout gives the name on two bare lines
        after = [key for key, _value in pairs].index("version") + 1
        values |= zip(("chassis", "model"), lines[after : after + 2], strict=False)
    chassis, clan_name = values.get("chassis", ""), values.get("clanname")

    def points(codes: dict[str, int]) -> dict[int, str]:
        given = ((number, values.get(f"{code} armor")) for code, number in codes.items())
        return {number: value.rpartition(":")[2] for number, value in given if value}

    headings = {key: at for at, (key, value) in enumerate(pairs) if key in _MECH_LOCATIONS and not value}
    return {
        "chassis": f"{chassis} ({clan_name})" if clan_name else chassis,
        "model": values.get("model", ""),
        "type": "mech",
        "motion": values.get("config", "").partition(" ")[0],
        "tons": values.get("mass", ""),
        "armor": points(dict(_MECH_LOCATIONS.values())),
        "rear": points(_MECH_REAR),
        "parts": {_MECH_LOCATIONS[key][1]: _slots(lines[at + 1 : at + 13]) for key, at in headings.items()},
    }


def _slots(lines: list[str]) -> list[str]:
    return list(map(tidied, takewhile(lambda line: line and not line.endswith(":"), lines)))


def _blocks(lines: list[str]) -> dict[str, list[str]]:
    """It looks like XML, but each tag stands alone on its line and may hold spaces."""
    blocks: dict[str, list[str]] = {}
    values: list[str] = []
    for line in filter(None, lines):
        if tag := re.fullmatch(r"<(/?)([^<>]+)>", line):
            values = [] if tag[1] else blocks.setdefault(tag[2].lower(), [])
        else:
            values.append(tidied(line))
    return blocks


def _blk(lines: list[str]) -> dict[str, object]:
    blocks = _blocks(lines)

    def first(key: str) -> str:
        return next(iter(blocks.get(key, [])), "")

    def number(key: str) -> Number:
        with suppress(ValueError):
            return exact(first(key))
        return 0

    type_, armor = _TYPES.get(first("unittype").lower()), blocks.get("armor", [])
    troopers = int(number("trooper count") or number("squad_size") * number("squadn"))
    if type_ == "battle-armor":
        armor = armor[:1] * min(troopers, 6)
    # A fighter's is its thrust or a tenth of its tonnage, whichever is more.
    usual_integrity = max(number("safethrust"), number("tonnage") // 10) if type_ == "fighter" else 0
    return {
        "chassis": first("name"),
        "model": first("model"),
        "type": type_,
        "motion": first("motion_type"),
        "tons": number("tonnage"),
        "armor": dict(enumerate(armor, 0 if "safethrust" in blocks else 1)),
        "parts": dict(enumerate(parts for key, parts in blocks.items() if key.endswith(" equipment"))),
        "cruise": int(number("cruisemp")),
        "integrity": int(number("structural_integrity") or usual_integrity),
        "heat_sinks": int(number("heatsinks")),
        "troopers": troopers,
    }

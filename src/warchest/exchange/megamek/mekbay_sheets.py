"""The record sheets in a `.mul` of MekBay's, which names each location in words and misnumbers most."""

import re
from xml.etree.ElementTree import Element

from warchest.battletech.designs import Design
from warchest.battletech.record_sheets import SYSTEM_SLOT, Location, RecordSheet
from warchest.exchange.megamek.elements import Unreadable, children, number_of, text_of, tidied
from warchest.exchange.megamek.sheets import read_location

_MECH = {
    "head": 0, "center torso": 1, "right torso": 2, "left torso": 3, "right arm": 4, "left arm": 5,
    "right leg": 6, "left leg": 7, "center leg": 8,
    "front right leg": 4, "front left leg": 5, "rear right leg": 6, "rear left leg": 7,
}  # fmt: skip
_QUAD_LEGS = {9: 4, 10: 5, 11: 6, 12: 7}
_PROTOMECH = {"head": 1, "t": 2, "torso": 2, "right arm": 3, "left arm": 4, "l": 5, "legs": 5, "mg": 6}
# MekBay spells out the code of a rear turret as it does a 'Mech's right torso.
_VEHICLE = {"body": 0, "bd": 0, "fr": 1, "rs": 2, "ls": 3, "rr": 4, "tu": 5, "right torso": 5, "ft": 6}
_VTOL = _VEHICLE | {"ro": 5, "tu": 6}
_SUPERHEAVY_SIDES = {"frrs": 2, "frls": 3, "rrrs": 4, "rrls": 5}
_SUPERHEAVY = _VEHICLE | _SUPERHEAVY_SIDES | {"rr": 6, "tu": 7, "right torso": 7, "ft": 8}
_FIGHTER = {"nos": 0, "lwg": 1, "rwg": 2, "aft": 3, "wng": 4, "fslg": 5}
_TROOPERS = {"troopers": 0} | {f"t{number}": number for number in range(1, 7)}
_INTEGRITY = "structural integrity"
_HEAVIEST_TANK = 100
_SYSTEM = re.compile(
    r"engine|gyro|cockpit|^sensors$|^life support$|actuator$|^shoulder$|^hip$|^(upper|lower) (arm|leg)$"
    r"|^hand$|^foot$",
    re.IGNORECASE,
)


def read_mekbay_sheet(entity: Element, design: Design | None) -> RecordSheet:
    """With MegaMek's numbers and names, so that it can be graded and sent out again."""
    named = [(tidied(element.text or ""), element) for element in children(entity, "location")]
    numbers = _numbers({name.lower() for name, _ in named}, text_of(entity, "type").lower(), design)
    locations, systems = {}, {}
    for name, element in named:
        if name.lower() == _INTEGRITY:
            if (left := _points_left(read_location(element, 0))) is not None:
                systems["structural"] = {"integrity": str(left)}
            continue
        if name and name.lower() not in numbers:
            raise Unreadable(f'has a location called "{name}", which Warchest does not know')
        index = number_of(element, "index")
        location = read_location(
            element, numbers[name.lower()] if name else _QUAD_LEGS.get(index or 0, index)
        )
        if name.lower() == "troopers":
            location = Location(number=0, structure=_points_left(location))
        slots = (it.but(part=SYSTEM_SLOT) if _SYSTEM.search(it.part) else it for it in location.slots)
        locations[location.number] = location.but(slots=tuple(slots))
    marked = (locations[number] for number in sorted(locations) if not locations[number].is_blank)
    return RecordSheet(locations=tuple(marked), systems=systems)


def _points_left(location: Location) -> int | None:
    return min((it for it in (location.armor, location.structure) if it is not None), default=None)


def _numbers(names: set[str], motion: str, design: Design | None) -> dict[str, int]:
    """Where the design is unknown, its way of moving and the locations themselves show what it is."""
    type_ = design.type if design else None
    if type_ == "protomech" or names & (_PROTOMECH.keys() - _MECH.keys()):
        return _PROTOMECH
    if type_ == "vtol" or motion == "vtol":
        return _VTOL
    if names & _SUPERHEAVY_SIDES.keys() or (design and type_ == "vehicle" and design.tons > _HEAVIEST_TANK):
        return _SUPERHEAVY
    if type_ == "vehicle" or names & (_VEHICLE.keys() - _MECH.keys()):
        return _VEHICLE
    return _MECH | _FIGHTER | _TROOPERS


def stripped_suits(sheet: RecordSheet) -> list[int]:
    """The troopers whose armour is gone. MekBay does not say whether that was the end of them."""
    return [it.number for it in sheet.locations if it.number and it.armor == 0 and not it.gone]

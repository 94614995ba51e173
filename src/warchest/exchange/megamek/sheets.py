"""A record sheet to and from the elements of an entity."""

from xml.etree.ElementTree import Element, SubElement

from warchest.battletech.record_sheets import Location, RecordSheet, Slot
from warchest.exchange.megamek.elements import Unreadable, child, children, is_true, number_of, tag, text_of

# The elements that hold damage outside the locations. A stunned driver and spent fuel are not carried.
SYSTEMS = {
    "motive": ("damage", "penalty"),
    "movement": ("speed",),
    "turretlock": ("direction",),
    "turret2lock": ("direction",),
    "tcriticals": ("sensors", "engine"),
    "structural": ("integrity",),
    "heat": ("sinks",),
    "acriticals": (
        "avionics",
        "sensors",
        "engine",
        "fcs",
        "cic",
        "leftThrust",
        "rightThrust",
        "lifeSupport",
        "gear",
    ),
}
_POINTS = {"armor": "", "rear": "Rear", "structure": "Internal"}
_SLOT_FLAGS = {"hit": "isHit", "destroyed": "isDestroyed", "missing": "isMissing"}
_MOST_LOCATIONS = 20


def read_sheet(entity: Element) -> RecordSheet:
    listed = (read_location(it, number_of(it, "index")) for it in children(entity, "location"))
    locations = {it.number: it for it in listed if not it.is_blank}
    systems = {
        name: {key: text_of(child(entity, name), key) for key in keys if key in child(entity, name).attrib}
        for name, keys in SYSTEMS.items()
    }
    return RecordSheet(
        locations=tuple(locations[number] for number in sorted(locations)),
        systems={name: values for name, values in systems.items() if values},
    )


def read_location(element: Element, number: int | None) -> Location:
    if number is None or not 0 <= number < _MOST_LOCATIONS:
        raise Unreadable(f'no unit has a location with index="{text_of(element, "index")}"')
    points = {text_of(it, "type").replace("Front", ""): _points(it) for it in children(element, "armor")}
    slots = (slot for slot in map(_slot, children(element, "slot")) if slot.damaged or slot.shots is not None)
    marks = set(map(tag, element))
    return Location(
        number=number,
        destroyed=is_true(element, "isDestroyed"),
        blown_off="blownoff" in marks,
        breached="breached" in marks,
        stabilizer_hit=is_true(child(element, "stabilizer"), "isHit"),
        slots=tuple(slots),
        **{field: points.get(type_) for field, type_ in _POINTS.items()},
    )


def _points(armor: Element) -> int | None:
    return 0 if armor.get("points") == "Destroyed" else _count(armor, "points")


def _count(element: Element, attribute: str) -> int | None:
    number = number_of(element, attribute)
    return number and max(number, 0)


def _slot(element: Element) -> Slot:
    """A ProtoMech's slots have no numbers, which 0 stands for."""
    return Slot(
        number=_count(element, "index") or 0,
        part=text_of(element, "type"),
        shots=_count(element, "shots"),
        **{field: is_true(element, flag) for field, flag in _SLOT_FLAGS.items()},
    )


def write_sheet(entity: Element, sheet: RecordSheet) -> None:
    for name, keys in SYSTEMS.items():
        if values := sheet.systems.get(name):
            SubElement(entity, name, {key: values[key] for key in keys if key in values})
    for location in sheet.locations:
        _write_location(SubElement(entity, "location", index=str(location.number)), location)


def _write_location(element: Element, location: Location) -> None:
    if location.destroyed:
        element.set("isDestroyed", "true")
    for field, type_ in _POINTS.items():
        if (points := getattr(location, field)) is not None:
            SubElement(element, "armor", {"points": str(points)} | ({"type": type_} if type_ else {}))
    if location.breached:
        SubElement(element, "breached")
    if location.blown_off:
        SubElement(element, "blownOff")
    if location.stabilizer_hit:
        SubElement(element, "stabilizer", isHit="true")
    for slot in location.slots:
        written = SubElement(element, "slot", index=str(slot.number or "N/A"), type=slot.part)
        if slot.shots is not None:
            written.set("shots", str(slot.shots))
        written.attrib |= {flag: "true" for field, flag in _SLOT_FLAGS.items() if getattr(slot, field)}

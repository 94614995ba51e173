"""Writing a `.mul` in the form that MegaMek loads."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from warchest.exchange.megamek.entities import Entity, Person
from warchest.exchange.megamek.sheets import write_sheet

# MegaMek refuses a file that is newer than itself, so this is a low one of its own, never Warchest's.
VERSION = "0.49.19"
_EDGE_TRIGGERS = ("headhit", "tac", "ko", "explosion", "aero_explosion", "aero_ko", "aero_lucky_crit")


def write_mul(entities: Iterable[Entity], force: str = "", version: str = VERSION) -> bytes:
    """Lances are grouped under `force` in MegaMek's lobby."""
    root, lances = Element("unit", version=version), dict[str, int]()
    for entity in entities:
        stated = {"type": entity.motion, "commander": "true" * entity.commander, "externalId": entity.id}
        element = SubElement(
            root, "entity", {"chassis": entity.chassis, "model": entity.model} | _given(stated)
        )
        if entity.crew:
            _write_crew(element, entity)
        write_sheet(element, entity.sheet)
        if force and entity.lance:
            levels = ((force, 0), (entity.lance, lances.setdefault(entity.lance, len(lances) + 1)))
            path = "".join(f"{name.replace('|', '/')}|{number}||" for name, number in levels)
            SubElement(element, "Force", force=path)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'.encode()


def _write_crew(element: Element, entity: Entity) -> None:
    first = entity.first_seat
    if entity.cockpit is None:
        # Blank sizes ask MegaMek for the design's full crew, where none would give a crew of one.
        sizes = {"size": "", "currentsize": ""} if entity.is_vehicle else {}
        SubElement(element, "pilot", sizes | _person(first) | _shared(first))
        return
    crew = SubElement(element, "crew", {"crewType": entity.cockpit} | _shared(first))
    for person in entity.crew:
        SubElement(crew, "crewMember", {"slot": str(person.seat)} | _person(person))


def _person(person: Person) -> dict[str, str]:
    return _given(
        {
            "name": person.name,
            "gunnery": str(person.gunnery),
            "piloting": str(person.piloting),
            "hits": "Dead" if person.dead else str(person.hits or ""),
            "externalId": person.id,
        }
    )


def _shared(person: Person) -> dict[str, str]:
    """What belongs to a crew as a whole."""
    edge = [f"edge {person.edge}", *(f"edge_when_{trigger}" for trigger in _EDGE_TRIGGERS)]
    return _given(
        {
            "commandB": str(person.command or ""),
            "ejected": "false",
            "advantages": "::".join(person.advantages),
            "edge": "::".join(edge) if person.edge is not None else "",
        }
    )


def _given(attributes: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in attributes.items() if value}

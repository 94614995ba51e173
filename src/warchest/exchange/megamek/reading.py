"""Reading a `.mul`: a plain list of units, or the record that MegaMek saves when a game ends."""

import re
import zlib
from base64 import b64decode
from collections.abc import Iterator
from hashlib import sha256
from typing import cast, get_args
from xml.etree.ElementTree import Element

from warchest.base.archives import is_archive
from warchest.base.errors import BadInput, Problem
from warchest.base.exact import counted
from warchest.base.files import Document
from warchest.base.limits import UNITS_IN_A_FORCE
from warchest.battletech.designs import Cockpit
from warchest.catalog import load_catalog
from warchest.exchange.archives import unzipped
from warchest.exchange.megamek import elements
from warchest.exchange.megamek.elements import Unreadable, child, children, is_true, number_of, tag, text_of
from warchest.exchange.megamek.entities import DEAD, Afoot, Entity, Kill, Mul, Person, Section, is_on_foot
from warchest.exchange.megamek.mekbay_sheets import read_mekbay_sheet, stripped_suits
from warchest.exchange.megamek.sheets import read_sheet
from warchest.exchange.megamek.survey import Survey

_OPENING = re.compile(r"\s*(<\?xml|<!|<(unit|record|entity)[\s>/])", re.IGNORECASE)
_ENTITY = re.compile(r"<entity[\s>/]", re.IGNORECASE)
_NO_ID = ("None", "-1")
_ANYONE = (("name", ""), ("name", "Unnamed"))  # old files have no ids, and call every pilot that
_SKILLS = range(9)
_LARGEST_UNIT_FILE = 2**16


def is_mul(document: Document) -> bool:
    """Or a zip with one in it, as people post them."""
    if is_archive(document):
        return any(it is not document for it in unzipped(document, [".mul"]))
    opening = document.data[:200].replace(b"\0", b"").decode("ascii", "ignore")
    return document.suffix == ".mul" or bool(_OPENING.match(opening))


def read_mul(document: Document) -> Mul:
    found = unzipped(document, [".mul"])
    if len(found) > 1:
        names = ", ".join(it.name.removeprefix(f"{document.name}/") for it in found[:10])
        raise BadInput(document.name, f"holds {len(found):,} .mul files ({names}). Unzip it and choose one.")
    if not found:
        raise BadInput(document.name, "is a zip with no .mul file in it")
    return _read(found[0])


def _read(document: Document) -> Mul:
    text = document.text()
    if len(_ENTITY.findall(text)) > UNITS_IN_A_FORCE:
        raise BadInput(document.name, f"is over the limit of {UNITS_IN_A_FORCE:,} units in a force")
    root = elements.parse(document.name, text)
    if tag(root) not in ("unit", "record", "entity"):
        raise BadInput(document.name, f"is XML, but not a .mul: it opens with <{elements.tidied(root.tag)}>")
    units, strays = _with_crews_merged(_entities(document.name, root))
    rows = (row for kills in children(root, "kills") for row in children(kills, "kill"))
    kills = tuple(Kill(killed=text_of(row, "killed"), killer=_id(row, "killer")) for row in rows)
    return Mul(
        name=document.name,
        fingerprint=sha256(repr((units, strays, kills)).encode()).hexdigest()[:16],
        is_record=tag(root) == "record",
        version=text_of(root, "version"),
        units=units,
        strays=strays,
        kills=kills,
        warnings=tuple(_oddities(units, strays)),
    )


def _listed(root: Element) -> Iterator[tuple[Section | None, Element]]:
    if tag(root) == "entity":
        yield None, root
    for part in root:
        if tag(part) == "entity":
            yield None, part
        elif tag(part) in get_args(Section):
            yield from ((cast(Section, tag(part)), element) for element in children(part, "entity"))


def _entities(name: str, root: Element) -> list[Entity]:
    entities, problems = [], []
    from_mekbay = text_of(root, "version").lower().startswith("mekbay")
    for number, (section, element) in enumerate(_listed(root), 1):
        try:
            entities.append(_entity(element, section, from_mekbay))
        except Unreadable as error:
            design = f"{text_of(element, 'chassis')} {text_of(element, 'model')}".strip()
            problems.append(Problem(f"unit {number} ({design or 'unnamed'})", str(error)))
    if problems or not entities:
        raise BadInput(name, problems or "lists no units")
    return entities


def _entity(element: Element, section: Section | None, from_mekbay: bool) -> Entity:
    if not text_of(element, "chassis"):
        raise Unreadable("has no chassis")
    entity = Entity(
        chassis=text_of(element, "chassis"),
        model=text_of(element, "model"),
        motion=text_of(element, "type"),
        id=_id(element, "externalId"),
        game_id=number_of(child(element, "game"), "id"),
        section=section,
        crew=_crew(element),
        commander=is_true(element, "commander"),
        lance=_lance(child(element, "force").get("force", "")),
        unit_file=_unit_file(child(element, "construction_data").text or ""),
        cockpit=_cockpit(element),
        from_mekbay=from_mekbay,
    )
    if from_mekbay:
        sheet = read_mekbay_sheet(element, load_catalog().get(entity.name))
        # It makes up new ids for the crew each time that it saves.
        return entity.but(sheet=sheet, crew=tuple(person.but(id="") for person in entity.crew))
    entity = entity.but(sheet=read_sheet(element))
    if is_on_foot(entity.chassis):
        return entity.but(afoot=Afoot(section=section, picked_up_by=text_of(element, "pickUpId")))
    return entity


def _id(element: Element, attribute: str) -> str:
    return "" if (id_ := text_of(element, attribute)) in _NO_ID else id_


def _lance(path: str) -> str:
    """The last level of `Company|0||Lance|1||`."""
    levels = [level for level in path.split("||") if level]
    return elements.tidied(levels[-1].partition("|")[0]) if levels else ""


def _unit_file(packed: str) -> str:
    """One that cannot be unpacked is looked for by name, as MegaMek does."""
    try:
        gzip = zlib.decompressobj(wbits=31)
        text = gzip.decompress(b64decode(packed), _LARGEST_UNIT_FILE).decode()
    except (ValueError, zlib.error):
        return ""
    return text if gzip.eof else ""


def _cockpit(entity: Element) -> Cockpit | None:
    kind = text_of(child(entity, "crew"), "crewType").lower()
    return cast(Cockpit, kind) if kind in get_args(Cockpit) else None


def _crew(entity: Element) -> tuple[Person, ...]:
    crew = child(entity, "crew")
    seats = sorted(children(crew, "crewmember"), key=lambda seat: number_of(seat, "slot") or 0)
    everyone = [Element("pilot", crew.attrib | seat.attrib) for seat in seats]
    return tuple(map(_person, everyone or children(entity, "pilot")))


def _person(element: Element) -> Person:
    edge = re.search(r"(?:^|:)edge ([0-9]{1,3})(?::|$)", element.get("edge", ""))
    hits = DEAD if text_of(element, "hits").lower() == "dead" else number_of(element, "hits") or 0
    gunnery, piloting = _gunnery(element), number_of(element, "piloting")
    return Person(
        name=text_of(element, "name"),
        id=_id(element, "externalId"),
        nick=text_of(element, "nick"),
        gunnery=gunnery if gunnery in _SKILLS else None,
        piloting=piloting if piloting in _SKILLS else None,
        hits=min(max(hits, 0), DEAD),
        edge=int(edge[1]) if edge else 0 if element.get("edge") else None,
        command=max(number_of(element, "commandB") or 0, 0),
        advantages=tuple(filter(None, map(elements.tidied, element.get("advantages", "").split(":")))),
        ejected=is_true(element, "ejected"),
        seat=number_of(element, "slot") or 0,
    )


def _gunnery(element: Element) -> int | None:
    """Under the RPG option there is a skill for each kind of weapon, and their mean stands for all."""
    kinds = [skill for kind in "LMB" if (skill := number_of(element, f"gunnery{kind}")) is not None]
    plain = number_of(element, "gunnery")
    return sum(kinds) // len(kinds) if plain is None and kinds else plain


def _with_crews_merged(entities: list[Entity]) -> tuple[tuple[Entity, ...], tuple[Entity, ...]]:
    """An ejected pilot is listed twice, on the wreck and on foot. The worse state stands."""
    units = [entity for entity in entities if not entity.afoot]
    seats: dict[tuple[str, str], list[int]] = {}
    for index, unit in enumerate(units):
        seats.setdefault(_identity(unit.first_seat), []).append(index)
    strays = []
    for walker in (entity for entity in entities if entity.afoot):
        same = [index for index in seats.get(_identity(walker.pilot), []) if units[index].crew]
        left = [index for index in same if units[index].pilot.ejected] or same
        if len(left) == 1 and (units[left[0]].pilot.ejected or _identity(walker.pilot) not in _ANYONE):
            unit = units[left[0]]
            pilot = unit.first_seat.but(hits=max(unit.first_seat.hits, walker.pilot.hits), ejected=True)
            units[left[0]] = unit.but(crew=(pilot, *unit.crew[1:]), afoot=walker.afoot)
        else:
            strays.append(walker)
    return tuple(units), tuple(strays)


def _identity(person: Person) -> tuple[str, str]:
    return ("id", person.id) if person.id else ("name", person.name)


def _is_suited(unit: Entity) -> bool:
    return Survey(unit, None, load_catalog().get(unit.name)).type == "battle-armor"


def _oddities(units: tuple[Entity, ...], strays: tuple[Entity, ...]) -> Iterator[str]:
    for unit in units:
        if unit.crew and None in (unit.pilot.gunnery, unit.pilot.piloting):
            yield f"{unit.label} lacks a gunnery or piloting skill from 0 to 8."
        if unit.shares_controls and not unit.pilot.dead:
            for person in (it for it in unit.crew if it.dead):
                yield f"{person.name or 'One of the crew'} of the {unit.name} is dead, and the others live."
        if unit.from_mekbay and (bare := stripped_suits(unit.sheet)) and _is_suited(unit):
            yield (
                f"The armour of {counted(len(bare), 'trooper')} of {unit.label} is gone, and MekBay does not "
                "say whether they live. They are taken to be alive, in damaged suits."
            )
    for stray in strays:
        yield f"{stray.pilot.name or stray.model} is on foot, and nothing shows which unit they left."

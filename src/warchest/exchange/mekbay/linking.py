"""A side as a link that opens its record sheets in MekBay."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import quote, urlencode

from warchest.battletech.designs import Design
from warchest.battletech.games import Game, card_skill
from warchest.battletech.units import Pilot, Unit
from warchest.catalog import Catalog

ADDRESS = "https://mekbay.com/"
_SYSTEMS = {"classic": "cbt", "alpha-strike": "as"}
USUAL_SKILLS = (4, 5)  # which a link may leave out


class Link(NamedTuple):
    url: str
    warnings: tuple[str, ...]


def link_to(name: str, seats: Iterable[tuple[Unit, Pilot | None]], catalog: Catalog, game: Game) -> Link:
    """Each lance is a group. A unit with no Master Unit List id is left out, and named in a warning."""
    crewed = [(unit, catalog.with_particulars(unit.design), pilot) for unit, pilot in seats]
    groups = defaultdict(list)
    for unit, design, pilot in crewed:
        if design.mul_id:
            groups[" ".join(re.sub("[|~;]", " ", unit.lance).split())].append(_entry(design, pilot, game))
    listed = "|".join(f"{lance}~" * bool(lance) + ",".join(entries) for lance, entries in groups.items())
    query = urlencode(
        {"gs": _SYSTEMS[game.play], "name": name, "mul_ids": listed}, safe=":,", quote_via=quote
    )
    return Link(f"{ADDRESS}?{query}", tuple(dict.fromkeys(_warnings(crewed, catalog))))


def has_units(link: Link) -> bool:
    return not link.url.endswith("=")


def _entry(design: Design, pilot: Pilot | None, game: Game) -> str:
    if game.has_cards:
        is_usual = pilot is None or pilot.skill == card_skill(*USUAL_SKILLS)
        return f"{design.mul_id}:{pilot.skill}" if pilot and not is_usual else str(design.mul_id)
    skills = (pilot.gunnery, pilot.piloting) if pilot else USUAL_SKILLS
    return ":".join(map(str, [design.mul_id, *(() if skills == USUAL_SKILLS else skills * design.seats)]))


def _warnings(crewed: list[tuple[Unit, Design, Pilot | None]], catalog: Catalog) -> Iterator[str]:
    if lacking := [_titled(unit) for unit, design, _pilot in crewed if not design.mul_id]:
        yield (
            f"These have no Master Unit List id, so the link leaves them out: {', '.join(lacking)}. "
            "Add them in MekBay by hand, or import a catalogue that has their ids."
        )
    linked = [(unit, design, pilot) for unit, design, pilot in crewed if design.mul_id]
    for _unit, design, _pilot in linked:
        if len(sharing := catalog.numbered(design.mul_id or 0)) > 1:
            names = " and ".join(it.name for it in sharing)
            yield f"{names} share a Master Unit List id, so check which of them MekBay opens."
    marked = [
        unit.name for unit, _design, pilot in linked if unit.grade != "intact" or (pilot and pilot.wounds)
    ]
    if marked:
        yield f"A link carries no damage or wounds. Mark them on the sheets of these: {', '.join(marked)}."


def _titled(unit: Unit) -> str:
    return unit.name if unit.design.name in unit.name else f"{unit.name} ({unit.design.name})"

"""A share link or a Tabletop Simulator code as a starting roster."""

import re
import unicodedata
from collections import defaultdict

from warchest.base.errors import Problem
from warchest.base.files import Document
from warchest.base.memo import cached_property
from warchest.battletech.designs import Design
from warchest.battletech.games import classic_skills
from warchest.catalog import Catalog
from warchest.catalog.cards import TYPE_CODES
from warchest.catalog.listings import Listing
from warchest.catalog.spellings import STANDARD, clan_names
from warchest.exchange.design_names import DesignNames, UnknownDesigns
from warchest.exchange.mekbay.linking import USUAL_SKILLS
from warchest.exchange.mekbay.links import Listed, read_link
from warchest.exchange.rosters import (
    ListedPilot,
    ListedUnit,
    RosterFile,
    RosterRow,
    unnamed_pilot,
)

_LONGEST_NAME = 180  # leaves room for "pilot" and a number


def roster_of_link(document: Document, names: DesignNames) -> RosterFile:
    force, finder = read_link(document), _Finder(names)
    rows = []
    for listed in force.units:
        called = f"MUL {int(listed.key)}" if force.by_id else listed.key
        design = finder.find(called, int(listed.key) if force.by_id else None)
        gunnery, piloting = _skills(listed, design, force.alpha_strike)
        name = unnamed_pilot((design.name if design else called)[:_LONGEST_NAME])
        lance = {"lance": listed.group} if listed.group else {}
        unit = ListedUnit.model_validate({"design": design, **lance}) if design else None
        rows.append(RosterRow(unit, ListedPilot(name=name, gunnery=gunnery, piloting=piloting)))
    if names.unknown and not names.skip_unknown:
        problems = (Problem("", names.cause(name)) for name in names.unknown)
        raise UnknownDesigns(document.name, problems, names.unknown)
    warnings = ["This gives no pilots' names and no damage, so each pilot is named after their unit."]
    if force.alpha_strike and not (names.rules and names.rules.game.has_cards):
        warnings.append("It is an Alpha Strike force, so a Skill of 3 is taken as gunnery 3 and piloting 4.")
    return RosterFile.of(document.name, rows, [*warnings, *names.left_out()])


def _skills(listed: Listed, design: Design | None, alpha_strike: bool) -> tuple[int, int]:
    """Of several seats, the first pilots and the second shoots, unless it is a command console."""
    if not listed.skills:
        return USUAL_SKILLS
    if alpha_strike:
        return classic_skills(listed.skills[0])
    has_gunner = len(listed.skills) > 2 and not (design and design.cockpit == "command_console")
    return listed.skills[2 if has_gunner else 0], listed.skills[1]


class _Finder:
    def __init__(self, names: DesignNames) -> None:
        self._names, self._catalog = names, names.catalog

    def find(self, called: str, mul_id: int | None) -> Design | None:
        """What is not surely one design goes to `names`, which knows the GM's answers and notes the rest."""
        fitting = self._named(called) if mul_id is None else self._catalog.numbered(mul_id)
        if len(fitting) == 1 and not self._names.is_answered(called):
            return fitting[0]
        question = self._names.ask(called, search=called[2:].replace("_", " "))
        if fitting or mul_id is not None:  # no design's name is like a number
            question.nearest = fitting
        return self._names.find(called)

    def _named(self, key: str) -> list[Design]:
        """MekBay's own names are such as `BMAtlas_AS7D`."""
        types = TYPE_CODES.get(key[:2].upper(), ())
        listings = self._by_key.get(_squeezed(key[2:]), [])
        return [self._catalog.find(it.name) for it in listings if it.type in types]

    @cached_property
    def _by_key(self) -> dict[str, list[Listing]]:
        return _index(self._catalog)


def _index(catalog: Catalog) -> dict[str, list[Listing]]:
    index = defaultdict(list)
    for listing in catalog.listings():
        # Some of a Clan 'Mech's keys have both its names.
        chassis = {listing.chassis, *clan_names(listing.chassis, listing.type)[:1]}
        models = ("", STANDARD) if listing.model in ("", STANDARD) else (listing.model,)
        written = [f"{name}_{model}" for name in chassis for model in models]
        # An accented letter may have lost its accent, or have gone altogether.
        for key in {
            *map(_squeezed, written),
            *(_squeezed(it.encode("ascii", "ignore").decode()) for it in written),
        }:
            index[key].append(listing)
    return index


def _squeezed(name: str) -> str:
    return re.sub("[^a-z0-9_]", "", unicodedata.normalize("NFKD", name).lower()).rstrip("_")

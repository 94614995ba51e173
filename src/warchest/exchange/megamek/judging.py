"""All that grading needs besides the file: the rules, the catalogue and the unit files."""

from contextlib import suppress
from dataclasses import dataclass

from warchest.base.errors import BadInput
from warchest.base.names import folded
from warchest.battletech.designs import Design, is_graded
from warchest.battletech.rules import BattleTechRules
from warchest.catalog import Catalog
from warchest.catalog.spellings import STANDARD
from warchest.exchange.megamek.blueprints import Blueprints
from warchest.exchange.megamek.entities import Entity
from warchest.exchange.megamek.grading import Assessment, assess
from warchest.exchange.megamek.survey import Survey
from warchest.exchange.megamek.unit_files import Blueprint, parse_unit_file


@dataclass(frozen=True)
class Judge:
    rules: BattleTechRules
    catalog: Catalog
    blueprints: Blueprints

    def blueprint(self, entity: Entity) -> Blueprint | None:
        with suppress(BadInput):
            if entity.unit_file:
                return parse_unit_file(entity.name, entity.unit_file)
        return self.blueprints.get(entity.name)

    def assess(self, entity: Entity, design: Design | None = None, *, fell: bool = False) -> Assessment:
        design = design or self.catalog.get(entity.name)
        fell = fell or bool(entity.tally and entity.tally.destroyed)
        return assess(Survey(entity, self.blueprint(entity), design), self.rules.crippling, fell=fell)

    def doubt(self, name: str, entity: Entity, found: Assessment) -> list[str]:
        """A sentence on what could not be judged, if anything."""
        lacking = "" if self.blueprint(entity) else " without its unit file"
        said = f"{name} {is_graded(found.grade)}. Not judged{lacking}: {'; '.join(found.doubts)}."
        return [said] if found.doubts else []

    def spelling(self, name: str) -> str:
        """The same for every name that surely means one design."""
        known = self.catalog.get(name)
        return folded(known.name if known else name).removesuffix(f" {folded(STANDARD)}")

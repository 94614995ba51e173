"""The last column of an exported roster, which holds whatever has no column of its own."""

import re
from collections.abc import Collection
from typing import Any

from warchest.base.records import Label, Name, Record
from warchest.battletech.designs import Grade
from warchest.battletech.record_sheets import BLANK, RecordSheet
from warchest.battletech.rules import Skill
from warchest.battletech.units import Pilot, Unit
from warchest.exchange.roster_columns import DESIGN_FIELDS

_IN_COLUMNS = set(DESIGN_FIELDS) - {"quirks"}  # a list is kept here too, since an item may hold a comma


class Extras(Record):
    """The names, grade and ammunition are as exported, and show what has been changed in the sheet since."""

    unit: Label = ""
    design: dict[str, Any] = {}
    grade: Grade = "intact"
    ammo_spent: bool = False
    sheet: RecordSheet = BLANK
    unit_id: Label = ""
    pilot: Label = ""
    abilities: tuple[Name, ...] = ()
    pilot_id: Label = ""
    skills: tuple[Skill, Skill] | None = None  # where the sheet has only the Skill that they come to

    @property
    def design_name(self) -> str:
        return f"{self.design.get('chassis', '')} {self.design.get('model', '')}".strip()

    def sheet_after(self, grade: Grade | None, ammo_spent: bool) -> RecordSheet:
        """The carried damage, less what the row now says is repaired or rearmed."""
        sheet = self.sheet.repaired() if self.grade != (grade or "intact") == "intact" else self.sheet
        return sheet.rearmed() if self.ammo_spent and not ammo_spent else sheet


def extras_of(unit: Unit | None, pilot: Pilot | None, columns: Collection[str]) -> str:
    fields: dict[str, Any] = {}
    if unit:
        design = unit.design.model_dump(
            mode="json", exclude=_IN_COLUMNS.intersection(columns), exclude_defaults=True
        )
        fields |= {"unit": unit.name, "design": design, "unit_id": unit.megamek_id}
        fields |= {"grade": unit.grade, "ammo_spent": unit.ammo_spent, "sheet": unit.sheet}
    if pilot:
        fields |= {"pilot": pilot.name, "abilities": pilot.abilities, "pilot_id": pilot.megamek_id}
        fields |= {} if "gunnery" in columns else {"skills": (pilot.gunnery, pilot.piloting)}
    text = Extras(**fields).model_dump_json(exclude_defaults=True)
    # A cell's spaces are tidied as it is read, so any but single ordinary ones are escaped.
    return re.sub(r"(?<= ) |[^\S ]", lambda space: f"\\u{ord(space[0]):04x}", text)

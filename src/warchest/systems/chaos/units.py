"""Units joining and leaving the roster other than by trade, and the GM's changes to them."""

from typing import Annotated, Any

from pydantic import Field

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import shown
from warchest.base.limits import UNITS_IN_A_FORCE
from warchest.base.names import require_unused, unused
from warchest.base.records import Count, Label, Name
from warchest.battletech.condition import assessed, condition_of
from warchest.battletech.designs import Design, DesignOrName, Grade, looked_up
from warchest.battletech.games import Game
from warchest.battletech.record_sheets import BLANK, RecordSheet, if_changed
from warchest.battletech.units import Unit
from warchest.journal import Decision, Line, Right, Unasked, Viewer
from warchest.systems.chaos.effects import UnitChanged, UnitJoined, UnitLeft
from warchest.systems.chaos.orders import (
    OwnersCommand,
    PilotName,
    Ref,
    UnitName,
    changes,
    stated,
)
from warchest.systems.chaos.pilots import require_setting_up, seat
from warchest.systems.chaos.profiles import ProfileEdit
from warchest.systems.chaos.rules import Days
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.stored import StoredUnit


def require_room(force: Force) -> None:
    if len(force.units) >= UNITS_IN_A_FORCE:
        raise Impossible(f"{force.name} is at the limit of {UNITS_IN_A_FORCE:,} units in a force.")


def free_name(force: Force, design: Design, wanted: str | None = None) -> str:
    require_room(force)
    if wanted:
        require_unused("unit", wanted, force.units)
    return wanted or unused(design.name, (unit.name for unit in force.units.values()))


def require_undeployed(force: Force, unit: Unit, ref: Ref, done: str) -> None:
    if force.sortie and unit.id in force.sortie.deployed:
        track = ref.state.track(force.sortie.track).name
        way_out = WayOut("Finish the track first." if force.in_track else "Deploy without it first.")
        raise Impossible(f"{unit.name} is deployed in {track}, so it cannot be {done}.", way_out)


class NewUnit(OwnersCommand):
    name: Name | None = Field(None, description="What the table calls it; its design's name if left out.")
    pilot: PilotName | None = None
    lance: Label = ""
    player: Label = Field("", description="Who runs it.")

    def new_unit(self, force: Force, ref: Ref, design: Design, **details: Any) -> Unit:
        ref.rules.game.require_value(design)
        name = free_name(force, design, self.name)
        return Unit(ref.new_id("unit"), name, design, lance=self.lance, player=self.player, **details)

    def join(self, force: Force, unit: Unit) -> Decision:
        yield UnitJoined(force=force.id, unit=StoredUnit.of(unit))
        if self.pilot:
            yield from seat(force, force.pilot(self.pilot), force.unit(unit.id))


def titled(unit: Unit) -> str:
    return unit.name if unit.name.startswith(unit.design.name) else f"{unit.name} ({unit.design.name})"


def is_named_after(unit: Unit, design: Design) -> bool:
    return unit.name.partition(" #")[0] == design.name


def _design_changes(old: Design, new: Design, game: Game) -> tuple[str, ...]:
    figures = {
        "tons": (old.tons, new.tons),
        "cost": (old.cost, new.cost),
        game.value: (game.value_of(old), game.value_of(new)),
    }
    changed = (f"{what}: {shown(was)} → {shown(now)}" for what, (was, now) in figures.items() if was != now)
    return (f"design: {old.name} → {new.name}", *changed)


class AddUnit(NewUnit):
    """Add a unit to the starting roster, free; or a lent one at any time."""

    kind = "chaos.unit-add"
    words = "unit add"
    heading = "Add a unit"
    positional = ("design",)

    design: DesignOrName
    grade: Grade | None = None
    troopers_lost: Count = 0
    suits_damaged: Count = 0
    supplemental: bool = Field(False, description="Lent by an employer or a scenario.")
    ammo_spent: bool = Field(False, description="It needs rearming.")
    sheet: Annotated[RecordSheet, Unasked()] = BLANK
    megamek_id: Annotated[Label, Unasked()] = ""

    def is_for_owners(self, force: Force) -> bool:
        return force.is_mustering and not self.supplemental

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        design = looked_up(self.design)
        if not self.supplemental:
            require_setting_up(force, ref, "Buy it")
        condition = assessed(design, self.grade, self.troopers_lost, self.suits_damaged, ref.rules)
        details = {key: getattr(self, key) for key in ("supplemental", "ammo_spent", "sheet", "megamek_id")}
        unit = self.new_unit(force, ref, design, **details, **condition._asdict())
        how = "is lent to" if self.supplemental else "joins"
        yield Line(
            text=f"{titled(unit)} {how} {force.name}{'' if unit.grade == 'intact' else f', {condition}'}"
        )
        yield from self.join(force, unit)


class EditUnit(ProfileEdit):
    """Change a unit directly. A player may rename their own, change its lance, or mark it to keep."""

    kind = "chaos.unit-edit"
    words = "unit edit"
    heading = "Change a unit"
    positional = ("unit",)
    subject_field = "unit"
    picture_word = "photograph"

    unit: UnitName
    name: Name | None = None
    lance: Label | None = None
    player: Label | None = Field(None, description="Who runs it.")
    keep: bool | None = Field(None, description="The planner never sells it.")
    stored: bool | None = Field(None, description="In storage it counts in no total, and cannot be fielded.")
    design: DesignOrName | None = None
    rename: bool | None = Field(None, description="Name it after its new design.")
    grade: Grade | None = None
    troopers_lost: Count | None = None
    suits_damaged: Count | None = None
    experimental_parts: Count | None = Field(None, description="Damaged pieces of experimental equipment.")
    ammo_spent: bool | None = None
    supplemental: bool | None = None
    days_out: Days | None = Field(None, description="How many more days its repairs take.")

    def runners(self, force: Force) -> tuple[str, ...]:
        unit = force.unit(self.unit)
        return unit.player, force.pilot(unit.pilot).player if unit.pilot else ""

    def is_for_owners(self, force: Force) -> bool:
        if force.is_mustering:
            return self.supplemental in (None, force.unit(self.unit).supplemental)
        if force.is_committed and self.stored is not None:
            return False
        return not stated(self, "unit", "name", "lance", "player", "keep", "stored")

    def players_right(self, force: Force, player: Viewer) -> Right:
        own = player.runs(force.unit(self.unit).player)
        return Right.DO if own and not stated(self, "unit", "name", "lance", "keep") else Right.NONE

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        unit, edits = force.unit(self.unit), stated(self, "unit", "design", "rename")
        if not edits and not self.design:
            raise Impossible("Say what to change.")
        if self.name:
            require_unused("unit", self.name, force.units, unit.id)
        if self.stored:
            require_undeployed(force, unit, ref, "stored")
        design = looked_up(self.design) if self.design else unit.design
        if self.design:
            ref.rules.game.require_value(design)
        if self.rename and not self.name:
            others = (other.name for other in force.units.values() if other is not unit)
            edits |= {"name": unused(design.name, others)} if not is_named_after(unit, design) else {}
        if self.design or edits.keys() & {"grade", "troopers_lost", "suits_damaged"}:
            kept = condition_of(unit) if design.has_troopers and self.grade != "intact" else ("", 0, 0)
            lost, damaged = edits.get("troopers_lost", kept[1]), edits.get("suits_damaged", kept[2])
            grade = self.grade or (None if design.has_troopers else unit.grade)
            after = assessed(design, grade, lost, damaged, ref.rules)._asdict()
            edits |= {
                key: value for key, value in after.items() if key in edits or value != getattr(unit, key)
            }
        redesigned = _design_changes(unit.design, design, ref.rules.game) if self.design else ()
        yield Line(text=f"Changed {unit.name}", working=redesigned + changes(unit, edits))
        edits["sheet"] = if_changed(unit.sheet, self._sheet(unit, design, edits.get("grade")))
        yield UnitChanged(force=force.id, unit=unit.id, design=design if self.design else None, **edits)

    def _sheet(self, unit: Unit, design: Design, grade: Grade | None) -> RecordSheet:
        sheet = unit.sheet if design.name == unit.design.name else BLANK
        sheet = sheet.repaired() if grade == "intact" else sheet
        return sheet.rearmed() if self.ammo_spent is False else sheet


class RemoveUnit(OwnersCommand):
    """Strike a unit off for nothing: a lent one going home, or one entered by mistake."""

    kind = "chaos.unit-remove"
    words = "unit remove"
    heading = "Strike a unit off"
    positional = ("unit",)

    unit: UnitName

    def is_for_owners(self, force: Force) -> bool:
        return not force.is_committed

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        unit = force.unit(self.unit)
        yield Line(text=f"{unit.name} is {'handed back' if unit.supplemental else 'struck off the roster'}")
        if unit.pilot:
            yield Line(text=f"{force.pilot(unit.pilot).name} now has no unit")
        yield UnitLeft(force=force.id, unit=unit.id)

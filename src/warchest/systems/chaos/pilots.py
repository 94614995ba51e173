"""Pilots joining the starting roster, taking their seats and meeting their fates."""

from typing import Annotated, Any

from pydantic import Field

from warchest.base.errors import Impossible, WayOut
from warchest.base.names import require_unused
from warchest.base.prose import possessive
from warchest.base.records import Amount, Count, Label, Name
from warchest.battletech.condition import require_active
from warchest.battletech.games import CardSkill
from warchest.battletech.profiles import PROFILE_FIELDS, Biography, CallSign, Rank
from warchest.battletech.rules import Skill
from warchest.battletech.units import Pilot, PilotStatus, Unit
from warchest.journal import Decision, Flag, Line, Right, Typed, Unasked, Viewer
from warchest.systems.chaos.abilities import checked_abilities
from warchest.systems.chaos.effects import (
    ForceChanged,
    PilotChanged,
    PilotJoined,
    PilotLeft,
    ProfileChanged,
    UnitChanged,
)
from warchest.systems.chaos.orders import (
    OwnersCommand,
    PilotName,
    Ref,
    UnitName,
    changes,
    stated,
)
from warchest.systems.chaos.profiles import ProfileEdit
from warchest.systems.chaos.rules import Days
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.stored import StoredPilot


def require_setting_up(force: Force, ref: Ref, way_out: str) -> None:
    if not force.setting_up:
        cause = f"Units and pilots join free only until {possessive(force.name)} first transaction [ruling]."
        ref.refuse("Starting roster", cause, f"{way_out}, or make it a GM's adjustment.")


def seat(force: Force, pilot: Pilot, unit: Unit | None) -> Decision:
    if unit:
        require_active(pilot)
    ousted, old = force.pilots.get(unit.pilot) if unit else None, force.unit_of(pilot)
    yield Line(text=f"{pilot.name} takes {unit.name}" if unit else f"{pilot.name} now has no unit")
    if ousted and ousted is not pilot:
        yield Line(text=f"{ousted.name} now has no unit", warning=True)
    if old and old is not unit:
        yield Line(text=f"{old.name} now has no pilot", warning=True)
    if old:
        yield UnitChanged(force=force.id, unit=old.id, pilot="")
    if unit:
        yield UnitChanged(force=force.id, unit=unit.id, pilot=pilot.id)


def could_swap(force: Force, pilot: Pilot, unit: Unit | None) -> tuple[Pilot, Unit] | None:
    """Whoever would lose `unit` to this pilot, and the unit that they could have for it."""
    other, old = force.pilots.get(unit.pilot) if unit else None, force.unit_of(pilot)
    return (other, old) if other and old and other is not pilot and other.status == "active" else None


def meet_fate(force: Force, pilot: Pilot, status: PilotStatus) -> Decision:
    """The dead and the dismissed give up their seats."""
    yield Line(text=f"{pilot.name} is {status}")
    yield PilotChanged(force=force.id, pilot=pilot.id, status=status)
    if status in ("dead", "dismissed") and (unit := force.unit_of(pilot)):
        yield UnitChanged(force=force.id, unit=unit.id, pilot="")


def _require_within_limits(ref: Ref, edge: int | None, command: int | None) -> None:
    if ref.rules.edge.most and (edge or 0) > ref.rules.edge.most:
        ref.refuse("Most Edge", f"A pilot has at most {ref.rules.edge.most} Edge.", field="edge")
    if ref.rules.training.command and (command or 0) > (most := max(ref.rules.training.command)):
        ref.refuse("Most command bonus", f"A command bonus is at most {most}.", field="command")


def _by_skill(order: "AddPilot | EditPilot", ref: Ref) -> dict[str, int]:
    """The gunnery and piloting that the order's Skill stands for, if it states one."""
    if order.skill is None:
        return {}
    if order.gunnery is not None or order.piloting is not None:
        raise Impossible("Give either a Skill, or gunnery and piloting.", field="skill")
    if not ref.rules.skills_unless_stated():
        way_out = WayOut("State the pilot's gunnery and piloting.", "gunnery")
        raise Impossible(
            f"Skill is Alpha Strike's, and this campaign plays {ref.rules.game.title}.",
            way_out,
            field="skill",
        )
    return ref.rules.game.with_level("skill", order.skill)


class AddPilot(OwnersCommand):
    """Add a pilot or crew to the starting roster, free, with whatever record they bring."""

    kind = "chaos.pilot-add"
    words = "pilot add"
    heading = "Add a pilot"
    positional = ("name",)

    name: Name
    gunnery: Skill | None = None
    piloting: Skill | None = None
    skill: CardSkill | None = Field(None, description="Alpha Strike's, in place of those two.")
    xp: Count = Field(0, description="Unspent.")
    kills: Count = 0
    wounds: Count = 0
    edge: Count | None = Field(None, description="The pack's starting Edge if left out.")
    command: Count = Field(0, description="Command bonus.")
    abilities: Annotated[tuple[Name, ...], Flag("ability")] = ()
    commander: bool = Field(False, description="Commands the force.")
    player: Label = Field("", description="Who runs them; else whoever runs their unit.")
    callsign: CallSign = Field("", title="Call sign")
    rank: Rank = ""
    biography: Biography = Field("", description="A few lines.")
    megamek_id: Annotated[Label, Unasked()] = ""

    def is_for_owners(self, force: Force) -> bool:
        return force.is_mustering

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        require_unused("pilot", self.name, force.pilots)
        require_setting_up(force, ref, "Recruit them")
        _require_within_limits(ref, self.edge, self.command)
        if self.commander and force.commander:
            ref.refuse("One commander", f"{force.pilot(force.commander).name} already commands {force.name}.")
        usual_edge = ref.rules.edge.commander if self.commander else ref.rules.edge.starting
        role = " as commander" if self.commander else ""
        record: dict[str, Any] = {"edge": usual_edge} | stated(
            self, *PROFILE_FIELDS, "commander", "abilities", "skill"
        )
        record = ref.rules.skills_unless_stated() | record | _by_skill(self, ref)
        if missing := next((name for name in ("gunnery", "piloting") if name not in record), None):
            raise Impossible(
                f"{self.name}'s {missing} is missing.", WayOut("State it.", missing), field=missing
            )
        pilot = Pilot(
            ref.new_id("pilot"), abilities=checked_abilities(self.abilities, self.name, ref), **record
        )
        yield Line(text=f"{pilot.name} ({ref.rules.game.skills_of(pilot)}) joins {force.name}{role}")
        yield PilotJoined(force=force.id, pilot=StoredPilot.of(pilot))
        if profile := {name: it for name, it in self if name in PROFILE_FIELDS and it}:
            yield ProfileChanged(subject=pilot.id, **profile)
        if self.commander:
            yield ForceChanged(force=force.id, commander=pilot.id)
        if pilot.wounds >= ref.rules.force.deadly_wounds:
            yield from meet_fate(force, force.pilot(pilot.id), "dead")


class AssignPilot(OwnersCommand):
    """Assign a pilot to a unit, or to none."""

    kind = "chaos.pilot-assign"
    words = "pilot assign"
    heading = "Assign a pilot"
    positional = ("pilot", "unit")

    pilot: PilotName
    unit: UnitName | None = None
    swap: bool = Field(False, description="Whoever has that unit now takes this pilot's.")

    def is_for_owners(self, force: Force) -> bool:
        return not force.is_committed

    def players_right(self, force: Force, player: Viewer) -> Right:
        pilot = force.pilot(self.pilot)
        filled = force.unit(self.unit) if self.unit else None, force.unit_of(pilot) if self.swap else None
        own = all(player.runs(it.player) for it in filled if it) and player.runs(*force.players_of(pilot))
        return Right.DO if own and not force.is_committed else Right.ASK

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        pilot, unit = force.pilot(self.pilot), force.unit(self.unit) if self.unit else None
        if not self.swap:
            yield from seat(force, pilot, unit)
            return
        if not (unit and (swap := could_swap(force, pilot, unit))):
            raise Impossible("A swap takes two active pilots, each with a unit of their own.", field="swap")
        require_active(pilot)
        other, old = swap
        yield Line(text=f"{pilot.name} takes {unit.name}, and {other.name} takes {old.name}")
        yield UnitChanged(force=force.id, unit=unit.id, pilot=pilot.id)
        yield UnitChanged(force=force.id, unit=old.id, pilot=other.id)


class EditPilot(ProfileEdit):
    """Change a pilot directly: a rescue, a dismissal, a corrected skill. A player may rename their own."""

    kind = "chaos.pilot-edit"
    words = "pilot edit"
    heading = "Change a pilot"
    positional = ("pilot",)
    subject_field = "pilot"
    picture_word = "portrait"

    pilot: PilotName
    name: Name | None = None
    callsign: CallSign | None = Field(None, title="Call sign")
    rank: Rank | None = None
    biography: Biography | None = Field(None, description="A few lines.")
    status: PilotStatus | None = None
    player: Label | None = Field(None, description="Who runs them.")
    gunnery: Skill | None = None
    piloting: Skill | None = None
    skill: CardSkill | None = Field(None, description="Alpha Strike's, in place of those two.")
    xp: Amount | None = Field(None, description="Unspent.")
    kills: Count | None = None
    wounds: Count | None = None
    edge: Count | None = None
    command: Count | None = Field(None, description="Command bonus.")
    days_out: Days | None = Field(None, description="How many more days they take to recover.")
    abilities: Annotated[tuple[Label, ...] | None, Flag("ability"), Typed('NAME, or "" for none')] = Field(
        None, description="Each that they hold."
    )

    def runners(self, force: Force) -> tuple[str, ...]:
        return force.players_of(force.pilot(self.pilot))

    def is_for_owners(self, force: Force) -> bool:
        if force.is_mustering:
            return True
        if self.status and (self.status != "dismissed" or force.is_committed):
            return False
        return not stated(self, "pilot", "name", "player", "status")

    def players_right(self, force: Force, player: Viewer) -> Right:
        own = player.runs(*self.runners(force))
        return Right.DO if own and not stated(self, "pilot", "name") else Right.NONE

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        pilot, edits = force.pilot(self.pilot), stated(self, "pilot", "status")
        if not edits and not self.status:
            raise Impossible("Say what to change.")
        require_unused("pilot", self.name or pilot.name, force.pilots, pilot.id)
        _require_within_limits(ref, self.edge, self.command)
        if self.abilities is not None:
            edits["abilities"] = checked_abilities(self.abilities, pilot.name, ref)
        if edits:
            yield Line(text=f"Changed {pilot.name}", working=changes(pilot, edits))
            edits = {name: it for name, it in edits.items() if name != "skill"} | _by_skill(self, ref)
            yield PilotChanged(force=force.id, pilot=pilot.id, **edits)
        if status := "dead" if (self.wounds or 0) >= ref.rules.force.deadly_wounds else self.status:
            yield from meet_fate(force, pilot, status)


class RemovePilot(OwnersCommand):
    """Strike off a pilot who was entered by mistake. Nothing that was paid for them comes back."""

    kind = "chaos.pilot-remove"
    words = "pilot remove"
    heading = "Strike a pilot off"
    positional = ("pilot",)

    pilot: PilotName

    def is_for_owners(self, force: Force) -> bool:
        return not force.is_committed

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        pilot = force.pilot(self.pilot)
        unit, sortie = force.unit_of(pilot), force.sortie
        is_fighting = sortie and sortie.started and unit and unit.id in sortie.deployed
        fought = [*(result.sortie for result in force.history), *filter(None, [sortie])]
        if is_fighting or any(pilot.id in each.pilots for each in fought):
            raise Impossible(f"{pilot.name} has fought, and so is part of the story. Dismiss them instead.")
        yield Line(text=f"{pilot.name} is struck off the roster")
        if unit:
            yield Line(text=f"{unit.name} now has no pilot", warning=True)
        if force.commander == pilot.id:
            yield Line(text=f"{force.name} now has no commander", warning=True)
        yield PilotLeft(force=force.id, pilot=pilot.id)

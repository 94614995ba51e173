"""Commanders, their pools and their sheets."""

from collections.abc import Mapping
from typing import Annotated, TypeVar

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import round_half_up
from warchest.base.names import folded, require_unused
from warchest.base.records import Count, Label, Name
from warchest.journal import Decision, Flag, Line
from warchest.systems.conflict.battles import check_for_end
from warchest.systems.conflict.effects import CommanderChanged, CommanderJoined, ForcesMoved, IncidentTold
from warchest.systems.conflict.orders import CommanderName, Modifier, Ref, SideName, WarCommand, battle_of
from warchest.systems.conflict.rules import ConflictRules
from warchest.systems.conflict.skills import Rating, named, rated
from warchest.systems.conflict.state import Commander, Skill, War
from warchest.systems.conflict.stored import StoredCommander, StoredSkill

Entry = TypeVar("Entry")
Characteristic = Annotated[int, Field(ge=1, le=999)]


def acquisition_penalty(war: War, commander: Commander, rules: ConflictRules) -> int:
    """The penalty to Acquisition for Forces in the field. Everyone who shares a pool bears all of it."""
    forces = war.in_field.get(commander.pool, 0)
    return round_half_up(rules.commanders.acquisition_penalty({"forces": forces}))


def sheet(commander: Commander) -> str:
    tactics = (f"Tactics ({name}) {training:+}" for name, training in commander.tactics.items())
    skills = (f"{name} {skill}" for name, skill in commander.skills.items())
    return ", ".join([f"Intelligence {commander.intelligence}", *tactics, *skills])


class _Sheet(WarCommand):
    tactics: Annotated[dict[Name, Modifier], Flag("tactic", bare="0")] = Field(
        {}, description="A Tactics speciality and its training, such as Assault and 20."
    )
    skills: Annotated[dict[Name, Rating], Flag("skill")] = Field(
        {}, description="Another test, with characteristic and training, such as Logic and 45+10."
    )

    def checked_skills(self, ref: Ref) -> dict[str, Skill]:
        skills = {name: skill for name, rating in self.skills.items() if (skill := rated(rating))}
        steps = ref.rules.commanders.training
        for name, training in [*self.tactics.items(), *((n, skill.training) for n, skill in skills.items())]:
            if training not in steps:
                way_out = f"Choose from {', '.join(f'{step:+}' for step in steps)}."
                ref.refuse("Training bonus", f"{name} cannot be trained to {training:+}.", way_out)
        return skills


class AddCommander(_Sheet):
    """Add a commander, a character who shares one's pool, or a notable enemy."""

    kind = "conflict.commander-add"
    words = "conflict commander add"
    heading = "Add a commander"
    positional = ("name",)

    name: Name
    side: SideName
    intelligence: Characteristic
    reserve: Count = Field(0, description="How much of their resource they have.")
    resource: Label = Field("", description="Influence, Profit Factor, Infamy or Renown.")
    shares: CommanderName | None = Field(
        None, title="Shares a pool with", description="Whose pool they share, in place of their own."
    )
    player: Label = Field("", description="Who runs them.")

    def decide_for(self, war: War, ref: Ref) -> Decision:
        require_unused("commander", self.name, war.commanders)
        id_, side = ref.new_id(), war.side(self.side)
        holder = war.commander(war.commander(self.shares).pool) if self.shares else None
        if holder and holder.side != side.id:
            raise Impossible(f"{holder.name} fights for the other side.", field="shares")
        if holder and self.reserve:
            raise Impossible(f"One who shares {holder.name}'s pool has no reserve besides.", field="reserve")
        resource = holder.resource if holder else self.resource or ref.rules.commanders.resources[0]
        pool, skills = holder.id if holder else id_, self.checked_skills(ref)
        commander = Commander(
            id_, self.name, side.id, pool, self.intelligence, resource, 0, self.tactics, skills, self.player
        )
        bringing = f"sharing {holder.name}'s pool" if holder else f"with {resource} {self.reserve}"
        yield Line(text=f"{self.name} joins {side.name}, {bringing}", working=(sheet(commander),))
        if self.resource and folded(self.resource) != folded(resource):
            yield Line(text=f"The shared pool is of {resource}, not {self.resource}", warning=True)
        yield CommanderJoined(war=war.id, commander=StoredCommander.of(commander))
        yield ForcesMoved(war=war.id, reserve={pool: self.reserve})
        if (holder or self.reserve) and _mixes_pools(war, side.id):
            cause = f"{side.name} would have both shared and separate pools."
            ref.refuse("One pool, or a pool each", cause, field="shares")


def _mixes_pools(war: War, side: str) -> bool:
    """Whether a side has both shared and separate pools.

    A successor to the slain shares with nobody, and a notable enemy with no resource has no pool.
    """
    pools = [each.pool for each in war.commanders_of(side) if not each.slain]
    stocked = [pool for pool in pools if war.commanders[pool].reserve or war.in_field.get(pool)]
    return 1 < len(set(stocked)) < len(stocked)


class EditCommander(_Sheet):
    """The GM changes a commander's sheet, reserve or Forces. Specialities and skills are added to theirs."""

    kind = "conflict.commander-edit"
    words = "conflict commander edit"
    heading = "Change a commander"
    positional = ("commander",)

    commander: CommanderName
    name: Name | None = None
    intelligence: Characteristic | None = None
    resource: Name | None = None
    reserve: Count | None = None
    forces: Count | None = Field(None, description="What their pool has in the field.")
    player: Label | None = None
    slain: bool | None = None
    forget: tuple[Name, ...] = Field(
        (), title="Strike off the sheet", description="A speciality or skill to strike off the sheet."
    )

    def decide_for(self, war: War, ref: Ref) -> Decision:
        commander = war.commander(self.commander)
        if self.name:
            require_unused("commander", self.name, war.commanders, commander.id)
        for name in self.forget:
            named(f"speciality or skill of {commander.name}'s", name, (*commander.tactics, *commander.skills))
        before = particulars(war, commander)
        skills = self._merged(commander.skills, self.checked_skills(ref))
        yield CommanderChanged(
            war=war.id,
            commander=commander.id,
            tactics=self._merged(commander.tactics, self.tactics),
            skills={name: StoredSkill.of(skill) for name, skill in skills.items()},
            **self.model_dump(include={"name", "intelligence", "resource", "player", "slain"}),
        )
        holder = war.commanders[commander.pool]
        if self.reserve is not None:
            yield ForcesMoved(war=war.id, reserve={holder.id: self.reserve - holder.reserve})
        if self.forces is not None and (change := self.forces - battle_of(war).forces.get(holder.id, 0)):
            yield ForcesMoved(war=war.id, field={holder.id: change})
            yield IncidentTold(war=war.id, text=f"The GM sets {holder.name}'s Forces to {self.forces}")
        after = particulars(war, commander)
        changes = tuple(f"{key}: {old} → {after[key]}" for key, old in before.items() if old != after[key])
        if not changes:
            raise Impossible("That changes nothing.")
        yield Line(text=f"The GM changed {commander.name}", working=changes)
        yield from check_for_end(war)

    def _merged(self, old: Mapping[str, Entry], new: Mapping[str, Entry]) -> dict[str, Entry]:
        latest = {folded(name): (name, value) for name, value in (*old.items(), *new.items())}
        return dict(entry for key, entry in latest.items() if key not in map(folded, self.forget))


def particulars(war: War, commander: Commander) -> dict[str, object]:
    return {
        "name": commander.name,
        "sheet": sheet(commander),
        "resource": commander.resource,
        "reserve": war.commanders[commander.pool].reserve,
        "Forces": war.in_field.get(commander.pool, 0),
        "player": commander.player or "none",
        "status": "slain" if commander.slain else "alive",
    }

"""Hiring pilots, and what becomes of prisoners."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import shown
from warchest.base.names import require_unused, unused
from warchest.base.records import Count, Label, Name
from warchest.battletech.rules import ForceLevel
from warchest.battletech.units import Pilot
from warchest.journal import Decision, Line, Names, Only, Right, Viewer
from warchest.systems.chaos import trades, transfers
from warchest.systems.chaos.bills import pay, receive
from warchest.systems.chaos.editions import CONTRACTS, Job
from warchest.systems.chaos.effects import PilotJoined, PrisonerLeft
from warchest.systems.chaos.orders import OwnersCommand, Ref, SharedSpending
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.stored import StoredPilot


class Recruit(SharedSpending):
    """Take on a pilot or crew. Where it takes a roll: 2d6 for the level, then a d6 for each skill."""

    kind = "chaos.recruit"
    words = "recruit"
    heading = "Recruit a pilot"
    positional = ("name",)

    name: Name
    bonus: Count = Field(0, description="Bought before the roll, where recruiting takes one.")
    level: ForceLevel | None = Field(None, description="Where hiring takes no roll; regular if left out.")
    player: Label = Field("", description="Who runs them.")
    named: Annotated[bool, Only(CONTRACTS)] = Field(False, description="A named pilot, who can improve.")

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        require_unused("pilot", self.name, force.pilots)
        if ref.rules.recruiting.roll and self.level:
            ref.refuse(
                "Recruiting takes a roll",
                "A recruit's level is rolled.",
                "Buy a bonus instead.",
                field="level",
            )
        if not ref.rules.recruiting.roll and self.bonus:
            ref.refuse(
                "Hiring takes no roll",
                "There is no roll to add a bonus to.",
                "Choose a level.",
                field="bonus",
            )
        if self.named:
            return self._hire_named(force, ref)
        if ref.rules.recruiting.roll and not self.level:
            return self._roll(force, ref)
        return self._hire(force, ref, self.level or "regular")

    def _hire(self, force: Force, ref: Ref, level: ForceLevel) -> Decision:
        wages, skills = ref.rules.recruiting.hire, ref.rules.levels[level]
        if level not in wages:
            ref.refuse(
                "Hiring", f"No {level} pilot is for hire.", f"Choose from {', '.join(wages)}.", field="level"
            )
        pilot = self._pilot(ref, skills.gunnery, skills.piloting)
        wage = wages.get(level, max(wages.values(), default=0))
        working = ref.rules.marked(f"recruiting.hire.{level}", f"a {level} pilot: {shown(wage)}")
        yield from pay(
            force,
            ref,
            f"Hired {pilot.name} ({ref.rules.game.skills_of(pilot)})",
            Price(wage, (working,)),
            Job("hire"),
        )
        yield PilotJoined(force=force.id, pilot=StoredPilot.of(pilot))

    def _hire_named(self, force: Force, ref: Ref) -> Decision:
        if self.level not in (None, "regular"):
            raise Impossible("A new named pilot is a regular.", field="level")
        skills = ref.rules.levels["regular"]
        pilot = self._pilot(ref, skills.gunnery, skills.piloting)
        price, naming = ref.rules.named_recruit(force, pilot, ref)
        yield from pay(
            force,
            ref,
            f"Hired {pilot.name} ({ref.rules.game.skills_of(pilot)}), a named pilot",
            price,
            Job("hire"),
        )
        yield PilotJoined(force=force.id, pilot=StoredPilot.of(pilot))
        yield from naming

    def _roll(self, force: Force, ref: Ref) -> Decision:
        """Pay first, then roll: a poor recruit cannot be sent back."""
        rules = ref.rules.recruiting
        if self.bonus and self.bonus not in rules.bonus:
            raise Impossible(
                f"The bonuses for sale are {', '.join(f'+{n}' for n in rules.bonus)}.", field="bonus"
            )
        extra = rules.bonus.get(self.bonus, 0)
        working = f"{shown(rules.fee)} fee" + (f" + {shown(extra)} for +{self.bonus}" if self.bonus else "")
        price = Price(rules.fee + extra, (ref.rules.marked("recruiting.fee", working),))
        yield from pay(force, ref, f"Recruited {self.name}", price)
        rolled = ref.roll("2d6", force.id, "recruit level", "the recruit's level")
        level = ref.rules.rolled_levels.look_up(rolled + self.bonus)
        row = ref.rules.rolled_skills[level]
        gunnery = ref.roll("d6", force.id, "recruit gunnery", "the recruit's gunnery")
        piloting = ref.roll("d6", force.id, "recruit piloting", "the recruit's piloting")
        pilot = self._pilot(ref, row.gunnery[gunnery - 1], row.piloting[piloting - 1])
        pilot.command = ref.rules.rolled_levels.command[level]
        gifts = f"{pilot.edge} Edge, command +{pilot.command}"
        skills = f"gunnery die {gunnery} and piloting die {piloting} on the {level} row give {pilot.skills}"
        yield Line(
            text=f"{pilot.name} is {level}: {ref.rules.game.skills_of(pilot)}, {gifts}",
            working=(
                f"{rolled} + {self.bonus} = {rolled + self.bonus}: {level}",
                ref.rules.marked("rolled_skills", skills),
            ),
        )
        yield PilotJoined(force=force.id, pilot=StoredPilot.of(pilot))

    def _pilot(self, ref: Ref, gunnery: int, piloting: int) -> Pilot:
        return Pilot(
            ref.new_id("pilot"),
            self.name,
            gunnery,
            piloting,
            edge=ref.rules.edge.starting,
            player=self.player,
        )


class _PrisonerCommand(OwnersCommand):
    positional = ("prisoner",)

    prisoner: Annotated[str, Names("prisoner"), Field(min_length=1)]

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        held = state.force(own).prisoners.get(self.prisoner)
        return (own, held.home) if held and held.home else (own,)

    def is_for_owners(self, force: Force) -> bool:
        """Another player's pilot is not the captor's to keep or to price."""
        return not force.prisoner(self.prisoner).home

    def players_right(self, force: Force, player: Viewer) -> Right:
        return Right.ASK if player.runs(*force.owners) else Right.NONE


class ReleasePrisoner(_PrisonerCommand):
    """Let a prisoner go. Another force's pilot goes home."""

    kind = "chaos.prisoner-release"
    words = "prisoner release"
    heading = "Release a prisoner"

    def is_for_owners(self, force: Force) -> bool:
        return True

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        prisoner = force.prisoner(self.prisoner)
        if home := ref.state.forces.get(prisoner.home):
            yield Line(text=f"Released {prisoner.name} to {home.name}")
            yield from transfers.move_pilot(prisoner, force, home)
        else:
            yield Line(text=f"Released {prisoner.name}")
            yield PrisonerLeft(force=force.id, prisoner=self.prisoner)


class RansomPrisoner(_PrisonerCommand):
    """Return a prisoner for a ransom. Another force pays it for its own pilot."""

    kind = "chaos.prisoner-ransom"
    words = "prisoner ransom"
    heading = "Ransom a prisoner"

    sp: Count | None = Field(
        None, description="The GM's price; what a regular pilot costs to take on if left out."
    )

    def is_for_owners(self, force: Force) -> bool:
        return self.sp is None and super().is_for_owners(force)

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        hiring = ref.rules.recruiting
        usual = Price(
            hiring.hire.get("regular", hiring.fee), ("what a regular pilot costs to take on [ruling]",)
        )
        ransom = usual if self.sp is None else Price(self.sp)
        if home := ref.state.forces.get(force.prisoner(self.prisoner).home):
            yield from trades.trade(self.prisoner, force, home, ransom.sp, ref)
            return
        yield from receive(force, ref, f"Ransomed {force.prisoner(self.prisoner).name}", ransom)
        yield PrisonerLeft(force=force.id, prisoner=self.prisoner)


class RecruitPrisoner(_PrisonerCommand):
    """A prisoner changes sides."""

    kind = "chaos.prisoner-recruit"
    words = "prisoner recruit"
    heading = "Recruit a prisoner"

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        prisoner = force.prisoner(self.prisoner)
        name = unused(prisoner.name, (pilot.name for pilot in force.pilots.values()))
        pilot = replace(
            prisoner, name=name, edge=ref.rules.edge.starting, status="active", home="", player=""
        )
        yield from pay(
            force,
            ref,
            f"{name} ({ref.rules.game.skills_of(pilot)}) changed sides",
            Price(0, ("free unless the GM sets a price [ruling]",)),
        )
        yield PrisonerLeft(force=force.id, prisoner=prisoner.id)
        yield PilotJoined(force=force.id, pilot=StoredPilot.of(pilot))

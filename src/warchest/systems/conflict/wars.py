"""Declaring a war, and the GM's changes to it."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.names import folded, pick, require_unused
from warchest.base.records import Label, Name
from warchest.journal import Command, Decision, Flag, Line, Names
from warchest.systems.conflict.computer import handed_over, roll_its_triages
from warchest.systems.conflict.effects import SideChanged, WarChanged, WarDeclared
from warchest.systems.conflict.orders import Ref, SideName, WarCommand
from warchest.systems.conflict.state import War

_ONE_OR_THE_OTHER = "The computer either plays a side or only bids for one."


def _require_distinct(first: str, second: str, field: str) -> None:
    if folded(first) == folded(second):
        raise Impossible(f"There is already a side called {second}.", field=field)


class DeclareWar(Command):
    """Begin a war between two sides."""

    kind = "conflict.war-declare"
    words = "conflict add"
    heading = "Begin a war"
    positional = ("name", "first", "second")
    founds = True

    name: Name = Field(description="What the war is called.")
    first: Name = Field(title="First side", description="The side whose dice are typed first.")
    second: Name = Field(title="Second side", description="Its enemy.")
    against_computer: bool = Field(
        False,
        title="The computer plays the second side",
        description="It commits, bids and rolls for itself.",
    )
    solo: Label = Field("", title="The computer only bids for", description="A side that people roll for.")

    def decide(self, ref: Ref) -> Decision:
        require_unused("war", self.name, ref.state.wars)
        _require_distinct(self.first, self.second, "second")
        war, sides = ref.new_id(), {ref.new_id("first"): self.first, ref.new_id("second"): self.second}
        yield Line(text=f"{self.name} begins: {self.first} against {self.second}")
        yield WarDeclared(war=war, name=self.name, sides=sides)
        if self.solo and self.against_computer:
            raise Impossible(_ONE_OR_THE_OTHER, field="solo")
        if self.solo or self.against_computer:
            solo = pick("side", self.solo or self.second, sides)
            yield WarChanged(war=war, solo=solo, automatic=self.against_computer or None)
            yield from handed_over(ref.state.war(war))


class EditWar(WarCommand):
    """Rename a war or its sides, or hand a side to the computer."""

    kind = "conflict.war-edit"
    words = "conflict edit"
    heading = "Change the war"

    name: Name | None = None
    sides: Annotated[dict[SideName, Name], Flag("side")] = Field({}, description="A side's new name.")
    computer: Annotated[str, Names("side")] | None = Field(
        None, title="The computer plays", description="A side; blank for neither."
    )
    solo: Annotated[str, Names("side")] | None = Field(
        None,
        title="The computer only bids for",
        description="A side that people roll for; blank for neither.",
    )

    def decide_for(self, war: War, ref: Ref) -> Decision:
        if self.solo and self.computer:
            raise Impossible(_ONE_OR_THE_OTHER, field="solo")
        solo = self.computer or (self.computer if self.solo is None else self.solo)
        if self.name is None and solo is None and not self.sides:
            raise Impossible("Say what to change.")
        changes = [f"{war.side(side).name} → {name}" for side, name in self.sides.items()]
        first, second = (self.sides.get(side.id, side.name) for side in war.sides.values())
        _require_distinct(first, second, "sides")
        if self.name:
            require_unused("war", self.name, ref.state.wars, war.id)
            changes.append(f"{war.name} → {self.name}")
        if solo is not None:
            changes.append(f"the computer's side: {war.side(solo).name if solo else 'neither'}")
        automatic = None if solo is None or bool(self.computer) == war.automatic else bool(self.computer)
        yield Line(text=f"The GM changed {war.name}", working=tuple(changes))
        yield WarChanged(war=war.id, name=self.name, solo=solo, automatic=automatic)
        yield from (SideChanged(war=war.id, side=side, name=name) for side, name in self.sides.items())
        if solo:
            yield from handed_over(war)
            yield from roll_its_triages(war, ref)

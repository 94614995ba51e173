"""Declaring a war, and the GM's changes to it."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.names import folded, pick, require_unused
from warchest.base.records import Label, Name
from warchest.journal import Command, Decision, Flag, Line, Names
from warchest.systems.conflict.effects import SideChanged, WarChanged, WarDeclared
from warchest.systems.conflict.orders import Ref, SideName, WarCommand
from warchest.systems.conflict.state import War


def _require_distinct(first: str, second: str, field: str) -> None:
    if folded(first) == folded(second):
        raise Impossible(f"There is already a side called {second}.", field=field)


class DeclareWar(Command):
    """Begin a war between two sides."""

    kind = "conflict.war-declare"
    words = "conflict add"
    positional = ("name", "first", "second")
    founds = True

    name: Name = Field(description="What the war is called.")
    first: Name = Field(title="First side", description="The side whose dice are typed first.")
    second: Name = Field(title="Second side", description="Its enemy.")
    solo: Label = Field("", description="The side that the solver bids for.")

    def decide(self, ref: Ref) -> Decision:
        require_unused("war", self.name, ref.state.wars)
        _require_distinct(self.first, self.second, "second")
        war, sides = ref.new_id(), {ref.new_id("first"): self.first, ref.new_id("second"): self.second}
        yield Line(text=f"{self.name} begins: {self.first} against {self.second}")
        yield WarDeclared(war=war, name=self.name, sides=sides)
        if self.solo:
            solo = pick("side", self.solo, sides)
            yield Line(text=f"The solver bids for {sides[solo]}")
            yield WarChanged(war=war, solo=solo)


class EditWar(WarCommand):
    """Rename a war or its sides, or hand a side to the solver."""

    kind = "conflict.war-edit"
    words = "conflict edit"

    name: Name | None = None
    sides: Annotated[dict[SideName, Name], Flag("side")] = Field({}, description="A side's new name.")
    solo: Annotated[str, Names("side")] | None = Field(
        None, description="The side that the solver bids for; blank for neither."
    )

    def decide_for(self, war: War, ref: Ref) -> Decision:
        if self.name is None and self.solo is None and not self.sides:
            raise Impossible("Say what to change.")
        changes = [f"{war.side(side).name} → {name}" for side, name in self.sides.items()]
        first, second = (self.sides.get(side.id, side.name) for side in war.sides.values())
        _require_distinct(first, second, "sides")
        if self.name:
            require_unused("war", self.name, ref.state.wars, war.id)
            changes.append(f"{war.name} → {self.name}")
        if self.solo is not None:
            changes.append(f"the solver bids for {war.side(self.solo).name if self.solo else 'neither side'}")
        yield Line(text=f"The GM changed {war.name}", working=tuple(changes))
        yield WarChanged(war=war.id, name=self.name, solo=self.solo)
        yield from (SideChanged(war=war.id, side=side, name=name) for side, name in self.sides.items())

"""A plan, under any edition."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from warchest.analysis.planner.actions import Action
from warchest.analysis.planner.strength import why_not_in_time
from warchest.base.errors import Impossible
from warchest.base.exact import Number, counted, plain, round_half_up, shown
from warchest.battletech.units import Unit
from warchest.journal import Command
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.recovery import days_until_ready
from warchest.systems.chaos.state import Chaos, Force


@dataclass(frozen=True)
class Plan:
    """`left` is what remains after the fee. Where no plan `pays_fee`, the notes give the ways on."""

    track: str | None
    fee: int
    pays_fee: bool
    actions: tuple[Action, ...]
    fieldable_bv_before: Number
    fieldable_bv: Number
    left: int
    kept: tuple[str, ...]
    notes: tuple[str, ...]
    currency: str = "WP"

    @property
    def commands(self) -> list[Command]:
        return [action.command for action in self.actions]

    @property
    def summary(self) -> str:
        fee = f"{shown(self.fee)} {self.currency}{f' for {self.track}' if self.track else ''}"
        after = f"{shown(self.left)} {self.currency} are left{f' after {fee}' if self.fee else ''}"
        if self.left < 0:
            after = f"{shown(-self.left)} {self.currency} of debt remain"
        if not self.pays_fee:
            aim = f"raises {fee}" if self.fee else "clears the debt"
            return f"No plan {aim} and leaves a unit that can fight."
        if not self.actions:
            return f"Nothing can add to a strength of {shown(round_half_up(self.fieldable_bv))}, and {after}."
        before, now = map(round_half_up, (self.fieldable_bv_before, self.fieldable_bv))
        change = f"from {shown(before)} to {shown(now)}"
        return f"Strength goes {change} in {counted(len(self.actions), 'step')}, and {after}."

    def as_data(self) -> dict[str, Any]:
        return vars(self) | {
            "actions": [action.as_data() for action in self.actions],
            "fieldable_bv_before": plain(self.fieldable_bv_before),
            "fieldable_bv": plain(self.fieldable_bv),
            "kept": list(self.kept),
            "notes": list(self.notes),
            "summary": self.summary,
        }


def require_between_tracks(state: Chaos, force: Force) -> None:
    if force.sortie and force.sortie.started:
        under_way = state.track(force.sortie.track).name
        raise Impossible(f"Nothing is spent or sold while {under_way} is under way. Finish it first.")


def why_left(unit: Unit, force: Force, rules: Edition) -> str:
    why = why_not_in_time(unit, force, rules)
    return why and f"{unit.name} is left unable to fight: {why}."


def the_wait(force: Force, rules: Edition) -> Iterator[str]:
    """Where the plan's strength counts units that are not ready yet. `force` is as the plan leaves it."""
    counted_on = (unit for unit in force.units.values() if not why_not_in_time(unit, force, rules))
    if days := {unit.name: it for unit in counted_on if (it := days_until_ready(unit, force))}:
        each = ", ".join(f"{name} {counted(it, 'day')}" for name, it in days.items())
        yield f"This strength takes a wait of {counted(max(days.values()), 'day')} before the track: {each}."

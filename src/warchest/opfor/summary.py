"""A lineup with its figures worked out, for the page, the terminal and scripts alike."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from warchest.base.exact import Number, plain, round_half_up, shown
from warchest.base.memo import cached_property
from warchest.battletech.condition import condition_of
from warchest.battletech.designs import NETWORK_NAMES, TYPE_NAMES, WeightClass
from warchest.battletech.enemies import Enemy, Fielded, as_enemies
from warchest.battletech.games import card_skill, pv_of
from warchest.battletech.measures import UNITS_OF, allowance, size_told, weight_class
from warchest.exchange.megamek.exporting import Export, export_side
from warchest.opfor.lineup import Lineup, Slot, size_of_slots
from warchest.opfor.networks import network_faults
from warchest.opfor.pilots import leaders_command, natural_leader
from warchest.opfor.sizing import NEAR
from warchest.opfor.wishes import Terms


class Row(NamedTuple):
    number: int
    slot: Slot
    weight_class: WeightClass | None
    size: Number
    skilled_bv: Number
    skilled_pv: Number
    with_skills: Number  # one of those two, by the game
    command: int
    leader: bool
    condition: str  # empty unless it is damaged

    @property
    def kind(self) -> str:
        return f"{self.weight_class or ''} {TYPE_NAMES[self.slot.design.type]}".lstrip()

    @property
    def network(self) -> str:
        """Empty where it has no C3 equipment, or none is known."""
        network = self.slot.design.network
        return NETWORK_NAMES[network] if network and network != "none" else ""

    def as_data(self) -> dict[str, Any]:
        design, crew = self.slot.design, self.slot.crew
        return {
            "design": design.name,
            "type": design.type,
            "class": self.weight_class,
            "network": design.network,
            "tons": plain(design.tons),
            "cost": design.cost,
            "bv": design.bv,
            "skilled_bv": self.skilled_bv,
            "pv": pv_of(design) or None,
            "skilled_pv": self.skilled_pv or None,
            "size": plain(self.size),
            "pilot": crew.name or None,
            "level": crew.level,
            "gunnery": crew.gunnery,
            "piloting": crew.piloting,
            "skill": card_skill(*crew.skills),
            "command": self.command,
            "leader": self.leader,
            "kept": self.slot.kept,
            "returning": bool(self.slot.returning),
            "condition": self.condition or "intact",
            "table": self.slot.table or None,
        }

    def fielded(self) -> Fielded:
        slot, crew = self.slot, self.slot.crew
        return Fielded(
            key=slot.key,
            design=slot.design,
            pilot=crew.name,
            gunnery=crew.gunnery,
            piloting=crew.piloting,
            command=self.command,
            leader=self.leader,
            returning=slot.returning,
            grade=slot.grade,
            megamek_id=slot.megamek_id,
        )


@dataclass(frozen=True)
class Summary:
    lineup: Lineup
    terms: Terms
    at_large: Mapping[str, Enemy]
    shelf: Mapping[str, int] | None = None  # by chassis, where the force is limited to it

    @cached_property
    def leader(self) -> Slot:
        chosen = next((slot for slot in self.lineup.slots if slot.key == self.lineup.leader), None)
        return chosen or natural_leader(self.lineup.slots, self.terms.rules)

    @cached_property
    def rows(self) -> list[Row]:
        slots, rules, leader = self.lineup.slots, self.terms.rules, self.leader
        return [
            Row(
                number,
                slot,
                weight_class(slot.design, rules),
                slot.size(self.terms.measure, rules),
                slot.size("skilled-bv", rules),
                slot.size("skilled-pv", rules),
                slot.size(self.terms.game.skilled_measure, rules),
                leaders_command(slot.crew, self.terms.leader_bonus, rules)
                if slot is leader
                else slot.crew.command,
                slot is leader,
                self._condition(slot),
            )
            for number, slot in enumerate(slots, 1)
        ]

    def _condition(self, slot: Slot) -> str:
        escaped = self.at_large.get(slot.returning)
        condition = slot.grade or (
            escaped.unit.grade + condition_of(escaped.unit).casualties if escaped else ""
        )
        return "" if condition == "intact" else condition

    @property
    def total(self) -> Number:
        return sum(row.size for row in self.rows)

    @property
    def bv(self) -> Number:
        return size_of_slots(self.lineup.slots, "bv", self.terms.rules)

    @property
    def skilled_bv(self) -> Number:
        return sum(row.skilled_bv for row in self.rows)

    @property
    def value(self) -> Number:
        return size_of_slots(self.lineup.slots, self.terms.game.measure, self.terms.rules)

    @property
    def with_skills(self) -> Number:
        return sum(row.with_skills for row in self.rows)

    @property
    def initiative(self) -> int:
        return max(row.command for row in self.rows)

    @property
    def standing(self) -> str:
        """`64 of 61 class points`: only whole points are spoken of."""
        measure, budget = self.terms.measure, self.terms.budget
        target = round_half_up(budget) if measure == "points" else budget
        return f"{shown(self.total)} of {size_told(target, measure)} {UNITS_OF[measure]}"

    @property
    def misfit(self) -> str:
        """How far it is from the budget, where that is too far."""
        budget, measure = self.terms.budget, self.terms.measure
        least, most = allowance(budget, measure, self.terms.rules)
        if (least or budget * (1 - NEAR)) <= self.total <= most:
            return ""
        gap = max(self.total - budget, budget - self.total)
        share = f" ({float(Fraction(100 * gap, budget)):.1f}%)" if budget else ""
        return (
            f"{shown(gap)} {UNITS_OF[measure]}{share} {'over' if self.total > budget else 'under'} the budget"
        )

    @property
    def warnings(self) -> list[str]:
        misfit = [f"This force is {self.misfit}."] if self.misfit else []
        network, designs = self.lineup.wishes.network, [slot.design for slot in self.lineup.slots]
        faults = network_faults(designs, network) if network else ()
        return [*misfit, *faults, *self._missing_figures(), *self.lineup.warnings]

    def _missing_figures(self) -> Iterator[str]:
        for chassis, count in Counter(slot.design.chassis for slot in self.lineup.slots).items():
            if self.shelf is not None and count > (owned := self.shelf.get(chassis, 0)):
                yield f"It has {count} × {chassis}, and you own {owned or 'none'}."

    def enemies(self) -> tuple[Enemy, ...]:
        """As they would stand on the table, but with their keys for ids."""
        rows = [row.fielded() for row in self.rows]
        return as_enemies(rows, (row.key for row in rows), self.at_large, self.terms.rules)

    def export(self) -> Export:
        seats = ((enemy.unit, enemy.pilot) for enemy in self.enemies())
        return export_side(seats, self.terms.rules, self.lineup.seed, name="OpFor", leader=self.leader.key)

    def as_data(self) -> dict[str, Any]:
        return {
            "measure": self.terms.measure,
            "budget": plain(self.terms.budget),
            "total": plain(self.total),
            "bv": self.bv,
            "skilled_bv": self.skilled_bv,
            "pv": size_of_slots(self.lineup.slots, "pv", self.terms.rules),
            "skilled_pv": sum(row.skilled_pv for row in self.rows),
            "initiative": self.initiative,
            "units": [row.as_data() for row in self.rows],
            "source": self.lineup.source,
            "seed": self.lineup.seed,
            "change": self.lineup.change,
            "warnings": self.warnings,
        }

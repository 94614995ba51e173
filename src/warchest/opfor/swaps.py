"""Another design for one slot: a fresh roll, the next row of its table, or another variant."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from warchest.base.errors import Impossible
from warchest.base.exact import Number
from warchest.battletech.designs import Design
from warchest.battletech.measures import allowance, size_of
from warchest.catalog import Catalog
from warchest.opfor.fitting import Candidate, Menu
from warchest.opfor.lineup import Slot, size_of_slots
from warchest.opfor.networks import carries
from warchest.opfor.pool import Drawn, Pool
from warchest.opfor.sizing import NEAR
from warchest.opfor.wishes import Slots, Terms, arm_of

Direction = Literal["up", "down"]

_ENOUGH_TO_ROLL_ON = 3


@dataclass(frozen=True)
class Swap:
    slot: Slot
    others: Sequence[Slot]
    terms: Terms
    pool: Pool

    def _is_to_hand(self, design: Design) -> bool:
        standing = (other.design for other in self.others)
        if self.terms.wishes.network and (design.network == "c3-master") != (
            self.slot.design.network == "c3-master"
        ):
            return False  # or the force would gain or lose a master
        return design.name != self.slot.design.name and self.pool.has_figure(design, standing)

    def _of_its_kind(self) -> list[Candidate[Drawn]]:
        kind = Slots.filled_by(self.slot.design, self.terms.rules).kind
        return [it for it in self.pool.menu.choices if kind in it.groups and self._is_to_hand(it.item.design)]

    def rerolled(self, chance: Random) -> Drawn:
        """Never further over the budget; of the same class, and near the budget, where there is a choice."""
        measure, rules, budget = self.terms.measure, self.terms.rules, self.terms.budget
        held, now = size_of_slots(self.others, measure, rules), self.slot.size(measure, rules)
        least, most = allowance(budget, measure, rules)
        least, most = min((least or budget * (1 - NEAR)) - held, now), max(most - held, now)

        def sized_from(floor: Number) -> Callable[[Candidate[Drawn]], bool]:
            return lambda it: floor <= size_of(it.item.design, measure, rules, self.slot.crew.skills) <= most

        alike, arm = self._of_its_kind(), arm_of(self.slot.design)
        if len(near := list(filter(sized_from(least), alike))) >= _ENOUGH_TO_ROLL_ON:
            return Menu(near).draw(chance).item
        wider = (it for it in self.pool.menu.choices if arm in it.groups and self._is_to_hand(it.item.design))
        if fitting := list(filter(sized_from(0), alike)) or list(filter(sized_from(0), wider)):
            return Menu(fitting).draw(chance).item
        raise Impossible(f"Nothing else fits in place of the {self.slot.design.name}. Name a design instead.")

    def neighbour(self, direction: Direction, catalog: Catalog) -> Drawn:
        """The nearest row that gives another design. The catalogue's rows are in rising order of value."""
        rows = self._table_rows if self.slot.table in self.pool.tables.by_path else self._catalog_rows
        if found := next(rows(-1 if direction == "up" else 1, catalog), None):
            return found
        side = "above" if direction == "up" else "below"
        raise Impossible(
            f"No row {side} the {self.slot.design.name} gives another design that you can field."
        )

    def _table_rows(self, step: int, catalog: Catalog) -> Iterator[Drawn]:
        rows = self.pool.tables.by_path[self.slot.table].rows
        for index in range(
            min(self.slot.row + step, len(rows) - (step < 0)), -1 if step < 0 else len(rows), step
        ):
            if (design := catalog.get(rows[index].name)) and self._is_to_hand(design):
                yield Drawn(design, self.slot.table, index)

    def _catalog_rows(self, step: int, catalog: Catalog) -> Iterator[Drawn]:
        here, rows = self._rank(self.slot.design), (choice.item for choice in self._of_its_kind())
        beyond = (it for it in rows if (self._rank(it.design) > here) == (step > 0))
        return iter(sorted(beyond, key=lambda it: self._rank(it.design), reverse=step < 0))

    def _rank(self, design: Design) -> tuple[int, str]:
        return _by_value(design, self.terms)


def _by_value(design: Design, terms: Terms) -> tuple[int, str]:
    return terms.game.value_of(design), design.name


def variants_of(design: Design, terms: Terms, catalog: Catalog) -> list[Design]:
    """The chassis's other models of the right year, from the next highest value round to the next lowest.

    Those that carry a network that was asked for come first.
    """
    others = (it for it in catalog.variants(design.chassis) if it.name != design.name)
    built = (it for it in others if it.is_built_by(terms.year))
    network = terms.wishes.network
    ranked = (
        (it, _by_value(it, terms)) for it in built if terms.game.value_of(it) or not terms.game.has_cards
    )
    here = _by_value(design, terms)
    return [
        it
        for it, _ in sorted(ranked, key=lambda pair: (not carries(pair[0], network), pair[1] < here, pair[1]))
    ]

"""The designs that an OpFor may be drawn from, and how likely each is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import counted
from warchest.battletech.designs import NETWORK_NAMES, Design, TechLevel
from warchest.battletech.measures import size_of, weight_class
from warchest.battletech.rules import BattleTechRules
from warchest.catalog import Catalog
from warchest.exchange.assignment_tables import Table, read_tables
from warchest.opfor.fitting import Candidate, Menu
from warchest.opfor.miniatures import Shelf, load_miniatures
from warchest.opfor.networks import carries
from warchest.opfor.tables import Tables, load_tables
from warchest.opfor.wishes import Terms, arm_of

CONVENTIONAL = "conventional"
_CONVENTIONAL_ARMS = ("vehicle", "battle-armor", "infantry")
# With no tables, prototypes and one-offs should not be as common as line machines [default].
_COMMONNESS: dict[TechLevel, float] = {
    "introductory": 1,
    "standard": 1,
    "advanced": 0.25,
    "experimental": 0.05,
}
_CIVILIAN_BV, _CIVILIAN = 200, 0.05  # nor should lorries and loaders, which are known by their BV
_TABLES_NAMED = 3


class Drawn(NamedTuple):
    design: Design
    table: str = ""
    row: int = 0


def _figure(chassis: str) -> str:
    return f"a miniature of {chassis}"


def groups_of(design: Design, rules: BattleTechRules) -> tuple[str, ...]:
    """What a design counts against: its miniatures, the lines of a composition, and a network."""
    arm, class_ = arm_of(design), weight_class(design, rules)
    classed = [f"{class_} {arm}"] if class_ else []
    conventional = [CONVENTIONAL] if arm in _CONVENTIONAL_ARMS else []
    return _figure(design.chassis), *classed, arm, *conventional, design.network or "none"


@dataclass(frozen=True)
class Pool:
    menu: Menu[Drawn]
    tables: Tables
    shelf: Shelf | None
    from_tables: bool
    source: str
    warnings: tuple[str, ...]

    @classmethod
    def of(cls, terms: Terms, catalog: Catalog) -> Self:
        wishes = terms.wishes
        read, warnings = read_tables(wishes.tables) if wishes.tables else (None, [])
        tables = Tables(read) if read else load_tables()
        shelf = Shelf.of(load_miniatures(), catalog) if wishes.miniatures else None
        if chosen := _chosen(tables, terms):
            chances = tables.chances(chosen)
            named = ((catalog.get(tables.by_path[path].rows[row].name), path, row) for path, row in chances)
            drawn = [(Drawn(design, path, row), chances[path, row]) for design, path, row in named if design]
            reached = dict.fromkeys((*(table.path for table in chosen), *(path for path, _ in chances)))
            drawn = [each for it, weight in drawn for each in _networked(it, weight, terms, catalog)]
            warnings += tables.gaps(map(tables.by_path.__getitem__, reached), catalog)
        else:
            usual = not (wishes.types or wishes.slots or shelf)
            designs = (it for it in catalog.designs() if not usual or arm_of(it) in ("mech", "vehicle"))
            drawn = [(Drawn(design), _commonness(design)) for design in designs]
        choices = (
            Candidate(
                it, size_of(it.design, terms.measure, terms.rules), weight, groups_of(it.design, terms.rules)
            )
            for it, weight in drawn
            if _suits(it.design, terms) and (shelf is None or it.design.chassis in shelf.by_chassis)
        )
        menu = Menu(choice for choice in choices if choice.size and _has_a_place(choice.groups, terms))
        source = _source(chosen, len({choice.item.design.name for choice in menu.choices}), shelf)
        pool = cls(menu, tables, shelf, bool(chosen), source, (*warnings, *(shelf.warnings if shelf else ())))
        pool._check(terms, _source(chosen, None, shelf))
        return pool

    def _check(self, terms: Terms, source: str) -> None:
        if self.shelf and not self.shelf.by_chassis:
            cause = "No miniature that the catalogue knows is listed."
            way_out = WayOut("List yours first.", command="miniatures set")
            raise Impossible(" ".join((cause, *self.shelf.warnings)), way_out, field="miniatures")
        offered = {group for choice in self.menu.choices for group in choice.groups}
        needed = ["mech", CONVENTIONAL] if terms.composition == "mixed" else []
        lacking = [kind for kind in (*needed, *(it.kind for it in terms.wishes.slots)) if kind not in offered]
        if lacking or not offered:
            what = f"{lacking[0]} design" if lacking else "design"
            what += f" with {NETWORK_NAMES[terms.wishes.network]}" if terms.wishes.network else ""
            cause = " ".join((f"No {what} in {source} is within these limits.", *self.warnings))
            more = [WayOut("The full catalogue has many more.", command="catalog download")]
            raise Impossible(cause, *(more if terms.wishes.network else ()))

    def quotas(self, terms: Terms, count: int, standing: Iterable[Design]) -> dict[str, int]:
        """How many more of each limited group a force of `count` may have, besides those `standing`."""
        most = Counter({_figure(name): n for name, n in self.shelf.by_chassis.items()} if self.shelf else {})
        if terms.composition == "mixed":
            most.update(dict.fromkeys(("mech", CONVENTIONAL), max(count - 1, 1)))
        for line in terms.wishes.slots:
            most[line.kind] += line.count
        used = Counter(group for design in standing for group in groups_of(design, terms.rules))
        return {group: max(number - used[group], 0) for group, number in most.items()}

    def has_figure(self, design: Design, standing: Iterable[Design]) -> bool:
        in_use = sum(other.chassis == design.chassis for other in standing)
        return self.shelf is None or in_use < self.shelf.by_chassis[design.chassis]


def _chosen(tables: Tables, terms: Terms) -> list[Table]:
    """Those asked for; else the track's faction's, at its rating if it has any; else a whole folder."""
    if terms.wishes.table is not None:
        found = (table for phrase in terms.wishes.table if phrase for table in tables.find(phrase))
        return list({table.path: table for table in found}.values())
    if terms.faction and (own := tables.matching(terms.faction)):
        return tables.matching(f"{terms.faction} {terms.rating}") or own
    return list(tables.by_path.values()) if terms.wishes.tables else []


def _networked(drawn: Drawn, weight: float, terms: Terms, catalog: Catalog) -> list[tuple[Drawn, float]]:
    """A row whose design lacks the network stands for those variants of its chassis that carry it."""
    if carries(drawn.design, terms.wishes.network):
        return [(drawn, weight)]
    variants = [it for it in catalog.variants(drawn.design.chassis) if carries(it, terms.wishes.network)]
    return [(drawn._replace(design=it), weight / len(variants)) for it in variants]


def _commonness(design: Design) -> float:
    is_civilian = design.bv < _CIVILIAN_BV and arm_of(design) in ("mech", "vehicle")
    return _COMMONNESS[design.tech_level] * (_CIVILIAN if is_civilian else 1)


def _suits(design: Design, terms: Terms) -> bool:
    wishes = terms.wishes
    return (
        terms.game.value_of(design) > 0
        and (not wishes.types or design.type in wishes.types)
        and (not wishes.classes or weight_class(design, terms.rules) in (None, *wishes.classes))
        and carries(design, wishes.network)
        and wishes.tech_base in (None, design.tech_base)
        and design.is_built_by(terms.year)
    )


def _has_a_place(groups: Sequence[str], terms: Terms) -> bool:
    allowed = {"mechs": ["mech"], "conventional": [CONVENTIONAL], "mixed": ["mech", CONVENTIONAL]}
    kinds = [line.kind for line in terms.wishes.slots] or allowed.get(terms.composition)
    return kinds is None or any(kind in groups for kind in kinds)


def _source(chosen: Sequence[Table], designs: int | None, shelf: Shelf | None) -> str:
    titles = "; ".join(table.title for table in chosen[:_TABLES_NAMED])
    more = "; …" if len(chosen) > _TABLES_NAMED else ""
    where = f"{counted(len(chosen), 'table')} ({titles}{more})" if chosen else "the catalogue"
    where += " and among your miniatures" if shelf else ""
    return where if designs is None else f"{counted(designs, 'design')} in {where}"

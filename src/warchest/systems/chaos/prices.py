"""What things cost in SP, with the working. Each price is exact until the edition rounds it, once."""

import re
from functools import lru_cache
from typing import NamedTuple

from warchest.base.exact import Number, counted, shown
from warchest.base.memo import by_identity
from warchest.battletech.designs import Design, Grade, TechLevel
from warchest.battletech.measures import card_size
from warchest.battletech.units import Unit
from warchest.packs import Formula, Values
from warchest.systems.chaos.quotes import Unpriced, pricing
from warchest.systems.chaos.rules import DESIGN_NAMES, ChaosRules


class Price(NamedTuple):
    sp: int
    working: tuple[str, ...] = ()
    exact: Number | None = None  # before rounding, where that is known


def _values(design: Design, rules: ChaosRules) -> dict[str, Number]:
    rules.game.require_value(design, Unpriced)
    figures = {"tons": design.tons, "cost": design.cost, "bv": design.bv, "troopers": design.troopers}
    kinds = {"clan": design.is_clan, "omni": design.omni, "vehicle": design.type in ("vehicle", "vtol")}
    own = {design.type.replace("-", "_"): 1, design.tech_level: 1}
    card = (
        {"pv": it.pv, "size": card_size(design, rules), "ene": it.has("ENE")} if (it := design.card) else {}
    )
    return {**dict.fromkeys(DESIGN_NAMES, 0), **figures, **kinds, **own, **card}


def _by_size(job: str, usual: str, rules: ChaosRules) -> tuple[str, Formula]:
    """The table that prices a job, which is the `usual` one unless repairs go by Size, and its formula."""
    table = rules.repairs_by_size
    name = "repairs_by_size" if table and table.in_use and hasattr(table, job) else usual
    return f"{name}.{job}", getattr(getattr(rules, name), job)


def _by(formula: Formula, values: Values, key: str, rules: ChaosRules, *before: str) -> Price:
    sp, working = formula.whole(values, rules.round_sale if key.startswith("sell.") else rules.round_bill)
    return Price(sp, (*before, rules.marked(key, working)), formula(values))


def _buying_values(design: Design, rules: ChaosRules) -> Values:
    values = _values(design, rules)
    return values | {"technology": rules.technology.buy(values)}


@by_identity
def list_price(design: Design, rules: ChaosRules) -> Price:
    with pricing(design.name, rules):
        return _by(rules.buy[design.type], _buying_values(design, rules), f"buy.{design.type}", rules)


def _with_price(
    design: Design, rules: ChaosRules, *formulas: Formula
) -> tuple[dict[str, Number], tuple[str, ...]]:
    """A design's values and, if one of `formulas` uses it, its unrounded list price and that working."""
    if not any("price" in formula.text for formula in formulas):
        return _values(design, rules), ()
    buying, values = rules.buy[design.type], _buying_values(design, rules)
    working = rules.marked(f"buy.{design.type}", f"price: {buying.working(values)}")
    return {**_values(design, rules), "price": buying(values)}, (working,)


@by_identity
def sale_price(design: Design, grade: Grade, rules: ChaosRules) -> Price:
    with pricing(design.name, rules):
        values, working = _with_price(design, rules, rules.sell[grade])
        return _by(rules.sell[grade], values, f"sell.{grade}", rules, *working)


def quirk_factor(design: Design, rules: ChaosRules) -> Number:
    """Each kind of quirk counts once, and different kinds multiply [ruling]."""
    factor: Number = 1
    for quirk in rules.quirks.values():
        if _spellings(design.quirks) & _spellings(quirk.names):
            factor *= quirk.factor
    return factor


@lru_cache(maxsize=512)
def _spellings(quirks: tuple[str, ...]) -> frozenset[str]:
    return frozenset(re.sub(r"[\W_]", "", quirk.casefold()) for quirk in quirks)


def repair_price(unit: Unit, rules: ChaosRules) -> Price:
    """For all of the unit's damage. An obliterated one, which only the GM can have back, is rebuilt."""
    with pricing(unit.name or unit.design.name, rules):
        damage = unit.troopers_lost, unit.suits_damaged, unit.experimental_parts
        return _repair_price(unit.design, unit.grade, *damage, rules)


@by_identity
def _repair_price(
    design: Design, found_at: Grade, lost: int, damaged: int, experimental: int, rules: ChaosRules
) -> Price:
    grade = "destroyed" if found_at == "obliterated" else found_at
    pays_for_grade = grade != "intact" and (rules.repair.troopers_pay_for_grade or not design.has_troopers)
    jobs = {"suits": damaged, "troopers": lost, grade: pays_for_grade}
    parts = dict(_by_size(job, "repair", rules) for job, is_needed in jobs.items() if is_needed)
    values, before = _with_price(design, rules, *parts.values())
    values |= {
        "technology": rules.technology.repair(values),
        "clan_fee": rules.clan_fee.get(found_at, 0) if design.is_clan and design.type == "mech" else 0,
        "quirks": quirk_factor(design, rules),
        "experimental_parts": experimental,
        "damaged": damaged,
        "lost": lost,
    }
    if len(parts) == 1:
        [(key, formula)] = parts.items()
        return _by(formula, values, f"{key}.{design.type}", rules, *before)
    exact = sum(formula(values) for formula in parts.values())
    working = (
        rules.marked(key, f"{key.partition('.')[2]}: {formula.working(values)}")
        for key, formula in parts.items()
    )
    sp = rules.round_bill(exact)
    return Price(sp, (*before, *working, f"in all {shown(exact)}, rounded to {shown(sp)}"), exact)


@by_identity
def rearm_price(
    design: Design, rules: ChaosRules, ammunition: TechLevel | None = None, tons: int = 1
) -> Price:
    loaded = design.but(tech_level=ammunition) if ammunition else design
    load = {"ammunition": tons, "special_ammunition": ammunition in ("advanced", "experimental")}
    with pricing(design.name, rules):
        price = _by(rules.upkeep.rearm, {**_values(loaded, rules), **load}, "upkeep.rearm", rules)
    if rules.game.has_cards:
        return price
    return Price(price.sp, (f"{loaded.tech_level} ammunition: {price.working[0]}",), price.exact)


def reconfigure_price(design: Design, rules: ChaosRules) -> Price:
    with pricing(design.name, rules):
        key, formula = _by_size("reconfigure", "upkeep", rules)
        return _by(formula, _values(design, rules), key, rules)


def variant_price(old: Design, new: Design, rules: ChaosRules) -> Price:
    """What the new one is dearer by is paid too, or changing and selling would make money [ruling]."""
    labour = _by(rules.variants.labour, _values(new, rules), "variants.labour", rules)
    dearer = max(
        list_price(new, rules).sp - list_price(old, rules).sp,
        sale_price(new, "intact", rules).sp - sale_price(old, "intact", rules).sp,
    )
    if dearer <= 0:
        return labour
    return Price(labour.sp + dearer, (*labour.working, f"+ {shown(dearer)} that it is dearer by [ruling]"))


def heal_price(wounds: int, rules: ChaosRules) -> Price:
    with pricing(f"a pilot with {counted(wounds, 'wound')}", rules):
        return _by(rules.upkeep.heal, {"wounds": wounds}, "upkeep.heal", rules)


class Comparison(NamedTuple):
    """Whether a repair is worth it, which the Clan fee and quirks make far from obvious."""

    repair: int
    as_is: int
    repaired: int
    new: int

    @property
    def gain(self) -> int:
        """What repairing before selling gains over selling as it is."""
        return self.repaired - self.repair - self.as_is

    def told(self) -> tuple[str, ...]:
        verdict = f"gains {shown(self.gain)}" if self.gain >= 0 else f"loses {shown(-self.gain)}"
        sums = f"{self.repaired:,} intact − {self.repair:,} repair, against {self.as_is:,} as it is"
        dearer = f"the repair is dearer than a new one, at {shown(self.new)} SP"
        return (
            f"repairing before selling {verdict} SP: {sums}",
            *([dearer] if self.repair > self.new else []),
        )


def compare(unit: Unit, rules: ChaosRules) -> Comparison:
    as_is, repaired = (sale_price(unit.design, grade, rules).sp for grade in (unit.grade, "intact"))
    return Comparison(repair_price(unit, rules).sp, as_is, repaired, list_price(unit.design, rules).sp)

"""What a contract campaign draws from the catalogue. Each draw is keyed, so that an undo cannot reroll it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from warchest.base.dates import year_of
from warchest.battletech.designs import Design, is_built_by
from warchest.catalog import load_catalog
from warchest.dice import seeded
from warchest.journal import Command
from warchest.journal.world import World
from warchest.systems.chaos import SYSTEM, calendars
from warchest.systems.chaos.contracts.company import company_of, is_regular
from warchest.systems.chaos.contracts.limits import scales_played
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.prices import list_price
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.state import Force

_FOR_SALE = ("introductory", "standard")  # prototypes do not reach the open market [default]
_ENEMIES_FOR_EACH_SCALE = 3, 4  # the builder stays near a number in this range, whatever has been deployed


def with_stock(month: Command, world: World, seed: str) -> Command:
    force, rules = (
        world.state(SYSTEM).force(dict(month)["force"]),
        world.rules(SYSTEM).of_family(ContractRules),
    )
    chance = seeded(seed, force.id, "month", company_of(force).month)
    luck, table = f"{chance.random():.15f}", rules.markets
    most = max(*table.at_a_hall.values(), *table.elsewhere.values()) + 2  # a wreck and a hire as well
    return month.but(luck=luck, stock=tuple(islice(_mechs_for(force, rules, chance), most)))


def _mechs_for(force: Force, rules: ContractRules, chance: Random) -> Iterator[Design]:
    """A House's or a Clan's own technology stands in for its faction's list [default]."""
    catalog, own = load_catalog(), "clan" if force.affiliation == "clan" else "inner-sphere"
    year = year_of(calendars.date_after(force, calendars.rest_of_the_month(force)))
    names = sorted(
        it.name
        for it in catalog.listings()
        if it.type == "mech"
        and is_built_by(it.figure("year"), year)
        and it.figure("tech_level") in _FOR_SALE
        and (not is_regular(force) or it.figure("tech_base") == own)
    )
    chance.shuffle(names)
    designs = filter(None, map(catalog.get, names))
    return (it for it in designs if (price := Quotes().of(list_price, it, rules)) and price.sp)


def with_enemy(draw: Command, world: World, seed: str) -> Command:
    from warchest.opfor.builder import OpForBuilder
    from warchest.workflows.opfor_draft import engagement_of

    state, rules, asked = world.state(SYSTEM), world.rules(SYSTEM), dict(draw)
    force = state.force(asked["force"])
    if not (force.battle and force.in_track) or force.battle.sides[1]:
        return draw.but(units=())
    chance, scale = (
        seeded(seed, force.id, "enemy", len(force.history)),
        sum(scales_played(force.battle, state).values()),
    )
    fewest, most = _ENEMIES_FOR_EACH_SCALE
    limit = rules.of_family(ContractRules).limits.units
    count = limit * scale or chance.randint(fewest * scale, most * scale)
    builder = OpForBuilder(rules, replace(engagement_of(force, force.battle, state, rules), players=count))
    wishes = {key: asked[key] for key in ("skill", "tech_base", "year", "miniatures")}
    luck = f"{chance.random():.15f}"
    builder.roll(seed=luck, **wishes)
    if limit and len(builder.summary.rows) > count:  # near the limit is not within it
        builder.roll(seed=luck, units=count, **wishes)
    return draw.but(units=tuple(row.fielded() for row in builder.summary.rows))

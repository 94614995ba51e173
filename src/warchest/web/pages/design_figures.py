"""Movement, armour, weapons and C3 equipment, or a card, on a unit's page and in the printed pack."""

from collections.abc import Iterable

from markupsafe import Markup

from warchest.base.exact import shown
from warchest.battletech.designs import NETWORK_NAMES, Design
from warchest.battletech.units import Unit
from warchest.catalog import Catalog, load_catalog
from warchest.systems.chaos.state import Force
from warchest.web.card_figures import card_figures
from warchest.web.routing import fills
from warchest.web.visit import Visit


def figures_of(design: Design, catalog: Catalog) -> dict[str, str]:
    """Those that are known. A unit that was saved without them has those of the catalogue."""
    design = catalog.with_particulars(design)
    figures = {
        "Movement": design.movement,
        "Armour": shown(design.armor) if design.armor else "",
        "Weapons": design.weapons,
        "C3 equipment": NETWORK_NAMES[design.network] if design.network and design.network != "none" else "",
    }
    return {name: value for name, value in figures.items() if value}


@fills("unit.facts")
def unit_figures(visit: Visit, unit: Unit) -> Markup:
    figures = card_figures(unit.design) if visit.game.has_cards else figures_of(unit.design, load_catalog())
    return visit.part("design_figures/facts.html", figures=figures)


def _table(visit: Visit, designs: Iterable[Design]) -> Markup | None:
    distinct = {design.name: design for design in designs}
    if visit.game.has_cards:
        cards = {name: card_figures(design) for name, design in distinct.items()}
        return visit.part("design_figures/cards.html", rows=cards) if cards else None
    catalog = load_catalog()
    rows = {name: figures for name, design in distinct.items() if (figures := figures_of(design, catalog))}
    return visit.part("design_figures/printed.html", rows=rows) if rows else None


@fills("print.rosters", order=50)
def printed_roster(visit: Visit, force: Force) -> Markup | None:
    return _table(visit, (unit.design for unit in force.units.values()))


@fills("print.opfor", order=60)
def printed_opfor(visit: Visit, force: Force) -> Markup | None:
    """The accepted force, or failing that the draft."""
    if force.opfor:
        return _table(visit, (enemy.unit.design for enemy in force.opfor.enemies))
    return _table(visit, (slot.design for slot in visit.campaign.opfor(force.id).lineup.slots))

"""The tables in force, with where each figure comes from; and the GM's changes to them."""

from typing import Any

from starlette.responses import Response

from warchest.base.errors import BadInput, Impossible
from warchest.base.names import folded
from warchest.battletech.games import GAMES
from warchest.campaign import SYSTEMS
from warchest.gate import AdoptRules
from warchest.journal import System
from warchest.packs import Pack, amended, figure_told, pack_from
from warchest.systems.chaos import SYSTEM as CHAOS
from warchest.systems.chaos.price_list import unpriced
from warchest.web.forms.flow import carry_out
from warchest.web.panels import figures
from warchest.web.routing import Page
from warchest.web.visit import Visit
from warchest.workflows.rulebooks import change_game

page = Page("Rules", "/rules", order=220, icon="rules")


def _system(visit: Visit) -> System[Any, Any]:
    return SYSTEMS[visit.text("game") or next(iter(visit.begun), "chaos")]


@page.get()
def rules(visit: Visit, q: str = "") -> Response:
    system = _system(visit)
    pack = visit.campaign.rules(system)
    tables = [
        table._replace(rows=[row for row in table.rows if _matches(q, table, row)])
        for table in figures.tables_of(pack)
    ]
    return visit.render(
        "rules/page.html",
        other_game=next(it for it in GAMES.values() if it is not visit.game),
        system=system,
        systems=[it for it in SYSTEMS.all() if it is system or it.name in visit.begun],
        pack=pack,
        tables=[table for table in tables if table.rows],
        as_read=figure_told,
        failures=_failures(visit) if system is CHAOS else [],
    )


def _failures(visit: Visit) -> list[str]:
    """The prices and rates that these rules cannot give for the forces as they stand."""
    forces, rules = visit.state(CHAOS).forces.values(), visit.campaign.rules(CHAOS)
    rates = (trouble for force in forces for trouble in rules.purse.troubles(force, rules))
    return [*rates, *unpriced(forces, rules)]


def _matches(search: str, table: figures.Table, row: figures.Row) -> bool:
    text = folded(f"{table.name.replace('_', ' ')} {row.within} {row.label} {row.source.mark} {row.value}")
    return all(word in text for word in folded(search).split())


@page.get("/figure", who="gm")
def figure_form(visit: Visit) -> Response:
    system, keys = _system(visit), visit.texts("among")
    pack = visit.campaign.rules(system)
    value = pack.figures().get(keys[0]) if keys else None
    return visit.render(
        "rules/figure.html",
        system=system,
        keys=keys,
        value=value,
        typed=figures.as_typed(value),
        names=figures.formula_names(pack, keys[0]) if keys else (),
    )


@page.get("/pack", who="gm")
def pack_form(visit: Visit) -> Response:
    system = _system(visit)
    pack = visit.campaign.rules(system)
    packs = packs_like(system, pack) if system.name in visit.begun else map(system.load_pack, system.packs)
    return visit.render("rules/pack.html", system=system, packs=list(packs), current=pack.name)


def packs_like(system: System[Any, Any], pack: Pack) -> list[Pack]:
    """The built-in packs of the same edition, since a campaign never changes its edition."""
    return [it for it in map(system.load_pack, system.packs) if it.family == pack.family]


@page.post("/figure", again=figure_form)
@page.post("/pack", again=pack_form)
def adopt(visit: Visit) -> Response:
    system, pack = proposed(visit)
    if "figure" in visit.form and pack.figures() == visit.campaign.rules(system).figures():
        raise Impossible("The rules already say that.", field="figure")
    return carry_out(visit, [AdoptRules.of(system, pack)], "Change the rules from now on")


@page.post("/play")
def play(visit: Visit) -> Response:
    game = next((it for it in GAMES.values() if it.play == visit.text("play")), visit.game)
    return carry_out(visit, change_game(visit.campaign, game.play), f"Change to {game.title}")


def proposed(visit: Visit) -> tuple[System[Any, Any], Pack]:
    """The rules that the form asks for: with one figure changed, or another pack."""
    system = _system(visit)
    if "figure" in visit.form:
        return system, _with_figure(visit, visit.campaign.rules(system))
    return system, chosen_pack(visit, system)


def chosen_pack(visit: Visit, system: System[Any, Pack]) -> Pack:
    """An uploaded file, or else a built-in pack; never a path, which would read the server's disk."""
    for document in visit.documents("pack_file", required=False):
        try:
            return pack_from(system.rules, system.packs, document)
        except BadInput as error:
            error.field = "pack_file"
            raise
    if visit.text("pack") not in system.packs:
        raise Impossible("Choose a pack, or upload your own.", field="pack")
    return system.load_pack(visit.text("pack"))


def figure_keys(visit: Visit) -> list[str]:
    return [key.strip() for key in visit.texts("key") if key.strip()]


def _with_figure(visit: Visit, pack: Pack) -> Pack:
    keys, before = figure_keys(visit), pack.figures()
    if not keys:
        raise Impossible("Say what to change.", field="key")
    try:
        return amended(pack, {key: figures.from_typed(visit.text("figure"), before.get(key)) for key in keys})
    except BadInput as error:
        cause = error.problems[0].cause if keys[0] in before else "; ".join(map(str, error.problems))
        raise Impossible(cause[:1].upper() + cause[1:], field="figure") from None

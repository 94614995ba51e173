"""The live table of a skirmish, its set-up, its cards, and weapons against armour."""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup
from starlette.responses import Response

from warchest.analysis.armoury import compare
from warchest.base.errors import Impossible
from warchest.systems.skirmish import SYSTEM, advice, fuses
from warchest.systems.skirmish.activations import actions_left
from warchest.systems.skirmish.blasts import radius
from warchest.systems.skirmish.cards import card
from warchest.systems.skirmish.rules import ATTRIBUTES
from warchest.systems.skirmish.skirmishes import GROUPINGS
from warchest.systems.skirmish.state import Skirmish, Skirmishes
from warchest.systems.skirmish.turns import is_paused, may_go_next
from warchest.web.forms import order_forms
from warchest.web.forms.flow import Confirmation, carry_out
from warchest.web.panels.latest import latest_entries
from warchest.web.panels.skirmish import Panel, options, shot_fields
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows.records.accounts import accounts
from warchest.workflows.skirmishes import figures_in


def _version(state: Skirmishes, ids: Mapping[str, str]) -> object:
    """Whose activation it is, what is going off, and the order's figure; for the one that is up, all."""
    if not (skirmish := state.skirmishes.get(ids["skirmish"])):
        return None
    moment = skirmish.phase, skirmish.turn, skirmish.queue[:1], skirmish.going_off
    figure = skirmish.figures.get(ids.get("figure", ""))
    return moment, skirmish.figures if figure and figure is skirmish.up else figure


page = Page("Skirmish", "/skirmish", order=130, icon="skirmish", game="skirmish", version=_version)

_WEAPONS_AT_FIRST = 6


def _chosen(visit: Visit) -> Skirmish | None:
    """The one in the address; or else the newest, if possible one that is not over."""
    newest_first = dict(reversed(visit.state(SYSTEM).skirmishes.items()))
    return visit.chosen("skirmish", newest_first, lambda it: it.phase != "over")


def _render(visit: Visit, template: str, **context: Any) -> Response:
    skirmish, rules = _chosen(visit), visit.campaign.rules(SYSTEM)
    figures = skirmish.figures if skirmish else {}
    context |= {
        "skirmish": skirmish,
        "rules": rules,
        "fuses": fuses,
        "advice": advice,
        "GROUPINGS": {value: f"Each {word}" for value, word in GROUPINGS.items()},
        "cards": skirmish and {id_: card(figure, skirmish, rules) for id_, figure in figures.items()},
    }
    return visit.render(
        f"skirmish/{template if skirmish or template == 'weapons' else 'none'}.html", **context
    )


@page.get()
def table(visit: Visit) -> Response:
    skirmish, rules = _chosen(visit), visit.campaign.rules(SYSTEM)
    if skirmish is None or skirmish.phase == "setup":
        return setup(visit)
    able = [] if is_paused(skirmish) else [figure for figure in may_go_next(skirmish) if figure.active]
    able = [figure for figure in able if not figure.sweeps]  # its side answers for the fire first
    own = [figure for figure in able if visit.viewer.runs(figure.profile.player)]
    figure = next((it for it in own if it.id == visit.text("figure")), next(iter(own), None))
    return _render(
        visit,
        "table",
        own=own,
        panel=figure and Panel(visit, skirmish, rules, figure),
        left=figure and actions_left(figure, rules),
        latest=latest_entries(visit, skirmish.id),
        paused=is_paused(skirmish),
        options=options,
        radius=radius,
    )


@page.get("/figures")
def setup(visit: Visit) -> Response:
    players = visit.site.seats.players(visit.campaign) if visit.viewer.is_gm else []
    rules = visit.campaign.rules(SYSTEM)
    known = {
        "attributes": _named(ATTRIBUTES),
        "skills": _named(rules.skill_names),
        "armour": _named(rules.armour),
        "issued": _named(rules.weapons),
    }
    return _render(visit, "figures", players=players, known=known, named=_named)


def _named(names: Iterable[str]) -> list[tuple[str, str]]:
    """Options that are shown just as the pack spells them."""
    return [(name, name) for name in names]


@page.post("/import", again=setup)
def import_figures(visit: Visit) -> Response:
    [document, *_] = visit.documents("file")
    return carry_out(visit, figures_in(visit.campaign, document, visit.text("skirmish")), "Add troopers")


@page.post("/fire", who="player")
def fire(visit: Visit) -> Response:
    """Takes the shot that was lit at the tap, whether or not its odds had arrived."""
    form = order_forms.posted(visit, "skirmish.shoot")
    if "for" in visit.form:  # from the page, and not yet from the sheet
        if not visit.text("target"):
            raise Impossible("Choose whom to shoot at.")
        form.spec = form.spec.but(given=form.spec.given | shot_fields(visit.text))
        # Edge and the GM's modifier are for this shot alone, so the way back leaves them out.
        lasting = {name: visit.text(name) for name in ("figure", "for", "target", "range", "cover", "mode")}
        visit.here = f"{page.path}?{urlencode(lasting)}"
    return Confirmation(visit, form.title, lambda: [form.command()], form).answer()


@page.post("/undo", who="player")
def undo(visit: Visit) -> Response:
    name, entry = visit.text("skirmish"), visit.number("entry")
    return visit.back(visit.campaign.undo(name, game=SYSTEM.name, once=visit.once, entry=entry))


@page.get("/records")
def records(visit: Visit) -> Response:
    skirmish = _chosen(visit)
    known = accounts(visit.campaign, SYSTEM.name, skirmish.id) if skirmish else []
    return _render(visit, "records", accounts=known)


@page.get("/cards")
def cards(visit: Visit) -> Response:
    return _render(visit, "cards")


@page.get("/weapons")
def weapons(visit: Visit) -> Response:
    return _render(visit, "weapons", picture=_picture(visit))


@fills("odds.calculators", order=70)
def _picture(visit: Visit) -> Markup:
    rules = visit.campaign.rules(SYSTEM)
    weapons, worn = list(rules.weapons)[:_WEAPONS_AT_FIRST], list(rules.armour)
    if any(map(visit.text, ("compared", "weapon"))):
        weapons = [name for name in rules.weapons if name in visit.texts("weapon")]
    worn = [name for name in worn if name in visit.texts("armour")] or worn
    piercing = bool(visit.text("piercing"))
    matches = compare(rules, weapons, worn, piercing=piercing) if weapons else []
    longest = max((sum(harm) for match in matches for harm in (match.book, match.house)), default=0)
    ticked = {"weapons": weapons, "worn": worn, "piercing": piercing}
    return visit.part(
        "skirmish/picture.html", rules=rules, matches=matches, longest=longest or 1, named=_named, **ticked
    )

"""The live table of a skirmish, its set-up, its cards, and weapons against armour."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup
from starlette.responses import Response

from warchest.analysis.armoury import compare
from warchest.base.errors import Impossible
from warchest.campaign import LogEntry
from warchest.systems.skirmish import SYSTEM, advice, fuses
from warchest.systems.skirmish.activations import actions_left
from warchest.systems.skirmish.blasts import radius
from warchest.systems.skirmish.cards import card
from warchest.systems.skirmish.rules import ATTRIBUTES
from warchest.systems.skirmish.state import Skirmish, Skirmishes
from warchest.systems.skirmish.turns import is_paused, may_go_next
from warchest.web.forms import order_forms
from warchest.web.forms.flow import Confirmation, carry_out
from warchest.web.panels.skirmish import Panel, options, shot_fields
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows.skirmishes import figures_in


def _version(state: Skirmishes, ids: Mapping[str, str]) -> object:
    """Whose activation it is, what is going off, and the order's figure; for the one that is up, all."""
    if not (skirmish := state.skirmishes.get(ids["skirmish"])):
        return None
    moment = skirmish.phase, skirmish.turn, skirmish.queue[:1], skirmish.going_off
    figure = skirmish.figures.get(ids.get("figure", ""))
    return moment, skirmish.figures if figure and figure is skirmish.up else figure


page = Page("Skirmish", "/skirmish", order=130, icon="skirmish", game="skirmish", version=_version)

_ENTRIES_SHOWN = 6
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
    own = [figure for figure in able if visit.viewer.runs(figure.profile.player)]
    figure = next((it for it in own if it.id == visit.text("figure")), next(iter(own), None))
    return _render(
        visit,
        "table",
        own=own,
        panel=figure and Panel(visit, skirmish, rules, figure),
        left=figure and actions_left(figure, rules),
        latest=_latest(visit, skirmish),
        advice=advice,
        paused=is_paused(skirmish),
        options=options,
        radius=radius,
    )


def _latest(visit: Visit, skirmish: Skirmish) -> list[LogEntry]:
    campaign = visit.campaign
    ids = reversed(campaign.entries_about(skirmish.id))
    seen = (entry for id_ in ids for entry in campaign.log(id_, id_) if entry.live and entry.kind == "do")
    return list(islice(seen, _ENTRIES_SHOWN))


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
    return carry_out(visit, figures_in(visit.campaign, document, visit.text("skirmish")), "Add figures")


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


@page.get("/cards")
def cards(visit: Visit) -> Response:
    return _render(visit, "cards")


@page.get("/weapons")
def weapons(visit: Visit) -> Response:
    return _render(visit, "weapons", picture=_picture(visit))


@fills("odds.calculators", order=70)
def _picture(visit: Visit) -> Markup:
    rules = visit.campaign.rules(SYSTEM)
    chosen = [name for name in visit.texts("weapon") if name in rules.weapons]
    worn = [name for name in visit.texts("armour") if name in rules.armour]
    matches = compare(rules, chosen or list(rules.weapons)[:_WEAPONS_AT_FIRST], worn)
    longest = max((sum(harm) for match in matches for harm in (match.book, match.house)), default=0)
    return visit.part(
        "skirmish/picture.html", rules=rules, matches=matches, longest=longest or 1, named=_named
    )

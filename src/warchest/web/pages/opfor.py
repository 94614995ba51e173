"""The Briefing's OpFor: the GM's builder, what the players see once it is revealed, and its printed page."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, get_args

from markupsafe import Markup
from starlette.responses import Response

from warchest.base.errors import Impossible, Stale, WarchestError
from warchest.battletech.condition import initiative_bonus
from warchest.battletech.designs import TYPE_NAMES, WeightClass
from warchest.battletech.enemies import Enemy, size_of_enemies
from warchest.battletech.measures import size_of
from warchest.battletech.rules import Level
from warchest.dice import parse_typed
from warchest.opfor.miniatures import load_miniatures
from warchest.opfor.tables import load_tables
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Force
from warchest.web.forms.flow import carry_out
from warchest.web.pages.briefing import briefing
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows.opfor_draft import OpForDraft

page = Page("OpFor", "/opfor", who="gm")

_TYPED = (
    "skill",
    "pilots",
    "leader_bonus",
    "composition",
    "tech_base",
    "network",
    "formation",
    "budget",
    "units",
    "year",
)


def _roster(visit: Visit, enemies: Sequence[Enemy], leader: str) -> dict[str, Any]:
    size = partial(size_of_enemies, rules=visit.campaign.rules(SYSTEM))
    initiative = initiative_bonus(enemy.pilot for enemy in enemies)
    return {"enemies": enemies, "leader": leader, "size": size, "initiative": initiative}


@fills("briefing.opfor")
def builder(visit: Visit, force: Force) -> Markup | None:
    if not visit.viewer.is_gm:
        if not (opfor := force.opfor):
            return None
        return visit.part("opfor/revealed.html", **_roster(visit, opfor.enemies, opfor.leader))
    draft = visit.campaign.opfor(force.id)
    try:
        summary, tables, owned = draft.lineup.slots and draft.summary, load_tables(), load_miniatures()
    except WarchestError as error:  # a damaged list in the data folder must not take the Briefing with it
        return visit.part("opfor/trouble.html", error=error)
    return visit.part(
        "opfor/builder.html",
        draft=draft,
        summary=summary,
        by_default=draft.defaults,
        tables=tables,
        owned=bool(owned),
        types=TYPE_NAMES,
        classes=get_args(WeightClass),
    )


@fills("print.opfor")
def printed(visit: Visit, force: Force) -> Markup | None:
    """The accepted force, or failing that the draft."""
    draft = visit.campaign.opfor(force.id)
    if force.opfor:
        standing = ", as accepted: it has been changed since" if draft.caution else ""
        roster = _roster(visit, force.opfor.enemies, force.opfor.leader)
        return visit.part("opfor/printed.html", standing=standing, **roster)
    if not draft.lineup.slots:
        return None
    roster = _roster(visit, draft.summary.enemies(), draft.summary.leader.key)
    return visit.part("opfor/printed.html", standing=": a draft, not yet accepted", **roster)


def _as_shown(visit: Visit) -> OpForDraft:
    """Units are named by their numbers, which mean nothing in another version of the draft."""
    draft = visit.campaign.opfor(visit.text("force") or visit.force.id)
    if visit.number("version") != draft.version:
        raise Stale("The OpFor has changed since it was shown. Check it, and try again.")
    return draft


@page.post("/roll", again=briefing)
def roll(visit: Visit) -> Response:
    def listed(name: str, separator: str) -> list[str]:
        return [item for item in visit.text(name).split(separator) if item.strip()]

    draft = visit.campaign.opfor(visit.text("force") or visit.force.id)
    typed = {name: visit.text(name).strip() for name in _TYPED}
    draft.roll(
        dice=parse_typed(visit.text("dice")),
        types=visit.texts("types"),
        classes=visit.texts("classes"),
        slots=listed("slots", ","),
        table=[] if visit.text("catalogue") else listed("table", ";") or None,
        tables=draft.lineup.wishes.tables,
        miniatures=bool(visit.text("miniatures")),
        **{name: value for name, value in typed.items() if value},
    )
    return visit.back()


def _after_a_refusal(visit: Visit) -> Response:
    is_from_the_sheet = visit.text("do") in ("pilot", "design") and not isinstance(visit.error, Stale)
    return unit(visit) if is_from_the_sheet else briefing(visit)


@page.post("/change", again=_after_a_refusal)
def change(visit: Visit) -> Response:
    draft, number = _as_shown(visit), visit.number("number") or 0
    changes: dict[str, Callable[[], object]] = {
        "resize": draft.resize,
        "all": draft.reroll_all,
        "designs": draft.reroll_designs,
        "pilots": lambda: draft.reroll_pilots(parse_typed(visit.text("dice"))),
        "add": lambda: draft.add(visit.text("design")),
        "return": lambda: draft.bring_back(visit.text("enemy")),
        "repaired": lambda: draft.bring_back(visit.text("enemy"), "intact"),
        "keep": lambda: draft.keep(number),
        "release": lambda: draft.keep(number, kept=False),
        "reroll": lambda: draft.reroll(number),
        "up": lambda: draft.move(number, "up"),
        "down": lambda: draft.move(number, "down"),
        "design": lambda: draft.set_design(number, visit.text("design")),
        "remove": lambda: draft.remove(number),
        "lead": lambda: draft.lead(number),
        "swap": lambda: draft.swap_pilots(number, visit.number("other") or 0),
        "pilot": lambda: draft.set_pilot(number, **_pilot(visit, draft, number)),
    }
    if visit.text("do") not in changes:
        raise Impossible("Choose what to change.")
    changes[visit.text("do")]()
    return visit.back()


def _pilot(visit: Visit, draft: OpForDraft, number: int) -> dict[str, Any]:
    """Skills are typed or rolled. A form that asks for both is refused, so that neither is passed over."""
    typed = {name: visit.text(name) for name in (*visit.game.skill_names, "command")}
    dice = parse_typed(visit.text("dice"))
    if not visit.text("level"):
        if dice:
            raise Impossible("Choose the row that those dice are rolled on.", field="level")
        return {"name": visit.text("name"), **typed}
    for slot in draft.lineup.slots[number - 1 : number]:
        now = {it: visit.game.level(slot.crew, it) for it in visit.game.skill_names} | {
            "command": slot.crew.command
        }
        if any(text.strip() not in ("", str(now[name])) for name, text in typed.items()):
            raise Impossible(
                "A roll would replace the skills that you typed. Do one or the other.", field="level"
            )
    return {"name": visit.text("name"), "level": visit.text("level"), "dice": dice}


@page.get("/unit")
def unit(visit: Visit) -> Response:
    draft, number = _as_shown(visit), visit.number("number") or 0
    variants = sorted(draft.variants(number), key=visit.game.value_of)
    row, rules = draft.summary.rows[number - 1], draft.rules
    return visit.render(
        "opfor/unit.html",
        draft=draft,
        row=row,
        variants=[
            (it, size_of(it, visit.game.skilled_measure, rules, row.slot.crew.skills)) for it in variants
        ],
        levels=get_args(Level),
    )


@page.post("/accept")
def accept(visit: Visit) -> Response:
    return carry_out(visit, [_as_shown(visit).command()], "Accept the OpFor")

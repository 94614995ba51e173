"""Closing a battle's books: everyone reports at once, and the GM reads one summary and confirms once."""

import secrets
from collections.abc import Iterator
from typing import Any

from pydantic import Field
from starlette.responses import Response

from warchest.base.errors import Impossible, Stale, WarchestError
from warchest.base.names import unused
from warchest.base.records import Label, Record, validated
from warchest.battletech.designs import GRADES, DesignOrName
from warchest.battletech.pips import HITS_TOLD, UNMARKED
from warchest.campaign import Outcome
from warchest.gate.access import require_gm
from warchest.journal import Line
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.debrief import repair_bills
from warchest.web.errors import by_field, status_of
from warchest.web.forms.controls import ControlBuilder
from warchest.web.forms.reading import read_fields
from warchest.web.pages.debrief_rivals import between_rivals
from warchest.web.pages.debrief_rows import MOST_LISTED, NOBODY, is_past, rows_of, same_battle, save_rows
from warchest.web.pages.retcon import go_on
from warchest.web.pages.roster import by_lance
from warchest.web.routing import Page
from warchest.web.visit import Visit
from warchest.workflows.debrief.card_rolls import rolls_for, with_roll
from warchest.workflows.debrief.checklists import checklists
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.past import Insertion, PastDebrief
from warchest.workflows.debrief.reports import EnemyReport
from warchest.workflows.debrief.shared import SharedDebrief
from warchest.workflows.designs import find_design
from warchest.workflows.opfor_draft import opfor_caution
from warchest.workflows.records.recaps import finishing_step
from warchest.workflows.records.shared_steps import as_told_to

page = Page("Debrief", "/debrief", order=50, icon="debrief", game="chaos")


@page.get()
def debrief_page(visit: Visit) -> Response:
    if is_past(visit.text("battle")):
        return _form(visit, same_battle(visit))
    if (force := visit.force).in_track:
        debrief = Debrief.open(visit.campaign, force.id)
        if any(visit.state(SYSTEM).admits(visit.viewer, it) for it in (*debrief.forces, *debrief.rivals)):
            return _form(visit, debrief)
        return visit.render("debrief/secret.html", debrief=debrief)
    last = finishing_step(visit.campaign, force) if force.history else None
    lines = as_told_to(force.id, last, visit.state(SYSTEM)) if last else []
    told = Outcome(tuple(line for line in lines if line.is_seen_by(visit.viewer)))
    return visit.render("debrief/done.html", force=force, told=told, forces=visit.scopes(SYSTEM.name))


def _form(visit: Visit, debrief: Debrief) -> Response:
    designs = [it.design for it in debrief.units] + [it.design for it in debrief.sheet.enemies]
    corrects = debrief.entry if isinstance(debrief, PastDebrief) else None
    shared = SharedDebrief.of(debrief) if debrief.rivals else None
    return visit.render(
        "debrief/page.html",
        shared=shared,
        force=debrief.force,
        rules=debrief.rules,
        corrects=corrects,
        inserts=isinstance(debrief, Insertion),
        opfor_caution="" if corrects or shared else opfor_caution(visit.campaign, debrief.force.id),
        debrief=debrief,
        merge=debrief.merge,
        rows=rows_of(debrief),
        lances=by_lance(debrief.units),
        checklists=checklists(designs, debrief.rules),
        unit_names={unit.id: unit.name for unit in debrief.units},
        enemy_names={enemy.key: enemy.name for enemy in debrief.sheet.enemies},
        allies={it.id: it.name for it in debrief.forces[1:]},
        GRADES=GRADES,
        HITS={hit: told[0].upper() + told[1:] for hit, told in HITS_TOLD.items()},
        UNMARKED=UNMARKED,
        rolls_for=rolls_for,
        NOBODY=NOBODY,
        MOST_LISTED=MOST_LISTED,
        **_summary(debrief, shared),
    )


def _summary(debrief: Debrief, shared: SharedDebrief | None) -> dict[str, Any]:
    if not (shared or debrief.campaign.viewer.is_gm):
        return {"summary": None, "refusal": None}
    try:
        outcome, after = (shared or debrief).rehearse()
    except WarchestError as error:
        return {"summary": None, "refusal": error}
    forces = [(it, after.force(it.id)) for it in (*debrief.forces, *debrief.rivals)]
    takings = [(was, now, sum(repair_bills(now, debrief.rules).values())) for was, now in forces]
    return {"summary": outcome, "refusal": None, "takings": takings}


@page.post(who="player", again=debrief_page)
def report(visit: Visit) -> Response:
    """Every change is saved as it is made. The buttons then do what they say."""
    try:
        debrief, late = save_rows(visit)
        if late:
            return _warn(visit, *late)
        if visit.text("then") == "confirm":
            return _confirm(visit, debrief)
        if visit.text("then") == "roll":
            return _roll(visit, debrief)
        if debrief.rivals and (answer := between_rivals(visit, debrief)):
            return answer
    except Stale as error:
        return _warn(visit, str(error))
    if visit.text("then") == "send":
        debrief.handed_in().save()
        return visit.back(
            f"Your report is {'in' if debrief.rivals else 'with the GM'}."
            " You can change it until the books are closed."
        )
    if key := visit.text("strike"):
        kept = tuple(enemy for enemy in debrief.sheet.enemies if enemy.key != key)
        debrief.with_sheet(debrief.sheet.but(enemies=kept)).save()
    return _naming_sheet(visit, {}) if visit.text("then") == "name" else visit.back()


def _roll(visit: Visit, debrief: Debrief) -> Response:
    """Each roll that the summary waits for, as far as they are this person's to report."""
    while wanted := (SharedDebrief.of(debrief) if debrief.rivals else debrief).rehearse()[0].needs:
        if (rolled := with_roll(debrief, wanted)) is None:
            return _warn(visit, f"The roll for {wanted.label} is for its own side to make.")
        debrief = rolled.save()
    return visit.back()


def _confirm(visit: Visit, debrief: Debrief) -> Response:
    if isinstance(debrief, PastDebrief):
        return go_on(visit, debrief.retcon())
    whole = SharedDebrief.of(debrief) if debrief.rivals else debrief
    done = whole.confirm(once=visit.once, shown=visit.text("_shown") or "never shown")
    return visit.back(done, to="" if debrief.merge.finishes else "/briefing")


def _warn(visit: Visit, *texts: str) -> Response:
    return visit.back(Outcome(tuple(Line(text=text, warning=True) for text in texts)))


@page.get("/dispute", who="owner")
def dispute_form(visit: Visit) -> Response:
    return visit.render("debrief/dispute.html")


@page.post("/dispute", who="owner", again=dispute_form)
def dispute(visit: Visit) -> Response:
    SharedDebrief.of(same_battle(visit)).dispute(visit.text("dispute"))
    return visit.back("The GM has been called. You can still agree between yourselves meanwhile.")


class _Named(Record):
    design: DesignOrName | None = None
    name: Label = Field("", title="Or just a name")


class _Naming(Record):
    enemies: tuple[_Named, ...] = ()


@page.post("/enemies", who="owner")
def name_enemies(visit: Visit) -> Response:
    debrief, typed = _to_name_in(visit), read_fields(_Naming, visit.form)
    try:
        debrief.with_enemies(_enemies(debrief, validated(_Naming, typed, "The enemy"))).save()
    except WarchestError as error:
        return _naming_sheet(visit, typed, error)
    return visit.back()


def _to_name_in(visit: Visit) -> Debrief:
    """An owner may name the GM's enemy, since the GM reads it all before closing the books."""
    debrief = same_battle(visit)
    debrief.require_sheet("name the enemy")
    if debrief.rivals:
        require_gm(visit.viewer, "name the enemy")
    return debrief


def _enemies(debrief: Debrief, naming: _Naming) -> Iterator[EnemyReport]:
    if not naming.enemies:
        raise Impossible("Name at least one.", field="enemies.0.design")
    names = [enemy.name for enemy in debrief.sheet.enemies]
    for number, row in enumerate(naming.enemies):
        try:
            design = (
                find_design(debrief.campaign.state(SYSTEM), row.design)
                if isinstance(row.design, str)
                else row.design
            )
        except WarchestError as error:
            error.field = f"enemies.{number}.design"
            raise
        names.append(unused(row.name or (design.name if design else "Enemy"), names))
        yield EnemyReport(key=secrets.token_hex(4), name=names[-1], design=design)


def _naming_sheet(visit: Visit, typed: dict[str, Any], error: WarchestError | None = None) -> Response:
    _to_name_in(visit)
    builder = ControlBuilder(problems=by_field(error) if error else {}, rules=visit.rules)
    [enemies] = builder.controls(_Naming, {"enemies": typed.get("enemies") or [{}] * 3})
    return visit.render(
        "debrief/enemies.html",
        status_of(error) if error else 200,
        enemies=enemies,
        error=error if builder.problems else None,
    )

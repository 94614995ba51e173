"""The Debrief's one form, row by row. Only the fields that a person changed are saved."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from warchest.base.errors import Stale
from warchest.base.names import pick
from warchest.battletech.designs import worse
from warchest.battletech.units import Unit
from warchest.systems.chaos import SYSTEM
from warchest.web.forms.merging import SentForm, as_shown
from warchest.web.templating import words
from warchest.web.visit import Visit
from warchest.workflows.debrief.corrections import CORRECTION, Correction
from warchest.workflows.debrief.debriefs import SHEET, Debrief
from warchest.workflows.debrief.past import INSERTION, Insertion
from warchest.workflows.debrief.reports import EnemyReport, UnitReport

NOBODY = "nobody"  # as a killer, where a blank leaves it to the claims
# A longer list is given once and its names are typed, or the page would grow as units times enemies.
MOST_LISTED = 24

_OF_A_UNIT = (
    *("grade", "wounds", "pilot_fate", "troopers_lost", "suits_damaged", "experimental_parts"),
    *("ammo_spent", "immobilised", "kills"),
)
_OF_A_CARD = ("pips", "squads_lost", "grade", "wounds", "pilot_fate", "kills")
_OF_AN_ENEMY = ("fate", "grade", "killer", "prisoner", "wounds", "troopers_lost", "suits_damaged")
_OF_THE_RESULT = ("objectives", "victory", "last_battle", "points", "agreed")
_OF_THE_GMS_ENEMY = ("enemy_objectives", "enemy_points")
_OF_THE_GM = ("overrule", "private_note", "combat_pay")


@dataclass(frozen=True)
class Row:
    """`shown` is the record as the form has it, and `put` makes some of its fields' changes to a debrief."""

    name: str
    title: str
    draft: str
    shown: Any
    fields: tuple[str, ...]
    put: Callable[[Debrief, dict[str, Any]], Debrief]

    @property
    def seen(self) -> str:
        return as_shown(self.shown, self.fields)


def rows_of(debrief: Debrief) -> dict[str, Row]:
    """Those that this viewer may change, by unit, by enemy, and the result's by the name of the sheet."""
    units = {unit.id: unit.name for unit in debrief.units}
    enemies = {enemy.key: enemy.name for enemy in debrief.sheet.enemies}
    rows = {unit.id: _unit_row(debrief, unit, enemies) for unit in debrief.units if debrief.may_report(unit)}
    if debrief.keeps_sheet:
        on_its_card = ["pips"] if debrief.rules.game.has_cards else []
        of_an_enemy = (*_OF_AN_ENEMY, *on_its_card, *(["taken_by"] if debrief.forces[1:] else []))
        of_the_result = (*_OF_THE_RESULT, *(_OF_THE_GM if debrief.campaign.viewer.is_gm else ()))
        of_the_result += ("dice",) if debrief.comes_first else ()
        of_the_result += () if debrief.rivals else _OF_THE_GMS_ENEMY
        rows |= {enemy.key: _enemy_row(enemy, units, of_an_enemy) for enemy in debrief.sheet.enemies}
        met = {name: count for name, count in debrief.sheet.objectives.items() if count}
        rows[SHEET] = Row(
            "result", "The result", SHEET, debrief.sheet.but(objectives=met), of_the_result, _put_result
        )
    return rows


def _unit_row(debrief: Debrief, unit: Unit, enemies: Mapping[str, str]) -> Row:
    report = debrief.reports.get(unit.id, UnitReport())
    unseen_claims = tuple(key for key in report.claims if key not in enemies)
    if len(enemies) > MOST_LISTED:
        claims = tuple(enemies[key] for key in report.claims if key in enemies)
    else:
        claims = tuple(key for key in enemies if key in report.claims)

    def put(onto: Debrief, changes: dict[str, Any]) -> Debrief:
        if "claims" in changes:
            keys = dict.fromkeys(pick("enemy", claim, enemies) for claim in changes["claims"])
            changes = changes | {"claims": (*keys, *unseen_claims)}
        if changes.get("downed_by"):
            changes = changes | {"downed_by": pick("enemy", changes["downed_by"], enemies)}
        return onto.with_report(unit.id, report.but(**changes))

    by = enemies.get(report.downed_by, "")  # blank for someone from whom that enemy is secret
    shown = report.but(
        grade=report.grade if report.grade and worse(report.grade, unit.grade) else None,
        claims=claims,
        downed_by=by if len(enemies) > MOST_LISTED or not by else report.downed_by,
    )
    of_a_unit = _OF_A_CARD if debrief.rules.game.has_cards else _OF_A_UNIT
    own = "ruling" if debrief.keeps_sheet else "claims"
    return Row(f"unit.{unit.id}", unit.name, unit.id, shown, (*of_a_unit, own, "downed_by"), put)


def _enemy_row(enemy: EnemyReport, units: Mapping[str, str], fields: tuple[str, ...]) -> Row:
    def put(onto: Debrief, changes: dict[str, Any]) -> Debrief:
        if typed := changes.get("killer"):
            killer = pick("deployed unit", typed, {**units, NOBODY: "Nobody"})
            changes = changes | {"killer": "" if killer == NOBODY else killer}
        return onto.with_enemies([enemy.but(**changes)])

    shown = enemy.but(killer=NOBODY) if enemy.killer == "" else enemy
    if enemy.killer and len(units) > MOST_LISTED:
        shown = enemy.but(killer=units.get(enemy.killer, NOBODY))
    return Row(f"enemy.{enemy.key}", enemy.name, SHEET, shown, fields, put)


def _put_result(onto: Debrief, changes: dict[str, Any]) -> Debrief:
    return onto.with_sheet(onto.sheet.but(**changes))


def save_rows(visit: Visit) -> tuple[Debrief, list[str]]:
    """The debrief with this form's changes saved, and a sentence for each that came too late."""
    sent = SentForm(visit.form)
    with visit.campaign.writing():
        debrief, late = same_battle(visit), []
        rows = rows_of(debrief).values()
        on_the_page = (
            *(f"{row.name}." for row in rows),
            *(f"answer.{it.key}" for it in debrief.questions),
        )
        if not all(name.startswith(on_the_page) for name in sent.was or ()):
            late.append(
                "What you changed has left the page since it was shown to you, so that was not saved."
            )
        for row in rows:
            changes, clashes = sent.merge(row.shown, row.fields, row.name, row.title)
            late += [_too_late(debrief, row, field) for field in clashes]
            debrief = row.put(debrief, changes) if changes else debrief
        return _with_answers(visit, debrief, sent).save(), late


def is_past(battle: str) -> bool:
    return battle.startswith((CORRECTION, INSERTION))


def same_battle(visit: Visit) -> Debrief:
    """The debrief of the battle that the form was drawn for."""
    battle = visit.text("battle")
    if is_past(battle):
        return (Insertion if battle.startswith(INSERTION) else Correction).named(visit.campaign, battle)
    force = visit.campaign.state(SYSTEM).forces.get(battle.partition("|")[0])
    if force and force.in_track and (debrief := Debrief.open(visit.campaign, force.id)).battle == battle:
        return debrief
    raise Stale("That battle's books have been closed since this was shown.")


def _too_late(debrief: Debrief, row: Row, field: str) -> str:
    who = debrief.drafts[row.draft].seat if row.draft in debrief.drafts else "Someone"
    what = f"{row.title}, {words(field).lower()}"
    return f"{what}: {who} changed this after it was shown to you, so yours was not saved."


def _with_answers(visit: Visit, debrief: Debrief, sent: SentForm) -> Debrief:
    for question in debrief.questions:
        name = f"answer.{question.key}"
        is_touched = sent.was is None or name in sent.was
        if is_touched and visit.text(name) and question in debrief.questions:
            debrief = debrief.answered(question.key, visit.text(name))
    return debrief

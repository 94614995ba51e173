"""The Debrief's one form, row by row.

Each row carries a fingerprint of what it showed. A row that was left alone is not written, so it never
undoes another's report; one that two people changed is kept from the later of them.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from warchest.base.errors import Stale
from warchest.base.records import Record, validated
from warchest.battletech.designs import worse
from warchest.battletech.units import Unit
from warchest.systems.chaos import SYSTEM
from warchest.web.forms.reading import read_fields
from warchest.web.viewer_cache import ViewerCache
from warchest.web.visit import Visit
from warchest.workflows.debrief.debriefs import SHEET, Debrief
from warchest.workflows.debrief.reports import EnemyReport, UnitReport

NOBODY = "nobody"  # as a killer, where a blank leaves it to the claims

_OF_A_UNIT = (
    *("grade", "wounds", "pilot_fate", "troopers_lost", "suits_damaged", "experimental_parts"),
    *("ammo_spent", "immobilised", "kills"),
)
_OF_AN_ENEMY = ("fate", "grade", "killer", "prisoner", "wounds", "troopers_lost", "suits_damaged")
_OF_THE_RESULT = ("objectives", "victory", "last_battle", "overrule", "private_note")

# A form that is sent again before its answer arrives starts from what it sent, not from what it was shown.
_last_sent = ViewerCache[dict[str, str]](256)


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
        return self.fingerprint(self.shown)

    def fingerprint(self, record: Record) -> str:
        values = record.model_dump(mode="json", include=set(self.fields))
        return sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:12]

    def typed(self, visit: Visit) -> Any:
        model = type(self.shown)
        rest = {name: value for name, value in self.shown if name not in self.fields}
        return validated(
            model, rest | read_fields(model, visit.form, self.fields, f"{self.name}."), self.title
        )


def rows_of(debrief: Debrief) -> dict[str, Row]:
    """Those that this viewer may change, by unit, by enemy, and the result's by the name of the sheet."""
    rows = {unit.id: _unit_row(debrief, unit) for unit in debrief.units if debrief.may_report(unit)}
    if debrief.campaign.viewer.is_gm:
        rows |= {enemy.key: _enemy_row(enemy) for enemy in debrief.sheet.enemies}
        met = {name: count for name, count in debrief.sheet.objectives.items() if count}
        rows[SHEET] = Row(
            "result", "The result", SHEET, debrief.sheet.but(objectives=met), _OF_THE_RESULT, _put_result
        )
    return rows


def _unit_row(debrief: Debrief, unit: Unit) -> Row:
    report, listed = debrief.reports.get(unit.id, UnitReport()), [it.key for it in debrief.sheet.enemies]
    unseen_claims = tuple(key for key in report.claims if key not in listed)

    def put(onto: Debrief, changes: dict[str, Any]) -> Debrief:
        if "claims" in changes:
            changes = changes | {"claims": changes["claims"] + unseen_claims}
        return onto.with_report(unit.id, report.but(**changes))

    shown = report.but(
        grade=report.grade if report.grade and worse(report.grade, unit.grade) else None,
        claims=tuple(key for key in listed if key in report.claims),
    )
    own = "ruling" if debrief.campaign.viewer.is_gm else "claims"
    return Row(f"unit.{unit.id}", unit.name, unit.id, shown, (*_OF_A_UNIT, own), put)


def _enemy_row(enemy: EnemyReport) -> Row:
    def put(onto: Debrief, changes: dict[str, Any]) -> Debrief:
        nobody = {"killer": ""} if changes.get("killer") == NOBODY else {}
        return onto.with_enemies([enemy.but(**changes | nobody)])

    shown = enemy.but(killer=NOBODY) if enemy.killer == "" else enemy
    return Row(f"enemy.{enemy.key}", enemy.name, SHEET, shown, _OF_AN_ENEMY, put)


def _put_result(onto: Debrief, changes: dict[str, Any]) -> Debrief:
    return onto.with_sheet(onto.sheet.but(**changes))


def save_rows(visit: Visit) -> tuple[Debrief, list[str]]:
    """The debrief with this form's changes saved, and a sentence for each that came too late."""
    sent = dict(_last_sent.get(visit.viewer, visit.text("_once")) or {})
    with visit.campaign.writing():
        debrief, late = same_battle(visit), []
        for key, row in rows_of(debrief).items():
            if not (started_from := sent.get(row.name) or visit.text(f"{row.name}.seen")):
                continue
            typed = row.typed(visit)
            if (now := row.fingerprint(typed)) not in (started_from, row.seen):
                if started_from != row.seen:
                    late.append(_too_late(debrief, row))
                    continue
                debrief = row.put(debrief, dict(_changes(row, typed)))
                now = rows_of(debrief)[key].seen
            sent[row.name] = now
        debrief = _with_answers(visit, debrief).save()
    if visit.text("_once"):
        _last_sent.put(visit.viewer, sent, visit.text("_once"))
    return debrief, late


def same_battle(visit: Visit) -> Debrief:
    """That of the form's own battle, whichever force has been chosen since."""
    for force in visit.campaign.state(SYSTEM).forces.values():
        if force.in_track and (debrief := Debrief.open(visit.campaign, force.id)).battle == visit.text(
            "battle"
        ):
            return debrief
    raise Stale("That battle's books have been closed since this was shown.")


def _changes(row: Row, typed: Record) -> Iterator[tuple[str, Any]]:
    return (
        (name, value) for name, value in typed if name in row.fields and value != getattr(row.shown, name)
    )


def _too_late(debrief: Debrief, row: Row) -> str:
    who = debrief.drafts[row.draft].seat if row.draft in debrief.drafts else "Someone"
    return f"{row.title}: {who} changed this after it was shown to you, so yours was not saved. Check it."


def _with_answers(visit: Visit, debrief: Debrief) -> Debrief:
    for question in debrief.questions:
        if (answer := visit.text(f"answer.{question.key}")) and question in debrief.questions:
            debrief = debrief.answered(question.key, answer)
    return debrief

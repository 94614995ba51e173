"""MegaMek's files as a battle's result. They fill in the ordinary debrief, which the GM confirms."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from warchest.base.errors import Impossible
from warchest.base.files import Document
from warchest.battletech.rosters import Deployment
from warchest.battletech.units import Unit
from warchest.catalog import load_catalog
from warchest.exchange.megamek.battles import RecordedBattle
from warchest.exchange.megamek.blueprints import remembered
from warchest.exchange.megamek.entities import Mul
from warchest.exchange.megamek.judging import Judge
from warchest.exchange.megamek.reading import read_mul
from warchest.gate import access
from warchest.gate.drafts import DraftBody
from warchest.systems.chaos import SYSTEM
from warchest.workflows.battle_files.battle_findings import Findings, report_own_units
from warchest.workflows.battle_files.battle_spoils import Spoils
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import GmSheet, UnitReport


class BattleFile(DraftBody):
    filed_as = "debrief|{}|file|{}"  # the battle, and the file's fingerprint
    upgrades = (lambda mul: {"mul": mul},)

    mul: Mul


def read_files(files: Sequence[str | Path | Document]) -> list[Mul]:
    if not files:
        raise Impossible("Name a battle's .mul file.")
    return [read_mul(Document.of(file)) for file in files]


def findings_in(debrief: Debrief, muls: Sequence[Mul]) -> Findings:
    findings = Findings()
    if not (muls := list({mul.fingerprint: mul for mul in muls}.values())):
        return findings
    rules = debrief.campaign.rules(SYSTEM)
    judge = Judge(rules, load_catalog(), remembered())
    ours = Deployment(debrief.force, debrief.units)
    battle = RecordedBattle(muls, ours, debrief.force.enemies, debrief.campaign.seed, judge)
    if not any(mul.is_record for mul in muls):
        findings.notes.append(
            "A plain list of units shows damage and wounds, but no kills and nobody's retreat."
        )
    elif all(mul.fingerprint in battle.theirs for mul in muls if mul.is_record):
        findings.notes.append("This is the enemy's record, which does not show our kills.")
    report_own_units(battle, findings)
    if not any(_is_news(unit, findings.reports.get(unit.id)) for unit in battle.deployed):
        findings.notes.append(
            "None of ours is any the worse in these files. Were they saved before the battle?"
        )
    Spoils(battle, findings, rules, salvage=debrief.track.salvage).report()
    return findings


def _is_news(unit: Unit, report: UnitReport | None) -> bool:
    if report is None or report.wounds or report.ammo_spent > unit.ammo_spent:
        return True
    return (
        report.grade not in (unit.grade, None)
        or (report.sheet or unit.sheet).rearmed() != unit.sheet.rearmed()
    )


def filled_in(debrief: Debrief, before: Findings, after: Findings, muls: Sequence[Mul]) -> Debrief:
    """Only what is new in `after` is written, so that a later file undoes none of the GM's work."""
    for id_, report in after.reports.items():
        if report != before.reports.get(id_):
            said = debrief.reports.get(id_, report)
            kept = {key: getattr(said, key) for key in ("claims", "kills", "experimental_parts", "ruling")}
            debrief = debrief.with_report(id_, report.but(**kept))
    waiting = {question.key for question in debrief.sheet.questions}
    gone = before.enemies.keys() - after.enemies.keys()
    sheet = debrief.sheet.but(
        enemies=tuple(enemy for enemy in debrief.sheet.enemies if enemy.key not in gone),
        questions=tuple(it for it in after.questions if it.key in waiting or it not in before.questions),
        notes=tuple(dict.fromkeys(after.notes)),
        files=tuple(dict.fromkeys(mul.fingerprint for mul in muls)),
    )
    changed = (enemy for key, enemy in after.enemies.items() if enemy != before.enemies.get(key))
    return debrief.with_sheet(sheet).with_enemies(changed)


def files_in(debrief: Debrief) -> list[Mul]:
    return [draft.body.mul for draft in debrief.campaign.drafts.under(BattleFile, debrief.battle).values()]


def add_battle_files(debrief: Debrief, *files: str | Path | Document) -> Debrief:
    """Fill in the debrief from these files and any that it has already, and save it."""
    access.require_gm(debrief.campaign.viewer, "read a battle's files")
    earlier = files_in(debrief)
    known = {mul.fingerprint for mul in earlier}
    new = list({mul.fingerprint: mul for mul in read_files(files) if mul.fingerprint not in known}.values())
    muls, campaign = earlier + new, debrief.campaign
    filled = filled_in(debrief, findings_in(debrief, earlier), findings_in(debrief, muls), muls)
    with campaign.writing():
        for mul in new:
            campaign.drafts.put(BattleFile(mul=mul), debrief.battle, mul.fingerprint, seen=0)
        return filled.save()


def discard_battle_files(debrief: Debrief) -> Debrief:
    """Take back the files, and the reports that they filled in."""
    access.require_gm(debrief.campaign.viewer, "discard a battle's files")
    campaign, found = debrief.campaign, findings_in(debrief, files_in(debrief))
    filled = {id_ for id_, report in debrief.reports.items() if report.sheet is not None}
    with campaign.writing():
        campaign.drafts.use_up(
            it.as_read for it in campaign.drafts.under(BattleFile, debrief.battle).values()
        )
        for id_ in filled:
            campaign.drafts.discard(UnitReport, debrief.battle, id_, seen=debrief.version(id_))
        return filled_in(debrief, found, Findings(), ()).save()


def in_memory(debrief: Debrief, muls: Sequence[Mul]) -> Debrief:
    """As the files alone would fill it in, whatever has been drafted."""
    blank = replace(debrief, drafts={}, reports={}, sheet=GmSheet())
    return filled_in(blank, Findings(), findings_in(blank, muls), muls)

"""MegaMek's and MekBay's files as a battle's result. They fill in the debrief, which the GM confirms."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from warchest.base.errors import BadInput, Impossible
from warchest.base.files import Document
from warchest.battletech.rosters import Deployment
from warchest.battletech.units import Unit
from warchest.catalog import load_catalog
from warchest.exchange.archives import unzipped
from warchest.exchange.megamek.battles import RecordedBattle
from warchest.exchange.megamek.blueprints import Blueprints, remembered
from warchest.exchange.megamek.entities import Mul
from warchest.exchange.megamek.judging import Judge
from warchest.exchange.megamek.reading import is_mul, read_mul
from warchest.exchange.mekbay.force_sheets import has_force_columns, is_force_sheet, joined, read_force_sheet
from warchest.systems.chaos import SYSTEM
from warchest.workflows.battle_files.battle_findings import report_own_units
from warchest.workflows.battle_files.battle_spoils import Spoils
from warchest.workflows.battle_files.findings import Findings, subject_of
from warchest.workflows.battle_files.ownership import by_side
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import EnemyReport, GmSheet, Question, SharedWithRivals, UnitReport

NOT_IN_MEKBAY = "MekBay's files do not show kills, or who ejected or withdrew."
_SHEETS = (".csv", ".xlsx")
# The fields of a report that files fill in, with what a person calls those that can be entered by hand.
_READ = {
    "grade": "its damage",
    "troopers_lost": "the troopers lost",
    "suits_damaged": "the suits damaged",
    "ammo_spent": "its use of ammunition",
    "immobilised": "whether it can move",
    "wounds": "the pilot's wounds",
    "pilot_fate": "the pilot's fate",
    "sheet": "",
    "pips": "its pips and critical hits",
    "squads_lost": "the units lost",
}


class BattleFile(SharedWithRivals):
    filed_as = "debrief|{}|file|{}"  # the battle, and the file's fingerprint
    upgrades = (lambda mul: {"mul": mul},)

    mul: Mul


class LastFindings(SharedWithRivals):
    """What was last made of a battle's files. With more unit files or designs, they may come to more."""

    filed_as = "debrief|{}|findings"  # the battle

    reports: dict[str, UnitReport] = {}
    enemies: dict[str, EnemyReport] = {}
    questions: tuple[Question, ...] = ()


def read_files(files: Sequence[str | Path | Document]) -> list[Mul]:
    if not files:
        raise Impossible("Name a battle's .mul file.")
    return [mul for file in files for mul in _read(Document.of(file))]


def _read(document: Document) -> list[Mul]:
    """In a zip, a spreadsheet that is no force sheet is only something else that was posted with the game."""
    if (found := unzipped(document, (".mul", *_SHEETS))) == [document]:
        is_sheet = document.suffix in _SHEETS and not is_mul(document)
        return [read_force_sheet(document) if is_sheet else read_mul(document)]
    muls = [read_mul(it) for it in found if it.suffix == ".mul"]
    muls += (read_force_sheet(it) for it in found if it.suffix != ".mul" and has_force_columns(it))
    if not muls:
        raise BadInput(document.name, "is a zip with no .mul file in it")
    return muls


def _judge(debrief: Debrief, unit_files: Blueprints | None) -> Judge:
    """`unit_files` are known besides those remembered."""
    known = remembered().plus(unit_files) if unit_files else remembered()
    return Judge(debrief.campaign.rules(SYSTEM), load_catalog(), known)


def shared_out(
    debrief: Debrief, muls: Sequence[Mul], unit_files: Blueprints | None = None
) -> list[tuple[Debrief, list[Mul]]]:
    """This side and then any rival side, each with the files that speak for it."""
    sides = [debrief, debrief.opposite()] if debrief.rivals else [debrief]
    return list(zip(sides, by_side(sides, muls, _judge(debrief, unit_files)), strict=True))


def findings_in(debrief: Debrief, muls: Sequence[Mul], unit_files: Blueprints | None = None) -> Findings:
    findings = Findings()
    if not (muls := joined(list({mul.fingerprint: mul for mul in muls}.values()))):
        return findings
    rules = debrief.campaign.rules(SYSTEM)
    judge = _judge(debrief, unit_files)
    ours = Deployment(debrief.force, debrief.units)
    battle = RecordedBattle(muls, ours, debrief.force.enemies, debrief.campaign.seed, judge)
    if all(mul.is_mekbays for mul in muls):
        findings.notes.append(NOT_IN_MEKBAY)
    elif not any(mul.is_record for mul in muls):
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
    if (
        report is None
        or report.wounds
        or report.pips
        or report.squads_lost
        or report.ammo_spent > unit.ammo_spent
    ):
        return True
    return (
        report.grade not in (unit.grade, None)
        or (report.sheet or unit.sheet).rearmed() != unit.sheet.rearmed()
    )


def filled_in(debrief: Debrief, before: Findings, after: Findings, muls: Sequence[Mul]) -> Debrief:
    """Only what is new in `after` is written, so that a later file undoes none of the GM's work."""
    notes = list(after.notes)
    for id_, report in after.reports.items():
        said, was = debrief.reports.get(id_, UnitReport()), before.reports.get(id_)
        news = {
            key: value
            for key, value in report
            if key in _READ and (was is None or value != getattr(was, key))
        }
        typed = (
            key for key in news if getattr(said, key) not in (getattr(was or UnitReport(), key), news[key])
        )
        if replaced := ", ".join(filter(None, map(_READ.get, typed))):
            notes.append(
                f"The files replace what was entered for {debrief.force.unit(id_).name}: {replaced}."
            )
        debrief = debrief.with_report(id_, said.but(**news)) if news else debrief
    waiting = {question.key for question in debrief.sheet.questions}
    gone = before.enemies.keys() - after.enemies.keys()
    sheet = debrief.sheet.but(
        enemies=tuple(enemy for enemy in debrief.sheet.enemies if enemy.key not in gone),
        questions=tuple(it for it in after.questions if it.key in waiting or it not in before.questions),
        notes=tuple(dict.fromkeys(notes)),
        # A force sheet has no ids, so two battles that ended alike would have the same one.
        files=tuple(dict.fromkeys(mul.fingerprint for mul in muls if not is_force_sheet(mul))),
    )
    changed = (enemy for key, enemy in after.enemies.items() if enemy != before.enemies.get(key))
    return debrief.with_sheet(sheet).with_enemies(changed)


def files_in(debrief: Debrief) -> list[Mul]:
    return [draft.body.mul for draft in debrief.campaign.drafts.under(BattleFile, debrief.battle).values()]


def _last_findings(debrief: Debrief) -> Findings:
    """Files that 1.0.0 read left no record of what was made of them."""
    if kept := debrief.campaign.drafts.get(LastFindings, debrief.battle):
        return Findings(dict(kept.body.reports), dict(kept.body.enemies), list(kept.body.questions))
    return findings_in(debrief, files_in(debrief))


def add_battle_files(debrief: Debrief, *files: str | Path | Document) -> Debrief:
    """Fill in the debrief from these files and any that it has already, all judged afresh, and save it.

    In a battle between forces, an owner's files fill in their own side, and the GM's fill in both.
    """
    debrief.require_files("read a battle's files")
    muls = read_files(files)
    if not debrief.campaign.viewer.is_gm:
        return _add(debrief, muls)
    with debrief.campaign.writing() if debrief.rivals else nullcontext():
        filled = [_add(side, own) if own else side for side, own in shared_out(debrief, muls)]
    return filled[0]


def _add(debrief: Debrief, added: Sequence[Mul]) -> Debrief:
    earlier = files_in(debrief)
    known = {mul.fingerprint for mul in earlier}
    new = list({mul.fingerprint: mul for mul in added if mul.fingerprint not in known}.values())
    muls, campaign = earlier + new, debrief.campaign
    found = findings_in(debrief, muls)
    filled = filled_in(debrief, _last_findings(debrief), found, muls)
    with campaign.writing():
        for mul in new:
            campaign.drafts.put(BattleFile(mul=mul), debrief.battle, mul.fingerprint, seen=0)
        kept = LastFindings(reports=found.reports, enemies=found.enemies, questions=tuple(found.questions))
        campaign.drafts.put(kept, debrief.battle, seen=None)
        return filled.save()


def discard_battle_files(debrief: Debrief) -> Debrief:
    """Take back the files, and the reports that they filled in."""
    debrief.require_files("discard a battle's files")
    campaign, found = debrief.campaign, _last_findings(debrief)
    asked_about = set(map(subject_of, found.questions))
    filled = {
        id_
        for id_, report in debrief.reports.items()
        if id_ in found.reports or (id_ in asked_about and report.sheet is not None)
    }
    with campaign.writing():
        campaign.drafts.use_up(
            it.as_read for it in campaign.drafts.under(BattleFile, debrief.battle).values()
        )
        campaign.drafts.discard(LastFindings, debrief.battle, seen=None)
        for id_ in filled:
            campaign.drafts.discard(UnitReport, debrief.battle, id_, seen=debrief.version(id_))
        return filled_in(debrief, found, Findings(), ()).save()


def in_memory(debrief: Debrief, muls: Sequence[Mul], unit_files: Blueprints | None = None) -> Debrief:
    """As the files alone would fill it in, whatever has been drafted."""
    blank = replace(debrief, drafts={}, reports={}, sheet=GmSheet())
    return filled_in(blank, Findings(), findings_in(blank, muls, unit_files), muls)

"""What may be done between tracks, and how long it takes."""

from collections import Counter
from collections.abc import Mapping

from warchest.base.errors import WayOut
from warchest.base.exact import counted
from warchest.battletech.designs import is_graded, worse
from warchest.battletech.units import Pilot
from warchest.journal import Decision, Line
from warchest.systems.chaos.contracts.company import Company, company_of
from warchest.systems.chaos.contracts.effects import CompanyChanged
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules
from warchest.systems.chaos.editions import Job
from warchest.systems.chaos.effects import UnitChanged
from warchest.systems.chaos.state import Force


def require_allowed(force: Force, job: Job, ref: ContractRef) -> None:
    company, rules, unit = company_of(force), ref.rules.downtime, job.unit
    if job.kind == "rearm" and company.complication and company.complication.no_rearming:
        ref.refuse(
            "No rearming", f"A complication stops it: {company.complication.text}", "Wait for the next track."
        )
    if job.kind == "heal" and job.pilot:
        _require_time_to_heal(company, job.pilot, job.wounds, ref)
    if job.kind == "buy" and job.is_listed and not rules.open_catalogue:
        ref.refuse("The market", "Only what is on offer can be bought.", "Buy from this month's market.")
    if unit is None or unit.grade == "intact":
        return
    if job.kind == "reconfigure" and rules.reconfigure_needs_repair:
        ref.refuse("Repair first", f"{unit.name} {is_graded(unit.grade)}, so its pods cannot be changed.")
    if job.kind == "sell" and unit.grade != "obliterated" and not rules.sell_damaged:
        ref.refuse(
            "Selling damaged units",
            f"{unit.name} {is_graded(unit.grade)}, and cannot be sold.",
            "Repair it first.",
        )


def _healing_limits(company: Company, rules: ContractRules) -> list[tuple[int, Mapping[str, int], str]]:
    """The most wounds in each span of time, and those that each pilot has had healed in it."""
    limits = [(rules.downtime.wounds_a_month, company.healed, "a month")]
    if company.tracks_this_month and company.tour and company.tour.tracks_due:
        limits.append(
            (rules.downtime.wounds_between_tracks, company.healed_since_track, "between two tracks")
        )
    return limits


def healable(force: Force, pilot: Pilot, rules: ContractRules) -> int:
    """How many of the pilot's wounds there is time to heal now."""
    limits = _healing_limits(company_of(force), rules)
    return max(min([pilot.wounds, *(most - done.get(pilot.id, 0) for most, done, _ in limits if most)]), 0)


def _require_time_to_heal(company: Company, pilot: Pilot, wounds: int, ref: ContractRef) -> None:
    for most, healed, when in _healing_limits(company, ref.rules):
        if most and (so_far := healed.get(pilot.id, 0)) + wounds > most:
            way_out = (
                WayOut(f"Heal {most - so_far} now.", "wounds") if so_far < most else "Wait for next month."
            )
            ref.refuse("Healing takes time", f"A pilot heals {counted(most, 'wound')} {when}.", way_out)


def follow(force: Force, job: Job, paid: int, rules: ContractRules) -> Decision:
    """What a job leaves behind it: wounds counted, a price remembered, a unit laid up."""
    company = company_of(force)
    if job.kind == "heal":
        healed, since = (
            Counter(it) + Counter({job.subject: job.wounds})
            for it in (company.healed, company.healed_since_track)
        )
        yield CompanyChanged(force=force.id, healed=healed, healed_since_track=since)
    if job.kind == "buy" and job.is_listed:
        yield CompanyChanged(force=force.id, paid_for={**company.paid_for, job.subject: paid})
    unit = force.unit_of(job.pilot) if job.pilot else job.unit
    if unit and company.tracks_this_month and takes_time(job, rules) and not unit.laid_up:
        text = f"{unit.name} will miss any other track this month"
        yield Line(text=text, warning=bool(company.tour and company.tour.tracks_due))
        yield UnitChanged(force=force.id, unit=unit.id, laid_up=True)


def takes_time(job: Job, rules: ContractRules) -> bool:
    """Between two tracks of one month, armour and ammunition are always ready."""
    if job.kind != "repair" or job.unit is None:
        return job.kind == "heal" and rules.downtime.healing_takes_time
    is_quick = job.unit.grade == "heavy" and job.unit.design.omni and rules.downtime.omni_structure_is_ready
    return worse(job.unit.grade, "minor") and not is_quick


def make_ready(force: Force) -> Decision:
    """Work is done once a track has been missed, or a month begins."""
    yield from (
        UnitChanged(force=force.id, unit=it.id, laid_up=False) for it in force.units.values() if it.laid_up
    )

"""What may be done between tracks, and how long it takes."""

from collections import Counter
from collections.abc import Mapping

from warchest.base.errors import WayOut
from warchest.base.exact import counted
from warchest.base.prose import possessive
from warchest.battletech.designs import is_graded, worse
from warchest.battletech.units import Pilot
from warchest.journal import Decision, Line
from warchest.systems.chaos.contracts.company import Company, company_of
from warchest.systems.chaos.contracts.effects import CompanyChanged
from warchest.systems.chaos.contracts.offers import RepairTime
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules, up_to
from warchest.systems.chaos.editions import Job
from warchest.systems.chaos.effects import UnitChanged
from warchest.systems.chaos.state import Force

_TIME_FOR: dict[RepairTime, str] = {
    "armour only": "only armour and ammunition may be bought",
    "usual": "armour and ammunition will be ready, as usual",
    "structure": "repairs to structure will be ready too",
    "crippled": "even crippled units and healed pilots will be ready",
}


def require_allowed(force: Force, job: Job, ref: ContractRef) -> None:
    company, rules, unit = company_of(force), ref.rules.downtime, job.unit
    if job.kind == "rearm" and company.complication and company.complication.no_rearming:
        ref.refuse(
            "No rearming", f"A complication stops it: {company.complication.text}", "Wait for the next track."
        )
    if job.kind == "heal" and job.pilot:
        _require_time_to_heal(company, job.pilot, job.wounds, ref)
    if job.kind == "buy" and job.is_listed and not rules.open_catalogue:
        way_out = WayOut("Buy from this month's market, or ask the GM to offer it.", command="market buy")
        ref.refuse_a_player("The market", "Only what is on offer can be bought.", way_out)
    if company.repair_time == "armour only" and _is_more_than_armour(job):
        ref.refuse("Time for repairs", "There is time only for armour and ammunition before the next track.")
    if unit and unit.id in company.doubtful and job.kind in ("repair", "sell"):
        cause = (
            f"{unit.name} may be beyond repair, so it cannot be repaired or sold until next month [ruling]."
        )
        ref.refuse("A doubtful wreck", cause)
    if unit is None or unit.grade == "intact":
        return
    if job.kind == "reconfigure" and rules.reconfigure_needs_repair:
        ref.refuse("Repair first", f"{unit.name} {is_graded(unit.grade)}, so its pods cannot be changed.")
    if job.kind == "sell" and not ref.rules.may_sell(unit.grade):
        ref.refuse(
            "Selling damaged units",
            f"{unit.name} {is_graded(unit.grade)}, and cannot be sold.",
            "Repair it first.",
        )


def _is_more_than_armour(job: Job) -> bool:
    is_deep = job.kind == "repair" and job.unit is not None and worse(job.unit.grade, "minor")
    return is_deep or job.kind in ("heal", "reconfigure", "buy", "hire")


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
    if company_of(force).repair_time == "armour only":
        return 0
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
    if (
        unit
        and company.tracks_this_month
        and takes_time(job, rules, company.repair_time)
        and not unit.laid_up
    ):
        text = f"{unit.name} will miss any other track this month"
        yield Line(text=text, warning=bool(company.tour and company.tour.tracks_due))
        yield UnitChanged(force=force.id, unit=unit.id, laid_up=True)


def takes_time(job: Job, rules: ContractRules, time: RepairTime = "usual") -> bool:
    """Between two tracks of one month, armour and ammunition are always ready."""
    if rules.time.repairs_take_time:  # that house rule's days take the place of this one
        return False
    if job.kind != "repair" or job.unit is None:
        return job.kind == "heal" and rules.downtime.healing_takes_time and time != "crippled"
    is_quick = time == "structure" or (job.unit.design.omni and rules.downtime.omni_structure_is_ready)
    return worse(job.unit.grade, "crippled" if time == "crippled" else "heavy" if is_quick else "minor")


def set_the_time(force: Force, ref: ContractRef) -> Decision:
    """For the work before another track of the same month: the contract's word, or the optional roll."""
    tour, table = company_of(force).tour, ref.rules.downtime
    applies = tour and tour.tracks_due and not ref.rules.time.repairs_take_time
    time = tour.contract.repair_time if tour and applies else None
    if applies and not time and table.rolls_for_time:
        time = up_to(
            table.time,
            ref.roll(
                "2d6", force.id, "repair time", f"{possessive(force.name)} time for repairs", automatic=True
            ),
        )
    if time:
        yield Line(text=f"Before {possessive(force.name)} next track, {_TIME_FOR[time]}")
    yield CompanyChanged(force=force.id, repair_time=time or "usual")


def make_ready(force: Force) -> Decision:
    """Work is done once a track has been missed, or a month begins."""
    yield from (
        UnitChanged(force=force.id, unit=it.id, laid_up=False) for it in force.units.values() if it.laid_up
    )

"""What the employer pays: its share of a bill, and of replacing what was lost."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from warchest.base.exact import shown, signed
from warchest.battletech.units import Pilot, Unit
from warchest.journal import Decision, Line
from warchest.systems.chaos.contracts import money
from warchest.systems.chaos.contracts.company import Company, Loss, company_of, cover_key, terms_of, tour_of
from warchest.systems.chaos.contracts.effects import CompanyChanged, TourChanged, with_losses, without
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.contracts.terms import share_of
from warchest.systems.chaos.editions import Job
from warchest.systems.chaos.prices import list_price
from warchest.systems.chaos.shares import Fought
from warchest.systems.chaos.state import Force

_MENDING = ("repair", "rearm", "heal")


class Split(NamedTuple):
    """Who pays a bill. `deferred` is the employer's too, but comes only when the contract ends."""

    own: int
    employer: int = 0
    credit: int = 0
    deferred: int = 0
    loss: str = ""  # the one that this replaces
    working: tuple[str, ...] = ()


def split(force: Force, job: Job, bill: int, rules: ContractRules) -> Split:
    """Support comes before an Exchange credit [ruling]."""
    company = company_of(force)
    replacing = _replacing(company, job, bill, rules)
    loss, employer, why = replacing or _mending(force, job, bill, rules)
    is_deferred = _is_deferred(company)
    when = " when the contract ends" if is_deferred else ""
    working = [f"{why}: the employer pays {shown(employer)}{when}"] if employer else []
    employer, deferred = (0, employer) if is_deferred else (employer, 0)
    if credit := min(company.credit, bill - employer) if job.kind == "repair" else 0:
        working.append(f"Exchange credit: {shown(credit)}")
    return Split(bill - employer - credit, employer, credit, deferred, loss, tuple(working))


def _is_deferred(company: Company) -> bool:
    """Guerrillas are out of their employer's reach [ruling]."""
    return company.tour is not None and company.tour.contract.variant == "guerrilla"


def _mending(force: Force, job: Job, bill: int, rules: ContractRules) -> tuple[str, int, str]:
    """Only for harm that was taken in this contract's tracks [ruling]."""
    terms = terms_of(force, rules)
    covered = company_of(force).covered.get(cover_key(job.kind, job.subject), 0)
    if not terms or job.kind not in _MENDING or not covered:
        return "", 0, ""
    part = Fraction(min(covered, job.wounds), job.wounds) if job.kind == "heal" else 1
    return "", share_of(bill * part, terms.support.of_bills), f"{terms.support} support"


def _replacing(company: Company, job: Job, bill: int, rules: ContractRules) -> tuple[str, int, str] | None:
    """Once for each loss, on the lower of the lost unit's price and the sum paid [ruling]."""
    kind = "pilot" if job.kind == "hire" else job.unit.design.type if job.kind == "buy" and job.unit else ""
    shares = {
        id_: share_of(bill if kind == "pilot" else min(bill, loss.price), loss.percent)
        for id_, loss in company.losses.items()
        if loss.kind == kind and (kind == "pilot" or not rules.losses.paid_in_sp)
    }
    if not any(shares.values()):
        return None
    best = max(shares, key=shares.__getitem__)
    return (
        best,
        shares[best],
        f"Battle {company.losses[best].percent}% support for {company.losses[best].name}",
    )


def use(force: Force, job: Job, shares: Split) -> Decision:
    """Strike off the cover, the credit and the loss that a bill has used."""
    company, key = company_of(force), cover_key(job.kind, job.subject)
    if key in company.covered and not job.is_partial:
        left = company.covered[key] - job.wounds if job.kind == "heal" else 0
        yield CompanyChanged(
            force=force.id, covered=without(company.covered, key) | ({key: left} if left > 0 else {})
        )
    if shares.credit:
        yield CompanyChanged(force=force.id, credit=company.credit - shares.credit)
    if shares.loss:
        yield with_losses(force, without(company.losses, shares.loss))
    if shares.deferred:
        yield TourChanged(force=force.id, deferred_support=tour_of(force).deferred_support + shares.deferred)


def cover(fought: Fought) -> Decision:
    """Note the harm that a track did, which support pays for until the contract ends."""
    force = fought.share.force
    covered = {cover_key("repair", id_): 1 for id_ in fought.harmed}
    covered |= {cover_key("rearm", id_): 1 for id_ in fought.sortie.fought}
    before = company_of(force).covered
    for pilot, wounds in fought.sortie.wounds.items():
        covered[cover_key("heal", pilot)] = before.get(cover_key("heal", pilot), 0) + wounds
    yield CompanyChanged(force=force.id, covered={**before, **covered})


def warn_of_its_end(force: Force, rules: ContractRules) -> Decision:
    """It pays only bills that are paid before the contract ends [ruling]."""
    terms, covered = terms_of(force, rules), company_of(force).covered
    harm: list[tuple[str, Unit | Pilot]] = [
        *(("repair", it) for it in force.owned() if it.grade not in ("intact", "obliterated")),
        *(("rearm", it) for it in force.owned() if it.ammo_spent and it.grade != "obliterated"),
        *(("heal", it) for it in force.pilots.values() if it.wounds and it.status == "active"),
    ]
    names = dict.fromkeys(it.name for job, it in harm if cover_key(job, it.id) in covered)
    if names and terms and terms.support.of_bills:
        text = f"Support ends with the contract, and there is still work to pay for on {', '.join(names)}"
        yield Line(text=text, warning=True)


def record_losses(fought: Fought, lost: Sequence[Unit], rules: ContractRules) -> Decision:
    """`lost` are the units that the enemy has as salvage. Those that are truly destroyed count too."""
    force = fought.share.force
    ruined = [it for id_ in fought.harmed if (it := force.units.get(id_)) and it.grade == "obliterated"]
    pilots = filter(None, map(force.pilots.get, fought.sortie.pilots))
    dead = [it for it in pilots if it.status == "dead" and not company_of(force).hire_of(it.id)]
    return note_losses(force, (*lost, *ruined), rules, dead)


def note_losses(
    force: Force, units: Sequence[Unit], rules: ContractRules, dead: Sequence[Pilot] = ()
) -> Decision:
    terms, losses = terms_of(force, rules), {}
    percent = terms.support.of_losses if terms else 0
    for unit in (it for it in units if not it.supplemental):
        may_return = unit.grade != "obliterated" and tour_of(force).contract.variant != "piracy"
        loss = Loss(
            name=unit.name,
            kind=unit.design.type,
            price=list_price(unit.design, rules).sp,
            percent=percent,
            ransomable=unit if may_return else None,
        )
        if rules.losses.paid_in_sp and not may_return:
            yield from compensate(force, loss, rules)
        else:
            losses[unit.id] = loss
    losses |= {pilot.id: Loss(name=pilot.name, kind="pilot", percent=percent) for pilot in dead if percent}
    if losses:
        yield with_losses(force, {**company_of(force).losses, **losses})


def compensate(force: Force, loss: Loss, rules: ContractRules) -> Decision:
    if sp := share_of(loss.price, loss.percent):
        working = rules.marked("losses.paid_in_sp", f"{loss.percent}% of {shown(loss.price)}")
        yield Line(text=f"Battle support for {loss.name}: {signed(sp)} SP", working=(working,))
        if _is_deferred(company_of(force)):
            yield Line(text="It is paid when the contract ends")
            yield TourChanged(force=force.id, deferred_support=tour_of(force).deferred_support + sp)
        else:
            yield from money.gain(force, sp, f"Battle support for {loss.name}", "support", rules)

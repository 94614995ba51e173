"""What a contract's futures come to: its forecast at given terms, and its negotiations in order."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cache
from typing import Annotated, Any

from pydantic import Field

from warchest.analysis.contracts.assumptions import POLICY, assumed_under
from warchest.analysis.contracts.books import Books, Deal, Worth
from warchest.analysis.contracts.negotiations import bargain_for, terms_at, unbeaten
from warchest.analysis.contracts.prospects import Prospect
from warchest.analysis.forecast.outlook import time_left_out
from warchest.analysis.forecast.record import Assumption
from warchest.analysis.forecast.sampling import Spread, in_points, share_error, spread_of, warning_of
from warchest.base.records import Label, Record
from warchest.systems.chaos.contracts.terms import TERMS, Term


class Sampling(Record):
    runs: Annotated[int, Field(ge=1)]
    seed: Label = ""


@dataclass(frozen=True)
class Negotiation:
    """Five steps, what they give in words, the spread of profit in SP, and the chance of debt."""

    pay: int
    support: int
    transport: int
    salvage: int
    command: int
    terms: dict[str, str]
    sp: Spread
    mean: int
    debt: float

    @property
    def steps(self) -> dict[str, int]:
        return {term: getattr(self, term) for term in TERMS}

    def as_data(self) -> dict[str, Any]:
        return vars(self) | {"sp": asdict(self.sp)}


@dataclass(frozen=True)
class ContractOutlook(Negotiation):
    """`sp_fan` is the balance now, at this month's close, and at that of each month to come."""

    name: str
    in_hand: bool
    months: int
    tracks_played: float
    error: dict[str, float]
    sp_fan: tuple[Spread, ...]
    note: str

    @property
    def warning(self) -> str:
        """Empty unless the force serves on this contract, and the risk is high."""
        high = warning_of({"debt": self.debt}) if self.in_hand and self.sp_fan[0].p50 >= 0 else ""
        return high and f"{high} before it ends"

    @property
    def title(self) -> str:
        return f"{self.name}, {'for the rest of it' if self.in_hand else 'on offer'}"

    def figures(self) -> dict[str, str]:
        """In words, by their labels."""
        return {term.capitalize(): told for term, told in self.terms.items()} | {
            "Profit in SP (10% / 50% / 90%)": self.sp.told,
            "SP at the end (10% / 50% / 90%)": self.sp_fan[-1].told,
            "Debt": f"{self.debt:.1%} {self.margin}",
            "Tracks played": f"{self.tracks_played:.1f}",
        }

    @property
    def margin(self) -> str:
        return in_points(self.error["debt"])

    def as_data(self) -> dict[str, Any]:
        return super().as_data() | {"sp_fan": [asdict(it) for it in self.sp_fan], "warning": self.warning}


@dataclass(frozen=True)
class ContractForecast:
    """An outlook for the contract in hand, or for each on offer. `compared` is under another pack."""

    force: str
    rules: str
    runs: int
    seed: str
    choices: tuple[ContractOutlook, ...]
    assumptions: tuple[Assumption, ...]
    notes: tuple[str, ...] = ()
    compared: "ContractForecast | None" = None
    policy: tuple[str, ...] = POLICY

    def as_data(self) -> dict[str, Any]:
        return _as_data(self) | {"compared": self.compared and self.compared.as_data()}


@dataclass(frozen=True)
class Advice:
    """The negotiations worth making, best first, and the contract as it is `offered`."""

    force: str
    contract: str
    runs: int
    seed: str
    offered: Negotiation
    choices: tuple[Negotiation, ...]
    assumptions: tuple[Assumption, ...]
    notes: tuple[str, ...] = ()
    policy: tuple[str, ...] = POLICY

    def as_data(self) -> dict[str, Any]:
        return _as_data(self) | {"offered": self.offered.as_data()}


def _as_data(made: ContractForecast | Advice) -> dict[str, Any]:
    return vars(made) | {
        "choices": [choice.as_data() for choice in made.choices],
        "assumptions": [assumption._asdict() for assumption in made.assumptions],
        "notes": list(made.notes),
        "policy": list(made.policy),
    }


def _books(
    prospect: Prospect, deals: list[Deal], assumptions: tuple[Assumption, ...], sampling: Sampling
) -> Books:
    assumed = assumed_under(prospect.rules).model_validate({row.key: row.value for row in assumptions})
    return Books(prospect, deals, assumed, sampling.runs, sampling.seed)


def _figures(worth: Worth) -> dict[str, Any]:
    return {"sp": worth.profit, "mean": round(worth.mean), "debt": round(worth.debt, 6)}


def outlook_of(
    prospect: Prospect, assumptions: tuple[Assumption, ...], sampling: Sampling
) -> tuple[ContractOutlook, list[str]]:
    """With what the table should know."""
    steps = dict(prospect.tour.steps)
    deal, terms = Deal(**steps), terms_at(prospect)
    books = _books(prospect, [deal], assumptions, sampling)
    [(_deal, worth)] = books.worths([deal])
    refusals = bargain_for(prospect, **steps).refused if prospect.offer else ()
    outlook = ContractOutlook(
        *deal,
        terms={term: terms.told(term) for term in TERMS},
        **_figures(worth),
        name=prospect.tour.contract.name,
        in_hand=not prospect.offer,
        months=prospect.months,
        tracks_played=round(float(books.battles.played.mean()), 2),
        error={"debt": round(share_error(worth.debt, sampling.runs), 4)},
        sp_fan=tuple(map(spread_of, books.balances(deal))),
        note=" ".join(refusal.cause for refusal in refusals),
    )
    return outlook, list(_notes(books))


def advice_on(prospect: Prospect, assumptions: tuple[Assumption, ...], sampling: Sampling) -> Advice:
    """By the middle future's profit, then by the least chance of debt, and then by the average profit."""

    @cache
    def told(term: Term, step: int) -> str:
        return terms_at(prospect, **{term: step}).told(term)

    def negotiation(deal: Deal) -> Negotiation:
        terms: dict[str, str] = {term: told(term, step) for term, step in zip(TERMS, deal, strict=True)}
        return Negotiation(*deal, terms=terms, **_figures(worths[deal]))

    offered, deals = Deal(**dict(prospect.tour.steps)), unbeaten(prospect)
    books = _books(prospect, [offered, *deals], assumptions, sampling)
    worths = dict(books.worths({offered, *deals}))
    ranked = sorted(map(negotiation, deals), key=lambda it: (-it.sp.p50, it.debt, -it.mean))
    force, name = prospect.force.name, prospect.tour.contract.name
    made = negotiation(offered), tuple(ranked), assumptions, tuple(_notes(books))
    return Advice(force, name, sampling.runs, sampling.seed, *made)


def _notes(books: Books) -> Iterator[str]:
    force, fielded = books.prospect.force, {member.unit.id for member in books.lineup.members}
    if books.prospect.offer and books.prospect.is_serving:
        yield f"{force.name} is still under contract, so this is reckoned as if it were free to sign today."
    if not fielded:
        yield f"{force.name} has no unit with a pilot, so no track is played here."
    elif left_out := [it.name for it in force.units.values() if it.id not in fielded and not it.stored]:
        yield f"These take no part in the forecast: {', '.join(left_out)}."
    yield from time_left_out(books.prospect.rules)
    if troubles := books.quotes.troubles:
        yield from (*troubles, "Here, what has no price costs nothing, and is worth nothing.")

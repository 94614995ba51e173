"""A force's books by month and category."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from warchest.journal import Effect
from warchest.systems.chaos.contracts.effects import (
    CompanyChanged,
    ContractEnded,
    ContractSigned,
    ContractUndone,
)
from warchest.systems.chaos.effects import Category, Posted


class StatementLine(NamedTuple):
    reason: str
    category: Category
    sp: int


def _by_category(postings: Iterable[StatementLine]) -> dict[Category, int]:
    """Borrowing and repaying are neither income nor a cost, so they are left out."""
    sums: dict[Category, int] = {}
    for posting in postings:
        sums[posting.category] = sums.get(posting.category, 0) + posting.sp
    return {category: sums[category] for category in get_args(Category) if category in sums.keys() - {"debt"}}


@dataclass
class StatementMonth:
    """Month 0 is whatever came before the first. `sp` and `debt` are as it ended, or stand today."""

    number: int
    contract: str = ""
    sp: int = 0
    debt: int = 0
    postings: list[StatementLine] = field(default_factory=list)

    @property
    def title(self) -> str:
        return f"Month {self.number}" if self.number else "Founding"

    @property
    def sums(self) -> dict[Category, int]:
        return _by_category(self.postings)

    @property
    def net(self) -> int:
        return sum(self.sums.values())


class Statement(NamedTuple):
    months: list[StatementMonth]

    @property
    def totals(self) -> dict[Category, int]:
        return _by_category(posting for month in self.months for posting in month.postings)

    @property
    def net(self) -> int:
        return sum(self.totals.values())


def statement_from(effects: Iterable[Effect]) -> Statement:
    """`effects` are one force's, in the story's order."""
    months, serving = [StatementMonth(0)], ""
    for effect in effects:
        month = months[-1]
        if isinstance(effect, Posted):
            month.sp += effect.sp
            month.postings.append(StatementLine(effect.reason, effect.category, effect.sp))
        elif isinstance(effect, ContractSigned | ContractEnded | ContractUndone):
            serving = effect.contract.name if isinstance(effect, ContractSigned) else ""
        elif isinstance(effect, CompanyChanged):
            if effect.month is not None and effect.month != month.number:
                months.append(StatementMonth(effect.month, serving, month.sp, month.debt))
            if effect.debt is not None:
                months[-1].debt = effect.debt
    return Statement(months)

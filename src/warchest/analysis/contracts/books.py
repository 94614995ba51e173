"""The same battles, priced under any terms.

Pay and transport only shift a future's balance, and salvage adds to it. So the bills are worked out once for
each support and command, and the futures are sorted once for each salvage besides.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import groupby, pairwise, product
from statistics import median_low
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warchest.analysis.contracts.assumptions import ContractAssumptions
from warchest.analysis.contracts.battles import Battles, Fought
from warchest.analysis.contracts.lineup import lineup_of
from warchest.analysis.contracts.prospects import Mishap, Prospect
from warchest.analysis.contracts.tariffs import Cost, tariffs_for
from warchest.analysis.contracts.trials import balance, with_company
from warchest.analysis.forecast.draws import Flags, Ints
from warchest.analysis.forecast.sampling import Spread, spread_of
from warchest.battletech.units import Unit
from warchest.systems.chaos.contracts import salvage
from warchest.systems.chaos.contracts.company import company_of, terms_of, tour_of
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.state import Force

Sums = NDArray[np.float64]  # whole SP, as floats only because they multiply faster


class Deal(NamedTuple):
    """The step of each term."""

    pay: int
    support: int
    transport: int
    salvage: int
    command: int


class Worth(NamedTuple):
    profit: Spread
    mean: float
    debt: float


class _Bills(NamedTuple):
    """What one support and command come to, with combat pay. `so_far` has a row for each moment."""

    so_far: Sums
    repairs: Sums  # by month
    at_the_end: Sums


class Books:
    """`deals` are all that will be asked about."""

    def __init__(
        self, prospect: Prospect, deals: Sequence[Deal], assumed: ContractAssumptions, runs: int, seed: str
    ) -> None:
        self.prospect, self.lineup, self.quotes = prospect, lineup_of(prospect), Quotes()
        self.battles = Battles(prospect, self.lineup, assumed, runs, seed)
        self._opening = balance(prospect.before)
        self._on_signing, self._each_month = cache(prospect.on_signing), cache(prospect.each_month)
        self._mishaps = {command: self._mishaps_under(command) for command in {it.command for it in deals}}
        self._levels, forces = self._levels_of({it.support for it in deals})
        tariffs = list(tariffs_for(forces, self.lineup, assumed.tons, prospect.rules, self.quotes))
        self._rearming_costs = [it.rearming for it in tariffs]
        months = self.battles.months
        self._repairs = [_totals([at.repairs for at in tariffs], it.repaired) for it in months]
        self._healing = [_totals([at.healing for at in tariffs], it.healed) for it in months]
        self._replacing = [
            [_totals([at.replacing for at in tariffs], it.replaced) for it in m.tracks] for m in months
        ]
        # The balance is lowest before a track, once a complication is paid for, or as a month closes.
        self._stride = 1 + any(it.sp for mishaps in self._mishaps.values() for it in mishaps)
        sizes = np.array([1 + len(it.tracks) * self._stride for it in months])
        self._moments, self._closings = int(sizes.sum()), np.cumsum(sizes) - 1
        self._so_far = np.empty((self._moments, runs))  # used again for each salvage, to stay in the cache
        self._openings = self._closings + 1 - sizes
        self._served = np.minimum(np.arange(len(months))[:, None], self.battles.last_month)
        self._rearming, self._salvage = lru_cache(1)(self._rearming_under), cache(self._salvage_under)
        self._bills = lru_cache(1)(self._bills_under)

    def worths(self, deals: Iterable[Deal]) -> Iterator[tuple[Deal, Worth]]:
        def luck_shared(deal: Deal) -> tuple[int, int, int]:
            return deal.command, deal.support, deal.salvage

        for shared, alike in groupby(sorted(deals, key=luck_shared), luck_shared):
            so_far, at_the_end = self._takings(*shared)
            lowest = self._lowest(so_far)
            spread, mean = spread_of(at_the_end.astype(np.int64)), float(at_the_end.mean())
            floors = lowest.min(axis=1, keepdims=True)
            for deal in alike:
                fixed = self._fixed(deal)
                needed = -self._opening - fixed
                at_risk = (floors < needed).any(axis=1)
                short = (lowest[at_risk] < needed[at_risk]).any(axis=0)
                debt = 1 if company_of(self.prospect.before).debt else np.count_nonzero(short) / len(short)
                if fixed.shape[1] == 1:
                    profit = spread.shifted(int(fixed[-1, 0]))
                else:
                    profit = spread_of((at_the_end + fixed[-1]).astype(np.int64))
                yield deal, Worth(profit, mean + float(fixed[-1].mean()), debt)

    def balances(self, deal: Deal) -> Ints:
        """A row for now, and one for the close of each month. The last has what was deferred."""
        so_far, at_the_end = self._takings(deal.command, deal.support, deal.salvage)
        closing = np.vstack([so_far[self._closings[:-1]], at_the_end]) + self._fixed(deal)
        return np.vstack([np.zeros_like(at_the_end), closing]).astype(np.int64) + self._opening

    def _fixed(self, deal: Deal) -> Ints:
        fixed: Ints = self._on_signing(deal.transport) + self._each_month(deal.pay) * self._served
        return fixed

    def _lowest(self, so_far: Sums) -> Sums:
        lowest: Sums = so_far[self._closings]
        for month, opening, closing in zip(lowest, self._openings, self._closings, strict=True):
            for moment in so_far[opening:closing]:
                np.minimum(month, moment, out=month)
        return lowest

    def _takings(self, command: int, support: int, salvage_step: int) -> tuple[Sums, Sums]:
        """All but pay and transport: by each moment, and in the end."""
        bills, (paid, credit) = self._bills(command, support), self._salvage(salvage_step)
        so_far = np.add(bills.so_far, paid, out=self._so_far)
        if credit is not None:
            used = np.zeros_like(so_far)
            used[self._closings] = np.minimum(credit, bills.repairs)
            so_far += _running(used)
        return so_far, so_far[-1] + bills.at_the_end

    def _mishaps_under(self, command: int) -> list[Mishap]:
        """The one in force, those of the next track, and those of any later one."""
        rolled = (
            it for first in (True, False) for it, _chance in self.prospect.mishaps(command, first=first)
        )
        return [Mishap(company_of(self.prospect.force).complication, 0), *rolled]

    def _levels_of(self, supports: Iterable[int]) -> tuple[dict[tuple[int, int], Ints], list[Force]]:
        """A force at each level that support may be at, and by support and command, each mishap's level."""
        forces: dict[str, Force] = {}

        @cache
        def level(support: int, mishap: Mishap) -> int:
            force = with_company(self.prospect.at(support=support), complication=mishap.complication)
            terms = terms_of(force, self.prospect.rules)
            forces.setdefault(told := str(terms and terms.support), force)
            return list(forces).index(told)

        levels = {
            (support, command): np.array([level(support, it) for it in mishaps])
            for support, (command, mishaps) in product(supports, self._mishaps.items())
        }
        return levels, list(forces.values())

    def _bills_under(self, command: int, support: int) -> _Bills:
        runs, levels = self.battles.runs, self._levels[support, command] * self.battles.runs
        charges, each = np.array([it.sp for it in self._mishaps[command]]), np.arange(runs)
        changes, repairs = np.zeros((self._moments, runs)), []
        at_the_end = self.battles.at_the_end.astype(float)
        for number, month in enumerate(self.battles.months):
            for (after, track), replacing in zip(self._tracks(number), self._replacing[number], strict=True):
                changes[after - 1] += charges.take(track.mishap) * track.started
                places = levels.take(track.mishap) + each
                changes[after] += track.pay - replacing.now.take(places)
                at_the_end += 0 if replacing.refunded is None else replacing.refunded.take(places)
            places = levels.take(month.mishap) + each
            work = self._repairs[number], self._healing[number], self._rearming(command)[number]
            repaired, healed, rearmed = (it.now.take(places) for it in work)
            changes[self._closings[number]] -= repaired + healed + rearmed
            repairs.append(repaired)
            at_the_end += sum(it.refunded.take(places) for it in work if it.refunded is not None)
        return _Bills(_running(changes), np.array(repairs), at_the_end)

    def _tracks(self, month: int) -> Iterator[tuple[int, Fought]]:
        """Each with the first moment after it."""
        for nth, track in enumerate(self.battles.months[month].tracks, 1):
            yield self._openings[month] + nth * self._stride, track

    def _rearming_under(self, command: int) -> list["_Totals"]:
        """By month. What a complication forbids waits for the next month that allows it."""
        barred = np.array([bool(it and it.no_rearming) for it, _sp in self._mishaps[command]])
        waiting, totals = np.zeros_like(self.battles.months[0].renewed), []
        for month in self.battles.months:
            empty = waiting & ~month.renewed | month.ammunition_used
            waiting, covered = empty & barred.take(month.mishap), month.ammunition_covered
            rearmed = empty & ~waiting
            totals.append(
                _totals(self._rearming_costs, np.concatenate([rearmed & ~covered, rearmed & covered]))
            )
        return totals

    def _salvage_under(self, step: int) -> tuple[Sums, Sums | None]:
        """What it has paid by each moment, and any credit against each month's repairs."""
        rules, members = self.prospect.rules, self.lineup.members
        rights = tour_of(self.prospect.at(salvage=step)).terms(rules).salvage
        wrecks = (Unit("", "", it.unit.design, "destroyed") for it in members)
        wreck = median_low(
            [it for unit in wrecks if (it := self.quotes.of(salvage.value_of, unit, rules))] or [0]
        )
        sp, credits = np.array(
            [salvage.proceeds(wreck * n, rights, rules) for n in range(len(members) + 1)]
        ).T
        paid, credit = (np.zeros((it, self.battles.runs)) for it in (self._moments, len(self._closings)))
        credit[0] = company_of(self.prospect.force).credit
        for number in range(len(credit)):
            for after, track in self._tracks(number):
                paid[after] = sp.take(track.wrecks)
                credit[number] += credits.take(track.wrecks)
        return _running(paid), credit if credit.any() else None


class _Totals(NamedTuple):
    """By level of support and future."""

    now: Sums
    refunded: Sums | None


def _totals(tariffs: Sequence[Sequence[Cost]], bills: Ints | Flags) -> _Totals:
    """`bills` are how many there are of each kind."""
    costs = np.array(tariffs, float).reshape(len(tariffs), len(bills), 2)
    met = np.flatnonzero(bills.any(axis=1))
    now, refunded, counts = costs[:, met, 0], costs[:, met, 1], bills[met].astype(float)
    times = partial(np.einsum, "lk,kf->lf")  # `@` would start threads, which cost more than they save here
    return _Totals(times(now, counts), times(refunded, counts) if refunded.any() else None)


def _running(changes: Sums) -> Sums:
    """In place, and a row at a time, which is several times quicker than `cumsum` down the columns."""
    for before, row in pairwise(changes):
        row += before
    return changes

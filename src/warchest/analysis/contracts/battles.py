"""Many futures of a contract's tracks. They never depend on its terms, so all terms can share them.

An array's last axis is the futures. One with two has a row for each member of the lineup, or kind of bill.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from warchest.analysis.contracts.assumptions import ContractAssumptions
from warchest.analysis.contracts.lineup import Lineup
from warchest.analysis.contracts.prospects import Prospect
from warchest.analysis.forecast.assumptions import HARM
from warchest.analysis.forecast.draws import Flags, Ints
from warchest.base import limits
from warchest.base.errors import Impossible
from warchest.battletech.designs import GRADES
from warchest.battletech.outcomes import UnitOutcome
from warchest.battletech.units import Unit
from warchest.dice import seeded
from warchest.systems.chaos.casualties import is_left_on_the_field

CRIPPLED, OBLITERATED = GRADES.index("crippled"), GRADES.index("obliterated")
MENDED = GRADES[1:OBLITERATED]
_MOST_WOUNDS_IN_A_TRACK = 6


class Fought(NamedTuple):
    """One track. `mishap` is the place of its complication, as the books list them."""

    started: Flags  # from now on, and so with a new complication
    mishap: Ints
    pay: Ints
    wrecks: Ints
    replaced: Ints  # as `Tariff.replacing` lists them


class Month(NamedTuple):
    """Its tracks, and the work that follows them under the last one's complication."""

    tracks: list[Fought]
    mishap: Ints
    repaired: Flags  # as `Tariff.repairs` lists them
    healed: Ints  # as `Tariff.healing` lists them
    renewed: Flags  # bought again, with full ammunition
    ammunition_used: Flags
    ammunition_covered: Flags


def healings(lineup: Lineup) -> list[tuple[int, int]]:
    """Each number of wounds that one bill may be for, with how many of them support covers."""
    most = lineup.heals_a_month
    return [(wounds, covered) for wounds in range(1, most + 1) for covered in range(wounds + 1)]


class Battles:
    """`months` begins with the present one. `last_month` has one place, if it is the same in every future."""

    def __init__(
        self, prospect: Prospect, lineup: Lineup, assumed: ContractAssumptions, runs: int, seed: str
    ) -> None:
        self._prospect, self._lineup, self._assumed, self.runs = prospect, lineup, assumed, runs
        self._chance = np.random.default_rng(seeded(seed).getrandbits(128))
        calendars = prospect.calendars()
        most_due = np.max([calendar for calendar, _chance in calendars], axis=0)
        _require_room(runs, len(most_due) + int(most_due.sum()), len(lineup.members))
        self._set_out()
        due = self._drawn(calendars).T
        self._left = due.sum(axis=0)
        self.months = [
            self._month(number, *each) for number, each in enumerate(zip(due, most_due, strict=True))
        ]
        self.at_the_end = self._deferred_payments() + prospect.on_ending()

    def _set_out(self) -> None:
        prospect, members, tour = self._prospect, self._lineup.members, self._prospect.tour
        self._grade = self._rows((GRADES.index(it.unit.grade) for it in members), np.int8)
        self._has_old_damage = self._grade > 0
        self._wounds = self._rows((it.pilot.wounds if it.pilot else 0 for it in members), np.int8)
        self._covered_wounds = self._rows((it.covered_wounds for it in members), np.int8)
        self._has_pilot = self._rows((it.pilot is not None for it in members), np.bool_)
        self._laid_up = self._rows((it.unit.laid_up for it in members), np.bool_)
        self._used = self._rows((it.unit.ammo_spent for it in members), np.bool_)
        self._covered = self._rows((it.covered_ammunition for it in members), np.bool_)
        self._renewed = np.zeros_like(self._used)
        self._mishap, self.played = np.zeros(self.runs, np.intp), np.zeros(self.runs, np.int32)
        self._deferred, self._loot = np.full(self.runs, tour.deferred_pay), np.full(self.runs, tour.loot)
        self._has_won = np.full(self.runs, "success" in tour.results)
        self._streak = np.full(self.runs, _streak(tour.results))
        self.last_month: Ints = np.array([prospect.months])
        self._stakes = [prospect.rolled_stakes(after_a_success=it) for it in (False, True)]
        self._pay = [np.array(prospect.combat_pay(under_way=it)).T for it in (False, True)]
        self._mishap_chances = [chance for _it, chance in prospect.mishaps(tour.steps.command, first=True)]

    def _rows(self, values: Iterable[object], kind: type[np.generic]) -> Any:
        return np.repeat(np.array(list(values), kind)[:, None], self.runs, axis=1)

    def _drawn(self, ways: Sequence[tuple[Any, float]]) -> Any:
        answers, chances = zip(*ways, strict=True)
        return np.array(answers)[self._chance.choice(len(ways), self.runs, p=chances)]

    def _happens(self, chance: float) -> Flags:
        return self._chance.random(self.runs) < chance

    def _count(self, chances: Iterable[float]) -> Ints:
        """For each member, how many of these chances one draw falls within."""
        draws = self._chance.random(self._grade.shape, np.float32)
        count: Ints = np.zeros_like(self._grade)
        for chance in chances:
            count += (draws < chance).view(np.int8)
        return count

    def _month(self, number: int, due: Ints, most_due: int) -> Month:
        tracks = [self._track(number, (due > nth) & (self._left > 0), not nth) for nth in range(most_due)]
        new_damage = self._grade * ~self._has_old_damage
        repaired = np.concatenate([self._has_old_damage, *(new_damage == GRADES.index(it) for it in MENDED)])
        month = Month(
            tracks, self._mishap, repaired, self._heal(number), self._renewed, self._used, self._covered
        )
        self._grade = np.zeros_like(self._grade)
        self._has_old_damage, self._laid_up, self._renewed, self._used = np.zeros(
            (4, *self._grade.shape), bool
        )
        return month

    def _heal(self, month: int) -> Ints:
        lineup = self._lineup
        allowed = np.array(
            [lineup.heals_a_month if month else it.heals_now for it in lineup.members], np.int8
        )
        wounds = np.minimum(self._wounds, allowed[:, None])
        covered = np.minimum(self._covered_wounds, wounds)
        self._wounds -= wounds
        self._covered_wounds -= covered
        counts = [((wounds == all_) & (covered == some)).sum(axis=0) for all_, some in healings(lineup)]
        return np.array(counts, np.int16).reshape(-1, self.runs)

    def _track(self, month: int, due: Flags, is_first_of_month: bool) -> Fought:
        prospect, assumed = self._prospect, self._assumed
        under_way = prospect.under_way if is_first_of_month and not month else None
        if under_way:
            deployed = self._rows((it.unit.id in under_way.deployed for it in self._lineup.members), np.bool_)
            played = due
        else:
            deployed = self._deploy() & due
            played = np.logical_or.reduce(deployed)
            rolled = self._drawn(list(enumerate(self._mishap_chances, 1)))
            self._mishap = np.where(
                played, rolled + len(self._mishap_chances) * (self.played > 0), self._mishap
            )
        wins_salvage, loses_the_field = self._next_stakes()
        won = played & self._happens(assumed.victory)
        # A cadre's tracks are exercises.
        exposed = deployed & (prospect.tour.contract.variant != "cadre")
        was_hurt, replaced = self._take_harm(exposed, loses_the_field & ~won)
        wrecks = (self._count([assumed.salvage]) * exposed).sum(axis=0) * (won & wins_salvage)
        in_failure = np.where(self._happens(assumed.objective), 2, np.where(was_hurt, 3, 4))
        ending = np.where(won, ~self._happens(assumed.complete), in_failure)  # its place in `ENDINGS`
        pay, deferred = self._pay[bool(under_way)].take(ending, axis=1) * played
        self._deferred += deferred
        self._loot += won * assumed.items * (prospect.tour.contract.variant == "piracy")
        self._has_won |= won
        self._left -= due
        self.played += played
        if prospect.tour.contract.variant == "pirate hunt":
            pay += self._end_the_hunt(month, played, won)
        return Fought(played & (under_way is None), self._mishap, pay, wrecks, replaced)

    def _deploy(self) -> Flags:
        lineup, rules = self._lineup, self._prospect.rules.force
        deployed: Flags = (self._grade <= GRADES.index(rules.fieldable_grade)) & ~self._laid_up
        deployed &= self._wounds <= min(rules.fieldable_wounds, lineup.deadly_wounds)
        room, places = np.full(self.runs, lineup.most_size), np.full(self.runs, lineup.most_places)
        for member, goes in zip(lineup.members, deployed, strict=True):
            goes &= room >= member.size
            if lineup.most_places:
                goes &= places >= member.places
                places -= member.places * goes
            room -= member.size * goes
        return deployed

    def _next_stakes(self) -> Flags:
        stakes: Flags = np.where(self._has_won, *(self._drawn(ways).T for ways in reversed(self._stakes)))
        known = self._prospect.next_stakes()
        return np.where(self.played, stakes, np.array(known)[:, None]) if known else stakes

    def _take_harm(self, exposed: Flags, field_lost: Flags) -> tuple[Flags, Ints]:
        """Where a unit went down, and what must be replaced."""
        assumed, members = self._assumed, self._lineup.members
        damage = self._count(getattr(assumed, key) for key in HARM) * exposed
        self._has_old_damage &= damage <= self._grade
        np.maximum(self._grade, damage, out=self._grade)
        self._used |= (self._count([assumed.ammunition]) > 0) & exposed
        self._covered = self._covered | exposed
        halving = (assumed.wounded / 2**further for further in range(_MOST_WOUNDS_IN_A_TRACK))
        wounds = self._count(halving) * (exposed & self._has_pilot)
        self._wounds += wounds
        self._covered_wounds += wounds
        dead = self._wounds >= self._lineup.deadly_wounds
        self._wounds *= ~dead
        self._covered_wounds *= ~dead
        ruined = self._grade == OBLITERATED
        left_from = _left_from(members[0].unit) if members else OBLITERATED
        lost = exposed & field_lost & (self._grade >= left_from) & ~ruined
        self._renewed |= (gone := lost | ruined)
        for kept in self._grade, self._has_old_damage, self._used:
            kept *= ~gone
        dead_pilots = dead.sum(axis=0, keepdims=True).clip(max=127).astype(np.int8)
        return np.logical_or.reduce(damage >= CRIPPLED), np.concatenate([lost, ruined, dead_pilots])

    def _end_the_hunt(self, month: int, played: Flags, won: Flags) -> Ints:
        streak = np.where(won, np.maximum(self._streak, 0) + 1, np.minimum(self._streak, 0) - 1)
        self._streak = np.where(played, streak, self._streak)
        ends = played & (abs(streak) >= self._prospect.rules.contract_variants.hunt_streak)
        pay = np.array([self._prospect.for_ending_the_hunt(left) for left in range(self._left.max() + 1)])
        paid: Ints = pay.take(self._left) * (ends & won)
        self._left *= ~ends
        self.last_month = np.where(ends, month, self.last_month)
        return paid

    def _deferred_payments(self) -> Ints:
        paid = np.zeros(self.runs, np.int64)
        for sp in filter(None, np.unique(self._deferred).tolist()):
            paid += self._drawn(self._prospect.deferred(pay=sp)) * (self._deferred == sp)
        prices = self._prospect.deferred(loot=1) if self._loot.any() else []
        for nth in range(self._loot.max()):
            paid += self._drawn(prices) * (self._loot > nth)
        return paid


def _left_from(unit: Unit) -> int:
    """The mildest grade at which a unit is left on a lost field."""
    graded = (Unit("", "", unit.design, grade) for grade in GRADES)
    return sum(not is_left_on_the_field(UnitOutcome(), it, field_lost=True) for it in graded)


def _streak(results: Sequence[str]) -> int:
    """Successes running, or below 0 failures."""
    streak = 0
    for result in results:
        streak = {"success": max(streak, 0) + 1, "failure": min(streak, 0) - 1}.get(result, 0)
    return streak


def _require_room(runs: int, events: int, units: int) -> None:
    most = limits.CELLS_IN_A_CONTRACTS_FORECAST // (events * max(units, 10))
    if runs > most:
        raise Impossible(f"The limit for this force and contract is {most:,} futures.", field="runs")

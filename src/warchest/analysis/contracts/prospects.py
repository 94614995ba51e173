"""A contract from now to its end: its months, its tracks and what they pay, asked of the real rule code."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from warchest.analysis.contracts.trials import Trial, balance, every_way, referee, with_company, with_tour
from warchest.dice import DiceSource
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.contracts import ending, limits, rewards
from warchest.systems.chaos.contracts.company import company_of, offers_to, tour_of
from warchest.systems.chaos.contracts.months import NextMonth
from warchest.systems.chaos.contracts.offers import Complication
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.contracts.schedule import roll_complication
from warchest.systems.chaos.contracts.scores import scores_in, victory_of
from warchest.systems.chaos.contracts.signing import SignContract, schedules_for
from warchest.systems.chaos.contracts.tracks import roll_track
from warchest.systems.chaos.debrief import FinishTrack
from warchest.systems.chaos.shares import Share
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Objective, Role, Track

_ALL = 2  # the points for every objective of `_ANY_TRACK`
_ANY_TRACK = Track(name="Any", cost=0, objectives=(Objective(name="A", wp=1), Objective(name="B", wp=1)))
# How a track can go, as its report: all objectives, a success, and then three kinds of failure.
ENDINGS = (
    FinishTrack(points=_ALL, enemy_points=0),
    FinishTrack(points=1, enemy_points=0),
    FinishTrack(points=1, enemy_points=_ALL),
    FinishTrack(points=0, enemy_points=_ALL, damage={"any": "crippled"}),
    FinishTrack(points=0, enemy_points=_ALL),
)


class Stakes(NamedTuple):
    """What a kind of track does with the wrecks."""

    wins_salvage: bool
    loses_the_field: bool


class Mishap(NamedTuple):
    complication: Complication | None
    sp: int


class Prospect:
    """The offer with this id, at these steps; or else the contract in hand. `force` has signed it."""

    def __init__(
        self,
        state: Chaos,
        force: Force,
        rules: ContractRules,
        offer: str | None,
        steps: Mapping[str, int] = {},
    ) -> None:
        self.state, self.rules, self.offer, self.before = state, rules, offer, force
        self.force = self._signed(steps).force if offer else replace(force, battle=None)
        self.tour, self.scale = tour_of(self.force), company_of(self.force).scale
        self.under_way = force.sortie if force.in_track and not offer else None
        self.is_serving = company_of(force).tour is not None
        to_come = self.tour.travel_left + self.tour.contract.months - self.tour.month
        self.months = 0 if self.tour.is_last_month else to_come

    def _signed(self, steps: Mapping[str, int]) -> Trial:
        free = with_company(replace(self.before, battle=None), tour=None, complication=None, covered={})
        trial = Trial(free, self.rules)
        trial.ref.state.offers.update(self.state.offers)
        signing = SignContract.model_validate({"force": free.id, "contract": self.offer, **steps})
        trial.gain(signing.decide(trial.ref))
        return trial

    def at(self, **steps: int) -> Force:
        return with_tour(self.force, steps=self.tour.steps.but(**steps))

    def on_signing(self, transport: int) -> int:
        return (
            balance(self._signed({"transport": transport}).force) - balance(self.before) if self.offer else 0
        )

    def each_month(self, pay: int) -> int:
        trial = Trial(with_tour(self.at(pay=pay), month=0), self.rules)
        return trial.gain(NextMonth(force=self.force.id).decide(trial.ref))

    def calendars(self) -> list[tuple[tuple[int, ...], float]]:
        """How many tracks there may be in this month, and in each that is to come."""
        return [(self._calendar(schedule), chance) for schedule, chance in self._schedules()]

    def _schedules(self) -> list[tuple[str, float]]:
        if not (id_ := self.offer):
            return [(self.tour.schedule, 1)]
        force, offer = self.before, offers_to(self.before, self.state)[id_]
        return every_way(
            lambda dice: schedules_for(force, id_, offer, referee(self.state, self.rules, dice))[0]
        )

    def _calendar(self, schedule: str) -> tuple[int, ...]:
        tour = self.tour.but(schedule=schedule)
        months = (tour.month + max(ahead - tour.travel_left, 0) for ahead in range(self.months + 1))
        due = (max(tour.but(month=month).tracks_due, bool(self.under_way)) for month in months)
        return tuple(by_then - before for before, by_then in pairwise((0, *due)))

    def next_stakes(self) -> Stakes | None:
        """Of a track that is under way, prepared or already rolled."""
        if sortie := None if self.offer else self.before.sortie:
            return self._stakes(self.state.track(sortie.track), sortie.role)
        track = self.state.tracks.get(self.tour.next_track)
        return self._stakes(track, self.tour.next_role or "attacker") if track else None

    def rolled_stakes(self, *, after_a_success: bool) -> list[tuple[Stakes, float]]:
        force = with_tour(self.force, results=("success",) * after_a_success)
        state, tour = replace(self.state, forces=self.state.forces | {force.id: force}), tour_of(force)
        follows = bool(tour.contract.primary_type) and bool(
            self.offer or tour.schedule == tour.primary_schedule
        )
        ways = every_way(lambda dice: roll_track(force, tour, follows, referee(state, self.rules, dice)))
        stakes = {
            (name, attacks): self._stakes(self._track(name), "attacker" if attacks != follows else "defender")
            for name, attacks in dict(ways)
        }
        return [(stakes[rolled], chance) for rolled, chance in ways]

    def _track(self, name: str) -> Track:
        """The campaign's, if this person may read it."""
        written = (it for it in self.state.tracks.values() if it.name == name and it.objectives)
        kind = self.rules.tracks.get(name)
        return next(written, kind.as_track(name) if kind else _ANY_TRACK)

    def _share(self, track: Track, role: Role, report: FinishTrack) -> Share:
        sortie = Sortie(track="", measure=self.rules.opposition.measure, role=role)
        return Share(self.force, sortie, track, report, victory_of(*scores_in(report, sortie, track)))

    def _stakes(self, track: Track, role: Role) -> Stakes:
        ref = referee(Chaos(tracks={"": track}), self.rules)
        rewards.require_the_field(self._share(track, role, ENDINGS[0]), ref)
        return Stakes(not ref.waived, rewards.loses_the_field(self._share(track, role, ENDINGS[-1]), ref))

    def combat_pay(self, *, under_way: bool) -> list[tuple[int, int]]:
        """For each of the `ENDINGS`: what is paid at once, and what is put off."""
        battle, paid = self.before.battle, []
        scale = (
            limits.scales_played(battle, self.state)[self.force.id] if under_way and battle else self.scale
        )
        for report in ENDINGS:
            share, trial = self._share(_ANY_TRACK, "attacker", report), Trial(self.force, self.rules)
            sp, _ = rewards.combat_pay_for(
                share, scores_in(report, share.sortie, _ANY_TRACK)[0], scale, self.rules
            )
            now = trial.gain(rewards.pay_for_combat(trial.force, sp, "", self.rules))
            paid.append((now, sp - now))
        return paid

    def for_ending_the_hunt(self, tracks_left: int) -> int:
        results = ("success",) * self.rules.contract_variants.hunt_streak
        schedule = "1" * (len(results) + tracks_left)
        trial = Trial(with_tour(self.force, results=results, schedule=schedule, settled=None), self.rules)
        return trial.gain(rewards.end_the_hunt(trial.force, self.scale, self.rules))

    def mishaps(self, command: int, *, first: bool) -> list[tuple[Mishap, float]]:
        force = self.at(command=command)
        force = force if first else with_company(force, is_skipping=False)

        def rolled(dice: DiceSource) -> Mishap:
            trial = Trial(replace(force, units={}, pilots={}), self.rules, dice)
            sp = trial.gain(roll_complication(trial.force, tour_of(force), self.scale, trial.ref))
            return Mishap(trial.company.complication, sp)

        return every_way(rolled)

    def deferred(self, pay: int = 0, loot: int = 0) -> list[tuple[int, float]]:
        """What this much combat pay that was put off, or this much loot, may fetch at the end."""
        tour = self.tour.but(deferred_pay=pay, deferred_support=0, loot=loot)

        def rolled(dice: DiceSource) -> int:
            trial = Trial(replace(self.force, units={}, pilots={}), self.rules, dice)
            return trial.gain(ending.deferred_payments(trial.force, tour, trial.ref))

        return every_way(rolled)

    def on_ending(self) -> int:
        """What is already owed to it, and takes no roll."""
        trial = Trial(with_tour(self.force, deferred_pay=0, loot=0), self.rules)
        return trial.gain(ending.end(trial.force, trial.ref))

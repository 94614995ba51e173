"""Every fact that only this edition records. In the `...Changed` ones, None leaves a field as it is."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, TypeVar

from warchest.battletech.designs import Design
from warchest.battletech.units import Unit
from warchest.journal import Effect, Snapshot
from warchest.journal.snapshots import restored
from warchest.systems.chaos.contracts.company import (
    BeforeSigning,
    Loss,
    Tour,
    TrackResult,
    company_of,
    tour_of,
)
from warchest.systems.chaos.contracts.holdings import Career, Hire, Sharing, TrainedFormation, Ware
from warchest.systems.chaos.contracts.offers import Complication, Contract, RepairTime
from warchest.systems.chaos.contracts.terms import Steps
from warchest.systems.chaos.effects import ForceEffect
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.stored import StoredUnit
from warchest.systems.chaos.tracks import Role

Kept = TypeVar("Kept")


class StoredLoss(Snapshot[Loss]):
    live = Loss

    name: str
    kind: str
    price: int = 0
    percent: int = 0
    ransomable: StoredUnit | None = None


class _CompanyEffect(ForceEffect):
    def _change(self, state: Chaos, **changes: Any) -> None:
        force = state.forces[self.force]
        force.company = company_of(force).but(**changes)

    def _stated(self) -> dict[str, Any]:
        return {name: restored(value) for name, value in self if value is not None and name != "force"}


class CompanyChanged(_CompanyEffect):
    kind = "chaos.company-changed"

    scale: int | None = None
    reputation: int | None = None
    latecomer_steps: int | None = None
    debt: int | None = None
    month: int | None = None
    months_in_debt: int | None = None
    has_skipped: bool | None = None
    is_skipping: bool | None = None
    scale_changed: bool | None = None
    hall: str | None = None
    cheap_months: int | None = None
    full_months: int | None = None
    tracks_this_month: int | None = None
    healed: dict[str, int] | None = None
    healed_since_track: dict[str, int] | None = None
    covered: dict[str, int] | None = None
    credit: int | None = None
    paid_for: dict[str, int] | None = None
    wrecks: dict[str, StoredUnit] | None = None
    losses: dict[str, StoredLoss] | None = None
    offers: dict[str, Contract] | None = None
    is_veteran: bool | None = None
    debt_allowed_for: int | None = None
    contracts: int | None = None
    repair_time: RepairTime | None = None
    wreck_turns: tuple[str, ...] | None = None
    has_rolled: bool | None = None
    market: dict[str, Ware] | None = None
    doubtful: tuple[str, ...] | None = None
    hires: dict[str, Hire] | None = None
    enemy_designs: dict[str, Design] | None = None
    fought: tuple[str, ...] | None = None
    trained: tuple[str, ...] | None = None
    ability_points: dict[str, int] | None = None
    careers: dict[str, Career] | None = None
    sharing: Sharing | None = None
    formations: dict[str, TrainedFormation] | None = None
    command_abilities: dict[str, tuple[str, ...]] | None = None

    def apply(self, state: Chaos) -> None:
        self._change(state, **self._stated())


class ComplicationSet(_CompanyEffect):
    kind = "chaos.complication-set"

    complication: Complication | None = None

    def apply(self, state: Chaos) -> None:
        self._change(state, complication=self.complication)


class ContractOffered(Effect):
    """To every force. With no contract, the offer is withdrawn."""

    kind = "chaos.contract-offered"

    id: str
    contract: Contract | None = None

    def apply(self, state: Chaos) -> None:
        state.offers.pop(self.id, None)
        if self.contract:
            state.offers[self.id] = self.contract


class ContractSigned(_CompanyEffect):
    kind = "chaos.contract-signed"

    id: str
    contract: Contract
    steps: Steps
    schedule: str
    primary_schedule: str = ""
    travel_left: int = 0
    left_behind: tuple[str, ...] = ()

    def apply(self, state: Chaos) -> None:
        self._change(state, tour=Tour(**self._stated()))


class SigningNoted(_CompanyEffect):
    kind = "chaos.signing-noted"

    real_month: int
    can_be_undone: bool = False

    def apply(self, state: Chaos) -> None:
        force = deepcopy(state.forces[self.force])
        company = company_of(force)
        before = BeforeSigning(
            company=company, sp=force.sp, commander=force.commander, units=force.units, pilots=force.pilots
        )
        signed_in = (*company.signed_in, self.real_month)
        self._change(state, signed_in=signed_in, before_signing=before if self.can_be_undone else None)


class ContractUndone(_CompanyEffect):
    """The company is as it was before it signed, but for its calendar, its debt and whatever has lapsed."""

    kind = "chaos.contract-undone"

    def apply(self, state: Chaos) -> None:
        now = company_of(force := state.forces[self.force])
        then = now.before_signing.company if now.before_signing else now
        force.company = then.but(
            month=now.month,
            debt=now.debt,
            signed_in=now.signed_in,
            wrecks={},
            losses={},
            offers={},
            market={},
        )


class TourChanged(_CompanyEffect):
    kind = "chaos.tour-changed"

    travel_left: int | None = None
    month: int | None = None
    results: tuple[TrackResult, ...] | None = None
    next_track: str | None = None
    next_role: Role | None = None
    deferred_pay: int | None = None
    deferred_support: int | None = None
    loot: int | None = None
    fought: tuple[str, ...] | None = None
    opponent_breached: bool | None = None
    settled: bool | None = None

    def apply(self, state: Chaos) -> None:
        self._change(state, tour=tour_of(state.forces[self.force]).but(**self._stated()))


class ContractEnded(_CompanyEffect):
    kind = "chaos.contract-ended"

    won: bool = False

    def apply(self, state: Chaos) -> None:
        force = state.forces[self.force]
        ended, contracts = tour_of(force).but(settled=self.won), company_of(force).contracts + 1
        self._change(
            state,
            tour=None,
            last_tour=ended,
            before_signing=None,
            contracts=contracts,
            complication=None,
            covered={},
            fought=ended.fought,
            trained=(),
            repair_time="usual",
            scale_changed=False,
        )


def with_wrecks(force: Force, wrecks: Mapping[str, Unit]) -> CompanyChanged:
    return CompanyChanged(force=force.id, wrecks={id_: StoredUnit.of(unit) for id_, unit in wrecks.items()})


def with_losses(force: Force, losses: Mapping[str, Loss]) -> CompanyChanged:
    return CompanyChanged(force=force.id, losses={id_: StoredLoss.of(loss) for id_, loss in losses.items()})


def without(table: Mapping[str, Kept], *ids: str) -> dict[str, Kept]:
    return {id_: it for id_, it in table.items() if id_ not in ids}

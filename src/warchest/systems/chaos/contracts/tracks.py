"""The pack's kinds of track; and rolling, skipping or cancelling a contract's next one."""

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import counted
from warchest.base.names import folded, pick
from warchest.base.prose import possessive
from warchest.journal import Command, Decision, Line
from warchest.systems.chaos.contracts import money, rewards
from warchest.systems.chaos.contracts.company import Tour, company_of, tour_of
from warchest.systems.chaos.contracts.effects import CompanyChanged, TourChanged
from warchest.systems.chaos.contracts.orders import (
    CompanyOrder,
    GmOrder,
    opponents_of,
    require_at_leisure,
    with_opponents,
)
from warchest.systems.chaos.contracts.rules import ContractRef, up_to
from warchest.systems.chaos.editions import CONTRACTS
from warchest.systems.chaos.effects import TrackWritten
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Role


class TakePackTracks(Command):
    """Bring the campaign's tracks up to date with the pack's, but for those that the GM has rewritten."""

    kind = "chaos.pack-tracks"
    heading = "Update the pack's tracks"
    family = CONTRACTS

    def decide(self, ref: ContractRef) -> Decision:
        ids = {folded(track.name): id_ for id_, track in ref.state.tracks.items()}
        written, kept = {}, []
        for name, kind in ref.rules.tracks.items():
            id_, track = ids.get(folded(name)) or ref.new_id(folded(name)), kind.as_track(name)
            if (old := ref.state.tracks.get(id_)) and not old.from_pack:
                kept.append(f"{old.name} stays as the GM wrote it")
            elif old != track:
                written[id_] = track
        took = f"Took {counted(len(written), 'kind')} of track from the rules"
        yield Line(text=took if written else "The tracks stay as they are", working=tuple(kept))
        yield from (TrackWritten(id=id_, track=track) for id_, track in written.items())


def _require_one_left(force: Force, ref: ContractRef) -> Tour:
    require_at_leisure(force, ref)
    if not (tour := tour_of(force)).tracks_left:
        raise Impossible(f"{tour.contract.name} has no track left.")
    return tour


def _in_step(force: Force, state: Chaos) -> list[Force]:
    """Its one opponent, if that has the same track ahead of it."""
    tour = tour_of(force)
    opponents = opponents_of(force.id, tour.id, tour.contract, state)
    same = [
        it
        for it in opponents
        if (tour_of(it).schedule, len(tour_of(it).results)) == (tour.schedule, len(tour.results))
    ]
    return same if len(opponents) == 1 else []


class _NextTrack(CompanyOrder):
    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        return with_opponents(state, own)


class RollTrack(_NextTrack):
    """Roll the contract's next track, and who attacks. It is rolled for the opposing contract too."""

    kind = "chaos.track-roll"
    words = "track roll"
    heading = "Roll the next track"

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        tour = _require_one_left(force, ref)
        if tour.next_track:
            ref.refuse(
                "One roll a track",
                f"The next track has been rolled: {ref.state.track(tour.next_track).name}.",
            )
        if not tour.tracks_due:
            ref.refuse_a_player(
                "The schedule",
                "A track is rolled only when it is due.",
                WayOut("Begin the next month.", command="month"),
            )
        follows = bool(tour.contract.primary_type) and tour.schedule == tour.primary_schedule
        name, primary_attacks = roll_track(force, tour, follows, ref)
        id_ = pick("track", name, {id_: track.name for id_, track in ref.state.tracks.items()})
        roles: tuple[Role, Role] = (
            ("attacker", "defender") if primary_attacks != follows else ("defender", "attacker")
        )
        for whose, role in zip([force, *_in_step(force, ref.state)], roles, strict=False):
            yield Line(text=f"{possessive(whose.name)} next track is {name}, as the {role}")
            yield TourChanged(force=whose.id, next_track=id_, next_role=role)


def roll_track(force: Force, tour: Tour, follows: bool, ref: ContractRef) -> tuple[str, bool]:
    """The track, and whether the primary force attacks."""
    contract = tour.contract
    if contract.variant == "piracy":
        return "Objective Raid", True
    type_ = contract.primary_type if follows else contract.type
    hunters = (
        tour_of(it)
        for it in (force, *_in_step(force, ref.state))
        if tour_of(it).contract.variant == "pirate hunt"
    )
    if any("success" in hunter.results for hunter in hunters):  # the pirates' lair has been found
        type_ = "raid"
    table = ref.rules.type_of(type_)
    name = up_to(table.tracks, ref.roll("d6", force.id, "track", "the next track"))
    if not table.attacks_on:
        return name, name in table.attacks_in
    return name, ref.roll("d6", force.id, "attacker", "who attacks") in table.attacks_on


class SkipTrack(_NextTrack):
    """A force in debt sits out its next track, once. It earns nothing, but may borrow for repairs."""

    kind = "chaos.track-skip"
    words = "track skip"
    heading = "Sit out a track"

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        tour, company, rules = _require_one_left(force, ref), company_of(force), ref.rules
        if not company.debt:
            ref.refuse("Skipping needs debt", "Only a force in debt may skip a track.")
        if company.has_skipped:
            ref.refuse("One skip", f"{force.name} has already skipped a track.")
        opponents = _in_step(force, ref.state)
        yield Line(text=f"{force.name} skips a track, and will play the next under tighter command")
        yield TourChanged(force=force.id, results=(*tour.results, "skipped"), next_track="")
        allowed_for = company.months_in_debt + 1 + rules.debt.months
        yield CompanyChanged(force=force.id, has_skipped=True, is_skipping=True, debt_allowed_for=allowed_for)
        yield from money.change_reputation(force, rules.reputation.skipped_track, "a skipped track", rules)
        for opponent in opponents:
            sp = rules.combat_pay.success * min(company_of(opponent).scale, company.scale)
            yield Line(text=f"{opponent.name} succeeds unopposed [ruling]")
            yield from rewards.pay_for_combat(opponent, sp, "A skipped track", rules)
            yield from rewards.count_result(opponent, "success", rules)


class CancelContractTrack(GmOrder):
    """The GM strikes the next track off the contract. It counts for nothing."""

    kind = "chaos.contract-cancel-track"
    words = "contract cancel-track"
    heading = "Cancel the contract's next track"

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        tour = _require_one_left(force, ref)
        cancelled = f"The GM cancelled a track of {tour.contract.name} for {force.name}"
        yield Line(text=f"{cancelled}, which leaves {tour.tracks_left - 1}")
        yield TourChanged(force=force.id, results=(*tour.results, "cancelled"), next_track="")

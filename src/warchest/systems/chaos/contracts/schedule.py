"""What a force may play next under its contract, and what happens as a track begins."""

from typing import get_args

from warchest.base.errors import Impossible, WayOut, found
from warchest.base.exact import counted
from warchest.base.limits import MOST_DAYS
from warchest.base.prose import possessive
from warchest.battletech.condition import fieldable
from warchest.journal import Decision, Line
from warchest.systems.chaos.battles import Battle
from warchest.systems.chaos.contracts import careers, ending, formations, league, limits, money
from warchest.systems.chaos.contracts.company import Tour, company_of, offers_to
from warchest.systems.chaos.contracts.effects import (
    CompanyChanged,
    ComplicationSet,
)
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules, up_to
from warchest.systems.chaos.contracts.terms import CommandRights
from warchest.systems.chaos.editions import Admission, NextStep, step_in_a_track
from warchest.systems.chaos.recovery import step_while_waiting
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Role, Track

_RIGHTS: tuple[CommandRights, ...] = get_args(CommandRights)


def next_step(state: Chaos, force: Force, rules: ContractRules) -> NextStep:
    return league.next_step(state, force, rules, _own_next_step(state, force, rules))


def _own_next_step(state: Chaos, force: Force, rules: ContractRules) -> NextStep:
    company, tour = company_of(force), company_of(force).tour
    if force.retired:
        return NextStep("none", "The force is retired.")
    if under_way := step_in_a_track(state, force):
        return under_way
    can_fight = bool(fieldable(force, rules))
    if force.setting_up and not fieldable(force, rules, MOST_DAYS):
        return NextStep(
            "muster", "Muster the starting roster: add units and pilots, and assign each pilot a unit."
        )
    if force.sortie:
        return NextStep("start", f"Start {state.track(force.sortie.track).name}.")
    if company.is_out_of_credit(rules) and not (tour and (tour.tracks_due or tour.is_last_month)):
        return NextStep(
            "sell", "The debt has run too long. Sell units until it is paid, skip a track, or retire."
        )
    if tour is None:
        offered = "Sign a contract" if offers_to(force, state) else "Roll a contract or type one in"
        return NextStep("sign", f"{offered}; or wait a month, and pay upkeep.")
    if not tour.tracks_due:
        if tour.is_last_month:
            return NextStep("end-contract", f"{tour.contract.name} has run its course. End the contract.")
        return NextStep("month", "Begin the next month.")
    if not can_fight:
        return step_while_waiting(force, rules) or _with_no_unit(force, tour, rules)
    if tour.next_track in state.tracks:
        return NextStep("choose-track", f"Play {state.track(tour.next_track).name} as the {tour.next_role}.")
    return NextStep(
        "choose-track",
        f"{counted(tour.tracks_due, 'track')} to play this month. Roll it, unless the GM chooses it.",
    )


def _with_no_unit(force: Force, tour: Tour, rules: ContractRules) -> NextStep:
    if fieldable(force, rules, MOST_DAYS) and not tour.is_last_month:
        return NextStep("month", "No unit will be ready this month. Begin the next, and the track waits.")
    return NextStep(
        "mend", "A track is due, and no unit can fight. Repair, buy or hire; or leave the contract."
    )


def require_open(force: Force, track: str, ref: ContractRef) -> None:
    """The GM may add a track beyond the schedule, or set one for a force with no contract [ruling]."""
    if force.retired:
        raise Impossible(f"{force.name} is retired.")
    if (tour := company_of(force).tour) and not tour.month:
        cause = f"{force.name} has not reached the first month of {tour.contract.name}."
        ref.refuse("Travel", cause, WayOut("Begin the next month.", command="month"), field="track")
    battles = (force.battle, *ref.state.challenges_to(force.id))
    was_allowed = any(it and it.track == track for it in battles)  # when it was prepared
    if not (was_allowed or league.is_set_by_the_round(force, track, ref.state)):
        _hold_to_the_schedule(force, tour, track, ref)


def _hold_to_the_schedule(force: Force, tour: Tour | None, track: str, ref: ContractRef) -> None:
    if not (tour and tour.tracks_due):
        ref.refuse_a_player(
            "The schedule", f"No track is due for {force.name}.", "Only the GM can set another."
        )
    elif tour.next_track not in ("", track):
        cause = f"{possessive(force.name)} next track is {ref.state.track(tour.next_track).name}."
        ref.refuse_a_player("The rolled track", cause, field="track")
    elif not tour.next_track and tour.contract.rolls_its_tracks:
        way_out = WayOut("Roll the next one.", command="track roll")
        ref.refuse_a_player("The rolled track", f"The tracks of {tour.contract.name} are rolled.", way_out)


def quote(track: Track) -> str:
    usual, comma, otherwise = track.turns.partition(",")
    return f"{usual} turns{comma}{otherwise}" if track.turns else "no turn limit"


def warnings(force: Force, track: Track, ref: ContractRef) -> Decision:
    if (tour := company_of(force).tour) is None:
        text = f"{force.name} has no contract, so it has no support, and no pay unless the GM states a rate"
        yield Line(text=text, warning=True)
    elif not tour.tracks_due:
        how = "is played early" if tour.tracks_left else "is beyond the contract's own, and counts like them"
        yield Line(text=f"No track is due for {force.name} this month, so this one {how}", warning=True)
    elif tour.next_track and ref.state.tracks.get(tour.next_track, track).name != track.name:
        yield Line(
            text=f"This takes the place of {ref.state.track(tour.next_track).name}, which was rolled",
            warning=True,
        )


def usual_role(force: Force, track: str) -> Role:
    tour = company_of(force).tour
    return tour.next_role if tour and tour.next_track == track and tour.next_role else "attacker"


def require_fit(force: Force, battle: Battle, ref: ContractRef) -> None:
    """Forces that share a track must each have started that month of the contract [ruling]."""
    limits.require_few_enough(force, battle, ref)
    careers.require_placed(force, ref)
    if tour := company_of(force).tour:
        if tour.next_track == battle.track and battle.sorties[force.id].role != tour.next_role:
            _hold_to_the_role(force, tour, battle, ref)
        sharing = (company_of(other).tour for other in map(ref.state.force, battle.forces))
        ours = (
            it
            for it in sharing
            if it and (tour.id in (it.id, it.contract.opposes) or tour.contract.opposes == it.id)
        )
        if (latest := max((it.month for it in ours), default=0)) > tour.month:
            cause = (
                f"{force.name} is in month {tour.month} of the contract, and another force in month {latest}."
            )
            ref.refuse("The same month", cause, WayOut("Begin the next month.", command="month"))


def _hold_to_the_role(force: Force, tour: Tour, battle: Battle, ref: ContractRef) -> None:
    """Unless it was given the other: by a host, or when the GM prepared the track."""
    is_given = force.sortie and (force.sortie.track, force.sortie.role) == (
        battle.track,
        battle.sorties[force.id].role,
    )
    if force.id == battle.forces[0] and not is_given:
        ref.refuse_a_player(
            "The rolled track", f"{force.name} was rolled as the {tour.next_role}.", field="role"
        )


def admit(force: Force, track: str, ref: ContractRef) -> Admission:
    return Admission(quote(ref.state.track(track)), _enter(force, ref.state.track(track), ref))


def _enter(force: Force, track: Track, ref: ContractRef) -> Decision:
    company, battle = company_of(force), found(force.battle, "No track is under way.")
    yield from warnings(force, track, ref)
    yield from money.begin_trading(force)
    if company.wrecks:
        yield Line(
            text=f"The chance to buy {', '.join(it.name for it in company.wrecks.values())} lapses",
            warning=True,
        )
    yield CompanyChanged(force=force.id, wrecks={}, wreck_turns=(), repair_time="usual")
    yield from careers.let_shares_lapse(force)
    if company.tour:
        yield from roll_complication(
            force, company.tour, limits.scales_played(battle, ref.state)[force.id], ref
        )
    yield from (Line(text=it) for it in formations.bonuses(force, battle.sorties[force.id], ref.rules))
    if force.id == battle.forces[-1]:  # by now every force has its complication
        yield from limits.announce_support_points(force, ref)


def roll_complication(force: Force, tour: Tour, scale: int, ref: ContractRef) -> Decision:
    """After a skipped track, command rights are one level nearer Integrated."""
    rights = tour.terms(ref.rules).command
    rights = _RIGHTS[max(_RIGHTS.index(rights) - company_of(force).is_skipping, 0)]
    modifier = ref.rules.complications.modifier[rights]
    rolled = ref.roll("d6", force.id, "complication", f"{possessive(force.name)} complication")
    row = up_to(tour.contract.complications or ref.rules.complications.table, rolled + modifier)
    working = f"{rolled} + {modifier} for {rights.title()} command = {rolled + modifier}"
    marked = working if tour.contract.complications else ref.rules.marked("complications.table", working)
    yield Line(text=f"{possessive(force.name)} complication: {row.text}", working=(marked,))
    yield ComplicationSet(force=force.id, complication=row)
    yield from money.post(force, row.sp * scale, f"Complication: {row.text[:150]}", "other", ref.rules)


def retiring(force: Force, ref: ContractRef) -> Decision:
    if tour := company_of(force).tour:
        yield Line(text=f"{tour.contract.name} ends for it, unfinished", warning=True)
        yield from ending.close(force, ref.rules)
    yield from league.sit_out_months_behind(force, ref.state)


brief = limits.brief
opposition = limits.opposition

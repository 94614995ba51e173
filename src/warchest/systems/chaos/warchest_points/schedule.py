"""What a force may play next, what that costs it, and the one next thing for it to do."""

from warchest.base.errors import Impossible
from warchest.base.exact import Number, shown
from warchest.base.limits import MOST_DAYS
from warchest.battletech.condition import fieldable, initiative_bonus
from warchest.battletech.measures import counting, formations, share, total
from warchest.battletech.rules import Measure
from warchest.journal import Decision, Line
from warchest.systems.chaos.arc import awaited, next_arc, open_tracks
from warchest.systems.chaos.battles import Battle
from warchest.systems.chaos.briefing import Briefing
from warchest.systems.chaos.editions import Action, Admission, NextStep, step_in_a_track
from warchest.systems.chaos.effects import ForceChanged
from warchest.systems.chaos.recovery import step_while_waiting
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Role, Track
from warchest.systems.chaos.warchest_points import debt
from warchest.systems.chaos.warchest_points.rules import PointsRef, PointsRules


def next_step(state: Chaos, force: Force, rules: PointsRules) -> NextStep:
    if force.retired:
        return NextStep("none", "The force is retired for this story arc.")
    if under_way := step_in_a_track(state, force):
        return under_way
    can_fight = bool(fieldable(force, rules))
    if force.setting_up and not fieldable(force, rules, MOST_DAYS):
        return NextStep(
            "muster", "Muster the starting roster: add units and pilots, and assign each pilot a unit."
        )
    if (cheapest := debt.cheapest_open(state, force)) is None:
        return NextStep("write-track", _nothing_open(state, force))
    if debt.must_sell(state, force, rules):
        text = (
            f"The force cannot pay {shown(cheapest.cost)} WP for {cheapest.name}, and may not borrow again."
        )
        return NextStep(
            _way_out(state, force, cheapest.cost, rules),
            f"{text} {debt.ways_out(state, force, cheapest.cost, rules)}",
        )
    if not can_fight:
        return step_while_waiting(force, rules) or NextStep(
            "mend", "No unit can fight. Repair, heal or recruit; or the GM has the force refit or retire."
        )
    return _choose(state, force, borrowing=not debt.can_pay(force, cheapest.cost, rules))


def _nothing_open(state: Chaos, force: Force) -> str:
    if names := awaited(state, force):
        last = state.track(force.last_track).name
        return f"{last} leads to {' or '.join(names)}, which the GM has still to enter."
    return f"{'The arc is complete. ' if force.closed else ''}Add a track."


def _way_out(state: Chaos, force: Force, fee: int, rules: PointsRules) -> Action:
    if debt.sales_would_pay(force, fee, rules):
        return "sell"
    return "refit" if debt.forfeitable(state, force, rules) else "retire"


def _choose(state: Chaos, force: Force, *, borrowing: bool) -> NextStep:
    warning = " The force can afford none, so it will have to borrow." if borrowing else ""
    if force.sortie:
        return NextStep("start", f"Start {state.track(force.sortie.track).name}.{warning}")
    *others, last = (
        f"{track.name} ({shown(track.cost)} WP)" for track in map(state.track, open_tracks(state, force))
    )
    choices = f"{', '.join(others)} or {last}" if others else last
    return NextStep("choose-track", f"Choose the next track: {choices}.{warning}")


def require_open(force: Force, track: str, ref: PointsRef) -> None:
    if force.retired:
        raise Impossible(f"{force.name} is retired. Bring it back in a later arc first.")
    if track not in (opened := open_tracks(ref.state, force)):
        names = ", ".join(ref.state.track(id_).name for id_ in opened)
        way_out = f"Choose from {names}." if opened else _nothing_open(ref.state, force)
        cause = f"{ref.state.track(track).name} is not open to {force.name}."
        ref.refuse("Open tracks", cause, way_out, field="track")


def quote(track: Track) -> str:
    return f"{shown(track.cost)} WP"


def warnings(force: Force, track: Track, ref: PointsRef) -> Decision:
    """What a force that prepares this track should know of its fee."""
    if refusal := next(debt.fee_refusals(ref.state, force, track, ref.rules), None):
        yield Line(text=f"It cannot start as things stand. {refusal}", warning=True)
    elif not debt.can_pay(force, track.cost, ref.rules):
        yield debt.debt_warning(force, track.cost, ref.rules, "will have to borrow")


def admit(force: Force, track: str, ref: PointsRef) -> Admission:
    listed = ref.state.track(track)
    priced = listed.but(cost=ref.price("wp", listed.cost))
    for refusal in debt.fee_refusals(ref.state, force, priced, ref.rules):
        ref.refuse(refusal.rule, refusal.cause, refusal.way_out, field="track")
    is_new_arc = bool(force.refits) and track in next_arc(ref.state, force)
    return Admission(quote(priced), _enter(force, priced, ref, is_new_arc=is_new_arc))


def _enter(force: Force, track: Track, ref: PointsRef, *, is_new_arc: bool) -> Decision:
    yield from debt.pay_fee(force, track, ref.rules)
    if force.owes_option or is_new_arc:
        yield ForceChanged(force=force.id, owes_option=False, refits=0 if is_new_arc else None)


def usual_role(force: Force, track: str) -> Role:
    return "attacker"


def require_fit(force: Force, battle: Battle, ref: PointsRef) -> None:
    """The cap is the only limit."""


def retiring(force: Force, ref: PointsRef) -> Decision:
    return debt.on_the_gms_word(force, ref)


def brief(force: Force, battle: Battle, state: Chaos, rules: PointsRules) -> Briefing:
    """The opposition is a share of what was deployed, never of the whole force."""
    track, measure = state.track(battle.track), battle.sorties[force.id].measure
    units = [force.unit(id_) for id_ in battle.sorties[force.id].on_the_table]
    whole, counted_in = (
        counting(it, lent_too=track.count_supplemental) for it in (force.units.values(), units)
    )
    cap, cap_working = share(track.deploy_percent, total(whole, force, measure, rules), measure)
    deployed = total(counted_in, force, measure, rules)
    over_cap = deployed > cap and len(counted_in) > 1  # one unit may always deploy [ruling]
    return Briefing(
        measure,
        cap,
        cap_working,
        deployed,
        over_cap,
        *share(track.opfor_percent, deployed, measure),
        track.mapsheets or formations(units, force, rules),
        initiative_bonus(force.pilots[unit.pilot] for unit in units if unit.pilot),
    )


def opposition(battle: Battle, state: Chaos, measure: Measure, rules: PointsRules) -> tuple[Number, str]:
    """The OpFor's budget and its working. Allies' deployments add up [ruling]."""
    track, deployed = state.track(battle.track), list[Number]()
    for id_, sortie in battle.sorties.items():
        force = state.force(id_)
        units = counting(map(force.unit, sortie.on_the_table), lent_too=track.count_supplemental)
        deployed.append(total(units, force, measure, rules))
    return share(track.opfor_percent, sum(deployed), measure)

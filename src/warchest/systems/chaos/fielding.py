"""Putting a force's units in the field: who can fight, the cap, and who is told of it."""

from warchest.base.errors import WayOut
from warchest.base.exact import counted, shown
from warchest.battletech.condition import why_unfieldable
from warchest.battletech.games import game_measured_by
from warchest.battletech.measures import UNITS_OF
from warchest.journal import Decision, Line
from warchest.systems.chaos import calendars
from warchest.systems.chaos.battles import Battle, Sortie
from warchest.systems.chaos.effects import BattleJoined, OfferSet, SortieSet
from warchest.systems.chaos.opposition import misfit
from warchest.systems.chaos.orders import (
    Ref,
)
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.stored import StoredSortie
from warchest.systems.chaos.tracks import Track


def take_position(battle: Battle, force: Force, sortie: Sortie, ref: Ref) -> Decision:
    text = f"{force.name} deploys {counted(len(sortie.deployed), 'unit')} as the {sortie.role}"
    return deploy(force, ref.state.track(battle.track), sortie, ref, text, battle)


def begin(battle: Battle, ref: Ref) -> Decision:
    """Start a shared battle. Each force pays only now, so that one which is called off has cost nothing."""
    forces = [ref.state.force(id_) for id_ in battle.forces]
    yield from calendars.meet(forces)
    for force in forces:
        fee, payment = ref.rules.schedule.admit(force, battle.track, ref)
        yield Line(text=f"{force.name} started {ref.state.track(battle.track).name}: {fee}")
        if force.sortie:
            yield SortieSet(
                force=force.id, sortie=StoredSortie.of(force.sortie.but(ready=False, started=True))
            )
        yield from payment
        yield from let_the_offer_lapse(force)


def let_the_offer_lapse(force: Force) -> Decision:
    if force.offer:
        yield Line(text=f"The offer of the {force.offer.name} lapses [ruling]")
        yield OfferSet(force=force.id)


def deploy(
    force: Force, track: Track, sortie: Sortie, ref: Ref, text: str, battle: Battle | None = None
) -> Decision:
    """Check the sortie, and tell of it with `text`. `battle` is given for a shared one not yet begun."""
    units = [force.unit(id_) for id_ in sortie.on_the_table]
    if not units:
        way_out = "Repair one, heal or assign a pilot, or have the force refit or retire."
        ref.refuse("Fieldable", f"{force.name} has no unit that can fight.", way_out, field="deploy")
    for unit in units:
        game_measured_by(sortie.measure, ref.rules.game).require_value(unit.design)
        if why := why_unfieldable(unit, force, ref.rules):
            ref.refuse(
                "Fieldable", f"{unit.name} cannot fight: {why} [ruling].", "Leave it behind.", field="deploy"
            )
    planned = battle.with_sortie(force.id, sortie) if battle else force.battle_with(sortie)
    briefing = ref.rules.schedule.brief(force, planned, ref.state, ref.rules)
    if briefing.over_cap:
        cause = (
            f"{shown(briefing.deployed)} {UNITS_OF[sortie.measure]} is over the cap ({briefing.cap_working})."
        )
        ref.refuse(
            "Deployment cap", cause, WayOut("Choose fewer or lighter units.", "deploy"), field="deploy"
        )
    ref.rules.schedule.require_fit(force, planned, ref)
    options = (
        f"option: {name}{' (imposed; pays nothing)' if name == sortie.imposed else ''}"
        for name in sortie.options
    )
    has_rivals, seen_by = bool(battle and battle.sides[1]), None
    if has_rivals or (force.owners and not sortie.started):
        side = map(ref.state.force, battle.side_of(force.id)) if battle else [force]
        seen_by = tuple(player for ally in side for player in ally.players)
    figures = briefing.told(opposition=not has_rivals)
    yield Line(
        text=text,
        working=(f"deployed: {', '.join(u.name for u in units)}", *figures, *options),
        seen_by=seen_by,
    )
    if empty := dict.fromkeys(unit.name for unit in units if unit.ammo_spent):
        yield Line(text=f"Not rearmed: {', '.join(empty)}", warning=True, seen_by=seen_by)
    if force.sortie and force.sortie.track != sortie.track:
        prepared = ref.state.track(force.sortie.track).name
        yield Line(text=f"{force.name} gives up {prepared}, which it had prepared", warning=True)
        yield from let_the_opfor_lapse(force, prepared)
    yield SortieSet(force=force.id, sortie=StoredSortie.of(sortie))
    if battle and force.id not in battle.sorties:
        if force.opfor and (has_rivals or force.id != battle.forces[0]):
            yield Line(text=f"The OpFor that was set for {force.name} is withdrawn", warning=True, seen_by=())
        yield BattleJoined(force=force.id, sides=battle.sides)
    if warning := misfit(force, ref.state, ref.rules):
        yield Line(text=f"{warning}. Resize it.", warning=True, seen_by=())


def let_the_opfor_lapse(force: Force, track: str) -> Decision:
    if opfor := force.opfor:
        text = f"The OpFor that was accepted for {track} is taken off the table"
        yield Line(text=text, warning=True, seen_by=None if opfor.revealed else ())


def redeploy(force: Force, track: Track, sortie: Sortie, ref: Ref) -> Decision:
    text = f"Deployed {counted(len(sortie.deployed), 'unit')} for battle {sortie.battles + 1} of {track.name}"
    return deploy(force, track, sortie, ref, text)

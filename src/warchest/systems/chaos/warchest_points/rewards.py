"""What a track pays."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import NamedTuple

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import shown, signed
from warchest.battletech.designs import GRADE_NAMES
from warchest.battletech.units import PilotStatus, Unit
from warchest.journal import Decision, Effect, Line
from warchest.systems.chaos import fighting, prices, transfers
from warchest.systems.chaos.battles import Battle, Sortie
from warchest.systems.chaos.branches import Victory
from warchest.systems.chaos.captures import TAKE_NOTHING, Capture, check_capture
from warchest.systems.chaos.debrief import FinishTrack
from warchest.systems.chaos.effects import Posted, UnitJoined
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.reports import Report
from warchest.systems.chaos.shares import Fought, Share
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.stored import StoredUnit
from warchest.systems.chaos.tracks import VICTORIES, Track
from warchest.systems.chaos.units import free_name
from warchest.systems.chaos.warchest_points.rules import PointsRef


def itemised(track: Track, sortie: Sortie, victory: Victory) -> list[tuple[str, int]]:
    """Objectives pay whatever the result; options only on a victory, and never an imposed one."""
    earned = []
    for objective in track.objectives:
        if count := sortie.objectives.get(objective.name):
            times = f" ({count} × {shown(objective.wp)})" if objective.each else ""
            earned.append((objective.name + times, count * objective.wp))
    for option in track.options:
        if option.name in sortie.options:
            unpaid = (
                ", imposed" if option.name == sortie.imposed else ", no victory" if victory == "none" else ""
            )
            earned.append((f"{option.name} (option{unpaid})", 0 if unpaid else option.wp))
    return earned


def total_of(track: Track, sortie: Sortie, victory: Victory) -> int:
    return sum(wp for _what, wp in itemised(track, sortie, victory))


def judged(report: FinishTrack, force: Force, battle: Battle, ref: PointsRef) -> tuple[Report, Victory]:
    """The GM states the result. One that was left to the objectives follows them in a retcon."""
    if (victory := report.victory) is None:
        raise Impossible(
            "The result is missing.", WayOut("State it: none, partial or total.", "victory"), field="victory"
        )
    if victory == report.suggested:
        sortie = battle.sorties[force.id]
        track = ref.state.track(battle.track).played_as(sortie.role)
        victory = track.proposed_victory(fighting.objectives_met(report, sortie, track))
    if not battle.rivals_of(force.id) and (
        report.enemy_victory not in (None, "none") or report.enemy_objectives
    ):
        raise Impossible("No force is on the other side, so it has no result.")
    if victory == report.enemy_victory == "total":
        cause = "Both sides cannot have a total victory [ruling]."
        ref.refuse("One winner", cause, "Give one of them less.", field="enemy_victory")
    return report, victory


def earn(share: Share, ref: PointsRef) -> Generator[Effect | Line, None, int]:
    force, before, track, report, stated = share
    victory, met = stated or "none", fighting.objectives_met(report, before, track)
    items = itemised(track, before.but(objectives=met), victory)
    total = sum(wp for _what, wp in items)
    finished = f"{force.name} finished" if force.battle and force.battle.is_shared else "Finished"
    text = f"{finished} {track.name} with {VICTORIES[victory]}: {signed(total)} WP"
    yield Line(text=text, working=tuple(f"{what}: {signed(wp)}" for what, wp in items))
    if track.objectives and (proposed := track.proposed_victory(met)) != victory:
        word = "the stated result" if force.battle and force.battle.sides[1] else "the GM's word"
        yield Line(text=f"The objectives met suggest {VICTORIES[proposed]} [ruling]; {word} stands")
    if before.battles + 1 < track.battles:
        yield Line(text=f"It ends after {before.battles + 1} of its {track.battles} battles", warning=True)
    if 0 < before.battles < track.battles and not (report.units_named() or report.pilots_named()):
        yield Line(
            text=f"Nothing is reported of any unit or pilot in battle {before.battles + 1}", warning=True
        )
    yield from (Posted(force=force.id, wp=wp, reason=f"{track.name}: {what}") for what, wp in items if wp)
    return total


def fate_of_a_lost_crew() -> PilotStatus | None:
    return "missing"


def loses_the_field(share: Share, ref: PointsRef) -> bool:
    return share.victory == "none"


def require_the_field(share: Share, ref: PointsRef) -> None:
    if share.victory == "none":
        cause = "Without a victory the field is the enemy's."
        ref.refuse("Salvage needs a victory", cause, TAKE_NOTHING, field="salvage")
    if not share.track.salvage:
        ref.refuse("No salvage", f"{share.track.name} allows no salvage.", TAKE_NOTHING, field="salvage")


def take_spoils(battle: Sequence[Fought], captures: Sequence[Capture], ref: PointsRef) -> Decision:
    """A rival's unit changes hands at once, even in a mini-campaign, to be always on a roster [ruling]."""
    shares = {fought.share.force.id: fought.share for fought in battle}
    for capture in captures:
        loser, taker, unit, _pilot, _ending = capture
        check_capture(capture, shares[taker.id], ref)
        if capture.takes_the_unit:
            yield Line(
                text=f"{taker.name} takes {unit.name} ({GRADE_NAMES[unit.grade]}) from {loser.name}",
                warning=True,
            )
            yield from transfers.move_unit(unit, loser, taker)


def settle(fought: Fought, ref: PointsRef) -> Decision:
    for index, wreck in enumerate(fought.sortie.wrecks):
        if index < len(fought.share.sortie.wrecks) and fought.share.victory == "none":
            yield Line(text=f"Without a victory, the {wreck.name} from an earlier battle is not claimed")
        else:
            yield from _bring_home(fought.share.force, wreck, ref)


def _bring_home(force: Force, wreck: Unit, ref: PointsRef) -> Decision:
    unit = replace(wreck, name=free_name(force, wreck.design))
    quotes = Quotes()
    sale = quotes.of(prices.sale_price, unit.design, unit.grade, ref.rules)
    choice = None if unit.grade in ("intact", "obliterated") else quotes.of(prices.compare, unit, ref.rules)
    worth = f", which would sell for {shown(sale.sp)} SP" if sale else ""
    yield Line(
        text=f"Salvaged {unit.name} ({GRADE_NAMES[unit.grade]}){worth}",
        working=(*(sale.working if sale else ()), *(choice.told() if choice else ()), *quotes.troubles),
    )
    yield UnitJoined(force=force.id, unit=StoredUnit.of(unit))


def warnings(force: Force) -> Decision:
    if force.wp < 0:
        text = f"{force.name} owes {shown(-force.wp)} WP, and buys nothing until that is repaid"
        yield Line(text=text, warning=True)


class Prizes(NamedTuple):
    objectives: int
    options: int
    or_more: bool  # some objective pays for each item


def prizes(track: Track) -> Prizes:
    """The most that a track offers."""
    paying = [objective for objective in track.objectives if objective.wp > 0]
    options = sum(option.wp for option in track.options)
    return Prizes(sum(it.wp for it in paying), options, any(it.each for it in paying))

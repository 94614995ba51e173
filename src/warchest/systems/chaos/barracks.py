"""Under Alpha Strike, infantry and battle armour are owned as a barracks, which replaces what it loses."""

from collections.abc import Generator

from warchest.base.errors import Impossible
from warchest.base.exact import counted
from warchest.base.names import unused
from warchest.battletech.card_damage import is_destroyed
from warchest.battletech.designs import worse
from warchest.battletech.pips import UNMARKED
from warchest.battletech.rules import BattleTechRules, Cards
from warchest.battletech.units import Pilot, Unit
from warchest.journal import Decision, Effect, Line
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.effects import PilotChanged, PilotJoined, UnitChanged
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.reports import Report
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.stored import StoredPilot

_WORST_SKILL = 7


def is_barracks(unit: Unit, rules: BattleTechRules) -> bool:
    return rules.game.has_cards and unit.design.has_troopers


def require_squads(force: Force, sortie: Sortie, ref: Ref) -> None:
    for id_, squads in sortie.squads.items():
        unit, cards = force.unit(id_), ref.rules.cards
        if cards is None or not unit.design.has_troopers:
            cause = (
                f"{unit.name} is not a barracks, which only Alpha Strike's infantry and battle armour are."
            )
            raise Impossible(cause, field="squads")
        if id_ not in sortie.deployed:
            raise Impossible(f"{unit.name} is not deployed.", field="squads")
        if squads > (most := cards.barracks.most_fielded):
            ref.refuse("Barracks", f"A barracks fields {counted(most, 'unit')} at most.", field="squads")


def _losses(report: Report, unit: Unit) -> int:
    """One, where the report only says that it fell."""
    ending = report.enemies.get(unit.id) or report.taken.get(unit.id)
    if ending and ending.fate in ("salvaged", "surrendered"):
        raise Impossible(f"{unit.name} is a barracks' unit, which is never salvaged.", field="enemies")
    fell = (
        unit.id in report.lost
        or (ending is not None and ending.fate != "escaped")
        or worse(report.damage.get(unit.id, "intact"), "crippled")
        or report.troopers_lost.get(unit.id, 0) >= unit.design.troopers
        or is_destroyed(unit.design, report.pips.get(unit.id, UNMARKED))
    )
    return report.squads_lost.get(unit.id, int(fell))


def after_the_battle(
    report: Report, force: Force, unit: Unit, sortie: Sortie, rules: Cards, ref: Ref
) -> Generator[Effect | Line, None, Report]:
    """The report, with nothing left in it of harm that the barracks makes good."""
    lost, fielded = _losses(report, unit), sortie.squads.get(unit.id, 1)
    if lost > fielded:
        raise Impossible(
            f"{unit.name} fielded {counted(fielded, 'unit')}, so it cannot lose {lost}.", field="squads_lost"
        )
    was_hurt = lost or unit.id in (*report.damage, *report.pips, *report.troopers_lost, *report.suits_damaged)
    report = report.narrowed(lambda id_: id_ != unit.id).but(
        ammo_spent=report.ammo_spent,
        enemies={id_: it for id_, it in report.enemies.items() if id_ != unit.id},
        taken={id_: it for id_, it in report.taken.items() if id_ != unit.id},
    )
    if lost >= rules.barracks.lost_to_end:
        yield Line(
            text=f"{unit.name} lost {counted(lost, 'unit')}, which is the end of the barracks", warning=True
        )
        return report.but(damage=report.damage | {unit.id: "obliterated"}, lost=(*report.lost, unit.id))
    if was_hurt:
        what = f"replaces {counted(lost, 'lost unit')}" if lost else "makes good its damage"
        yield Line(text=f"The barracks of {unit.name} {what}, free")
    if lost >= rules.barracks.lost_to_worsen:
        yield from _worsen(force, unit, ref)
    return report


def _worsen(force: Force, unit: Unit, ref: Ref) -> Decision:
    """Troopers with no crew of their own are regulars, and get one to hold their Skill."""
    game, crew = ref.rules.game, force.pilots.get(unit.pilot)
    now = game.level(crew or ref.rules.levels["regular"], "skill")
    worsened = game.with_level("skill", to := min(now + 1, max(now, _WORST_SKILL)))
    yield Line(text=f"The replacements are raw: {unit.name} goes from Skill {now} to {to}", warning=True)
    if crew:
        yield PilotChanged.model_validate({"force": force.id, "pilot": crew.id, **worsened})
        return
    name = unused(f"{unit.name[:100]} troopers", (it.name for it in force.pilots.values()))
    crew = Pilot(
        ref.new_id(f"troopers-{unit.id}"), name, worsened["gunnery"], worsened["piloting"], player=unit.player
    )
    yield PilotJoined(force=force.id, pilot=StoredPilot.of(crew))
    yield UnitChanged(force=force.id, unit=unit.id, pilot=crew.id)

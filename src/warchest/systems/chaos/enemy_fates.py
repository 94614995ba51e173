"""What became of the OpFor in a battle: wrecks, prisoners, and those who may be met again."""

from dataclasses import replace

from warchest.base.errors import Impossible
from warchest.base.exact import counted
from warchest.battletech.condition import condition_of
from warchest.battletech.designs import looked_up, worse
from warchest.battletech.enemies import Enemy
from warchest.battletech.units import PilotStatus
from warchest.journal import Decision, Line
from warchest.systems.chaos.effects import OpForFought
from warchest.systems.chaos.reports import Captive, Ending, Report, Wreck
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.stored import StoredOpFor


def _ended(enemy: Enemy, ending: Ending, rules: ChaosRules) -> Enemy:
    unit, pilot, outcome = enemy.unit, enemy.pilot, ending.outcome_for(enemy.unit)
    after, wounds = outcome.condition_after(unit, rules), outcome.wounds_after(pilot, rules)
    is_dead = wounds == rules.force.deadly_wounds
    if ending.fate == "escaped" and (is_dead or worse(after.grade, "crippled")):
        why = "its pilot is dead" if is_dead else f"it is {after.grade}"
        raise Impossible(f"{unit.name} cannot have escaped: {why}.", field="enemies")
    if ending.takes_prisoner and (is_dead or ending.fate == "escaped"):
        why = "is dead" if is_dead else "escaped"
        raise Impossible(f"The pilot of {unit.name} {why}, and cannot be a prisoner.", field="enemies")
    status: PilotStatus = "dead" if is_dead else "captured" if ending.takes_prisoner else "active"
    return enemy.but(
        fate=ending.fate,
        unit=replace(unit, sheet=ending.sheet or unit.sheet, **after._asdict()),
        pilot=replace(pilot, wounds=wounds, status=status),
    )


def after_the_battle(report: Report, force: Force, rules: ChaosRules) -> list[Enemy]:
    """An enemy whom the report leaves out has no fate: nothing is inferred."""
    if set(report.enemies) - set(force.enemies):
        raise Impossible("That enemy is not in this battle's OpFor.", field="enemies")
    return [
        _ended(enemy, report.enemies[id_], rules) if id_ in report.enemies else enemy
        for id_, enemy in force.enemies.items()
    ]


def doubt_kills(report: Report, enemies: list[Enemy], rules: ChaosRules) -> Decision:
    fallen = [enemy.unit.design for enemy in enemies if enemy.fate != "escaped"]
    wrecks = (*report.salvage, *report.surrendered)
    fallen += [looked_up(wreck.design) for wreck in wrecks if not wreck.key.startswith("enemy-")]
    kills, victims = sum(report.kills.values()), sum(it.type in rules.experience.kill_types for it in fallen)
    if enemies and kills > victims + len(report.strangers_downed):
        text = f"That makes {counted(kills, 'kill')}, and the OpFor can account for {victims or 'none'}"
        yield Line(text=text, warning=True)


def with_spoils(report: Report, enemies: list[Enemy]) -> Report:
    """The report, with the OpFor's wrecks and prisoners among those that it lists by hand."""

    def wrecks(fate: str) -> tuple[Wreck, ...]:
        return tuple(
            Wreck(
                design=enemy.unit.design,
                sheet=enemy.unit.sheet,
                key=f"enemy-{enemy.key}",
                **condition_of(enemy.unit)._asdict(),
            )
            for enemy in enemies
            if enemy.fate == fate
        )

    captives = tuple(
        Captive(name=e.pilot.name, gunnery=e.pilot.gunnery, piloting=e.pilot.piloting, key=f"enemy-{e.key}")
        for e in enemies
        if e.pilot.status == "captured"
    )
    return report.but(
        salvage=report.salvage + wrecks("salvaged"),
        surrendered=report.surrendered + wrecks("surrendered"),
        prisoners=report.prisoners + captives,
    )


def leave_the_field(force: Force, enemies: list[Enemy]) -> Decision:
    """A battle shows the players whom they fought, whether or not the GM had."""
    if force.opfor is None:
        return
    if fates := tuple(_told(enemy) for enemy in enemies if enemy.fate):
        yield Line(text="The enemy", working=fates)
    fought = force.opfor.but(enemies=tuple(enemies), revealed=True)
    yield OpForFought(force=force.id, opfor=StoredOpFor.of(fought))


def _told(enemy: Enemy) -> str:
    fate = "its pilot captured" if enemy.fate == "captured" else enemy.fate
    condition = str(condition_of(enemy.unit))
    return f"{enemy.unit.name}: {fate}" + ("" if condition == fate else f" ({condition})")

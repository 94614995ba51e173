"""The OpFor that the GM puts on the table. It is input: built elsewhere, and never generated again."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, Field

from warchest.base.errors import Impossible
from warchest.base.exact import counted, shown
from warchest.base.keyed import keyed
from warchest.base.limits import UNITS_IN_A_FORCE
from warchest.base.names import folded
from warchest.battletech.condition import condition_of, initiative_bonus
from warchest.battletech.designs import looked_up
from warchest.battletech.enemies import Enemy, Fielded, OpFor, as_enemies, size_of_enemies
from warchest.battletech.games import game_measured_by
from warchest.battletech.measures import UNITS_OF, allowance, size_of
from warchest.journal import Decision, Line
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.effects import OpForRevealed, OpForSet
from warchest.systems.chaos.meetings import BattleCommand
from warchest.systems.chaos.named_enemies import last_seen, why_absent
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.stored import StoredOpFor
from warchest.systems.chaos.tracks import Track


def misfit(force: Force, state: Chaos, rules: Edition) -> str:
    """Empty unless the force faces an OpFor that is outside what the deployment allows."""
    if not (force.battle and force.sortie and force.opfor):
        return ""
    sortie = force.sortie
    budget, working = rules.schedule.opposition(force.battle, state, sortie.measure, rules)
    size = size_of_enemies(force.opfor.enemies, sortie.measure, rules)
    least, most = allowance(budget, sortie.measure, rules)
    if least <= size <= most:
        return ""
    side = "over" if size > most else "under"
    return f"The OpFor's {shown(size)} {UNITS_OF[sortie.measure]} is {side} its budget ({working})"


def _told(opfor: OpFor, rules: ChaosRules) -> tuple[str, ...]:
    game = rules.game

    def one(enemy: Enemy) -> str:
        unit, pilot = enemy.unit, enemy.pilot
        with_skills = size_of(unit.design, game.skilled_measure, rules, (pilot.gunnery, pilot.piloting))
        notes = [
            f"{pilot.name}, {game.skills_of(pilot)}",
            *(["leader"] if enemy.id == opfor.leader else []),
            *([f"command +{pilot.command}"] if pilot.command else []),
            *([str(condition_of(unit))] if unit.grade != "intact" else []),
        ]
        value = f"{game.value} {shown(game.value_of(unit.design))}"
        return f"{unit.name}: {', '.join(notes)}; {value}, {shown(with_skills)} with skills"

    plain, with_skills = (
        size_of_enemies(opfor.enemies, it, rules) for it in (game.measure, game.skilled_measure)
    )
    initiative = initiative_bonus(enemy.pilot for enemy in opfor.enemies)
    in_all = (
        f"in all: {game.value} {shown(plain)}, {shown(with_skills)} with skills"
        + f"; initiative +{initiative}" * bool(initiative)
    )
    return *map(one, opfor.enemies), in_all


def _miscast(opfor: OpFor, force: Force, state: Chaos) -> Iterator[str]:
    track, fielded = state.track(opfor.track), {folded(enemy.pilot.name) for enemy in opfor.enemies}
    for named in track.enemies:
        absence = why_absent(named.name, force, state)
        if absence and folded(named.name) in fielded:
            yield f"{absence}, yet is in this OpFor"
        elif not absence and folded(named.name) not in fielded:
            yield f"{track.name} names {named.name}, who is not in this OpFor"


def _on_the_table(force: Force) -> OpFor:
    if force.opfor is None:
        raise Impossible("No OpFor has been accepted for this battle.")
    return force.opfor


class AcceptOpFor(BattleCommand):
    """Set the OpFor for the coming battle, in place of any earlier one. It is secret until revealed."""

    kind = "chaos.opfor-accept"
    heading = "Set the OpFor"

    units: Annotated[
        tuple[Fielded, ...], Field(min_length=1, max_length=UNITS_IN_A_FORCE), AfterValidator(keyed)
    ]

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        if force.sortie is None:
            raise Impossible("Prepare a track first: the OpFor is sized against what is deployed.")
        if force.battle and force.battle.sides[1]:
            raise Impossible(f"{force.name} is fighting another force, so this battle has no OpFor.")
        track = ref.state.track(force.sortie.track)
        enemies = as_enemies(self.units, self._ids(force, track, ref), force.at_large, ref.rules)
        for enemy in enemies:
            game_measured_by(force.sortie.measure, ref.rules.game).require_value(enemy.unit.design)
        leaders = [enemy.id for enemy, row in zip(enemies, self.units, strict=True) if row.leader]
        if len(leaders) > 1:
            raise Impossible("An OpFor has one leader.", field="units")
        opfor = OpFor(
            track=force.sortie.track,
            battle=force.sortie.battles + 1,
            enemies=enemies,
            leader=next(iter(leaders), ""),
            revealed=bool(force.opfor and force.opfor.revealed),
        )
        text = f"Set the OpFor for {track.name}: {counted(len(enemies), 'unit')}"
        yield Line(text=text, working=_told(opfor, ref.rules), seen_by=None if opfor.revealed else ())
        yield OpForSet(force=force.id, opfor=StoredOpFor.of(opfor))
        for warning in filter(
            None, (misfit(force, ref.state, ref.rules), *_miscast(opfor, force, ref.state))
        ):
            yield Line(text=warning, warning=True, seen_by=())

    def _ids(self, force: Force, track: Track, ref: Ref) -> list[str]:
        """One that was already on the table keeps its id, so that files exported earlier still match.

        So does one whom the track names and who has been met before, whatever they ride now.
        """
        met = {folded(it.name): last_seen(force, it.name) for it in track.enemies}
        new = (enemy for enemy in force.enemies.values() if enemy.id not in force.at_large)
        earlier, ids = {(enemy.key, enemy.unit.design): enemy.id for enemy in new}, dict[str, None]()
        for row in self.units:
            design, escaped = looked_up(row.design), force.at_large.get(row.returning)
            if escaped and escaped.unit.design.name != design.name:
                raise Impossible(f"The enemy who escaped rode a {escaped.unit.design.name}.", field="units")
            if row.returning and not escaped:
                cause = f"No such {design.name} is at large."
                ref.refuse("Returning enemies", cause, "Field a new one.", field="units")
            if row.returning in ids:
                raise Impossible(f"The {design.name} that escaped is fielded twice.", field="units")
            named = met.pop(folded(row.pilot), None)
            known = (row.returning, named and named.id, earlier.get((row.key, design)))
            ids[next((it for it in known if it and it not in ids), ref.new_id(f"enemy-{row.key}"))] = None
        return list(ids)


class RevealOpFor(BattleCommand):
    """Show the players the OpFor."""

    kind = "chaos.opfor-reveal"
    words = "opfor reveal"
    heading = "Reveal the OpFor"
    reveals = True

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        opfor = _on_the_table(force)
        if opfor.revealed:
            raise Impossible("The players can already see the OpFor.")
        text = f"The OpFor for {ref.state.track(opfor.track).name} is revealed"
        yield Line(text=text, working=_told(opfor, ref.rules))
        yield OpForRevealed(force=force.id)


class WithdrawOpFor(BattleCommand):
    """Take the accepted OpFor off the table."""

    kind = "chaos.opfor-withdraw"
    words = "opfor withdraw"
    heading = "Withdraw the OpFor"

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        opfor = _on_the_table(force)
        text = f"Withdrew the OpFor for {ref.state.track(opfor.track).name}"
        yield Line(text=text, seen_by=None if opfor.revealed else ())
        yield OpForSet(force=force.id)

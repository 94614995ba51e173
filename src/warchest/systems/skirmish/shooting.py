"""Single shots, careful aim, the ordinary burst; and house rule 3, the burst for accuracy."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import counted, signed
from warchest.journal import Decision
from warchest.systems.skirmish.activations import Action, Checked
from warchest.systems.skirmish.checks import Check, Term, attempt, offer_edge, skill_check
from warchest.systems.skirmish.hands import held, weapon_of
from warchest.systems.skirmish.modifiers import Ranged, attacker_moved, cover_term, range_term, target_moved
from warchest.systems.skirmish.orders import FigureName
from warchest.systems.skirmish.rules import Band, Cover, SkirmishRules, Weapon, whole
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.state import Figure, Shot, Skirmish
from warchest.systems.skirmish.wounds import STATUSES, hit

Rounds = Annotated[int, Field(ge=2, le=1000)]


def gun_of(figure: Figure, rules: SkirmishRules) -> Weapon:
    weapon = weapon_of(held(figure), rules)
    if not weapon.shots:
        raise Impossible(f"{figure.name} is holding the {figure.hand}, which is not fired.")
    return weapon


def check_reachable(attacker: Figure | None, target: Figure) -> None:
    if target is attacker:
        raise Impossible(f"{target.name} cannot be both attacker and target.", field="target")
    if not target.on_table:
        raise Impossible(f"{target.name} is {STATUSES[target.status]}.", field="target")


def check_targetable(scene: Scene, attacker: Figure, target: Figure) -> None:
    check_reachable(attacker, target)
    if target.hidden:
        way_out = "Spot it first, or reach it with a blast or a zone."
        scene.refuse("Stealth", f"{target.name} is hidden.", way_out, field="target")


def shot_check(
    shooter: Figure, target: Figure, band: Band, cover: Cover, skirmish: Skirmish, rules: SkirmishRules
) -> Check:
    prone = Term(rules.attack.target_prone * (target.stance == "prone"), "target prone")
    table = [range_term(band, rules), cover_term(cover, rules), attacker_moved(shooter, rules)]
    check = skill_check(shooter, gun_of(shooter, rules).skill, skirmish, rules)
    return check.plus([*table, *target_moved(target, rules), prone])


def accuracy_term(rounds: int, rules: SkirmishRules) -> Term:
    return Term(whole(rules.accuracy.modifier, rounds=rounds), f"for {rounds} rounds")


def shot_damage(bd: int, margin: int, rounds: int, rules: SkirmishRules) -> tuple[int, str]:
    """A shot's damage before armour, with its working."""
    formula = rules.damage.burst if rounds > 1 else rules.damage.shot
    return formula.whole({"BD": bd, "margin": margin, "rounds": rounds})


def spend_rounds(scene: Scene, figure: Figure, rounds: int) -> Decision:
    item = held(figure)
    if rounds > item.loaded:
        cause = f"The {item.name} holds {counted(item.loaded, 'round')}, and this takes {rounds}."
        scene.refuse("Ammunition", cause, "Reload first.")
    yield scene.count(figure, item, loaded=max(0, item.loaded - rounds))
    quiet = item.silenced and figure.noise != "fired"
    yield scene.set(figure, aim=0, noise="fired_silenced" if quiet else "fired")


def fire(scene: Scene, shooter: Figure, check: Check, shot: Shot, how: str, edge_after: int = 0) -> Decision:
    target = scene.skirmish.figure(shot.target)
    text = f"{shooter.name} fires {how} at {target.name}, and {check.headline(scene.rules)}"
    yield scene.say(text, shooter, target, working=[check.working(scene.rules)])
    if not target.hidden:
        yield from scene.glimpse(shooter, f"Someone unseen fires at {target.name}")
    result = yield from attempt(scene, shooter, check, "attack", edge_after)
    yield scene.say(f"{'A hit' if result.passed else 'A miss'}: {result}", shooter, target)
    if result.passed:
        yield from land(scene, shooter, shot, result.margin)
    elif not target.hidden:
        yield from offer_edge(scene, shooter, "attack", result, shot=shot)


def land(scene: Scene, shooter: Figure, shot: Shot, margin: int) -> Decision:
    damage = shot_damage(shot.weapon.bd, margin, shot.rounds, scene.rules)
    return hit(scene, scene.skirmish.figure(shot.target), shot.weapon, *damage, shooter)


class Shoot(Checked, Ranged, Action):
    """Fire the gun in hand. Real dice: the attack, then the target's consciousness and bleeding checks."""

    kind = "skirmish.shoot"
    words = "skirmish shoot"
    heading = "Shoot"
    positional = ("figure", "target")
    action = "attack"

    target: FigureName
    cover: Cover = "none"
    burst: Rounds | None = Field(None, description="Rounds in a burst for damage.")
    accuracy: Rounds | None = Field(None, description="Rounds in a burst for accuracy.")

    def lined_up(self, skirmish: Skirmish, rules: SkirmishRules) -> tuple[Check, Shot]:
        """The roll to make and what it would land. The odds are worked out from the same two."""
        shooter, target = skirmish.figure(self.figure), skirmish.figure(self.target)
        weapon = gun_of(shooter, rules)
        own = [
            Term(weapon.recoil if self.burst or self.accuracy else 0, "recoil"),
            accuracy_term(self.accuracy, rules) if self.accuracy else Term(0, ""),
            Term(rules.attack.aim * shooter.aim, "careful aim"),
        ]
        check = shot_check(shooter, target, self.band(weapon, shooter, rules), self.cover, skirmish, rules)
        shot = Shot(target=target.id, weapon=weapon, rounds=self.burst or 1)
        return check.plus([*own, *self.stated(rules)]), shot

    def act(self, figure: Figure, scene: Scene) -> Decision:
        check_targetable(scene, figure, scene.skirmish.figure(self.target))
        check, shot = self.lined_up(scene.skirmish, scene.rules)
        self.check_reach(shot.weapon, figure, scene)
        rounds, how = self._rounds(shot.weapon, figure, scene)
        yield from spend_rounds(scene, figure, rounds)
        yield from self.pay_edge(figure, scene)
        yield from fire(scene, figure, check, shot, how, self.edge_after)

    def _rounds(self, weapon: Weapon, figure: Figure, scene: Scene) -> tuple[int, str]:
        if self.burst and self.accuracy:
            raise Impossible("A burst is for damage or for accuracy, not both.", field="accuracy")
        if self.accuracy:
            scene.needs_house_rule("burst_for_accuracy", "Burst for accuracy")
        rounds = self.burst or self.accuracy
        if not rounds:
            return 1, f"the {figure.hand}"
        if rounds > weapon.burst:
            most = f"at most {weapon.burst} rounds in a burst" if weapon.burst else "no bursts"
            scene.refuse("Burst rating", f"The {figure.hand} fires {most}.")
        return rounds, f"{rounds} rounds for {'damage' if self.burst else 'accuracy'}"


class Aim(Action):
    """Take careful aim. It helps the next shot, and is lost by moving or being hurt."""

    kind = "skirmish.aim"
    words = "skirmish aim"
    heading = "Take careful aim"
    action = "aim"

    def act(self, figure: Figure, scene: Scene) -> Decision:
        attack = scene.rules.attack
        gun_of(figure, scene.rules)
        if figure.aim >= attack.most_aim:
            scene.refuse(
                "Careful aim", f"{figure.name} has aimed {attack.most_aim} times, which is the most."
            )
        worth = attack.aim * (figure.aim + 1)
        helps = (
            f"{signed(worth)} to the number needed"
            if scene.rules.house.signs
            else f"{signed(-worth)} to the roll"
        )
        yield scene.say(f"{figure.name} takes careful aim: {helps}", figure)
        yield scene.set(figure, aim=figure.aim + 1)

"""Initiative by figure, squad or team; and house rule 7, Lead."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from warchest.base.errors import Impossible
from warchest.base.names import folded
from warchest.journal import Decision, Line
from warchest.systems.skirmish.activations import Action
from warchest.systems.skirmish.orders import FigureName, SkirmishCommand, wait_for_blast
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.state import Figure, Skirmish


def leadership(figure: Figure) -> int:
    return figure.profile.skills.get("Leadership", 0)


@dataclass
class _Group:
    """Those who share one roll."""

    name: str
    members: list[Figure]
    bonus: int = 0
    rolls: list[int] = field(default_factory=list)

    @property
    def leader(self) -> Figure:
        """Whose Leadership counts: an active figure named leader, or else the one with most [ruling]."""
        return max(self.members, key=lambda figure: (figure.profile.leader, leadership(figure)))

    @property
    def score(self) -> int:
        return self.rolls[0] + self.bonus

    @property
    def rank(self) -> tuple[int, ...]:
        return self.score, self.leader.scores["RFL"], *self.rolls[1:]

    def roll(self, scene: Scene) -> None:
        purpose = "initiative re-roll" if self.rolls else "initiative"
        roller = min(self.members, key=lambda figure: figure.hidden)  # a squad's roll is public
        self.rolls.append(scene.roll("2d6", roller.id, purpose, f"{self.name}'s {purpose}"))

    def told(self, bonus_from: str) -> str:
        sum_ = f" ({self.rolls[0]} + {self.bonus} {bonus_from})" if self.bonus else ""
        ties = "".join(f", re-rolled {roll}" for roll in self.rolls[1:])
        return f"{self.name}: {self.score}{sum_}{ties}"


def _groups(skirmish: Skirmish) -> list[_Group]:
    """Those who roll for initiative. A figure in no squad rolls as a squad of one."""
    groups: dict[object, _Group] = {}
    for figure in skirmish.active:
        shared = {"figure": "", "squad": figure.profile.squad, "team": figure.side}[skirmish.grouping]
        key = (figure.side, folded(shared)) if shared else figure.id
        groups.setdefault(key, _Group(shared or figure.name, [])).members.append(figure)
    for group in groups.values():
        group.bonus = group.leader.led if skirmish.grouping == "figure" else leadership(group.leader)
    return list(groups.values())


def _in_order(scene: Scene, groups: Sequence[_Group]) -> list[_Group]:
    """Roll, and put the groups in order: highest first, then the higher RFL, then a re-roll."""
    for group in groups:
        group.roll(scene)
    ranked = sorted(groups, key=lambda group: group.rank, reverse=True)
    ties = [list(tied) for _rank, tied in groupby(ranked, key=lambda group: group.rank)]
    return [group for tied in ties for group in (_in_order(scene, tied) if len(tied) > 1 else tied)]


class RollInitiative(SkirmishCommand):
    """Start the next turn. Real dice go in the order in which the troopers were added."""

    kind = "skirmish.initiative"
    words = "skirmish initiative"
    heading = "Roll initiative"

    def play(self, scene: Scene) -> Decision:
        skirmish = scene.skirmish
        wait_for_blast(scene)
        if skirmish.phase == "activations":
            raise Impossible(f"Turn {skirmish.turn} is still under way. End its activations first.")
        if len({figure.side for figure in skirmish.active}) < 2:
            raise Impossible("A skirmish needs active troopers on at least two sides.")
        order = _in_order(scene, _groups(skirmish))
        bonus_from = "Lead" if skirmish.grouping == "figure" else "Leadership"
        unseen = [group for group in order if all(figure.hidden for figure in group.members)]
        seen = tuple(group.told(bonus_from) for group in order if group not in unseen)
        yield Line(text=f"Turn {skirmish.turn + 1} of {skirmish.name}: initiative", working=seen)
        for group in unseen:
            yield scene.say(f"Hidden, {group.told(bonus_from)}", *group.members)
        for group in order:
            for figure in group.members:
                yield scene.set(
                    figure, initiative=group.score, group=str(order.index(group)), led=0, held=False
                )
        queue = tuple(figure.id for group in order for figure in group.members)
        yield scene.now(phase="activations", turn=skirmish.turn + 1, queue=queue)


class Lead(Action):
    """A trooper with Leadership speeds a friend's initiative next turn."""

    kind = "skirmish.lead"
    words = "skirmish lead"
    heading = "Lead a friend"
    positional = ("figure", "friend")
    action = "lead"

    friend: FigureName

    def act(self, figure: Figure, scene: Scene) -> Decision:
        friend, grouping = scene.skirmish.figure(self.friend), scene.skirmish.grouping
        scene.needs_house_rule("lead", "Lead")
        if grouping != "figure":
            scene.refuse("Lead", f"With {grouping} initiative, Leadership is already in the roll.")
        if "Leadership" not in figure.profile.skills:
            scene.refuse("Lead", f"{figure.name} has no Leadership.", field="figure")
        if friend is figure or friend.side != figure.side or not friend.active:
            scene.refuse("Lead", "Only another active trooper of the same side can be led.", field="friend")
        bonus, working = scene.rules.lead.bonus.whole({"leadership": leadership(figure)})
        best = max(bonus, friend.led)
        text = f"{figure.name} leads {friend.name}: +{best} to next turn's initiative"
        only_best = "only the best bonus counts [ruling]" if friend.led else ""
        yield scene.say(text, figure, friend, working=(working, only_best))
        yield scene.set(friend, led=best)

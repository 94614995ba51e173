"""The OpFor that the GM is building for a force's coming battle: a draft that no one else sees."""

from collections.abc import Iterable

from warchest.base.errors import Impossible, WarchestError, WayOut
from warchest.base.names import pick
from warchest.battletech.enemies import Enemy, OpFor
from warchest.battletech.measures import counting
from warchest.gate import Gate, access
from warchest.gate.drafts import DraftBody
from warchest.gate.orders import Outcome
from warchest.journal import Command
from warchest.opfor.builder import OpForBuilder
from warchest.opfor.editing import new_seed
from warchest.opfor.engagements import Engagement
from warchest.opfor.lineup import Lineup, Slot
from warchest.opfor.wishes import Wishes
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.battles import Battle
from warchest.systems.chaos.deployment import PrepareTrack, StartTrack
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.opposition import AcceptOpFor
from warchest.systems.chaos.state import Chaos, Force
from warchest.workflows.tracks.casting import cast_of

_STAY_WITH_THE_GM = ("tech_base", "year", "miniatures", "pilots", "leader_bonus")  # from battle to battle


class LineupDraft(DraftBody):
    filed_as = "opfor/{}"  # the force

    battle: tuple[str, int, int]  # the track, the tracks before it, and its battles so far
    lineup: Lineup


class OpForDraft(OpForBuilder):
    """Each change is saved at once, and raises Stale if the draft has changed since this was opened."""

    def __init__(self, campaign: Gate, force: str | None = None) -> None:
        access.require_gm(campaign.viewer, "build the OpFor")
        with campaign.reading():
            state = campaign.state(SYSTEM)
            whose = state.force(campaign.scope(SYSTEM, force))
            draft = campaign.drafts.get(LineupDraft, whose.id)
        if whose.battle is None or whose.sortie is None:
            raise Impossible("", WayOut("Prepare a track first, or give a budget.", "budget"))
        self.force, self.track, rules = whose, state.track(whose.sortie.track), campaign.rules(SYSTEM)
        super().__init__(rules, engagement_of(whose, whose.battle, state, rules))
        self.campaign, self.version, self.is_saving = campaign, draft.version if draft else 0, True
        self._battle = whose.sortie.track, len(whose.history), whose.sortie.battles
        earlier = draft.body.lineup if draft else self.lineup
        if draft and draft.body.battle == self._battle:
            self.lineup = earlier
        elif whose.opfor:
            self.lineup = _as_accepted(whose.opfor, whose)
        else:
            habits = {key: getattr(earlier.wishes, key) for key in _STAY_WITH_THE_GM}
            self.lineup = self.lineup.but(wishes=Wishes(**habits), made=earlier.made)

    def _save(self, lineup: Lineup) -> None:
        if self.is_saving:
            body = LineupDraft(battle=self._battle, lineup=lineup)
            self.version = self.campaign.drafts.put(body, self.force.id, seen=self.version).version

    def command(self) -> AcceptOpFor:
        return AcceptOpFor(force=self.force.id, units=tuple(row.fielded() for row in self.summary.rows))

    def accept(self) -> Outcome:
        """Put it on the table, still secret. The draft stays, to be adjusted and accepted again."""
        outcome = self.campaign.do(self.command())
        self.force = self.campaign.state(SYSTEM).force(self.force.id)
        return outcome

    @property
    def caution(self) -> str:
        """Empty unless there is a draft that the battle would go without."""
        if not self.lineup.slots or self.is_accepted:
            return ""
        if self.force.opfor:
            return (
                "The OpFor has been changed since it was accepted. Until it is accepted again, the printed"
                " pack, the files and the Debrief have the earlier one."
            )
        return "The OpFor is rolled but not accepted, so the files and the Debrief go without it."

    @property
    def is_accepted(self) -> bool:
        """Whether the force on the table is this one."""

        def marks(enemy: Enemy) -> tuple[object, ...]:
            pilot = enemy.pilot
            return enemy.key, enemy.unit.design, enemy.unit.grade, pilot.name, pilot.skills, pilot.command

        if not (opfor := self.force.opfor) or not self.lineup.slots:
            return False
        leaders = [enemy.key for enemy in opfor.enemies if enemy.id == opfor.leader]
        same_leader = leaders in ([], [self.summary.leader.key])
        return same_leader and list(map(marks, opfor.enemies)) == list(map(marks, self.summary.enemies()))


def opfor_caution(campaign: Gate, force: str | None) -> str:
    """For the GM, where the OpFor in the builder is not the one on the table."""
    try:
        return OpForDraft(campaign, force).caution
    except WarchestError:  # this is not the GM, or no track is prepared, or the builder says what is wrong
        return ""


def cautions_on_entering(campaign: Gate, orders: Iterable[Command]) -> list[str]:
    """Where an order starts without the OpFor in the builder, or prepares a track that it is not for."""
    told = (_caution_on(campaign, it) for it in orders if isinstance(it, PrepareTrack | StartTrack))
    return list(dict.fromkeys(filter(None, told)))


def _caution_on(campaign: Gate, order: PrepareTrack | StartTrack) -> str:
    try:
        draft = OpForDraft(campaign, order.force or None)
        track = pick("track", order.track, SYSTEM.names(campaign.state(SYSTEM), "track", draft.force.id))
    except WarchestError:  # there is no draft for this person to lose, or the order is refused anyway
        return ""
    if draft.caution and draft.force.sortie and track != draft.force.sortie.track:
        return f"The OpFor that was being built for {draft.track.name} is set aside."
    return draft.caution if isinstance(order, StartTrack) else ""


def _as_accepted(opfor: OpFor, force: Force) -> Lineup:
    """For one that a program accepted, with no draft behind it. Its leader has had their bonus."""
    slots = tuple(
        Slot.of(enemy, has_led=True).but(
            returning=enemy.id if enemy.id in force.at_large else "",
            grade=None if enemy.id in force.at_large else enemy.unit.grade,
        )
        for enemy in opfor.enemies
    )
    leader = next((enemy.key for enemy in opfor.enemies if enemy.id == opfor.leader), "")
    made = max((int(slot.key) for slot in slots if slot.key.isdecimal()), default=0)
    return Lineup(wishes=Wishes(), seed=new_seed(), slots=slots, leader=leader, made=made)


def engagement_of(force: Force, battle: Battle, state: Chaos, rules: Edition) -> Engagement:
    sortie, track = battle.sorties[force.id], state.track(battle.track)
    deployed = [state.force(id_).unit(unit) for id_, it in battle.sorties.items() for unit in it.deployed]

    named, warnings = cast_of(track, battle, force, state, rules)
    return Engagement(
        sortie.measure,
        lambda measure: rules.schedule.opposition(battle, state, measure, rules),
        skill=track.opfor_skill,
        composition=track.opfor_composition,
        formation=force.formation,
        players=len(counting(deployed, lent_too=track.count_supplemental)),
        faction=track.opfor_faction,
        rating=track.opfor_tech_rating,
        year=force.year,
        at_large=force.at_large,
        past_leaders={opfor.leader for opfor in force.faced},
        named=named,
        warnings=warnings,
    )

"""A debrief that goes into a retcon, and the one for a battle that was forgotten."""

import secrets
from dataclasses import dataclass, replace
from typing import Self

from warchest.base.errors import Impossible
from warchest.gate import Gate
from warchest.gate.orders import Order, Outcome
from warchest.journal.resolving import with_names
from warchest.journal.world import World
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Chaos
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import GmSheet
from warchest.workflows.debrief.shared import SharedDebrief
from warchest.workflows.debrief.sides import side_of
from warchest.workflows.retcons.request import Retcon
from warchest.workflows.retcons.retconning import world_within
from warchest.workflows.retcons.stages import in_hand

RIVALS = "|rivals"  # ends the name of the other side's part
INSERTION = "insertion|"


@dataclass(frozen=True, kw_only=True)
class PastDebrief(Debrief):
    """Its force, track and rules are those that the battle met."""

    entry: int
    world: World

    @classmethod
    def named(cls, campaign: Gate, battle: str) -> Self:
        raise NotImplementedError

    def retcon_with(self, order: Order) -> Retcon:
        raise NotImplementedError

    def retcon(self) -> Retcon:
        """The one in hand, with this battle's report in it."""
        whole = SharedDebrief.of(self) if self.rivals else self
        whole.require_settled()
        return self.retcon_with(whole.order)

    def reopened(self) -> Self:
        return self.named(self.campaign, self.battle)

    def opposite(self) -> Self:
        return self.named(
            self.campaign, self.battle + RIVALS if self.comes_first else self.battle.removesuffix(RIVALS)
        )

    @property
    def comes_first(self) -> bool:
        return not self.battle.endswith(RIVALS)

    def tried(self, order: Order) -> tuple[Outcome, Chaos]:
        scratch = self.world.fork()
        outcome = self.campaign.entry_builder(scratch, self.entry).decide([order])
        return outcome, scratch.state(SYSTEM)

    def confirm(self, *, once: str | None = None, shown: str | None = None) -> Outcome:
        raise Impossible("A battle in the past is reported by a retcon.")


def new_insertions(campaign: Gate, entry: int, *, is_last: bool) -> dict[str, str]:
    """A name for the drafts of each battle that is under way after this entry, with whose battle it is."""
    state = world_within(campaign, in_hand(campaign), entry).state(SYSTEM)
    under_way = (it.battle for it in state.forces.values() if it.in_track and it.battle)
    return {
        f"{INSERTION}{entry}|{forces[0]}|{'last' * is_last}|{secrets.token_hex(4)}": " and ".join(
            state.force(id_).name for id_ in forces
        )
        for forces in dict.fromkeys(battle.forces for battle in under_way)
    }


@dataclass(frozen=True, kw_only=True)
class Insertion(PastDebrief):
    """A blank one, for a battle that is under way after `entry` as the retcon in hand tells it."""

    @classmethod
    def named(cls, campaign: Gate, battle: str) -> Self:
        _kind, entry, id_, last, *_rest = *battle.split("|"), "", ""
        world = world_within(campaign, in_hand(campaign), int(entry) if entry.isdecimal() else 0)
        state = world.state(SYSTEM)
        if not ((whose := state.forces.get(id_)) and whose.in_track):
            raise Impossible(f"That battle is no longer under way after entry {entry}.")
        force, forces, rivals = side_of(state, whose, leads=True)
        if rivals and battle.endswith(RIVALS):
            force, forces, rivals = side_of(state, rivals[0])
        sortie = force.sortie
        assert sortie
        track = state.track(sortie.track)
        return cls(
            campaign=campaign,
            battle=battle,
            force=force,
            forces=forces,
            rivals=rivals,
            sortie=sortie,
            track=track.played_as(sortie.role),
            enemy_objectives=track.played_against(sortie.role).objectives,
            rules=world.rules(SYSTEM),
            sheet=GmSheet(last_battle=bool(last) and sortie.battles + 1 < track.battles),
            entry=int(entry),
            world=world,
        ).with_drafts(battle)

    def retcon_with(self, order: Order) -> Retcon:
        """By names, since the ids of what the same retcon inserts change with every new entry."""
        report = with_names(order.command, SYSTEM, self.world.state(SYSTEM))
        return in_hand(self.campaign).insert(replace(order, command=report), after=self.entry)

"""Every fact that a Chaos Campaign records. In the `...Changed` ones, None leaves a field as it is."""

from dataclasses import replace
from typing import Literal

from warchest.base.exact import Exact
from warchest.battletech.designs import Design, Grade
from warchest.battletech.enemies import OpFor
from warchest.battletech.games import Game, SkillName
from warchest.battletech.record_sheets import RecordSheet
from warchest.battletech.rules import Formation
from warchest.battletech.units import PilotStatus
from warchest.journal import Dated, Effect
from warchest.systems.chaos.battles import Sides, Takedown
from warchest.systems.chaos.dispatches import Dispatch, FiledDispatch
from warchest.systems.chaos.rules import TechRating
from warchest.systems.chaos.state import Affiliation, BeforeMark, Chaos, Force, TradeOffer
from warchest.systems.chaos.stored import (
    StoredCombatant,
    StoredOpFor,
    StoredPilot,
    StoredResult,
    StoredSortie,
    StoredUnit,
)
from warchest.systems.chaos.tracks import Track

Category = Literal[
    "opening",
    "upkeep and pay",
    "transport",
    "combat pay",
    "salvage",
    "support",
    "repairs",
    "rearming",
    "healing",
    "purchases",
    "sales",
    "hiring",
    "training",
    "debt",
    "other",
]


class ForceEffect(Effect):
    force: str

    def _set_on(self, target: object, *keys: str) -> None:
        for name in self.__pydantic_fields_set__:
            if name not in keys and (value := self.__dict__[name]) is not None:
                setattr(target, name, value)

    def _set_opfor(self, state: Chaos, opfor: OpFor | None) -> None:
        if battle := state.forces[self.force].battle:
            state.set_battle(battle.but(opfor=opfor))


class ForceFounded(ForceEffect):
    kind = "chaos.force-founded"

    name: str

    def apply(self, state: Chaos) -> None:
        state.forces[self.force] = Force(self.force, self.name, date=state.date)


class ForceLeft(ForceEffect):
    kind = "chaos.force-left"

    def apply(self, state: Chaos) -> None:
        del state.forces[self.force]


class ForceChanged(ForceEffect):
    kind = "chaos.force-changed"

    name: str | None = None
    owners: tuple[str, ...] | None = None
    affiliation: Affiliation | None = None
    formation: Formation | None = None
    tech_rating: TechRating | None = None
    size_modifier: int | None = None
    sp_per_wp: Exact | None = None
    abilities: tuple[str, ...] | None = None
    commander: str | None = None
    setting_up: bool | None = None
    roster_approved: bool | None = None
    opened: tuple[str, ...] | None = None
    borrowed: bool | None = None
    refits: int | None = None
    owes_option: bool | None = None
    retired: bool | None = None

    def apply(self, state: Chaos) -> None:
        self._set_on(state.forces[self.force], "force")


class TimePassed(Dated):
    """For one force, which is its `scope`."""

    kind = "chaos.time-passed"

    days: int

    def apply(self, state: Chaos) -> None:
        state.forces[self.scope].pass_days(self.days, self.date_reached)


class Posted(ForceEffect):
    """The only way in which a balance changes."""

    kind = "chaos.posted"

    reason: str
    wp: int = 0
    sp: int = 0
    cbills: int = 0
    category: Category = "other"

    def without_wording(self) -> Effect:
        return self.but(reason="")

    def apply(self, state: Chaos) -> None:
        force = state.forces[self.force]
        force.wp += self.wp
        force.sp += self.sp
        force.cbills += self.cbills


class UnitJoined(ForceEffect):
    kind = "chaos.unit-joined"

    unit: StoredUnit

    def apply(self, state: Chaos) -> None:
        state.forces[self.force].units[self.unit.id] = self.unit.restored()


class UnitChanged(ForceEffect):
    kind = "chaos.unit-changed"

    unit: str
    name: str | None = None
    design: Design | None = None
    grade: Grade | None = None
    pilot: str | None = None
    troopers_lost: int | None = None
    suits_damaged: int | None = None
    experimental_parts: int | None = None
    ammo_spent: bool | None = None
    supplemental: bool | None = None
    lance: str | None = None
    player: str | None = None
    keep: bool | None = None
    laid_up: bool | None = None
    days_out: int | None = None
    stored: bool | None = None
    sheet: RecordSheet | None = None

    def apply(self, state: Chaos) -> None:
        self._set_on(state.forces[self.force].units[self.unit], "force", "unit")


class UnitLeft(ForceEffect):
    kind = "chaos.unit-left"

    unit: str

    def apply(self, state: Chaos) -> None:
        force = state.forces[self.force]
        del force.units[self.unit]
        force.trade_offers.pop(self.unit, None)
        if force.battle and (sortie := force.sortie):
            deployed = tuple(id_ for id_ in sortie.deployed if id_ != self.unit)
            state.set_battle(force.battle.with_sortie(self.force, sortie.but(deployed=deployed)))


class PilotJoined(ForceEffect):
    kind = "chaos.pilot-joined"

    pilot: StoredPilot

    def apply(self, state: Chaos) -> None:
        state.forces[self.force].pilots[self.pilot.id] = self.pilot.restored()


class PilotChanged(ForceEffect):
    kind = "chaos.pilot-changed"

    pilot: str
    name: str | None = None
    gunnery: int | None = None
    piloting: int | None = None
    xp: int | None = None
    kills: int | None = None
    wounds: int | None = None
    edge: int | None = None
    command: int | None = None
    abilities: tuple[str, ...] | None = None
    status: PilotStatus | None = None
    days_out: int | None = None
    player: str | None = None

    def apply(self, state: Chaos) -> None:
        self._set_on(state.forces[self.force].pilots[self.pilot], "force", "pilot")


class PilotLeft(ForceEffect):
    """With the pilot go their seat and their command."""

    kind = "chaos.pilot-left"

    pilot: str

    def apply(self, state: Chaos) -> None:
        force = state.forces[self.force]
        if unit := force.unit_of(force.pilots.pop(self.pilot)):
            unit.pilot = ""
        if force.commander == self.pilot:
            force.commander = ""
        force.trade_offers.pop(self.pilot, None)


class ProfileChanged(Effect):
    kind = "chaos.profile-changed"
    subject: str  # a pilot, a unit or a force
    callsign: str | None = None
    rank: str | None = None
    biography: str | None = None
    picture: str | None = None

    def apply(self, state: Chaos) -> None:
        changes = {name: it for name, it in vars(self).items() if name != "subject" and it is not None}
        state.profiles[self.subject] = state.profile(self.subject).but(**changes)


class DispatchFiled(ForceEffect):
    kind = "chaos.dispatch-filed"
    key: str
    dispatch: Dispatch
    step: str

    def apply(self, state: Chaos) -> None:
        if not self.dispatch.is_empty:
            state.dispatches[self.key] = FiledDispatch(self.dispatch, self.force, self.step)
        else:
            state.dispatches.pop(self.key, None)


class ExperienceGained(ForceEffect):
    """XP spent is negative."""

    kind = "chaos.experience-gained"

    pilot: str
    xp: int = 0
    kills: int = 0

    def apply(self, state: Chaos) -> None:
        pilot = state.forces[self.force].pilots[self.pilot]
        pilot.xp += self.xp
        pilot.kills += self.kills


class SkillImproved(ForceEffect):
    kind = "chaos.skill-improved"

    pilot: str
    skill: SkillName
    to: int

    def apply(self, state: Chaos) -> None:
        force = state.forces[self.force]
        for name, level in Game.with_level(self.skill, self.to).items():
            setattr(force.pilots[self.pilot], name, level)
        force.trained += ((self.pilot, self.skill),)


class PrisonerTaken(ForceEffect):
    kind = "chaos.prisoner-taken"

    prisoner: StoredPilot

    def apply(self, state: Chaos) -> None:
        state.forces[self.force].prisoners[self.prisoner.id] = self.prisoner.restored()


class PrisonerLeft(ForceEffect):
    kind = "chaos.prisoner-left"

    prisoner: str

    def apply(self, state: Chaos) -> None:
        del state.forces[self.force].prisoners[self.prisoner]
        state.forces[self.force].trade_offers.pop(self.prisoner, None)


class OfferSet(ForceEffect):
    kind = "chaos.offer-set"

    design: Design | None = None

    def apply(self, state: Chaos) -> None:
        state.forces[self.force].offer = self.design


class SortieSet(ForceEffect):
    kind = "chaos.sortie-set"

    sortie: StoredSortie | None = None

    def apply(self, state: Chaos) -> None:
        force = state.forces[self.force]
        if self.sortie is None:
            force.battle = None
            return
        state.set_battle(force.battle_with(self.sortie.restored()))


class BattleJoined(ForceEffect):
    """The force's sortie becomes its part in a battle between these forces."""

    kind = "chaos.battle-joined"

    sides: Sides

    def apply(self, state: Chaos) -> None:
        hosted, sortie = state.forces[self.sides[0][0]].battle, state.forces[self.force].sortie
        if hosted and sortie:
            battle = hosted.but(sides=self.sides, opfor=None if self.sides[1] else hosted.opfor)
            state.set_battle(battle.with_sortie(self.force, sortie))


class BroughtDown(Effect):
    kind = "chaos.brought-down"

    track: str
    victim: StoredCombatant
    by: StoredCombatant

    def apply(self, state: Chaos) -> None:
        takedown = Takedown(self.track, self.victim.restored(), self.by.restored())
        for id_ in {self.victim.force, self.by.force} - {""}:
            state.forces[id_].takedowns += (takedown,)


class TradeOffered(ForceEffect):
    """With no force to go `to`, the offer is over."""

    kind = "chaos.trade-offered"

    thing: str
    to: str = ""
    sp: int = 0

    def apply(self, state: Chaos) -> None:
        offers = state.forces[self.force].trade_offers
        offers.pop(self.thing, None)
        if self.to:
            offers[self.thing] = TradeOffer(self.to, self.sp)


class OpForSet(ForceEffect):
    kind = "chaos.opfor-set"

    opfor: StoredOpFor | None = None

    def apply(self, state: Chaos) -> None:
        self._set_opfor(state, self.opfor.restored() if self.opfor else None)


class OpForRevealed(ForceEffect):
    kind = "chaos.opfor-revealed"

    def apply(self, state: Chaos) -> None:
        opfor = state.forces[self.force].opfor
        self._set_opfor(state, opfor and opfor.but(revealed=True))


class OpForFought(ForceEffect):
    kind = "chaos.opfor-fought"

    opfor: StoredOpFor

    def apply(self, state: Chaos) -> None:
        force, opfor = state.forces[self.force], self.opfor.restored()
        self._set_opfor(state, None)
        force.faced += (opfor,)
        for enemy in opfor.enemies:
            if enemy.fate == "escaped":
                force.at_large[enemy.id] = enemy
            elif enemy.fate:
                force.at_large.pop(enemy.id, None)


class TrackClosed(ForceEffect):
    """The force leaves this track behind, and goes on at those that it opens."""

    kind = "chaos.track-closed"

    track: str
    how: Literal["played", "forfeited"]
    result: StoredResult | None = None

    def apply(self, state: Chaos) -> None:
        force = state.forces[self.force]
        if self.how == "played" and not self.result:
            place = force.last_track, force.tracks_known, force.opened, force.borrowed
            force.marks.setdefault(self.track, BeforeMark(force.closed.get(self.track), *place))
        else:
            force.marks.pop(self.track, None)
        force.closed[self.track] = self.how
        force.last_track, force.tracks_known = self.track, len(state.written)
        force.battle, force.opened, force.trained = None, (), ()
        force.history += (self.result.restored(),) if self.result else ()


class MarkTakenBack(ForceEffect):
    kind = "chaos.mark-taken-back"

    track: str

    def apply(self, state: Chaos) -> None:
        force = state.forces[self.force]
        before = force.marks.pop(self.track)
        if before.closed:
            force.closed[self.track] = before.closed
        else:
            del force.closed[self.track]
        if force.last_track == self.track:
            force.last_track, force.tracks_known = before.last_track, before.tracks_known
            force.opened, force.borrowed = before.opened, before.borrowed
        for track, later in force.marks.items():
            if later.last_track == self.track:
                force.marks[track] = replace(before, closed=later.closed)


class TrackWritten(Effect):
    kind = "chaos.track-written"

    id: str
    track: Track

    def apply(self, state: Chaos) -> None:
        state.tracks[self.id] = self.track
        state.written.setdefault(self.id, len(state.written))


class ObjectiveTied(Effect):
    kind = "chaos.objective-tied"

    track: str
    objective: str
    contest: str = ""

    def apply(self, state: Chaos) -> None:
        state.ties[self.track, self.objective] = self.contest


class TrackRemoved(Effect):
    kind = "chaos.track-removed"

    id: str

    def apply(self, state: Chaos) -> None:
        del state.tracks[self.id]


class HonourGiven(Effect):
    kind = "chaos.honour-given"

    pilot: str
    name: str
    citation: str = ""

    def apply(self, state: Chaos) -> None:
        state.honours.setdefault(self.pilot, {})[self.name] = True


class HonourWithdrawn(Effect):
    kind = "chaos.honour-withdrawn"

    pilot: str
    name: str
    citation: str = ""

    def apply(self, state: Chaos) -> None:
        state.honours.setdefault(self.pilot, {})[self.name] = False

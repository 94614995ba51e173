"""Entering a track: it is prepared, which can change, and then started by paying."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Forbidden, Impossible, WayOut
from warchest.base.exact import counted
from warchest.base.names import pick
from warchest.base.records import Name, Positive
from warchest.battletech.condition import fieldable
from warchest.battletech.rules import Measure
from warchest.journal import Decision, Flag, Line, Only, Right, Typed, Viewer
from warchest.systems.chaos import barracks, fielding, meetings
from warchest.systems.chaos.battles import Battle, Sides, Sortie
from warchest.systems.chaos.editions import CONTRACTS, WARCHEST_POINTS
from warchest.systems.chaos.effects import SortieSet
from warchest.systems.chaos.league.entering import within_the_round
from warchest.systems.chaos.orders import (
    ForceName,
    OwnersCommand,
    Ref,
    SharedSpending,
    TrackName,
    UnitName,
)
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Role, Track


class _Entering(SharedSpending):
    """Whatever is left out stays as it was prepared."""

    positional = ("track",)

    track: TrackName
    deploy: tuple[UnitName, ...] | None = Field(
        None, description="A unit to field; all that can if left out."
    )
    squads: Annotated[dict[UnitName, Annotated[int, Field(ge=1, le=100)]], Typed("UNIT=N")] = Field(
        {}, description="In Alpha Strike, how many units a barracks fields, if more than one."
    )
    options: Annotated[tuple[str, ...] | None, Flag("option"), Typed('NAME, or "" for none')] = Field(
        None, description="An option to take."
    )
    impose: Annotated[Name | None, Only(WARCHEST_POINTS)] = Field(
        None, description="After a refit, the option that the GM imposes."
    )
    measure: Measure | None = Field(None, description="For the cap and the opposition, if not the track's.")
    against: tuple[ForceName, ...] = Field((), description="A force to fight, in place of the GM's enemy.")
    allies: Annotated[tuple[ForceName, ...], Flag("with")] = Field(
        (), description="A force on the same side."
    )
    role: Role | None = Field(None, description="Whose objectives it has; the attacker's if left out.")
    scale: Annotated[Positive | None, Only(CONTRACTS)] = Field(
        None, description="The Scale that it plays at, if less than its own."
    )

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        rivals, allies = self.others(state, own)
        return meetings.scopes_of(state, own, *allies, *rivals)

    def others(self, state: Chaos, own: str) -> Sides:
        """Its rivals, and its allies."""
        return self.against, self.allies

    def is_for_owners(self, force: Force) -> bool:
        return not (self.impose or self.measure)

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        track = ref.state.track(self.track)
        battle = meetings.battle_for(force, self.track, *self.others(ref.state, force.id), ref)
        sortie = self.plan(force, track, ref)
        if sortie.started:
            return fielding.redeploy(force, track, sortie, ref)
        if battle:
            role = meetings.role_in(battle, force.id, self.role, sortie.role)
            entering = self.meet(battle, force, sortie.but(role=role), ref)
        else:
            entering = self.enter(force, track, sortie.but(role=self.role or sortie.role), ref)
        return within_the_round(force, self.track, battle, entering, ref)

    def meet(self, battle: Battle, force: Force, sortie: Sortie, ref: Ref) -> Decision:
        raise NotImplementedError

    def enter(self, force: Force, track: Track, sortie: Sortie, ref: Ref) -> Decision:
        raise NotImplementedError

    def plan(self, force: Force, track: Track, ref: Ref) -> Sortie:
        sortie = force.sortie if force.sortie and force.sortie.track == self.track else None
        if force.in_track:
            self._check_redeployment(sortie, track, ref)
        else:
            ref.rules.schedule.require_open(force, self.track, ref)
        role = ref.rules.schedule.usual_role(force, self.track)
        sortie = sortie or Sortie(track=self.track, measure=track.measure_under(ref.rules), role=role)
        sortie = sortie.but(scale=self.scale or sortie.scale)
        deployed = self.deploy or sortie.deployed or (unit.id for unit in fieldable(force, ref.rules))
        sortie = sortie.but(deployed=tuple(dict.fromkeys(deployed)), measure=self.measure or sortie.measure)
        squads = {id_: it for id_, it in sortie.squads.items() if id_ in sortie.deployed} | self.squads
        sortie = sortie.but(squads={id_: it for id_, it in squads.items() if it > 1})
        barracks.require_squads(force, sortie, ref)
        return sortie if sortie.started else self._with_options(sortie, force, track, ref)

    def _check_redeployment(self, sortie: Sortie | None, track: Track, ref: Ref) -> None:
        if sortie is None:
            raise Impossible("Another track is under way. Finish it first.", field="track")
        if self.options is not None and set(filter(None, self.options)) - set(sortie.options):
            raise Impossible(f"Options are chosen before {track.name} starts.", field="options")
        if not sortie.battles:
            ref.refuse(
                "Under way", f"{track.name} has started, so its deployment is fixed.", "Finish it, or undo."
            )

    def _with_options(self, sortie: Sortie, force: Force, track: Track, ref: Ref) -> Sortie:
        names = {option.name: option.name for option in track.options}
        imposed = pick("option", self.impose, names) if self.impose else sortie.imposed
        if imposed and not force.owes_option:
            raise Impossible("An option is imposed only after a refit.", field="impose")
        if force.owes_option and len(names) == 1:
            [imposed] = names
        if force.owes_option and names and not imposed:
            way_out = WayOut(f"Name one of these: {', '.join(names)}.", "impose")
            ref.refuse("Imposed option", "After a refit the GM imposes one option.", way_out, field="impose")
        wanted = sortie.options if self.options is None else self.options
        chosen = {pick("option", name, names) for name in wanted if name} | {imposed}
        return sortie.but(options=tuple(name for name in names if name in chosen), imposed=imposed)


def _titled(battle: Battle, ref: Ref) -> str:
    return f"{ref.state.track(battle.track).name}: {meetings.sides_told(battle.sides, ref.state)}"


class PrepareTrack(_Entering):
    """Choose a track, deployment and options without paying; or deploy for a mini-campaign's next battle."""

    kind = "chaos.track-prepare"
    words = "track prepare"
    heading = "Prepare a track"

    def enter(self, force: Force, track: Track, sortie: Sortie, ref: Ref) -> Decision:
        fee, deployed = ref.rules.schedule.quote(track), counted(len(sortie.deployed), "unit")
        yield from fielding.deploy(
            force, track, sortie, ref, f"Prepared {track.name} ({fee}) with {deployed}"
        )
        yield from ref.rules.schedule.warnings(force, track, ref)

    def meet(self, battle: Battle, force: Force, sortie: Sortie, ref: Ref) -> Decision:
        yield Line(text=f"{force.name} prepared {_titled(battle, ref)}")
        yield from fielding.take_position(battle, force, sortie.but(ready=False), ref)
        yield from ref.rules.schedule.warnings(force, ref.state.track(self.track), ref)


class StartTrack(_Entering):
    """Pay for a track and begin it. Any other force in it pays too, and deploys as it has prepared."""

    kind = "chaos.track-start"
    words = "track start"
    heading = "Start a track"
    reveals = True

    def enter(self, force: Force, track: Track, sortie: Sortie, ref: Ref) -> Decision:
        fee, payment = ref.rules.schedule.admit(force, self.track, ref)
        yield from fielding.deploy(
            force, track, sortie.but(started=True), ref, f"Started {track.name}: {fee}"
        )
        yield from payment
        yield from fielding.let_the_offer_lapse(force)

    def right(self, state: Chaos, player: Viewer) -> Right:
        right, others = super().right(state, player), self.scopes(state, self.force)[1:]
        if right is Right.DO and not all(player.runs(*state.force(id_).owners) for id_ in others):
            way_out = WayOut("Say that yours is ready, and it starts when all are.", command="track ready")
            raise Forbidden("Each force deploys and pays for itself.", way_out)
        return right

    def meet(self, battle: Battle, force: Force, sortie: Sortie, ref: Ref) -> Decision:
        yield Line(text=f"Started {_titled(battle, ref)}")
        yield from fielding.take_position(battle, force, sortie.but(ready=True), ref)
        battle = force.battle or battle
        for other in map(ref.state.force, battle.waits_for):
            if other.id not in battle.sorties:
                meetings.require_free(other, ref.state)
            theirs = StartTrack(track=self.track).plan(other, ref.state.track(self.track), ref)
            yield from fielding.take_position(
                battle, other, theirs.but(role=meetings.role_in(battle, other.id, None, theirs.role)), ref
            )
        yield from fielding.begin(battle, ref)


class ReadyForTrack(StartTrack):
    """Deploy for a battle with other forces, unseen by its rivals. It starts once every force is ready."""

    kind = "chaos.track-ready"
    words = "track ready"
    heading = "Get ready for a shared battle"

    def right(self, state: Chaos, player: Viewer) -> Right:
        return _Entering.right(self, state, player)

    def others(self, state: Chaos, own: str) -> Sides:
        """With nobody named, it answers the force that asked for this track."""
        asked = [it for it in state.challenges_to(own) if it.track == self.track]
        joined = state.force(own).battle
        if self.against or self.allies or not asked or (joined and joined.is_shared):
            return self.against, self.allies
        if len(asked) > 1:
            hosts = " and ".join(state.force(it.forces[0]).name for it in asked)
            raise Impossible(f"{hosts} have each asked for it. Name the one to answer.", field="against")
        return asked[0].rivals_of(own), asked[0].allies_of(own)

    def meet(self, battle: Battle, force: Force, sortie: Sortie, ref: Ref) -> Decision:
        ref.rules.schedule.admit(force, self.track, ref)  # refuses now what would stop the others later
        yield Line(text=f"{force.name} is ready for {_titled(battle, ref)}")
        yield from fielding.take_position(battle, force, sortie.but(ready=True), ref)
        if not (force.battle or battle).waits_for:
            yield from fielding.begin(battle, ref)


class CancelTrack(OwnersCommand, meetings.BattleCommand):
    """Give up a track that was prepared but not started."""

    kind = "chaos.track-cancel"
    words = "track cancel"
    heading = "Call off a prepared track"

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        if force.sortie is None or force.sortie.started:
            raise Impossible("No track is waiting to start. One under way is finished, or undone.")
        if force.battle and force.battle.is_shared:
            yield from meetings.call_off(force.battle, force.name, ref.state)
            return
        name = ref.state.track(force.sortie.track).name
        yield Line(text=f"Called off {name}")
        yield from fielding.let_the_opfor_lapse(force, name)
        yield SortieSet(force=force.id)

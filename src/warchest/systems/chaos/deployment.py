"""Entering a track: it is prepared, which can change, and then started by paying."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import counted, shown
from warchest.base.names import pick
from warchest.base.records import Name
from warchest.battletech.condition import fieldable, why_unfieldable
from warchest.battletech.measures import UNITS_OF
from warchest.battletech.rules import Measure
from warchest.journal import Decision, Flag, Line, Typed
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.briefing import brief
from warchest.systems.chaos.effects import OfferSet, SortieSet
from warchest.systems.chaos.opposition import misfit
from warchest.systems.chaos.orders import ForceCommand, Ref, SharedSpending, TrackName, UnitName
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.stored import StoredSortie
from warchest.systems.chaos.tracks import Track


class _Entering(SharedSpending):
    """Whatever is left out stays as it was prepared."""

    positional = ("track",)

    track: TrackName
    deploy: tuple[UnitName, ...] | None = Field(
        None, description="A unit to field; all that can if left out."
    )
    options: Annotated[tuple[str, ...] | None, Flag("option"), Typed('NAME, or "" for none')] = Field(
        None, description="An option to take."
    )
    impose: Name | None = Field(None, description="After a refit, the option that the GM imposes.")
    measure: Measure | None = Field(None, description="For the cap and the opposition, if not the track's.")

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        track = ref.state.track(self.track)
        sortie = self.plan(force, track, ref)
        return (_redeploy if sortie.started else self.enter)(force, track, sortie, ref)

    def enter(self, force: Force, track: Track, sortie: Sortie, ref: Ref) -> Decision:
        raise NotImplementedError

    def plan(self, force: Force, track: Track, ref: Ref) -> Sortie:
        sortie = force.sortie if force.sortie and force.sortie.track == self.track else None
        if force.in_track:
            self._check_redeployment(sortie, track, ref)
        else:
            ref.rules.schedule.require_open(force, self.track, ref)
        sortie = sortie or Sortie(track=self.track, measure=track.measure_under(ref.rules))
        deployed = self.deploy or sortie.deployed or (unit.id for unit in fieldable(force, ref.rules))
        sortie = sortie.but(deployed=tuple(dict.fromkeys(deployed)), measure=self.measure or sortie.measure)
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


def _deploy(force: Force, track: Track, sortie: Sortie, ref: Ref, text: str) -> Decision:
    units = [force.unit(id_) for id_ in sortie.deployed]
    if not units:
        way_out = "Repair one, heal or seat a pilot, or have the force refit or retire."
        ref.refuse("Fieldable", f"{force.name} has no unit that can fight.", way_out, field="deploy")
    for unit in units:
        if why := why_unfieldable(unit, force, ref.rules):
            ref.refuse(
                "Fieldable", f"{unit.name} cannot fight: {why} [ruling].", "Leave it behind.", field="deploy"
            )
    briefing = brief(force, track, units, sortie.measure, ref.rules)
    if briefing.over_cap:
        cause = (
            f"{shown(briefing.deployed)} {UNITS_OF[sortie.measure]} is over the cap ({briefing.cap_working})."
        )
        ref.refuse(
            "Deployment cap", cause, WayOut("Choose fewer or lighter units.", "deploy"), field="deploy"
        )
    options = (
        f"option: {name}{' (imposed; pays nothing)' if name == sortie.imposed else ''}"
        for name in sortie.options
    )
    yield Line(
        text=text, working=(f"deployed: {', '.join(u.name for u in units)}", *briefing.told(), *options)
    )
    if empty := [unit.name for unit in units if unit.ammo_spent]:
        yield Line(text=f"Not rearmed: {', '.join(empty)}", warning=True)
    yield SortieSet(force=force.id, sortie=StoredSortie.of(sortie))
    if force.opfor and (warning := misfit(force.opfor, force, track, sortie, ref.rules)):
        yield Line(text=f"{warning}. Resize it.", warning=True, seen_by=())


def _redeploy(force: Force, track: Track, sortie: Sortie, ref: Ref) -> Decision:
    text = f"Deployed {counted(len(sortie.deployed), 'unit')} for battle {sortie.battles + 1} of {track.name}"
    return _deploy(force, track, sortie, ref, text)


class PrepareTrack(_Entering):
    """Choose a track, deployment and options without paying; or deploy for a mini-campaign's next battle."""

    kind = "chaos.track-prepare"
    words = "track prepare"

    def enter(self, force: Force, track: Track, sortie: Sortie, ref: Ref) -> Decision:
        fee, deployed = ref.rules.schedule.quote(track), counted(len(sortie.deployed), "unit")
        yield from _deploy(force, track, sortie, ref, f"Prepared {track.name} ({fee}) with {deployed}")
        yield from ref.rules.schedule.warnings(force, track, ref)


class StartTrack(_Entering):
    """Pay for a track and begin it."""

    kind = "chaos.track-start"
    words = "track start"
    reveals = True

    def enter(self, force: Force, track: Track, sortie: Sortie, ref: Ref) -> Decision:
        fee, payment = ref.rules.schedule.admit(force, self.track, ref)
        yield from _deploy(force, track, sortie.but(started=True), ref, f"Started {track.name}: {fee}")
        yield from payment
        if force.offer:
            yield Line(text=f"The offer of the {force.offer.name} lapses [ruling]")
            yield OfferSet(force=force.id)


class CancelTrack(ForceCommand):
    """Give up a track that was prepared but not started."""

    kind = "chaos.track-cancel"
    words = "track cancel"

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        if force.sortie is None or force.sortie.started:
            raise Impossible("No track is waiting to start. One under way is finished, or undone.")
        yield Line(text=f"Called off {ref.state.track(force.sortie.track).name}")
        yield SortieSet(force=force.id)

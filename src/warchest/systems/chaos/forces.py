"""Founding a force, and the GM's changes to it."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import counted
from warchest.base.names import require_unused
from warchest.base.records import Amount, Count, Label, Name, Positive, Prose
from warchest.battletech.rules import Factor, Formation
from warchest.journal import Command, Decision, Flag, Line, Only, Typed, Unasked
from warchest.systems.chaos import calendars
from warchest.systems.chaos.editions import CONTRACTS, WARCHEST_POINTS
from warchest.systems.chaos.effects import ForceChanged, ForceFounded, ForceLeft, SortieSet
from warchest.systems.chaos.fixtures import fixture_of
from warchest.systems.chaos.league.effects import PairsChanged
from warchest.systems.chaos.meetings import call_off, scopes_of
from warchest.systems.chaos.orders import (
    ForceCommand,
    PilotName,
    Ref,
    TrackName,
    changes,
    stated,
)
from warchest.systems.chaos.profiles import ProfileEdit
from warchest.systems.chaos.rounds import THE_GM
from warchest.systems.chaos.rules import TechRating
from warchest.systems.chaos.state import Affiliation, Chaos, Force

_MEANS = ("wp", "sp", "scale", "reputation", "veteran")  # what a force starts with, which its edition records

_BY_THE_RULES = "What the rules give, if left out."


def _named(owners: tuple[str, ...] | None) -> tuple[str, ...] | None:
    return owners and tuple(dict.fromkeys(filter(None, owners)))


class ForceSettings(Command):
    owners: Annotated[
        tuple[Label, ...] | None, Flag("owner"), Typed('PLAYER, or "" for none'), AfterValidator(_named)
    ] = Field(None, description="A player who runs it without asking the GM.")
    affiliation: Affiliation | None = None
    formation: Formation | None = Field(None, description="Stars for a Clan force, else lances, if left out.")
    tech_rating: Annotated[TechRating | None, Only(WARCHEST_POINTS)] = Field(
        None, description="Sets the multiplier from WP to SP."
    )
    size_modifier: Annotated[Positive | None, Only(WARCHEST_POINTS)] = Field(
        None, description="Counted from the starting roster if left out."
    )
    sp_per_wp: Annotated[Factor | None, Only(WARCHEST_POINTS)] = Field(
        None, description="A flat rate in place of the pack's; 0 for none."
    )
    abilities: Annotated[tuple[Prose, ...] | None, Flag("ability")] = Field(
        None, description="A special ability, shown on each briefing."
    )
    roster_approved: bool | None = Field(
        None, description="Its owners can no longer change its starting roster."
    )


class FoundForce(ForceSettings):
    """Add a force, with its own warchest."""

    kind = "chaos.force-found"
    words = "force add"
    heading = "Found a force"
    positional = ("name",)
    founds = True

    name: Name
    wp: Annotated[Amount | None, Only(WARCHEST_POINTS)] = Field(
        None, description="Its warchest; the pack's if left out."
    )
    sp: Annotated[Amount | None, Only(CONTRACTS)] = Field(
        None, description="Below 0 for a debt; the pack's if left out."
    )
    scale: Annotated[Annotated[int, Field(ge=1, le=100)] | None, Only(CONTRACTS)] = Field(
        None, description=_BY_THE_RULES
    )
    reputation: Annotated[Amount | None, Only(CONTRACTS)] = Field(None, description=_BY_THE_RULES)
    veteran: Annotated[bool | None, Only(CONTRACTS)] = Field(
        None, title="Veteran start", description="Where the rules have one, as Draconis Reach does."
    )
    days_in: Annotated[Count, Unasked()] = Field(
        0, description="How far the campaign has gone since its date was set; filled in."
    )

    def decide(self, ref: Ref) -> Decision:
        require_unused("force", self.name, ref.state.forces)
        id_ = ref.new_id()
        means = {name: it for name in _MEANS if (it := getattr(self, name)) is not None}
        opening = ref.rules.purse.opening(id_, means, ref.rules)
        usual: dict[str, Any] = {"formation": "star" if self.affiliation == "clan" else "lance"}
        yield Line(text=f"{self.name} opens its books with {opening.told}")
        yield ForceFounded(force=id_, name=self.name)
        yield ForceChanged(force=id_, **usual | opening.settings | stated(self, "name", "days_in", *_MEANS))
        yield from calendars.pass_days(ref.state.force(id_), self.days_in)
        yield from opening.effects
        yield from ref.rules.leagues.welcome(ref.state.force(id_), ref)


class EditForce(ProfileEdit, ForceSettings):
    """Change a force's name, owners, rate, commander or special abilities. An owner may rename it."""

    kind = "chaos.force-edit"
    words = "force edit"
    heading = "Change a force's settings"
    subject_field = "force"
    picture_word = "insignia"

    name: Name | None = None
    commander: PilotName | None = None

    def runners(self, force: Force) -> tuple[str, ...]:
        return force.players

    def is_for_owners(self, force: Force) -> bool:
        return not stated(self, "name", "commander")

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        if not stated(self):
            raise Impossible("Say what to change.")
        if self.name:
            require_unused("force", self.name, ref.state.forces, force.id)
        commander = (f"commander: {force.pilot(self.commander).name}",) if self.commander else ()
        yield Line(
            text=f"Changed {force.name}" if force.owners else f"The GM changed {force.name}",
            working=changes(force, stated(self, "commander")) + commander,
        )
        yield ForceChanged(force=force.id, **stated(self))


class RemoveForce(ForceCommand):
    """Remove a force that was entered by mistake, with its roster and its books."""

    kind = "chaos.force-remove"
    words = "force remove"
    heading = "Remove a force"
    positional = ("force",)

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        if force.history or force.in_track:
            raise Impossible(f"{force.name} has fought, so it is part of the story. Retire it instead.")
        if force.sortie:
            raise Impossible(f"Call off {ref.state.track(force.sortie.track).name} first.")
        offers = (offer for other in ref.state.forces.values() for offer in other.trade_offers.values())
        if ref.state.challenges_to(force.id) or force.trade_offers or any(it.to == force.id for it in offers):
            raise Impossible(f"{force.name} has a battle or a trade waiting for an answer. Decline it first.")
        roster = f"{counted(len(force.units), 'unit')}, {counted(len(force.pilots), 'pilot')}"
        yield Line(text=f"Removed the force {force.name}")
        yield Line(text=f"With it go {roster} and {ref.rules.purse.balances(force)}", warning=True)
        yield ForceLeft(force=force.id)


def require_between_tracks(force: Force) -> None:
    if force.retired:
        raise Impossible(f"{force.name} is retired.")
    if force.in_track:
        way_out = WayOut("Report it as far as it was played, or undo its start.", command="track finish")
        raise Impossible(f"{force.name} is in the middle of a track.", way_out)


def _rival_to_come(force: Force, state: Chaos) -> Force | None:
    """The one that it is paired with in a league's present round, and has not yet fought."""
    game = fixture_of(state, force)
    return game.rival if game.is_paired and not game.result else None


class Retire(ForceCommand):
    """Retire a force for this story arc."""

    kind = "chaos.retire"
    words = "force retire"
    heading = "Retire a force"

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        return scopes_of(state, own, *(it.forces[0] for it in state.challenges_to(own)))

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        require_between_tracks(force)
        leaves = "drops out of the league" if ref.state.league.rounds else "retires for this story arc"
        yield Line(text=f"{force.name} {leaves}")
        if _rival_to_come(force, ref.state):
            yield Line(text="Its opponent in this round fights the GM instead [ruling]")
        yield from ref.rules.schedule.retiring(force, ref)
        for battle in (force.battle, *ref.state.challenges_to(force.id)):
            if battle and battle.is_shared:
                yield from call_off(battle, force.name, ref.state)
        yield SortieSet(force=force.id)
        yield ForceChanged(force=force.id, retired=True)


class Return(ForceCommand):
    """Bring a retired force back in a later story arc. Any debt stands, but it may borrow again."""

    kind = "chaos.return"
    words = "force return"
    heading = "Bring a retired force back"

    tracks: Annotated[tuple[TrackName, ...], Flag("at")] = Field((), description="A track to open for it.")

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        if not force.retired:
            raise Impossible(f"{force.name} is not retired.")
        opened = tuple(f"{ref.state.track(id_).name} is open to it" for id_ in self.tracks)
        whither = "to the league" if ref.state.league.rounds else "for a new story arc"
        yield Line(text=f"{force.name} returns {whither}", working=opened)
        if rival := _rival_to_come(force, ref.state):
            yield Line(text=f"{rival.name} keeps its game against the GM, so {force.name} is not yet paired")
            yield PairsChanged(pairs=((rival.id, THE_GM),))
        yield ForceChanged(
            force=force.id, retired=False, refits=0, borrowed=False, owes_option=False, opened=self.tracks
        )

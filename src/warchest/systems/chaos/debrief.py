"""Closing a track's books: its battles, then rewards, salvage and experience."""

from collections.abc import Generator
from typing import Annotated

from pydantic import Field

from warchest.base.exact import counted, shown
from warchest.journal import Decision, Effect, Line, Unasked
from warchest.systems.chaos import captures, fighting, salvage, takedowns
from warchest.systems.chaos.battles import Result, Sortie
from warchest.systems.chaos.effects import SortieSet, TrackClosed
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.prices import repair_price
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.reports import Report
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.shares import Share
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.stored import StoredResult, StoredSortie
from warchest.systems.chaos.tracks import VICTORIES, Victory


class ReportBattle(Report):
    """Report one battle of a mini-campaign. Rewards, salvage and XP wait for the track's finish."""

    kind = "chaos.track-battle"
    words = "track battle"

    victory: Victory | None = Field(None, description="With none, wrecks on this field are lost.")

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        shared, downed = fighting.reported(self, self.victory, force, ref)
        sortie, track = shared.shares[0].sortie, shared.shares[0].track
        if track.battles == 1 or sortie.battles >= track.battles:
            ref.refuse(
                "Battles", f"{track.name} has {counted(track.battles, 'battle')}.", "Finish the track."
            )
        for share in shared.shares:
            whose = f" for {share.force.name}" if len(shared.shares) > 1 else ""
            result = f": {VICTORIES[share.victory]}" if share.victory else ""
            yield Line(text=f"{track.name}, battle {sortie.battles + 1} of {track.battles}{result}{whose}")
            after = yield from fighting.fight(share, shared.enemies, ref)
            for wreck in after.wrecks[len(share.sortie.wrecks) :]:
                yield Line(text=f"The {wreck.name} ({wreck.grade}) can be claimed after the last battle")
            yield SortieSet(force=share.force.id, sortie=StoredSortie.of(after))
        yield from takedowns.record(downed)
        yield from fighting.change_hands(shared, ref)
        for capture in shared.captures:
            yield from captures.take_prisoner(capture)


def repair_bills(force: Force, rules: ChaosRules, quotes: Quotes | None = None) -> dict[str, int]:
    """In SP, by the name of each owned unit that can be repaired and that the rules can price."""
    quotes = quotes or Quotes()
    damaged = (unit for unit in force.owned() if unit.grade not in ("intact", "obliterated"))
    return {unit.name: it.sp for unit in damaged if (it := quotes.of(repair_price, unit, rules))}


def _repair_bill(force: Force, ref: Ref) -> Decision:
    if bills := repair_bills(force, ref.rules, quotes := Quotes()):
        working = tuple(f"{name}: {shown(sp)} SP to repair" for name, sp in bills.items())
        working += tuple(quotes.troubles)
        yield Line(text=f"Repairing everything would cost {shown(sum(bills.values()))} SP", working=working)


class FinishTrack(Report):
    """Report a track's last or only battle, and settle it."""

    kind = "chaos.track-finish"
    words = "track finish"
    backed_up = "track end"
    reveals = True

    victory: Victory = Field(description="The result, as the GM states it.")
    suggested: Annotated[Victory | None, Unasked()] = Field(
        None, description="What the objectives suggested, if the result was left to them; filled in."
    )

    def _result(self, force: Force, ref: Ref) -> Victory:
        """One that was left to the objectives follows them, when a retcon changes them."""
        if self.victory != self.suggested or not (sortie := force.sortie):
            return self.victory
        track = ref.state.track(sortie.track).played_as(sortie.role)
        return track.proposed_victory(fighting.objectives_met(self, sortie, track))

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        shared, downed = fighting.reported(self, self._result(force, ref), force, ref)
        results = []
        for share in shared.shares:
            earned = yield from _earn(share, ref, is_alone=len(shared.shares) == 1)
            results.append((share, earned, (yield from fighting.fight(share, shared.enemies, ref))))
        yield from takedowns.record(downed)
        yield from fighting.change_hands(shared, ref)
        for share, earned, sortie in results:
            yield from _settle(share, earned, sortie, ref)
        for capture in shared.captures:  # last, so that they have their experience
            yield from captures.take_prisoner(capture)


def _earn(share: Share, ref: Ref, *, is_alone: bool) -> Generator[Effect | Line, None, int]:
    force, before, track, report, stated = share
    victory, met = stated or "none", fighting.objectives_met(report, before, track)
    earnings = ref.rules.rewards.earnings(force, track, before.but(objectives=met), victory)
    finished = "Finished" if is_alone else f"{force.name} finished"
    text = f"{finished} {track.name} with {VICTORIES[victory]}: {earnings.told}"
    yield Line(text=text, working=earnings.working)
    if track.objectives and (proposed := track.proposed_victory(met)) != victory:
        yield Line(text=f"The objectives met suggest {VICTORIES[proposed]} [ruling]; the GM's word stands")
    if before.battles + 1 < track.battles:
        yield Line(text=f"It ends after {before.battles + 1} of its {track.battles} battles", warning=True)
    if 0 < before.battles < track.battles and not (report.units_named() or report.pilots_named()):
        yield Line(
            text=f"Nothing is reported of any unit or pilot in battle {before.battles + 1}", warning=True
        )
    yield from earnings.postings
    return earnings.total


def _settle(share: Share, earned: int, sortie: Sortie, ref: Ref) -> Decision:
    force, before, track, _report, victory = share
    if before.battles >= track.battles:  # each has had its own report, so this one only settles
        sortie = sortie.but(battles=before.battles)
    for index, wreck in enumerate(sortie.wrecks):
        if index < len(before.wrecks) and victory == "none":
            yield Line(text=f"Without a victory, the {wreck.name} from an earlier battle is not claimed")
        else:
            yield from salvage.bring_home(force, wreck, ref)
    yield from ref.rules.advancement.award(force, sortie, ref.rules)
    yield from _repair_bill(force, ref)
    yield from ref.rules.rewards.warnings(force)
    result = Result(
        name=track.name,
        victory=victory or "none",
        sortie=sortie,
        opfor_percent=track.opfor_percent,
        opfor_skill=track.opfor_skill,
        earned=earned,
        wp=force.wp,
        sp=force.sp,
        against=force.battle.rivals_of(force.id) if force.battle else (),
        allies=force.battle.allies_of(force.id) if force.battle else (),
    )
    yield TrackClosed(force=force.id, track=sortie.track, how="played", result=StoredResult.of(result))

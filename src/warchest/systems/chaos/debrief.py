"""Closing a track's books: its battles, then rewards, salvage and experience."""

from collections.abc import Generator
from typing import Annotated

from pydantic import Field

from warchest.base.exact import counted, shown
from warchest.battletech.designs import GRADE_NAMES
from warchest.journal import Decision, Effect, Line, Only, Unasked
from warchest.systems.chaos import calendars, captures, card_reports, fighting, takedowns
from warchest.systems.chaos.battles import Result
from warchest.systems.chaos.branches import Victory
from warchest.systems.chaos.editions import WARCHEST_POINTS
from warchest.systems.chaos.effects import SortieSet, TrackClosed
from warchest.systems.chaos.meetings import attributed
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.prices import repair_price
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.reports import Report
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.shares import Fought
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.stored import StoredResult, StoredSortie
from warchest.systems.chaos.tracks import VICTORIES


class ReportBattle(Report):
    """Report one battle of a mini-campaign. Rewards and salvage wait for the track's finish."""

    kind = "chaos.track-battle"
    heading = "Report one battle of several"
    family = WARCHEST_POINTS
    words = "track battle"

    victory: Victory | None = Field(None, description="With none, wrecks on this field are lost.")

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        battle = fighting.under_way(self, force, ref)
        report, of_the_cards = card_reports.read(
            card_reports.with_ammunition_spent(self, battle, ref), battle, ref
        )
        shared, downed = fighting.reported(report, self.victory, force, battle, ref)
        sortie, track = shared.shares[0].sortie, shared.shares[0].track
        if track.battles == 1 or sortie.battles >= track.battles:
            ref.refuse(
                "Battles", f"{track.name} has {counted(track.battles, 'battle')}.", "Finish the track."
            )
        fought = []
        for share in shared.shares:
            whose = f" for {share.force.name}" if len(shared.shares) > 1 else ""
            result = f": {VICTORIES[share.victory]}" if share.victory else ""
            yield Line(text=f"{track.name}, battle {sortie.battles + 1} of {track.battles}{result}{whose}")
            fought.append((yield from attributed(share.force, fighting.fight(share, shared.enemies, ref))))
            after = fought[-1].sortie
            for wreck in after.wrecks[len(share.sortie.wrecks) :]:
                yield Line(
                    text=f"The {wreck.name} ({GRADE_NAMES[wreck.grade]}) can be claimed after the last battle"
                )
            yield SortieSet(force=share.force.id, sortie=StoredSortie.of(after))
        yield from of_the_cards
        yield from takedowns.record(downed)
        yield from ref.rules.rewards.take_spoils(fought, shared.captures, ref)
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
    heading = "Finish a track"
    backed_up = "track end"
    previews_own_rolls = True
    reveals = True

    victory: Annotated[Victory | None, Only(WARCHEST_POINTS)] = Field(
        None, description="The result, as the GM states it."
    )
    suggested: Annotated[Victory | None, Unasked()] = Field(
        None, description="What the objectives suggested, if the result was left to them; filled in."
    )

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        battle, rewards = fighting.under_way(self, force, ref), ref.rules.rewards
        report, victory = rewards.judged(
            card_reports.with_ammunition_spent(self, battle, ref), force, battle, ref
        )
        report, of_the_cards = card_reports.read(report, battle, ref)
        shared, downed = fighting.reported(report, victory, force, battle, ref)
        earned, fought = [], []
        for share in shared.shares:
            earned.append((yield from rewards.earn(share, ref)))
            fought.append((yield from attributed(share.force, fighting.fight(share, shared.enemies, ref))))
        yield from of_the_cards
        yield from takedowns.record(downed)
        yield from rewards.take_spoils(fought, shared.captures, ref)
        forces = [share.force for share in shared.shares]
        yield from calendars.end_track(forces, ref.state.track(battle.track), ref.rules)
        for each, amount in zip(fought, earned, strict=True):
            yield from attributed(each.share.force, _settle(each, amount, ref))
        for capture in shared.captures:  # last, so that they have their experience
            yield from captures.take_prisoner(capture)


def _settle(fought: Fought, earned: int, ref: Ref) -> Generator[Effect | Line, None, None]:
    (force, before, track, _report, victory), sortie = fought.share, fought.sortie
    if before.battles >= track.battles:  # each has had its own report, so this one only settles
        sortie = sortie.but(battles=before.battles)
    yield from ref.rules.rewards.settle(fought, ref)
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
        date=force.date,
        against=force.battle.rivals_of(force.id) if force.battle else (),
        allies=force.battle.allies_of(force.id) if force.battle else (),
    )
    yield TrackClosed(force=force.id, track=sortie.track, how="played", result=StoredResult.of(result))

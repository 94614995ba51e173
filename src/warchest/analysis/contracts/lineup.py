"""The units that a contract's forecast fields, and how many of them fit in a track."""

import math
from dataclasses import replace
from typing import NamedTuple

from warchest.analysis.contracts.prospects import Prospect
from warchest.analysis.contracts.trials import may_heal, with_company
from warchest.base.limits import MOST_DAYS
from warchest.battletech.condition import why_unfieldable
from warchest.battletech.units import Pilot, Unit
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.contracts import limits
from warchest.systems.chaos.contracts.company import company_of, cover_key
from warchest.systems.chaos.state import Chaos, Force

MOST_WOUNDS = 60  # so that wounds fit a byte, whatever a house rule says


class Member(NamedTuple):
    """A unit and its pilot, and whatever replaces either."""

    unit: Unit
    pilot: Pilot | None
    size: int
    places: int  # against the limit on units
    covered_wounds: int
    covered_ammunition: bool
    heals_now: int  # the wounds that this month still allows


class Lineup(NamedTuple):
    members: list[Member]  # the most valuable first
    most_size: int
    most_places: int  # 0 is no limit
    heals_a_month: int
    deadly_wounds: int


def lineup_of(prospect: Prospect) -> Lineup:
    """Its own units that could fight once they and their pilots were mended."""
    force, rules = prospect.force, prospect.rules
    measure, covered = rules.game.measure, company_of(force).covered
    deadly, whole = min(rules.force.deadly_wounds, MOST_WOUNDS), rules.limits.infantry_count.denominator
    after_its_tracks = with_company(force, tracks_this_month=0, repair_time="usual")

    def most_healed(when: Force, pilot: Pilot) -> int:
        return next((count for count in range(deadly, 0, -1) if may_heal(when, pilot, count, rules)), 0)

    def member(unit: Unit) -> Member:
        pilot = force.pilots.get(unit.pilot)
        return Member(
            unit,
            pilot,
            size=rules.game.value_of(unit.design),
            places=int(whole * (rules.limits.infantry_count if unit.design.type == "infantry" else 1)),
            covered_wounds=min(covered.get(cover_key("heal", unit.pilot), 0), deadly),
            covered_ammunition=cover_key("rearm", unit.id) in covered,
            heals_now=most_healed(after_its_tracks, pilot) if pilot else 0,
        )

    healed = replace(force, pilots={id_: replace(it, wounds=0) for id_, it in force.pilots.items()})
    members = [
        member(unit)
        for unit in force.owned()
        if unit.grade != "obliterated"
        and not why_unfieldable(replace(unit, grade="intact", laid_up=False), healed, rules, MOST_DAYS)
    ]
    alone = Chaos({force.id: force}, {"": next(iter(rules.tracks.values())).as_track("Any")})
    return Lineup(
        sorted(members, key=lambda it: -it.size),
        math.floor(
            limits.brief(force, force.battle_with(Sortie(track="", measure=measure)), alone, rules).cap
        ),
        whole * rules.limits.units * prospect.scale,
        most_healed(with_company(after_its_tracks, healed={}), Pilot("", "", 0, 0)),
        deadly,
    )

"""XP for a track and its kills."""

from warchest.base.exact import counted
from warchest.battletech.units import Pilot
from warchest.journal import Decision, Line
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.effects import ExperienceGained
from warchest.systems.chaos.rules import Experience
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points import training
from warchest.systems.chaos.warchest_points.rules import PointsRules


def experience(pilot: Pilot, kills: int, rules: Experience) -> tuple[int, str]:
    """XP for a track and its kills, and the working. An odd kill carries over [ruling]."""
    carried = pilot.kills % rules.kills_per_xp if rules.kills_per_xp else 0
    for_kills = (carried + kills) // rules.kills_per_xp if rules.kills_per_xp else 0
    parts = [f"{rules.per_track} for the track"] if rules.per_track else []
    if kills and rules.kills_per_xp:
        parts.append(
            f"{for_kills} for {counted(kills, 'kill')}{f' and {carried} carried over' if carried else ''}"
        )
    return rules.per_track + for_kills, " + ".join(parts)


def award(force: Force, sortie: Sortie, rules: PointsRules) -> Decision:
    told, table = [], rules.experience
    for pilot in filter(None, map(force.pilots.get, sortie.pilots)):  # a prisoner has left the roster
        kills = sortie.kills.get(pilot.id, 0)
        xp, working = (0, "") if pilot.status == "dead" else experience(pilot, kills, table)
        if xp or kills:
            told.append(
                f"{pilot.name}: +{xp} XP ({working})"
                if working
                else f"{pilot.name}: {counted(kills, 'kill')}"
            )
            yield ExperienceGained(force=force.id, pilot=pilot.id, xp=xp, kills=kills)
    if told:
        yield Line(
            text="Experience" if table.per_track or table.kills_per_xp else "Kills", working=tuple(told)
        )


offered = training.offered
train = training.train

"""Range, cover and movement: what the table adds to an attack."""

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import Number, shown
from warchest.base.records import Record
from warchest.systems.skirmish.checks import Term
from warchest.systems.skirmish.rules import BANDS, Band, Cover, Metres, SkirmishRules, Weapon, whole
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.state import Figure


def range_term(band: Band, rules: SkirmishRules) -> Term:
    return Term(rules.range[band], rules.flagged(f"range.{band}", f"{band} range"))


def cover_term(cover: Cover, rules: SkirmishRules) -> Term:
    grade = "moderate" if cover == "half" else cover
    return Term(rules.cover[grade], rules.flagged(f"cover.{grade}", f"{cover} cover"))


def attacker_moved(figure: Figure, rules: SkirmishRules) -> Term:
    """The attacker's modifier for moving, by its worst pace so far in this activation."""
    terms = (Term(rules.attack.attacker.get(pace, 0), f"attacker's {pace}") for pace in figure.paces)
    return max(terms, default=Term(0, ""))


def target_moved(target: Figure, rules: SkirmishRules) -> list[Term]:
    """The target's modifiers for moving in its latest activation, which may have been last turn [ruling]."""
    attack = rules.attack
    return [
        Term(whole(attack.target_moved, metres=target.metres), f"target moved {target.metres} m"),
        Term(
            attack.target_evading * target.evading, rules.flagged("attack.target_evading", "target evading")
        ),
    ]


def reach(weapon: Weapon, figure: Figure, rules: SkirmishRules) -> dict[Band, Number]:
    """The furthest metres of each band."""
    scale = figure.scores["STR"] if weapon.falls else 1
    return dict(
        zip(BANDS, (rules.attack.point_blank_metres, *(r * scale for r in weapon.ranges)), strict=False)
    )


class Ranged(Record):
    range: Band | None = Field(None, description="Short if neither this nor the metres are given.")
    metres: Metres | None = Field(None, description="The distance, for the weapon's own table to band.")

    def band(self, weapon: Weapon, figure: Figure, rules: SkirmishRules) -> Band:
        if self.metres is None:
            return self.range or "short"
        if self.range:
            raise Impossible("Give the range or the metres, not both.", field="metres")
        limits = reach(weapon, figure, rules)
        return next((band for band, limit in limits.items() if self.metres <= limit), "extreme")

    def check_reach(self, weapon: Weapon, figure: Figure, scene: Scene) -> None:
        furthest = reach(weapon, figure, scene.rules)["extreme"]
        if self.metres is not None and self.metres > furthest:
            cause = f"The {figure.hand} reaches {shown(furthest)} m, not {shown(self.metres)}."
            scene.refuse("Range", cause, field="metres")

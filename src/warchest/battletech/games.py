"""The game that is played on the table: classic BattleTech, or Alpha Strike."""

from typing import Annotated, Literal, Protocol

from pydantic import Field

from warchest.base.errors import Impossible, WayOut
from warchest.battletech.designs import Design

Play = Literal["classic", "alpha-strike"]
Measure = Literal["bv", "skilled-bv", "tons", "cost", "count", "points", "pv", "skilled-pv"]
SkillName = Literal["gunnery", "piloting", "skill"]
CARD_SKILLS = range(8)
CardSkill = Annotated[int, Field(ge=CARD_SKILLS[0], le=CARD_SKILLS[-1])]
_WORST_SKILL = 8


class Skilled(Protocol):
    """Skills are kept as gunnery and piloting, which either game can read."""

    @property
    def gunnery(self) -> int: ...
    @property
    def piloting(self) -> int: ...


def card_skill(gunnery: int, piloting: int) -> int:
    return (gunnery + piloting) // 2


def classic_skills(skill: int) -> tuple[int, int]:
    return skill, min(skill + 1, _WORST_SKILL)


def pv_of(design: Design) -> int:
    """0 where it has none."""
    return design.card.pv if design.card else 0


class Game:
    """Classic BattleTech."""

    play: Play = "classic"
    title = "classic BattleTech"
    value, value_in_full = "BV", "Battle Value"
    measure: Measure = "bv"
    skilled_measure: Measure = "skilled-bv"
    skill_names: tuple[SkillName, ...] = ("gunnery", "piloting")
    skills_heading = "Skills"
    has_cards = False
    lacks = frozenset(("skill", "pips", "squads", "squads_lost"))  # fields of orders, which no form asks for

    @property
    def measures(self) -> tuple[Measure, ...]:
        return self.measure, self.skilled_measure, "tons", "cost", "count", "points"

    def value_of(self, design: Design) -> int:
        return design.bv

    def require_value(self, design: Design, error: type[Impossible] = Impossible) -> None:
        """Refuse a design that this game has no figures for."""

    def level(self, pilot: Skilled, skill: SkillName) -> int:
        return card_skill(pilot.gunnery, pilot.piloting) if skill == "skill" else getattr(pilot, skill)

    @staticmethod
    def with_level(skill: SkillName, level: int) -> dict[str, int]:
        """The pilot's fields that put one skill at this level."""
        if skill == "skill":
            return dict(zip(Game.skill_names, classic_skills(level), strict=True))
        return {skill: level}

    def levels(self, pilot: Skilled) -> str:
        """`4/5` or `4`, to stand under `skills_heading`."""
        return "/".join(str(self.level(pilot, skill)) for skill in self.skill_names)

    def skills_of(self, pilot: Skilled) -> str:
        """`4/5` or `Skill 4`, to stand in a sentence."""
        return self.levels(pilot)

    def steps_better(self, pilot: Skilled, than: Skilled) -> int:
        return sum(max(self.level(than, it) - self.level(pilot, it), 0) for it in self.skill_names)


class AlphaStrike(Game):
    play = "alpha-strike"
    title = "Alpha Strike"
    value, value_in_full = "PV", "Point Value"
    measure = "pv"
    skilled_measure = "skilled-pv"
    skill_names = ("skill",)
    skills_heading = "Skill"
    has_cards = True
    lacks = frozenset(("gunnery", "piloting", "ammunition", "tons", "experimental_parts"))

    def value_of(self, design: Design) -> int:
        return pv_of(design)

    def require_value(self, design: Design, error: type[Impossible] = Impossible) -> None:
        if not pv_of(design):
            raise error(
                f"The {design.name} has no PV, which Alpha Strike goes by.",
                WayOut("Type in the PV from its card.", "pv"),
                WayOut("Or add MekBay's Alpha Strike sheet to the catalogue.", command="catalog import"),
                field="design",
            )

    def skills_of(self, pilot: Skilled) -> str:
        return f"Skill {self.levels(pilot)}"


GAMES: dict[Play, Game] = {"classic": Game(), "alpha-strike": AlphaStrike()}


def game_measured_by(measure: Measure, otherwise: Game) -> Game:
    return next((it for it in GAMES.values() if measure in (it.measure, it.skilled_measure)), otherwise)

"""The OpFor's pilots: their levels and skills, who rides what, and who leads."""

from collections.abc import Iterable, Sequence

from warchest.base.exact import Number, signed
from warchest.battletech.games import card_skill
from warchest.battletech.rules import BattleTechRules, ForceLevel, Level, PilotMethod
from warchest.dice import DiceSource, Wanted
from warchest.opfor.lineup import Crew, Slot

DICE_FOR_EACH: dict[PilotMethod, int] = {"average": 0, "rolled": 3, "force-row": 2}


def _roll(dice_source: DiceSource, dice: str, number: int, purpose: str) -> int:
    return dice_source.roll(Wanted(dice, "opfor", purpose, number, f"pilot {number}'s {purpose}")).total


def roll_crews(
    numbers: Sequence[int],
    method: PilotMethod,
    force: ForceLevel,
    rules: BattleTechRules,
    dice_source: DiceSource,
) -> list[Crew]:
    """Every pilot's level is rolled before anyone's skills."""
    if method == "average":
        skills = rules.levels[force]
        return [
            Crew(gunnery=skills.gunnery, piloting=skills.piloting, level=force, rolled=n) for n in numbers
        ]
    if method == "force-row":
        return [roll_skills(number, force, rules, dice_source) for number in numbers]
    modifier = rules.rolled_levels.force_modifier[force]
    totals = {number: _roll(dice_source, "2d6", number, "level") for number in numbers}
    crews = []
    for number, total in totals.items():
        crew = roll_skills(number, rules.rolled_levels.look_up(total + modifier), rules, dice_source)
        crews.append(
            crew.but(working=f"2d6 {total}{f' {signed(modifier)}' if modifier else ''}, {crew.working}")
        )
    return crews


def roll_skills(number: int, level: Level, rules: BattleTechRules, dice_source: DiceSource) -> Crew:
    row = rules.rolled_skills[level]
    gunnery, piloting = (
        _roll(dice_source, "d6", number, "gunnery"),
        _roll(dice_source, "d6", number, "piloting"),
    )
    return Crew(
        gunnery=row.gunnery[gunnery - 1],
        piloting=row.piloting[piloting - 1],
        command=rules.rolled_levels.command[level],
        level=level,
        rolled=number,
        working=f"skill dice {gunnery} and {piloting}",
    )


def _merit(crew: Crew, rules: BattleTechRules) -> tuple[Number, int, int]:
    if rules.game.has_cards:
        return -card_skill(*crew.skills), -crew.gunnery, crew.command
    return rules.skill_multiplier[crew.gunnery][crew.piloting], -crew.gunnery, crew.command


def best_first(crews: Iterable[Crew], rules: BattleTechRules) -> list[Crew]:
    return sorted(crews, key=lambda crew: _merit(crew, rules), reverse=True)


def seated(slots: Sequence[Slot], crews: Iterable[Crew], rules: BattleTechRules) -> list[Slot]:
    """The best pilots take the units of the highest BV or PV [ruling]."""
    highest_first = sorted(slots, key=lambda slot: -rules.game.value_of(slot.design))
    crew_of = dict(zip((slot.key for slot in highest_first), best_first(crews, rules), strict=True))
    return [slot.but(crew=crew_of[slot.key]) for slot in slots]


def natural_leader(slots: Sequence[Slot], rules: BattleTechRules) -> Slot:
    """The highest command bonus leads, then the best pilot, then the highest value [default]."""
    return max(
        slots,
        key=lambda slot: (slot.crew.command, _merit(slot.crew, rules), rules.game.value_of(slot.design)),
    )


def leaders_command(crew: Crew, bonus: int, rules: BattleTechRules) -> int:
    """One who led before and returns has had the bonus already [ruling]."""
    return min(crew.command + (0 if crew.has_led else bonus), rules.opposition.most_command)

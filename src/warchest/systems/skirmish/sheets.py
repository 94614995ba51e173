"""A figure as someone writes it, on a form or in a file, and what the pack makes of that."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from pydantic import Field

from warchest.base.errors import Problem
from warchest.base.records import Label, Name, Record
from warchest.journal import Flag
from warchest.systems.skirmish.rules import (
    ATTRIBUTES,
    Archetype,
    Attribute,
    Level,
    Points,
    Score,
    SkirmishRules,
    spelt,
    why_unknown,
)
from warchest.systems.skirmish.state import Item, Profile

Scores = Annotated[dict[Attribute, Score], Flag("attribute")]
Levels = Annotated[dict[Name, Level], Flag("skill")]


class FigureSheet(Record):
    """A figure as someone writes it. Whatever is left out comes from the archetype."""

    name: Name
    side: Name
    archetype: Label = Field(
        "", title="Type", description="Trooper, Sergeant, Gunner, Scout, Breacher, Medic, or a pack's own."
    )
    squad: Label = ""
    leader: bool = Field(False, description="Its Leadership counts for squad or team initiative.")
    player: Label = Field("", description="The player who runs it; the GM if left out.")
    attributes: Scores = Field({}, description="Such as STR, from 1 to 10.")
    skills: Levels = Field({}, description="Such as Stealth, with its level.")
    weapons: Annotated[tuple[Name, ...], Flag("weapon")] = Field(
        (),
        title="Weapons of its own",
        description="In place of its type's own. The first is in hand; name a grenade once for each.",
    )
    extra_weapons: Annotated[tuple[Name, ...], Flag("extra-weapon")] = Field(
        (), title="Also carries", description="Carried as well as its type's own."
    )
    armour: Label = ""
    magazines: Points | None = Field(None, title="Spare magazines", description="Spare ones, for each gun.")
    piercing: tuple[Name, ...] = Field(
        (), title="Armour-piercing rounds in", description="A gun that fires armour-piercing rounds."
    )
    silenced: tuple[Name, ...] = Field((), title="Silencer on", description="A gun with a silencer.")
    hidden: bool = Field(
        False, title="Starts hidden", description="It starts hidden, which takes the Stealth skill."
    )


def unknown_names(place: str, kind: str, names: Iterable[str], known: Iterable[str]) -> Iterator[Problem]:
    causes = (why_unknown(kind, name, known) for name in names if name)
    return (Problem(place, cause) for cause in dict.fromkeys(causes) if cause)


def problems_with(sheet: FigureSheet, rules: SkirmishRules) -> Iterator[Problem]:
    yield from unknown_names("archetype", "archetype", [sheet.archetype], rules.archetypes)
    yield from unknown_names("skills", "skill", sheet.skills, rules.skill_names)
    yield from unknown_names("weapons", "weapon", sheet.weapons, rules.weapons)
    yield from unknown_names("extra_weapons", "weapon", sheet.extra_weapons, rules.weapons)
    yield from unknown_names("armour", "armour", [sheet.armour], rules.armour)
    carried = _carried(sheet, rules)
    for name, count in carried.items():
        if count > 1 and not rules.weapons[name].falls:
            if spelt(name, sheet.extra_weapons):
                yield Problem("extra_weapons", f"this trooper already carries the {name}")
            else:
                yield Problem("weapons", f"{name} is listed {count} times; only grenades and charges can be")
    guns = [name for name in carried if rules.weapons[name].shots]
    for place, names in ("piercing", sheet.piercing), ("silenced", sheet.silenced):
        for name in names:
            if not (gun := spelt(name, guns)):
                yield Problem(place, f'"{name}" is not a gun that this trooper carries')
            elif not rules.weapons[gun].fires_bullets:
                yield Problem(place, f"the {gun} fires no bullets")


def _archetype(sheet: FigureSheet, rules: SkirmishRules) -> Archetype:
    return rules.archetypes.get(spelt(sheet.archetype, rules.archetypes), Archetype())


def _carried(sheet: FigureSheet, rules: SkirmishRules) -> Counter[str]:
    listed = (*(sheet.weapons or _archetype(sheet, rules).weapons), *sheet.extra_weapons)
    return Counter(filter(None, (spelt(name, rules.weapons) for name in listed)))


def left_behind(sheet: FigureSheet, rules: SkirmishRules) -> list[str]:
    """The archetype's weapons that the sheet's own have replaced."""
    usual = Counter(spelt(name, rules.weapons) for name in _archetype(sheet, rules).weapons)
    return list(usual - _carried(sheet, rules))


def levels(skills: Mapping[str, int], rules: SkirmishRules) -> dict[str, int]:
    return {spelt(name, rules.skill_names): level for name, level in skills.items()}


def profile_of(sheet: FigureSheet, rules: SkirmishRules) -> Profile:
    base = _archetype(sheet, rules)
    armour = spelt(sheet.armour or base.armour or rules.figure.armour, rules.armour)
    return Profile(
        side=sheet.side,
        squad=sheet.squad,
        player=sheet.player,
        leader=sheet.leader,
        archetype=spelt(sheet.archetype, rules.archetypes),
        attributes=dict.fromkeys(ATTRIBUTES, rules.figure.attribute) | base.attributes | sheet.attributes,
        skills=levels(base.skills, rules) | levels(sheet.skills, rules),
        armour=armour,
        issued_armour=rules.armour[armour],
    )


def issue(name: str, rules: SkirmishRules, magazines: int | None = None) -> Item:
    """One of this weapon, loaded."""
    weapon = rules.weapons[name]
    spare = rules.figure.magazines if magazines is None else magazines
    return Item(name=name, issued=weapon, loaded=weapon.shots, magazines=spare if weapon.shots else 0)


def kit_of(sheet: FigureSheet, rules: SkirmishRules) -> tuple[Item, ...]:
    return tuple(
        issue(name, rules, sheet.magazines).but(
            carried=count,
            piercing=bool(spelt(name, sheet.piercing)),
            silenced=bool(spelt(name, sheet.silenced)),
        )
        for name, count in _carried(sheet, rules).items()
    )

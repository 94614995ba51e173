"""Named tests, as they are written on a commander's sheet and picked from it."""

import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from warchest.base.errors import Impossible
from warchest.base.names import folded, pick
from warchest.systems.conflict.state import Commander, Skill


def rated(text: str) -> Skill | None:
    """The skill written as its characteristic and any training: `45+10`."""
    match = re.fullmatch(r"([0-9]{1,3}) *(?:([+-]) *([0-9]{1,3}))?", text.strip())
    if not match:
        return None
    return Skill(characteristic=int(match[1]), training=int(match[2] + match[3]) if match[2] else 0)


def _rating(text: str) -> str:
    if not rated(text):
        raise ValueError(f'"{text}" should be a characteristic and its training, such as 45+10')
    return text


Rating = Annotated[str, BeforeValidator(str), AfterValidator(_rating)]


def named(kind: str, name: str, on_the_sheet: Iterable[str]) -> str:
    return pick(kind, name, {known: known for known in on_the_sheet})


def among(commander: Commander, usual: Iterable[str]) -> list[str]:
    """Those of the usual skills that the commander has, best first. `Forbidden Lore (Xenos)` counts."""
    wanted = {folded(name) for name in usual}
    fitting = [name for name in commander.skills if folded(name.partition("(")[0]) in wanted]
    return sorted(fitting, key=lambda name: -commander.skills[name].total)


def chosen(commander: Commander, text: str, usual: Iterable[str] = ()) -> tuple[str, Skill]:
    """The skill named, or rated on the spot; failing that, the best of the `usual` ones."""
    if skill := rated(text):
        return "skill", skill
    if text:
        name = named(f"skill of {commander.name}'s", text, commander.skills)
    elif fitting := among(commander, usual):
        name = fitting[0]
    else:
        cause = f"{commander.name} has no {' or '.join(usual)} on their sheet."
        raise Impossible(f"{cause} Name another skill, or give its rating, such as 45+10.", field="skill")
    return name, commander.skills[name]

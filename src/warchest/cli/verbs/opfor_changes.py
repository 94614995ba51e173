"""Adjusting the draft of the opposing force."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Literal

from cyclopts import Parameter

from warchest.battletech.designs import Grade
from warchest.battletech.rules import Level
from warchest.cli import opfor_output, output
from warchest.cli.exits import note_saved
from warchest.cli.options import Dice, DryRun, ForceName, Reading, WrongUsage
from warchest.cli.verbs.design_flags import DesignFlags
from warchest.dice import parse_typed
from warchest.opfor.swaps import Direction
from warchest.workflows.opfor_draft import OpForDraft

Number = Annotated[int, Parameter(help="The unit's number, as `opfor show` lists it.")]
Numbers = Annotated[list[int], Parameter(help="Units' numbers, as `opfor show` lists them.")]


@Parameter(name="*", group="Common flags")
@dataclass(frozen=True, kw_only=True)
class Adjusting(Reading):
    force: ForceName = None
    dry_run: DryRun = False

    @contextmanager
    def draft(self) -> Iterator[OpForDraft]:
        with self.open() as campaign:
            draft = OpForDraft(campaign, self.force)
            draft.is_saving = not self.dry_run
            yield draft
            if draft.is_saving:
                note_saved()
        opfor_output.report(self.json, draft, output.text(draft.lineup.change, "bold"), "")


ADJUSTING, _NO_FLAGS = Adjusting(), DesignFlags()


def keep(
    numbers: Numbers,
    /,
    *,
    release: Annotated[bool, Parameter(help="Stop keeping them.")] = False,
    options: Adjusting = ADJUSTING,
) -> None:
    """Keep units as they are when the rest are rerolled or resized."""
    with options.draft() as draft:
        draft.keep(*numbers, kept=not release)


def reroll(
    what: Annotated[
        int | Literal["all", "designs", "pilots"],
        Parameter(help="A unit's number; or all, designs or pilots."),
    ] = "all",
    /,
    *,
    dice: Dice = "",
    options: Adjusting = ADJUSTING,
) -> None:
    """Roll one unit again; or all that are not kept; or only their designs; or only the pilots."""
    if dice and what != "pilots":
        raise WrongUsage("Real dice are for the pilots: `warchest opfor reroll pilots --dice 8,3,6`.")
    with options.draft() as draft:
        match what:
            case "all":
                draft.reroll_all()
            case "designs":
                draft.reroll_designs()
            case "pilots":
                draft.reroll_pilots(parse_typed(dice))
            case _:
                draft.reroll(what)


def resize(
    *,
    budget: Annotated[str | None, Parameter(help="In place of the track's.")] = None,
    options: Adjusting = ADJUSTING,
) -> None:
    """Fill the budget again around the kept units, as after a change of deployment."""
    with options.draft() as draft:
        draft.resize(budget)


def row(number: Number, direction: Direction, /, *, options: Adjusting = ADJUSTING) -> None:
    """Move a unit to the row above or below in its table."""
    with options.draft() as draft:
        draft.move(number, direction)


def variant(number: Number, /, *, options: Adjusting = ADJUSTING) -> None:
    """Change a unit to its chassis's next variant by BV or PV."""
    with options.draft() as draft:
        draft.next_variant(number)


def design(
    number: Number, name: str, /, *, figures: DesignFlags = _NO_FLAGS, options: Adjusting = ADJUSTING
) -> None:
    """Change a unit to any design."""
    with options.draft() as draft:
        draft.set_design(number, figures.design(name, draft.rules.needed_figures))


def add(name: str, /, *, figures: DesignFlags = _NO_FLAGS, options: Adjusting = ADJUSTING) -> None:
    """Add a unit of any design."""
    with options.draft() as draft:
        draft.add(figures.design(name, draft.rules.needed_figures))


def remove(number: Number, /, *, options: Adjusting = ADJUSTING) -> None:
    """Take a unit out."""
    with options.draft() as draft:
        draft.remove(number)


def bring_back(
    enemy: Annotated[str, Parameter(help="The unit or its pilot, as `opfor escaped` lists them.")],
    /,
    *,
    grade: Annotated[Grade | None, Parameter(help="If it has been repaired, and its pilot healed.")] = None,
    options: Adjusting = ADJUSTING,
) -> None:
    """Bring back an enemy who escaped, with their damage."""
    with options.draft() as draft:
        draft.bring_back(enemy, grade)


def pilot(
    number: Number,
    /,
    *,
    name: str | None = None,
    gunnery: int | None = None,
    piloting: int | None = None,
    skill: Annotated[int | None, Parameter(help="Alpha Strike's, in place of those two.")] = None,
    command: Annotated[int | None, Parameter(help="The command bonus, before a leader's.")] = None,
    level: Annotated[Level | None, Parameter(help="Roll their skills on this level's row.")] = None,
    dice: Dice = "",
    options: Adjusting = ADJUSTING,
) -> None:
    """Name a unit's pilot, or set or roll their skills."""
    stated = {"name": name, "gunnery": gunnery, "piloting": piloting, "skill": skill, "command": command}
    with options.draft() as draft:
        draft.set_pilot(
            number, level, parse_typed(dice), **{k: v for k, v in stated.items() if v is not None}
        )


def swap(number: Number, other: Number, /, *, options: Adjusting = ADJUSTING) -> None:
    """Swap two units' pilots."""
    with options.draft() as draft:
        draft.swap_pilots(number, other)


def leader(number: Number, /, *, options: Adjusting = ADJUSTING) -> None:
    """Make a unit's pilot the leader."""
    with options.draft() as draft:
        draft.lead(number)

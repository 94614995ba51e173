"""A battle reported from MegaMek's or MekBay's files."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from warchest.campaign import Campaign
from warchest.cli import output
from warchest.cli.exits import once_saved
from warchest.cli.options import WrongUsage

if TYPE_CHECKING:
    from warchest.workflows.battle_files.typed_answers import OpenQuestion

_SETTLING_FLAGS = {
    "damage": '--damage "{}=GRADE"',
    "wounds": '--wounds "{}=N"',
    "fates": '--fate "{}=STATUS"',
    "kills": '--kills "{}=N"',
}


@Parameter(name="*", group="From MegaMek or MekBay")
@dataclass(frozen=True, kw_only=True)
class BattleFiles:
    mul: Annotated[
        list[Path] | None,
        Parameter(help="A .mul saved after the battle, or MekBay's force sheet. Other flags override it."),
    ] = None
    units: Annotated[
        Path | None, Parameter(help="MegaMek's folder, or a zip of .mtf and .blk files. It is remembered.")
    ] = None
    answer: Annotated[list[str] | None, Parameter(help="The answer to a question about the files: 1b.")] = (
        None
    )

    def amend(self, fields: dict[str, Any], campaign: Campaign) -> dict[str, Any]:
        if not self.mul:
            if self.units or self.answer:
                raise WrongUsage("--units and --answer go with --mul.")
            return fields
        from warchest.exchange.megamek.blueprints import read_blueprints, remember
        from warchest.workflows.battle_files.typed_answers import OpenQuestions, with_files
        from warchest.workflows.battle_files.uploads import read_files
        from warchest.workflows.debrief.debriefs import Debrief

        debrief, muls = Debrief.open(campaign, fields.get("force")), read_files(self.mul)
        unit_files = read_blueprints(self.units) if self.units else None
        if unit_files is not None:
            for reason in unit_files.skipped:
                output.warn(reason)
            once_saved(lambda: remember(unit_files))
        try:
            return with_files(debrief, muls, fields, self.answer or (), unit_files)
        except OpenQuestions as error:
            raise OpenQuestions(error.questions, _ways_to_answer) from None


def _ways_to_answer(question: "OpenQuestion") -> list[str]:
    flag = _SETTLING_FLAGS[question.field].format(question.subject)
    return [*(f"--answer {line}" for line in question.lines()), f"or say it with {flag}"]

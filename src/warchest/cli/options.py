"""The flags that many commands share, and what they do."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from warchest.base.errors import WarchestError
from warchest.base.files import campaigns_in
from warchest.campaign import SYSTEMS, Campaign, Order, Outcome
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.dice import parse_typed
from warchest.gate import Rules
from warchest.journal import Command, System

Json = Annotated[bool, Parameter(name="--json", help="Print one JSON object, for scripts.")]
ForceName = Annotated[str | None, Parameter(help="Which force, where there are several.")]
Pack = Annotated[str, Parameter(help="A pack's name or file; the campaign's rules if left out.")]
DryRun = Annotated[bool, Parameter(help="Show what would happen, and save nothing.")]
Dice = Annotated[str, Parameter(help="Real dice in the order of rolling: 8,3,6.")]
Encoding = Annotated[
    str | None, Parameter(help="The file's code page, if not UTF-8, UTF-16 or Windows-1252.")
]


class WrongUsage(WarchestError):
    """A command line that is typed wrongly, which exits with 2, not 1."""


@Parameter(name="*", group="Common flags")
@dataclass(frozen=True, kw_only=True)
class Reading:
    file: Annotated[
        Path | None, Parameter(help="The campaign; else WARCHEST_FILE, else the only one here.")
    ] = None
    json: Json = False
    as_of: Annotated[int | None, Parameter(help="The campaign as it stood at this entry.")] = None

    def candidates(self) -> list[Path]:
        if named := self.file or os.environ.get("WARCHEST_FILE"):
            return [Path(named)]
        return campaigns_in(Path())

    def path(self) -> Path:
        if len(found := self.candidates()) == 1:
            return found[0]
        if found:
            raise WarchestError(f"Say which campaign with --file: {', '.join(map(str, found))}.")
        raise WarchestError(
            "There is no campaign here. Name one with --file, or make one with `warchest new`."
        )

    def open(self) -> Campaign:
        campaign = Campaign.open(self.path())
        try:
            return campaign if self.as_of is None else campaign.as_of(self.as_of)
        except WarchestError:
            campaign.close()
            raise

    def open_game(self, system: System[Any, Any]) -> Campaign:
        """Open the campaign to read one game, which is quicker than opening them all."""
        return self.open().only(system)

    def rules(self, system: System[Any, Rules], pack: str | None) -> Rules:
        """The pack named; else the campaign's, where it is clear which; else the game's usual pack."""
        if pack:
            return system.load_pack(pack)
        if len(found := self.candidates()) == 1:
            with self.open_game(system) as campaign:
                return campaign.rules(system)
        if found:
            output.warn(f"Using the {system.default_pack} pack. For a campaign's rules, name it with --file.")
        return system.load_pack()


@Parameter(name="*", group="Common flags")
@dataclass(frozen=True, kw_only=True)
class Writing(Reading):
    as_of: Annotated[None, Parameter(parse=False)] = None
    dry_run: DryRun = False
    dice: Dice = ""
    overrule: Annotated[str, Parameter(help="The GM waives any rule that refuses, for this reason.")] = ""
    private_note: Annotated[bool, Parameter(help="Keep the reason for --overrule from the players.")] = False
    price: Annotated[int | None, Parameter(help="With --overrule, the bill in SP.")] = None

    def order(self, command: Command) -> Order:
        return Order(
            command, parse_typed(self.dice), self.overrule, self.price, private_note=self.private_note
        )

    def carry_out(self, campaign: Campaign, *commands: Command) -> None:
        """Do or preview the commands as one entry, and report. The dice and the price are the last one's."""
        orders = [
            *(
                Order(command, overrule=self.overrule, private_note=self.private_note)
                for command in commands[:-1]
            ),
            *map(self.order, commands[-1:]),
        ]
        if self.dry_run:
            output.report(self.json, campaign.preview(*orders))
            return
        self.report(campaign, campaign.do(*orders))

    def report(self, campaign: Campaign, outcome: Outcome) -> None:
        """Show what happened or would, and then how things stand."""
        if outcome.entry:
            note_saved()
        output.report(self.json, outcome)
        if outcome.entry and not self.json:
            output.reply(
                False, {}, *(output.text(line, "bold") for line in _standing(campaign, outcome.entry))
            )


def _standing(campaign: Campaign, entry: int) -> list[str]:
    """Where the force, war, fleet or skirmish that the entry touched now stands."""
    touched = campaign.scopes_of(entry)
    lines = []
    for game, scope in sorted(touched):
        system = SYSTEMS[game]
        if scope in system.names(campaign.state(system), system.scope, ""):
            lines.append(system.report(campaign.state(system), campaign.rules(system), scope).get("standing"))
    return [line for line in lines if line]


READING, WRITING = Reading(), Writing()

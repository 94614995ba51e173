"""What a war needs besides its commands: its status, sealed bids, votes, odds and reports."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from cyclopts import Parameter
from rich.console import RenderableType

from warchest.analysis.conflict.calculator import gap_told, mix_told, percent, some_of
from warchest.analysis.conflict.rounds import LEFT_OUT
from warchest.base.exact import signed
from warchest.campaign import Campaign
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.model_flags import flag_values, from_flags, parameters_of, with_signature
from warchest.cli.options import READING, WRITING, Reading, Writing, WrongUsage
from warchest.journal import Viewer
from warchest.systems.conflict.bids import ShowBids

WarName = Annotated[str | None, Parameter(help="Which war, where there are several.")]
BAR = 40  # characters for the largest Forces in a report


def status(*, war: WarName = None, options: Reading = READING) -> None:
    """Show a war's commanders, Forces and reserves, whose bids are in, and what comes next."""
    with options.open() as campaign:
        found = campaign.status(war, game="conflict")
        found["bids"] = campaign.war(war).bids() if found["stage"] == "bidding" else []
    columns = ["Commander", "Player", "Forces>", "Reserve>", "Acquisition>", "Feats>", "Notes"]
    tables = [
        output.table(side["name"], columns, map(_commander, side["commanders"])) for side in found["sides"]
    ]
    clues = [f"Clue for {side['name']}: {clue}" for side in found["sides"] for clue in side["clues"]]
    output.reply(
        options.json,
        found,
        *tables,
        *clues,
        *map(_bid_standing, found["bids"]),
        output.text(found["standing"], "bold"),
    )


def _commander(each: dict[str, Any]) -> list[object]:
    notes = [
        "slain" if each["slain"] else "",
        f"shares {each['shares']}'s pool" if each["shares"] else each["resource"],
    ]
    figures = each["forces"], each["reserve"], signed(-each["acquisition_penalty"]), each["feats_left"]
    return [each["name"], each["player"], *figures, "; ".join(filter(None, notes))]


def _bid_standing(pool: dict[str, Any]) -> str:
    waiting = "the computer's" if pool["solo"] else f"not in yet ({pool['least']} to {pool['most']})"
    return f"{pool['commander']}'s bid is " + (
        f"sealed by {pool['sealed_by']}" if pool["sealed_by"] else waiting
    )


def seal(commander: str, bid: int, /, *, war: WarName = None, options: Reading = READING) -> None:
    """Bid in secret for a commander's pool. It stays out of the journal until `conflict reveal`."""
    with options.open() as campaign:
        table = campaign.war(war)
        warnings = table.seal(commander, bid)
        note_saved()
        for warning in warnings:
            output.warn(f"{warning}.")
        pools = table.bids()
    output.reply(options.json, {"bids": pools}, *map(_bid_standing, pools))


@with_signature(parameters_of(ShowBids))
def reveal(*, options: Writing = WRITING, **flags: Any) -> None:
    """Show the sealed bids, with any typed here, and roll initiative: a d10 for each side."""
    asked = from_flags(ShowBids, flag_values(ShowBids, flags))
    if options.price is not None:
        raise WrongUsage("A bid has no price in SP for the GM to set.")
    with options.open() as campaign:
        with output.progress("The computer is choosing its bid") as progress:
            outcome = campaign.war(asked.war).reveal(
                asked.bids,
                leaders=asked.leaders,
                dice=options.order(asked).dice,
                overrule=options.overrule,
                private_note=options.private_note,
                dry_run=options.dry_run,
                progress=progress,
            )
        options.report(campaign, outcome)


def vote(
    side: str,
    /,
    *,
    seat: Annotated[str, Parameter(help="Whose vote it is; the GM's if left out.")] = "",
    war: WarName = None,
    options: Reading = READING,
) -> None:
    """Vote for the side with the better plan. `conflict fight --by-vote` counts the votes."""
    with options.open() as campaign:
        table = (campaign.seen_by(Viewer("player", seat)) if seat else campaign).war(war)
        table.vote(side)
        note_saved()
        votes = table.votes()
    output.reply(options.json, {"votes": votes}, *(f"{name}: {count}" for name, count in votes.items()))


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class ByVote:
    by_vote: Annotated[bool, Parameter(help="Give the better plan by the votes cast this round.")] = False

    def amend(self, fields: dict[str, Any], campaign: Campaign) -> dict[str, Any]:
        return {"votes": campaign.war(fields.get("war")).votes()} | fields if self.by_vote else fields


def odds(side: str | None = None, /, *, war: WarName = None, options: Reading = READING) -> None:
    """A side's chances as the battle stands: its best play, or the round's odds once the bids are shown."""
    with options.open() as campaign, output.progress("Solving the battle") as progress:
        found = campaign.war(war).odds(side, progress=progress)
    if "round" in found:
        rows = (
            [case["better_plan"] or "Neither", *(percent(case[key]) for key in ("win", "loss", "both_fail"))]
            for case in found["round"]
        )
        columns = ["Better plan", "Wins>", "Loses>", "Both fail>"]
        output.reply(options.json, found, output.table(f"This round, for {found['side']}", columns, rows))
        return
    output.reply(
        options.json,
        found,
        _grid(found["grid"], f"Chance of the battle for {found['side']}: its bid against the enemy's"),
        f"With best play on both sides: {percent(found['value'])} (a draw is half).",
        f"Best play now: {mix_told(found['bids'])}. {gap_told(found['gap'])}",
        output.text(LEFT_OUT, "dim"),
    )


def _grid(grid: dict[str, Any], title: str) -> RenderableType:
    rows, columns = some_of(len(grid["rows"])), some_of(len(grid["columns"]))
    cells = ([grid["rows"][i], *(f"{grid['battle'][i][j]:.0%}" for j in columns)] for i in rows)
    return output.table(title, ["Bid>", *(f"{grid['columns'][j]}>" for j in columns)], cells)


def report(
    battle: Annotated[int | None, Parameter(help="Its number; the latest if left out.")] = None,
    /,
    *,
    war: WarName = None,
    options: Reading = READING,
) -> None:
    """Tell a battle's story, with a chart of both sides' Forces. It holds the GM's view of the clues."""
    with options.open() as campaign:
        found = campaign.war(war).report(battle)
    output.reply(
        options.json, found, output.text(f"{found['war']}, {found['battle']}\n", "bold"), *_story(found)
    )


def _story(report: dict[str, Any]) -> Iterator[RenderableType]:
    most, before = max(forces for passage in report["story"] for forces in passage["forces"]), None
    for passage in report["story"]:
        yield output.text(passage["heading"], "bold")
        for speaker, words in passage["quotes"]:
            yield output.indented(f"{speaker}: {words}" if speaker else words, 1, "italic")
        yield from (output.indented(line, 1) for line in passage["lines"])
        if passage["forces"] not in ((), before):
            before = passage["forces"]
            for name, forces, colour in zip(report["sides"], before, ("cyan", "yellow"), strict=True):
                yield output.indented(
                    f"{'█' * round(BAR * forces / most):<{BAR}} {forces:>3} {name}", 1, colour
                )

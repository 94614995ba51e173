"""What lies ahead of a force."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from rich.console import RenderableType

from warchest.analysis.forecast import FORECAST_TRACKS
from warchest.base.exact import shown
from warchest.campaign.campaign import FORECAST_RUNS
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import READING, ForceName, Pack, Reading, WrongUsage

if TYPE_CHECKING:
    from warchest.analysis.contracts.outlook import ContractForecast
    from warchest.analysis.forecast.outlook import Forecast

Step = Annotated[int | None, Parameter(help="The step to move this term of the contract to.")]


def forecast(
    *,
    tracks: Annotated[int, Parameter(help="How far to look, if the arc lasts that long.")] = FORECAST_TRACKS,
    contract: Annotated[
        str | None, Parameter(help="A contract on offer; else the one in hand, or every offer.")
    ] = None,
    pay: Step = None,
    support: Step = None,
    transport: Step = None,
    salvage: Step = None,
    command: Step = None,
    runs: Annotated[int, Parameter(help="How many futures to play for each choice.")] = FORECAST_RUNS,
    rules: Pack = "",
    compare: Annotated[str, Parameter(help="A second pack, played on the same draws.")] = "",
    seed: Annotated[str, Parameter(help="Any text, for other draws.")] = "",
    assume: Annotated[
        tuple[str, ...], Parameter(help="KEY=VALUE, such as victory=60%: remembered. KEY= forgets it.")
    ] = (),
    force: ForceName = None,
    options: Reading = READING,
) -> None:
    """The chance of debt, and where the money is heading: for each open track, or for a contract."""
    if loose := [edit for edit in assume if "=" not in edit]:
        raise WrongUsage(f'--assume "{loose[0]}" should be written as KEY=VALUE.')
    edits = {
        key.strip().lower(): value.strip() or None for key, _, value in (e.partition("=") for e in assume)
    }
    moved = {"pay": pay, "support": support, "transport": transport, "salvage": salvage, "command": command}
    steps = {term: step for term, step in moved.items() if step is not None}
    with options.open() as campaign:
        made = campaign.forecast(
            force,
            tracks=tracks,
            runs=runs,
            rules=rules,
            compare=compare,
            seed=seed,
            assume=edits,
            contract=contract,
            steps=steps,
        )
        campaign.assume(force, **edits)
        if edits:
            note_saved()
    output.reply(options.json, made.as_data(), *_told(made))


def _told(made: "Forecast | ContractForecast") -> Iterator[RenderableType]:
    packs = [made, made.compared] if made.compared else [made]
    for alike in zip(*(pack.choices for pack in packs), strict=True):
        columns = [outlook.figures() for outlook in alike]
        rows = ([label, *(column[label] for column in columns)] for label in columns[0])
        yield output.table(alike[0].title, ["", *(f"{pack.rules}>" for pack in packs)], rows)
        if alike[0].note:
            yield f"{alike[0].note}\n"
        if alike[0].warning:
            yield output.text(f"Warning: {alike[0].warning}.\n", "yellow")
    yield from made.notes
    if made.choices:
        yield output.text(f"{shown(made.runs)} futures for each; ± is the 95% sampling error.\n", "dim")
    yield output.table(
        "Assumptions, for an even fight (edit one with --assume KEY=VALUE)",
        ["Key", "Meaning", "Used>", "From", "Default>", "Record>"],
        (
            (
                a.key,
                a.text,
                a.shown(a.value),
                a.source,
                a.shown(a.default),
                f"{a.happened} of {a.of}" * bool(a.of),
            )
            for a in made.assumptions
        ),
    )
    yield output.text("Spending policy", "bold")
    yield from (output.indented(line, 1) for line in made.policy)

"""A league's standings, its pairings, and who has what to do."""

from typing import Annotated

from cyclopts import Parameter

from warchest.base.exact import shown
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import READING, WRITING, Reading, Writing
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.league.commands import PairRound
from warchest.systems.chaos.league.standings import placings
from warchest.workflows.league.table import pairs


def standings(*, options: Reading = READING) -> None:
    """List the forces that are not retired, from the top."""
    with options.open() as campaign, campaign.reading():
        rules, data = campaign.rules(SYSTEM), campaign.standings()
        measured, table = rules.leagues.measured(rules), placings(campaign.state(SYSTEM), rules)
    width = 4 if measured.has_reputation else 3
    columns = ["Place>", "Force", f"{measured.title}>", "Reputation>"][:width]
    rows = (
        (it.place, it.force.name, shown(it.ranking.score), shown(it.ranking.reputation))[:width]
        for it in table
    )
    output.reply(options.json, {"standings": data}, output.table("", columns, rows), measured.how)


def pair(
    *,
    track: Annotated[str, Parameter(help=PairRound.model_fields["track"].description)] = "",
    rest: Annotated[bool, Parameter(help=PairRound.model_fields["rest"].description)] = False,
    options: Writing = WRITING,
) -> None:
    """Open the league's next round, and pair every force that is not retired."""
    order = options.order(PairRound(track=track, rest=rest))
    with options.open() as campaign:
        if options.dry_run:
            outcome, after = campaign.rehearse(order)
            state = after[SYSTEM.name]
        else:
            with campaign.writing():
                outcome, state = campaign.do(order), campaign.state(SYSTEM)
            note_saved()
    if options.json:
        output.reply(True, outcome.as_data() | {"pairs": pairs(state)})
    else:
        output.report(False, outcome)


def status(*, options: Reading = READING) -> None:
    """Show the present round: who is ready, who has not reported, and what is in dispute."""
    with options.open() as campaign:
        report = campaign.league()
    month = f", month {report['month']}" if report["month"] else ""
    title = f"Round {report['round']}{month}" if report["round"] else f"No round has been paired{month}"
    rows = ((it["force"], it["stage"], it["text"]) for it in report["duties"])
    output.reply(options.json, report, output.table(title, ["Force", "Stage", "What is left"], rows))

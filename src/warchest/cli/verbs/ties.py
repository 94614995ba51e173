"""Objectives that are tied to other games' battles."""

from dataclasses import dataclass
from typing import Any

from cyclopts import Parameter

from warchest.base.names import folded
from warchest.campaign import Campaign
from warchest.cli import output
from warchest.cli.options import READING, Reading
from warchest.systems.chaos import SYSTEM
from warchest.workflows.tracks.ties import contests, proposed_objectives, standing, ties_of


def list_ties(*, options: Reading = READING) -> None:
    """List the battles that an objective can be tied to, and the objectives that are."""
    with options.open() as campaign:
        tracks, known = campaign.state(SYSTEM).tracks, contests(campaign)
        ties = [(track.name, tie) for id_, track in tracks.items() for tie in ties_of(campaign, id_)]
    battles = {
        contest: [f"{track}: {tie.objective}" for track, tie in ties if tie.contest == contest]
        for contest in known.values()
    }
    data = [{"name": it.name, "won": it.won, "objectives": tied} for it, tied in battles.items()]
    rows = ((it.name, standing(it), "; ".join(tied)) for it, tied in battles.items())
    output.reply(
        options.json, {"battles": data}, output.table("", ["Battle and side", "Result", "Tied"], rows)
    )


@Parameter(name="*")
@dataclass(frozen=True)
class ProposeTiedObjectives:
    """It adds no flag: a won objective is met unless the GM says otherwise."""

    def amend(self, fields: dict[str, Any], campaign: Campaign) -> dict[str, Any]:
        state = campaign.state(SYSTEM)
        sortie = state.force(campaign.scope(SYSTEM, fields.get("force"))).sortie
        objectives = dict(fields.get("objectives", {}))
        won = proposed_objectives(campaign, sortie) if sortie else {}
        for objective, contest in won.items():
            if folded(objective) not in map(folded, objectives):
                objectives[objective] = 1
                output.warn(
                    f'"{objective}" is taken as met, since {contest.name} won. If not: '
                    f'--objective "{objective}=0".'
                )
        return fields | {"objectives": objectives}

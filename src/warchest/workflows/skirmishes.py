"""Where a campaign's skirmishes meet their files and their odds."""

from typing import Any

from warchest.analysis.shots import ShotOdds, odds_of
from warchest.base.files import Document
from warchest.base.records import validated
from warchest.gate import Gate
from warchest.journal.resolving import resolve
from warchest.systems.skirmish import SYSTEM
from warchest.systems.skirmish.figures import AddFigure
from warchest.systems.skirmish.shooting import Shoot
from warchest.workflows.figure_files import read_figures


def figures_in(campaign: Gate, document: Document, skirmish: str | None = None) -> list[AddFigure]:
    id_ = campaign.scope(SYSTEM, skirmish)
    taken = SYSTEM.names(campaign.state(SYSTEM), "figure", id_).values()
    sheets = read_figures(document, campaign.rules(SYSTEM), taken)
    return [AddFigure(skirmish=id_, **dict(sheet)) for sheet in sheets]


def shot_odds(campaign: Gate, **shot: Any) -> ShotOdds:
    """Between any two figures that the viewer can see, whoever's activation it is."""
    state, rules = campaign.state(SYSTEM), campaign.rules(SYSTEM)
    order = resolve(validated(Shoot, shot, "The shot"), SYSTEM, state, lambda: rules, {})
    assert isinstance(order, Shoot)
    return odds_of(order, state.skirmish(order.skirmish), rules)

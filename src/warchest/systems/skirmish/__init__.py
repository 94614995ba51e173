"""Infantry skirmishes: A Time of War, with ScrapYard Armory's house rules."""

from warchest.journal import System
from warchest.systems.skirmish import reports, views
from warchest.systems.skirmish.rules import SkirmishRules
from warchest.systems.skirmish.state import Skirmishes

SYSTEM = System(
    package=__name__,
    title="Skirmish",
    scope="skirmish",
    new_state=Skirmishes,
    rules=SkirmishRules,
    default_pack="scrapyard",
    names=views.names,
    view=views.view,
    report=reports.report,
    facts=reports.facts,
    contests=reports.contests,
    piece="trooper",
    nouns={"figure": "trooper"},
    players=lambda state: (
        f.profile.player for each in state.skirmishes.values() for f in each.figures.values()
    ),
)

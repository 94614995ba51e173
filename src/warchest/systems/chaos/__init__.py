"""The BattleTech Chaos Campaign: forces, tracks and their books."""

from warchest.journal import System
from warchest.systems.chaos import views
from warchest.systems.chaos.state import Chaos
from warchest.systems.chaos.warchest_points import WarchestPoints

SYSTEM = System(
    package=__name__,
    title="Chaos Campaign",
    scope="force",
    new_state=Chaos,
    rules=WarchestPoints,
    default_pack="chaos",
    names=views.names,
    view=views.view,
    report=views.report,
    facts=views.facts,
    facts_about=views.facts_about,
    players=lambda state: (unit.player for force in state.forces.values() for unit in force.units.values()),
)

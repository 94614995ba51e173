"""Delta Vector's crew advancement: fleets whose crews grow by fighting, and which track nothing else."""

from warchest.journal import System
from warchest.systems.fleet import views
from warchest.systems.fleet.rules import FleetRules
from warchest.systems.fleet.state import Fleets

SYSTEM = System(
    package=__name__,
    title="Crew advancement",
    scope="fleet",
    new_state=Fleets,
    rules=FleetRules,
    default_pack="fleet",
    names=views.names,
    view=lambda state, viewer: state,  # nothing here is secret
    report=views.report,
    facts=views.facts,
    piece="ship",
    players=lambda state: (
        s.player or fleet.player for fleet in state.fleets.values() for s in fleet.ships.values()
    ),
)

"""The BattleTech Chaos Campaign: forces, tracks and their books."""

from warchest.journal import System
from warchest.systems.chaos import naming, sight, views
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.state import Chaos

SYSTEM = System(
    package=__name__,
    title="Chaos Campaign",
    scope="force",
    scopes_are_apart=True,
    new_state=Chaos,
    rules=Edition,
    on_adoption=lambda rules: rules.on_adoption(),
    on_date=Chaos.set_date,
    default_pack="chaos",
    names=naming.names,
    view=sight.view,
    report=views.report,
    pictures=views.pictures,
    facts=views.facts,
    facts_about=views.facts_about,
    players=lambda state: (
        player
        for force in state.forces.values()
        for player in (
            *force.owners,
            *(it.player for it in force.units.values() if it.player or not force.owners),
        )
    ),
)

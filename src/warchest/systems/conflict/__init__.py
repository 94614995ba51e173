"""Tactical Conflict: wars of mass battles, fought by secret bid."""

from warchest.journal import System
from warchest.systems.conflict import views
from warchest.systems.conflict.rules import ConflictRules
from warchest.systems.conflict.state import Conflicts

SYSTEM = System(
    package=__name__,
    title="Tactical Conflict",
    scope="war",
    new_state=Conflicts,
    rules=ConflictRules,
    default_pack="conflict",
    names=views.names,
    view=views.view,
    report=views.report,
    facts=views.facts,
    contests=views.contests,
    piece="commander",
    players=lambda state: (each.player for war in state.wars.values() for each in war.commanders.values()),
)

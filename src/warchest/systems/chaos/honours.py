"""Honours that the GM gives or takes back. Those that a record earns are worked out, and never stored."""

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.names import folded, pick
from warchest.base.records import Name, Prose
from warchest.journal import Decision, Line
from warchest.systems.chaos.effects import HonourGiven, HonourWithdrawn
from warchest.systems.chaos.orders import ForceCommand, PilotName, Ref
from warchest.systems.chaos.state import Force


class GiveHonour(ForceCommand):
    """Give a pilot an honour: one of the pack's, or any that you name."""

    kind = "chaos.honour-give"
    words = "honour give"
    heading = "Give an honour"
    positional = ("pilot", "honour")

    pilot: PilotName
    honour: Name
    citation: Prose = Field("", description="What it is for.")

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        pilot = force.pilot(self.pilot)
        name = next((it for it in ref.rules.honours if folded(it) == folded(self.honour)), self.honour)
        if any(folded(it) == folded(name) for it in _given(pilot.id, ref)):
            raise Impossible(f"{pilot.name} has already been given {name}.", field="honour")
        citation = self.citation or (ref.rules.honours[name].citation if name in ref.rules.honours else "")
        yield Line(text=f"{pilot.name} is honoured: {name}", working=tuple(citation.splitlines()))
        yield HonourGiven(pilot=pilot.id, name=name, citation=citation)


class WithdrawHonour(ForceCommand):
    """Take an honour back. One of the pack's cannot then be earned again, but it can be given."""

    kind = "chaos.honour-withdraw"
    words = "honour withdraw"
    heading = "Take an honour back"
    positional = ("pilot", "honour")

    pilot: PilotName
    honour: Name
    citation: Prose = Field("", description="Why it is taken back.")

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        pilot = force.pilot(self.pilot)
        known = {folded(it): it for it in (*ref.rules.honours, *_given(pilot.id, ref))}
        name = known[pick("honour", self.honour, known)]
        if ref.state.honours.get(pilot.id, {}).get(name) is False:
            raise Impossible(f"{name} has already been taken from {pilot.name}.", field="honour")
        yield Line(text=f"{pilot.name} forfeits an honour: {name}", working=tuple(self.citation.splitlines()))
        yield HonourWithdrawn(pilot=pilot.id, name=name, citation=self.citation)


def _given(pilot: str, ref: Ref) -> list[str]:
    return [name for name, is_held in ref.state.honours.get(pilot, {}).items() if is_held]

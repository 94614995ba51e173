"""A player who commands the opposing force in a track, in place of their own."""

import math
from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import shown, signed
from warchest.base.records import Count
from warchest.battletech.designs import Design, DesignOrName, looked_up
from warchest.journal import Decision, Flag, Line
from warchest.systems.chaos.contracts import market, money
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.effects import CompanyChanged
from warchest.systems.chaos.contracts.holdings import Ware
from warchest.systems.chaos.contracts.orders import GmOrder, require_at_leisure
from warchest.systems.chaos.contracts.rules import ContractRef
from warchest.systems.chaos.contracts.scores import Score, rate_for, victory_of
from warchest.systems.chaos.orders import ForceName
from warchest.systems.chaos.state import Chaos, Force


class RunEnemy(GmOrder):
    """Reward a force whose player ran the enemy in a track. It risks nothing, and its Reputation stays."""

    kind = "chaos.track-run-enemy"
    words = "track run-enemy"
    heading = "Report running the enemy"

    points: Count = Field(description="What the side that they ran scored.")
    enemy_points: Count = Field(0, title="Points against", description="What the other side scored.")
    all_objectives: bool = Field(False, description="The side that they ran met all of its objectives.")
    against: ForceName | None = Field(None, description="The force whose last OpFor they ran.")
    units: Annotated[tuple[DesignOrName, ...], Flag("unit")] = Field(
        (), description="A design that they fielded, where no OpFor was written down."
    )
    last: bool = Field(False, title="Last of the contract", description="It was the contract's last track.")

    def scopes(self, state: Chaos, own: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys((own, self.against or own)))

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        require_at_leisure(force, ref)
        if self.against == force.id:
            raise Impossible("A player runs another force's enemy, and not their own.", field="against")
        table, used = ref.rules.running_the_enemy, self._used(ref.state)
        own = Score(self.points, self.points > 0, self.all_objectives, has_one_objective=False)
        victory = victory_of(own, Score(self.enemy_points, self.enemy_points > 0, False, False))
        scales = (company_of(ref.state.force(id_)).scale for id_ in self.scopes(ref.state, force.id))
        pay = getattr(ref.rules.combat_pay, rate_for(victory, met_any=own.met_any, was_hurt=True)) * min(
            scales
        )
        sp, working = table.pay.whole({"points": self.points, "combat_pay": pay}, math.floor)
        text = (
            f"{force.name} ran the enemy, {shown(self.points)} to {shown(self.enemy_points)}: {signed(sp)} SP"
        )
        yield Line(text=text, working=(ref.rules.marked("running_the_enemy.pay", working),))
        yield from money.begin_trading(force)
        yield from money.gain(force, sp, "Running the enemy", "combat pay", ref.rules)
        so_far = {**company_of(force).enemy_designs, **used}
        yield CompanyChanged(force=force.id, enemy_designs={} if self.last else so_far)
        if victory != "none":
            yield from _offer_one(force, used, table.after_a_success, "success", ref)
        if self.last:
            yield from _offer_one(force, so_far, table.after_the_contract, "contract", ref)

    def _used(self, state: Chaos) -> dict[str, Design]:
        faced = state.force(self.against).faced[-1:] if self.against and not self.units else ()
        designs = (*map(looked_up, self.units), *(it.unit.design for opfor in faced for it in opfor.enemies))
        return {design.name: design for design in designs}


def _offer_one(
    force: Force, designs: dict[str, Design], percent: int, lot: str, ref: ContractRef
) -> Decision:
    """They come undamaged [ruling]."""
    wares = {
        ref.new_id(f"{lot}-{number}"): Ware(name=name, design=design, percent=percent, lot=ref.new_id(lot))
        for number, (name, design) in enumerate(designs.items())
    }
    if wares:
        yield Line(
            text=f"This month it may buy one of these at {percent}% of its price: {', '.join(designs)}"
        )
        yield from market.put_on_sale(force, wares)

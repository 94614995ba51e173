"""A round's first step: the bids, and with them the initiative."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible, Refused
from warchest.base.records import Amount
from warchest.journal import Decision, Flag, Line, Unasked
from warchest.systems.conflict.battles import lapse_tests
from warchest.systems.conflict.d100 import tens_digit
from warchest.systems.conflict.effects import BidsShown
from warchest.systems.conflict.interception import shown_clue
from warchest.systems.conflict.losses import apportioned
from warchest.systems.conflict.orders import CommanderName, Ref, WarCommand, by_pool, itemised, living, raging
from warchest.systems.conflict.rules import Bids, ConflictRules
from warchest.systems.conflict.state import Commander, Stand, War
from warchest.systems.conflict.stored import StoredStand

BID_CAP = "Bid cap"


def legal_bids(forces: int, rules: Bids) -> range:
    return range(min(rules.least, forces), min(forces, rules.cap or forces) + 1)


def bidders(war: War) -> dict[str, int]:
    """The pools that must now bid, with their Forces. Empty pools do not."""
    if (battle := raging(war)).open_round:
        raise Impossible(f"The bids for round {len(battle.rounds)} are already shown.")
    return {pool: battle.forces[pool] for pool in war.commanders if battle.forces.get(pool)}


def fault_in(bid: int, name: str, forces: int, rules: ConflictRules) -> Refused | None:
    """What is wrong with one pool's bid, judged without sight of any other. It never repeats the bid."""
    legal = legal_bids(forces, rules.bids)
    if bid in legal:
        return None
    rule = BID_CAP if legal[-1] < bid <= forces else "A bid comes from the pool"
    cause = rules.marked("bids.least", f"{name} may bid from {legal[0]} to {legal[-1]}")
    return Refused(rule, f"{cause}.", field="bids")


def spread(total: int, limits: Mapping[str, int], rules: Bids) -> dict[str, int]:
    """A side's bid as its pools' bids: the least from each, and the rest in proportion to its limit."""
    least = {pool: min(rules.least, limit) for pool, limit in limits.items()}
    room = {pool: limit - least[pool] for pool, limit in limits.items()}
    extra = apportioned(max(total - sum(least.values()), 0), room)
    return {pool: least[pool] + extra[pool] for pool in limits}


def ablest(war: War, side: str) -> Commander:
    """Who rolls for a side unless another is named: its best tactician, of those with Forces if any has."""
    alive = [commander for commander in war.commanders_of(side) if not commander.slain]
    if not alive:
        raise Impossible(f"No commander is left to {war.sides[side].name}. Add a successor, or withdraw.")
    return max(alive, key=lambda each: (bool(war.in_field.get(each.pool)), each.tactics_skill().total))


class ShowBids(WarCommand):
    """Show every pool's bid for the next round, and roll initiative: a d10 for each side."""

    kind = "conflict.bids"
    heading = "Show the bids"
    reveals = True

    bids: Annotated[dict[CommanderName, Amount], Flag("bid")] = Field(
        {}, description="The bid for a commander's pool."
    )
    leaders: Annotated[tuple[CommanderName, ...], Flag("leader")] = Field(
        (), description="Who rolls for their side; its best tactician if left out."
    )
    sealed: Annotated[bool, Unasked()] = False  # allies bid blind, so could not keep to the cap together

    def decide_for(self, war: War, ref: Ref) -> Decision:
        bids = self._checked(war, ref)
        cuts: list[str] = []
        for side in war.sides.values():
            own = war.of_side(side.id, bids)
            within = spread(ref.rules.bids.cap, own, ref.rules.bids)
            if not ref.rules.bids.cap or within == own:
                continue
            cause = f"{sum(own.values())} for {side.name} is over the cap of {ref.rules.bids.cap}"
            if self.sealed and len(own) > 1:
                cuts.append(f"{cause}, so is cut in proportion [ruling] from {itemised(war, own)}")
                bids |= within
            elif len(own) > 1:
                ref.refuse(BID_CAP, f"{cause}.", field="bids")
        leaders = self._leaders(war, ref)
        totals = dict(zip(war.sides, war.totals(bids), strict=True))
        offered = ", ".join(f"{war.sides[side].name} {bid}" for side, bid in totals.items())
        parts = [itemised(war, bids)] if len(bids) > len(totals) else []
        number = len(war.battles[-1].rounds) + 1
        yield Line(text=f"Round {number} bids: {offered}", working=(*cuts, *parts))
        stands, working = _initiative(leaders, totals, ref)
        yield Line(text=f"The first manoeuvre is for {war.sides[next(iter(stands))].name}", working=working)
        yield from (shown_clue(war, clue) for clue in war.clues if not clue.round)
        yield from lapse_tests(war, ref.rules)
        stored = {side: StoredStand.of(stand) for side, stand in stands.items()}
        yield BidsShown(war=war.id, round=ref.new_id(), bids=bids, stands=stored)

    def _checked(self, war: War, ref: Ref) -> dict[str, int]:
        pools, bids = bidders(war), by_pool(war, self.bids, "bids")
        if missing := [war.commanders[pool].name for pool in pools if pool not in bids]:
            raise Impossible(
                f"No bid is shown until all are in. Missing: {', '.join(missing)}.", field="bids"
            )
        for pool, bid in bids.items():
            name = war.commanders[pool].name
            if pool not in pools:
                ref.refuse("Empty pools do not bid", f"{name} has no Forces in the field.", field="bids")
            elif fault := fault_in(bid, name, pools[pool], ref.rules):
                ref.refuse(fault.rule, fault.cause, field=fault.field)
            if bid < 0:
                raise Impossible("A bid cannot be negative.", field="bids")
        return bids

    def _leaders(self, war: War, ref: Ref) -> list[Commander]:
        named = {war.commander(id_).side: living(war, id_, ref) for id_ in self.leaders}
        if len(named) < len(self.leaders):
            raise Impossible("One commander rolls for each side.", field="leaders")
        return [named.get(side) or ablest(war, side) for side in war.sides]


def _initiative(
    leaders: list[Commander], bids: Mapping[str, int], ref: Ref
) -> tuple[dict[str, Stand], tuple[str, ...]]:
    """Roll initiative: highest first, then the higher Intelligence, then the first side."""
    stands, working = {}, []
    for leader in sorted(leaders, key=lambda leader: ref.state.is_computers(leader.side)):
        die, label = ref.rules.manoeuvres.initiative, f"{leader.name}'s initiative"
        roll = ref.roll(die, leader.side, "initiative", label, automatic=ref.state.is_computers(leader.side))
        total = roll + (digit := tens_digit(leader.intelligence))
        stands[leader.side] = Stand(
            bid=bids[leader.side], commander=leader.id, initiative=total, tactic=leader.best_tactic
        )
        working.append(
            ref.rules.marked("manoeuvres.initiative", f"{leader.name}: {roll} + {digit} = {total}")
        )
    if len({stand.initiative for stand in stands.values()}) == 1:
        working.append("A tie goes to the higher Intelligence, then to the first side [ruling]")
    order = sorted(leaders, key=lambda leader: (-stands[leader.side].initiative, -leader.intelligence))
    return {leader.side: stands[leader.side] for leader in order}, tuple(working)

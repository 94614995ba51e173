"""What waits for one person, in every game. It is asked for on each Command post, so it decides no order."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from warchest.base.exact import counted
from warchest.base.prose import listed
from warchest.gate import SYSTEMS, Gate, approvals
from warchest.systems.chaos import SYSTEM as CHAOS
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.fixtures import fixtures
from warchest.systems.chaos.meetings import battle_told
from warchest.systems.chaos.rounds import League
from warchest.systems.chaos.state import Chaos, Force
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.shared import calls_for_the_gm, handed_in_by
from warchest.workflows.downtime.baskets import Basket
from warchest.workflows.joining.answers import applicants
from warchest.workflows.league.duties import duty_of

Kind = Literal[
    "applicant",
    "dispute",
    "closing",
    "round",
    "request",
    "muster",
    "contract",
    "month",
    "game",
    "challenge",
    "report",
    "trade",
    "basket",
    "repairs",
    "bid",
]
# By a league's task, or else by the edition's next step. Any other is for the GM, or is nothing to do.
_KINDS: dict[str, Kind] = {
    "muster": "muster",
    "sign": "contract",
    "end-contract": "contract",
    "month": "month",
    "mend": "repairs",
    "sell": "repairs",
    "find": "game",
    "roll": "game",
    "challenge": "game",
    "deploy": "game",
    "choose-track": "game",
}


class Matter(NamedTuple):
    """`scope` is the id of the force or the war that it is about, if any."""

    kind: Kind
    text: str
    scope: str = ""


def waiting_for(campaign: Gate) -> list[Matter]:
    """For the campaign's viewer, with what holds up other people first."""
    if campaign.viewer.role == "spectator":
        return []
    with campaign.reading():
        games = campaign.games()
        matters = [
            *(
                Matter("applicant", f"{it.body.name} asks to join with {it.body.force}.")
                for it in applicants(campaign)
                if not it.is_editable
            ),
            *(Matter("request", f"{it.seat} asks: {it.text}") for it in approvals.to_answer(campaign)),
            *(_in_wars(campaign) if "conflict" in games else ()),
        ]
        if CHAOS.name in games:
            state, rules = campaign.state(CHAOS), campaign.rules(CHAOS)
            matters += (_for_the_gm if campaign.viewer.is_gm else _for_a_player)(campaign, state, rules)
        return matters


def _for_the_gm(campaign: Gate, state: Chaos, rules: Edition) -> Iterator[Matter]:
    for force in state.forces.values():
        if not force.owners:
            yield from _offers_to(force, state)
        if not (force.in_track and force.battle and force.battle.forces[0] == force.id):
            continue
        battle = battle_told(force.battle, state)
        for seat in calls_for_the_gm(campaign, state, force)[:1]:
            yield Matter("dispute", f"{seat} calls for your ruling on {battle}.", force.id)
        if seat := handed_in_by(campaign, state, force):
            yield Matter("closing", f"{seat} has reported {battle}. Check it, and close the books.", force.id)
    now = state.league.round
    if now and now.pairs and all(game.result for game in fixtures(state)):
        yield Matter("round", f"Every game of round {len(state.league.rounds)} has been played.")


def _for_a_player(campaign: Gate, state: Chaos, rules: Edition) -> Iterator[Matter]:
    for force in state.forces_of(campaign.viewer):
        is_owner = campaign.viewer.runs(*force.owners)
        if force.retired:
            continue
        if is_owner:
            yield from _offers_to(force, state)
            yield from _owners_move(campaign, state, force, rules)
        elif force.in_track:
            debrief = Debrief.open(campaign, force.id)
            if owed := [
                it.name for it in debrief.units if debrief.may_report(it) and it.id not in debrief.reports
            ]:
                yield Matter("report", f"Report on {listed(owed)} in {debrief.track.name}.", force.id)
        if not force.is_committed:
            yield from _downtime(campaign, force, is_owner=is_owner)


def _offers_to(force: Force, state: Chaos) -> Iterator[Matter]:
    for battle in state.challenges_to(force.id):
        host, track = state.force(battle.forces[0]).name, state.track(battle.track).name
        yield Matter("challenge", f"{host} waits for {force.name} to answer about {track}.", force.id)
    for seller in state.forces.values():
        if count := sum(offer.to == force.id for offer in seller.trade_offers.values()):
            yield Matter("trade", f"{seller.name} has made {force.name} {counted(count, 'offer')}.", force.id)


def _owners_move(campaign: Gate, state: Chaos, force: Force, rules: Edition) -> Iterator[Matter]:
    if state.league == League() and not (force.in_track or (force.battle and force.battle.is_shared)):
        step = rules.schedule.next_step(state, force, rules)
        kind, text = "game" if step.action == "start" else _KINDS.get(step.action), step.text
    else:
        duty = duty_of(campaign, state, force, rules)
        kind = (
            "dispute"
            if duty.stage == "disputed"
            else "report"
            if duty.task == "report"
            else _KINDS.get(duty.task)
        )
        text = duty.text
    if kind and not (kind == "game" and state.challenges_to(force.id)):
        yield Matter(kind, text, force.id)


def _downtime(campaign: Gate, force: Force, *, is_owner: bool) -> Iterator[Matter]:
    def is_theirs(*runners: str) -> bool:
        return is_owner or campaign.viewer.runs(*runners)

    if is_owner and (count := len(Basket.open(campaign, force.id).items)):
        yield Matter(
            "basket",
            f"{force.name} has {counted(count, 'order')} in its basket, not yet confirmed.",
            force.id,
        )
        return
    units = [it for it in force.owned() if is_theirs(it.player) and not it.stored]
    pilots = [
        it for it in force.pilots.values() if it.status == "active" and is_theirs(*force.players_of(it))
    ]
    jobs = (
        (sum(it.grade not in ("intact", "obliterated") for it in units), "unit", "repair"),
        (sum(it.ammo_spent and it.grade != "obliterated" for it in units), "unit", "rearm"),
        (sum(it.wounds > 0 for it in pilots), "pilot", "heal"),
    )
    if to_do := [f"{counted(count, noun)} to {verb}" for count, noun, verb in jobs if count]:
        yield Matter(
            "repairs",
            f"{force.name if is_owner else 'You'} {'has' if is_owner else 'have'} {listed(to_do)}.",
            force.id,
        )


def _in_wars(campaign: Gate) -> Iterator[Matter]:
    """The GM may seal any bid, and is reminded only of those that no player will."""
    from warchest.systems.conflict.views import stage
    from warchest.workflows.war.war_table import WarTable

    for war in campaign.state(SYSTEMS["conflict"]).wars.values():
        for envelope in WarTable(campaign, war.id).envelopes() if stage(war) == "bidding" else ():
            is_a_players = any(it.player for it in war.sharers(envelope.pool))
            if envelope.may_seal and not envelope.sender and is_a_players != campaign.viewer.is_gm:
                yield Matter("bid", f"{envelope.name} has still to seal a bid in {war.name}.", war.id)

"""What a track earns under a contract: combat pay, Reputation, and then salvage."""

import math
from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace

from warchest.base.errors import found
from warchest.base.exact import counted, shown, signed
from warchest.base.limits import DICE_IN_A_ROLL
from warchest.battletech.designs import worse
from warchest.battletech.units import PilotStatus, Unit
from warchest.journal import Decision, Effect, Line
from warchest.systems.chaos import casualties
from warchest.systems.chaos.battles import Battle
from warchest.systems.chaos.branches import Victory
from warchest.systems.chaos.captures import TAKE_NOTHING, Capture, check_capture
from warchest.systems.chaos.contracts import careers, downtime, hires, limits, money, pools, salvage, support
from warchest.systems.chaos.contracts.company import TrackResult, company_of, tour_of
from warchest.systems.chaos.contracts.effects import CompanyChanged, TourChanged
from warchest.systems.chaos.contracts.holdings import Sharing
from warchest.systems.chaos.contracts.offers import Variant
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules
from warchest.systems.chaos.contracts.scores import Score, rate_for, result_of, scores_in, victory_of
from warchest.systems.chaos.fighting import objectives_met
from warchest.systems.chaos.reports import Report
from warchest.systems.chaos.shares import Fought, Share
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Role

_RESULTS = {"success": "a success", "failure": "a failure", "tie": "a tie"}


def fate_of_a_lost_crew() -> PilotStatus | None:
    """Surviving pilots always go home."""
    return None


def _scores(share: Share, state: Chaos) -> tuple[Score, Score]:
    return scores_in(share.report, share.sortie, state.track(share.sortie.track))


def _variants(force: Force, state: Chaos) -> set[Variant | None]:
    """Of every contract in the force's battle."""
    tours = (company_of(state.force(id_)).tour for id_ in (force.battle.forces if force.battle else ()))
    return {tour.contract.variant for tour in tours if tour}


def judged(report: Report, force: Force, battle: Battle, ref: ContractRef) -> tuple[Report, Victory]:
    own, enemy = scores_in(report, battle.sorties[force.id], ref.state.track(battle.track))
    if "cadre" in _variants(force, ref.state):  # all damage is undone, on both sides [ruling]
        unhurt = report.narrowed(lambda _id: False).but(
            salvage=(), surrendered=(), enemies={}, taken={}, prisoners=()
        )
        report = unhurt.but(kills=report.kills)
    enemy_victory = victory_of(enemy, own) if battle.rivals_of(force.id) else None
    return report.but(enemy_victory=enemy_victory), victory_of(own, enemy)


def earn(share: Share, ref: ContractRef) -> Generator[Effect | Line, None, int]:
    force, rules, battle = share.force, ref.rules, found(share.force.battle, "No track is under way.")
    own, enemy = _scores(share, ref.state)
    result, tour = result_of(own, enemy), company_of(force).tour
    scale = limits.scales_played(battle, ref.state)[force.id]
    sp, working = combat_pay_for(share, own, scale, rules)
    finished = f"{force.name} finished" if battle.is_shared else "Finished"
    met = objectives_met(share.report, share.sortie, share.track)
    listed = (f"{name} × {count}" if count > 1 else name for name, count in met.items())
    score = f"{shown(own.points)} to {shown(enemy.points)}"
    text = f"{finished} {share.track.name} with {_RESULTS[result]}, {score}: {signed(sp)} SP"
    yield Line(text=text, working=(*listed, working))
    if "cadre" in _variants(force, ref.state):
        yield Line(text="It was an exercise, so all damage and wounds are undone, and nothing is salvaged")
    yield from pay_for_combat(force, sp, share.track.name, rules)
    if rules.careers:
        is_deferred = tour and tour.contract.variant == "pirate raid"
        sharing = Sharing(pay=0 if is_deferred else sp, scale=scale)
        yield CompanyChanged(force=force.id, sharing=sharing)
    if tour:
        if tour.contract.variant == "piracy":
            yield TourChanged(
                force=force.id, loot=min(tour.loot + _components(share, met, own), DICE_IN_A_ROLL)
            )
        yield from count_result(force, result, rules)
        if "pirate hunt" in _variants(force, ref.state):
            yield from end_the_hunt(force, scale, rules)
    return sp


def _components(share: Share, met: Mapping[str, int], own: Score) -> int:
    """Those ticked; or, from a bare score, as many as it would take."""
    goals = [it for it in share.track.objectives if it.each and it.wp > 0]
    if met or not goals:
        return sum(met.get(it.name, 0) for it in goals)
    return own.points // max(it.wp for it in goals)


def combat_pay_for(share: Share, own: Score, scale: int, rules: ContractRules) -> tuple[int, str]:
    """The product proposes the rate, and the GM may state another [ruling]."""
    report, tour = share.report, company_of(share.force).tour
    variant = tour.contract.variant if tour else None
    if report.combat_pay is not None:
        rate, why = report.combat_pay, f"the GM's rate of {shown(report.combat_pay)}"
    elif tour is None or variant == "piracy":
        return 0, "no combat pay without an employer"
    else:
        is_hurt = bool(report.lost or report.immobilised) or any(
            worse(it, "heavy") for it in report.damage.values()
        )
        key = rate_for(share.victory or "none", met_any=own.met_any, was_hurt=is_hurt)
        rate = getattr(rules.combat_pay, key)
        why = rules.marked(f"combat_pay.{key}", f"{shown(rate)} for {key.replace('_', ' ')}")
    factor = rules.contract_variants.cadre_pay if variant == "cadre" else 1
    sp = math.ceil(rate * scale * factor)
    as_cadre = f" × {shown(factor)} as a cadre" if factor != 1 else ""
    return sp, f"combat pay: {why} × Scale {scale}{as_cadre} = {shown(sp)}"


def pay_for_combat(force: Force, sp: int, what: str, rules: ContractRules) -> Decision:
    if (tour := company_of(force).tour) and tour.contract.variant == "pirate raid":
        yield Line(text=f"The pirates will pay {force.name} when the contract ends, or so they say")
        yield TourChanged(force=force.id, deferred_pay=tour.deferred_pay + sp)
    else:
        yield from money.gain(force, sp, f"{what}: combat pay", "combat pay", rules)


def count_result(force: Force, result: TrackResult, rules: ContractRules) -> Decision:
    yield TourChanged(force=force.id, results=(*tour_of(force).results, result), next_track="")
    change = {"success": rules.reputation.success, "failure": rules.reputation.failure}.get(result, 0)
    yield from money.change_reputation(force, change, _RESULTS[result], rules)


def end_the_hunt(force: Force, scale: int, rules: ContractRules) -> Decision:
    """Two successes running by one side end it, and that side alone is paid for each track left."""
    tour, streak = tour_of(force), rules.contract_variants.hunt_streak
    if tour.settled is None and tour.results[-streak:] in (("success",) * streak, ("failure",) * streak):
        won = tour.results[-1] == "success"
        sp = rules.combat_pay.all_objectives * scale * tour.tracks_left if won else 0
        paid = f": {signed(sp)} SP for the {counted(tour.tracks_left, 'track')} left" if sp else ""
        yield Line(text=f"The pirate hunt is over, and {force.name} has {'won' if won else 'lost'} it{paid}")
        yield TourChanged(force=force.id, settled=won)
        yield from money.gain(force, sp, "The rest of the pirate hunt", "combat pay", rules)


def _has_salvage(winner: Role, share: Share) -> bool:
    track = share.track
    return track.salvage and track.salvage_to in ("winner", "pool", winner) and not share.report.agreed


def loses_the_field(share: Share, ref: ContractRef) -> bool:
    """With no salvage or no winner, each side takes back its own. A pool goes as the report says."""
    own, enemy = _scores(share, ref.state)
    winner: Role = "defender" if share.sortie.role == "attacker" else "attacker"
    return enemy.beats(own) and _has_salvage(winner, share) and share.track.salvage_to != "pool"


def require_the_field(share: Share, ref: ContractRef) -> None:
    own, enemy = _scores(share, ref.state)
    if not own.beats(enemy) and not (share.track.salvage_to == "pool" and enemy.beats(own)):
        ref.refuse("Salvage needs a victory", "Only the winner has salvage.", TAKE_NOTHING, field="salvage")
    if not _has_salvage(share.sortie.role, share):
        ref.refuse(
            "No salvage",
            f"The {share.sortie.role} has no salvage from this {share.track.name}.",
            TAKE_NOTHING,
            field="salvage",
        )


def take_spoils(battle: Sequence[Fought], captures: Sequence[Capture], ref: ContractRef) -> Decision:
    """A rival's wreck is lost to its owner, and is the winner's salvage. It joins a roster only if bought."""
    shares = {fought.share.force.id: fought.share for fought in battle}
    lost = {fought.share.force.id: list(fought.lost) for fought in battle}
    for capture in captures:
        check_capture(capture, shares[capture.taker.id], ref)
        if capture.takes_the_unit:
            lost[capture.loser.id].append(capture.unit)
            yield from casualties.lose(capture.loser, capture.unit)
    sides = found(battle[0].share.force.battle, "No track is under way.").sides
    for side, rivals in sides, sides[::-1]:
        winners = [fought for fought in battle if fought.share.force.id in side]
        wrecks = [wreck for fought in winners for wreck in fought.sortie.wrecks]
        if winners and _may_salvage(winners[0].share, ref):
            wrecks += [unit for id_ in rivals for unit in lost[id_]]
            wrecks += [] if rivals else _left_by_the_opfor(winners[0].share, ref)
        yield from salvage.share_out(wrecks, [fought.share.force for fought in winners], ref)
        if winners and winners[0].share.track.salvage_to == "pool":
            own, enemy = _scores(winners[0].share, ref.state)
            if own.beats(enemy) or enemy.beats(own):
                others = [fought for fought in battle if fought.share.force.id in rivals]
                yield from pools.check_the_picks(winners, others, lost, len(wrecks), has_won=own.beats(enemy))
    for fought in battle:
        if company_of(fought.share.force).tour:
            yield from support.record_losses(fought, lost[fought.share.force.id], ref.rules)


def _left_by_the_opfor(share: Share, ref: ContractRef) -> list[Unit]:
    """Every enemy that is left down on the field is the winner's. In a pool, those are the enemy's picks."""
    is_all_taken = share.report.enemies and share.track.salvage_to != "pool"
    return [
        replace(enemy.unit, id=ref.new_id(f"left-{enemy.key}"), pilot="")
        for enemy in (share.force.faced[-1].enemies if is_all_taken else ())
        if enemy.fate in ("destroyed", "captured")
    ]


def _may_salvage(share: Share, ref: ContractRef) -> bool:
    return _has_salvage(share.sortie.role, share) and (
        share.victory != "none" or share.track.salvage_to == "pool"
    )


def settle(fought: Fought, ref: ContractRef) -> Decision:
    force = fought.share.force
    company = company_of(force)
    if tour := company.tour:
        yield from support.cover(fought)
        yield TourChanged(force=force.id, fought=tuple(dict.fromkeys((*tour.fought, *fought.sortie.pilots))))
    yield from hires.settle(fought, ref)
    yield CompanyChanged(
        force=force.id,
        tracks_this_month=company.tracks_this_month + 1,
        healed_since_track={},
        is_skipping=False,
        # After the track that follows a skip, a force that is still in debt must choose again.
        debt_allowed_for=1 if company.is_skipping and company_of(force).debt else None,
        sharing=company.sharing.but(pilots=fought.sortie.pilots) if ref.rules.careers else None,
    )
    yield from downtime.make_ready(force)
    yield from downtime.set_the_time(force, ref)
    if waiting := careers.sharers(force):
        yield Line(
            text=f"Named pilots who may now be given their shares: {', '.join(it.name for it in waiting)}"
        )


def warnings(force: Force) -> Decision:
    if debt := company_of(force).debt:
        yield Line(text=f"{force.name} still owes {shown(debt)} SP", warning=True)

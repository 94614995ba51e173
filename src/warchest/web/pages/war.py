"""The War page: the live table, with its sealed bids and votes, and the battle reports."""

from collections.abc import Mapping
from typing import Any

from starlette.responses import Response

from warchest.analysis.conflict import advice
from warchest.base.errors import Impossible
from warchest.base.records import validated
from warchest.dice import parse_typed
from warchest.systems.conflict import SYSTEM, computer, views
from warchest.systems.conflict.battles import feats_left
from warchest.systems.conflict.commanders import acquisition_penalty, sheet
from warchest.systems.conflict.interception import may_intercept
from warchest.systems.conflict.rules import ConflictRules
from warchest.systems.conflict.skills import among
from warchest.systems.conflict.state import Battle, Commander, Conflicts, War
from warchest.systems.conflict.story import story
from warchest.systems.conflict.tactics import Fight, tactics_tests
from warchest.systems.conflict.triage import beyond_help
from warchest.web.charts import Series
from warchest.web.errors import NotFound
from warchest.web.forms.flow import carry_out
from warchest.web.panels.war_odds import Solving, picture, solve
from warchest.web.routing import Page
from warchest.web.versions import unmoved, version_of
from warchest.web.visit import Visit
from warchest.workflows.records.accounts import accounts


def _version(state: Conflicts, ids: Mapping[str, str]) -> object:
    """The round and its stage, with what the order's own side has done in it and is owed."""
    if not (war := state.wars.get(ids["war"])):
        return None
    battle = war.battles[-1] if war.battles else None
    round_ = battle.last_round if battle else None
    commander = war.commanders.get(ids.get("commander", ""))
    side = commander.side if commander else ids.get("side", "")
    feats = battle.feats.count(commander.id) if battle and commander else 0
    stand = round_.stands.get(side) if round_ else None
    return battle and battle.id, round_ and round_.id, views.stage(war), war.sides.get(side), stand, feats


page = Page("War", "/war", order=110, icon="war", game=SYSTEM.name, version=_version)

BY_VOTE = "vote"


def _war(visit: Visit) -> War:
    """The one in the address; else the latest that goes on, preferring this person's."""

    def interest(war: War) -> tuple[bool, bool]:
        return not war.ending, visit.viewer.runs(*(each.player for each in war.commanders.values()))

    if war := visit.chosen("war", dict(reversed(visit.state(SYSTEM).wars.items())), interest):
        return war
    raise NotFound("There is no such war.")


def _render(visit: Visit, war: War, template: str, **more: Any) -> Response:
    rules = visit.campaign.rules(SYSTEM)
    more |= {"stage": views.stage(war), "next_step": views.next_step(war, rules)}
    return visit.render(f"war/{template}.html", war=war, rules=rules, **more)


@page.get()
def table(visit: Visit) -> Response:
    if not visit.state(SYSTEM).wars:
        return visit.render("war/none.html")
    war, rules = _war(visit), visit.campaign.rules(SYSTEM)
    living = {
        side: {each.id: each.name for each in war.commanders_of(side) if not each.slain} for side in war.sides
    }
    return _render(
        visit,
        war,
        "table",
        sheets={id_: _sheet(war, commander, rules) for id_, commander in war.commanders.items()},
        living=living,
        resources={name: name for name in rules.commanders.resources},
        intercepting=may_intercept(war, rules),
        treating=[
            side for side in war.sides.values() if side.triages and not beyond_help(war, side.id, rules)
        ],
        told=_told(war, war.battles[-1]) if war.battles else None,
        step=_step(visit, war),
        computers_limit=computer.LIMIT,
        version=version_of(visit, SYSTEM.name, {"war": war.id}),
    )


def _sheet(war: War, commander: Commander, rules: ConflictRules) -> dict[str, Any]:
    skills = {name: str(skill) for name, skill in commander.skills.items()}
    pool = {"reserve": war.commanders[commander.pool].reserve, "forces": war.in_field.get(commander.pool, 0)}
    return {
        "sheet": sheet(commander),
        "penalty": acquisition_penalty(war, commander, rules),
        "feats": feats_left(war, commander, rules),
        "intercepts_with": among(commander, rules.interception.skills),
        "treats_with": among(commander, rules.triage.skills),
        "tactics": {name: f"{name} {training:+}" for name, training in commander.tactics.items()},
        "skills": {name: f"{name} {rating}" for name, rating in skills.items()},
        "was": vars(commander) | pool | {"skills": skills},
    }


def _thinking(visit: Visit, war: War) -> Solving | None:
    """How far the computer has got with its bid, if it has one to work out."""
    return solve(visit, war) if war.solo and not computer.is_past_limit(war) else None


def _step(visit: Visit, war: War) -> dict[str, Any]:
    table, rules = visit.campaign.war(war.id), visit.campaign.rules(SYSTEM)
    if views.stage(war) == "bidding":
        return {"envelopes": table.envelopes(), "solver": _thinking(visit, war)}
    if round_ := war.battle and war.battle.open_round:
        tests = dict(zip(war.sides, tactics_tests(war, round_, "", {}, rules), strict=True))
        votes = {"votes": table.votes(), "own_vote": table.own_vote()}
        return {"round": round_, "tests": tests, "prospects": advice.prospects(war, rules), **votes}
    return {}


def _told(war: War, battle: Battle) -> dict[str, Any]:
    """The story, and its chart: a point for each round, and for whatever else changed the Forces."""
    passages, points = story(war, battle), [("Start", war.totals(battle.committed))]
    for passage in passages:
        if passage.forces and (passage.round or passage.forces != points[-1][1]):
            label = f"Round {passage.round}" if passage.round else passage.heading.partition(":")[0]
            points.append((label, passage.forces))
    series = [
        Series(side.name, [forces[at] for _, forces in points]) for at, side in enumerate(war.sides.values())
    ]
    last_round = max((at for at, passage in enumerate(passages) if passage.round), default=1)
    chart = {"labels": [label for label, _ in points], "series": series}
    return {"battle": battle, "passages": passages, "latest": passages[last_round:], **chart}


@page.get("/odds")
def odds(visit: Visit) -> Response:
    war = _war(visit)
    own = (side for side in war.sides if side != war.solo and visit.viewer.runs(*war.players_of(side)))
    side = visit.text("side") if visit.text("side") in war.sides else next(own, next(iter(war.sides)))
    solver = solve(visit, war, side) if views.stage(war) == "bidding" else None
    return _render(visit, war, "odds", side=side, solver=solver, picture=picture)


@page.get("/records")
def records(visit: Visit) -> Response:
    war = _war(visit)
    return _render(visit, war, "records", accounts=accounts(visit.campaign, SYSTEM.name, war.id))


@page.get("/report")
def report(visit: Visit) -> Response:
    war = _war(visit)
    battles = {battle.number: battle for battle in war.battles}
    number = visit.number("battle", len(battles))
    if battles and number not in battles:
        raise NotFound("There is no such battle.")
    return _render(visit, war, "report", told=_told(war, battles[number]) if number in battles else None)


def _numbers(visit: Visit, prefix: str, ids: dict[str, Any]) -> dict[str, int]:
    return {id_: number for id_ in ids if (number := visit.number(f"{prefix}.{id_}")) is not None}


def _ask(visit: Visit, title: str, cautions: list[str], *, may_keep: bool = False) -> Response | None:
    """A sheet that asks about these, unless the person has just agreed to them all."""
    if set(cautions) <= set(visit.texts("agreed")):
        return None
    # Agreeing to replace a bid stands in for having seen it.
    sent = [(name, it) for name, it in visit.form.multi_items() if not name.startswith("seen.")]
    passed_on = [(name, it) for name, it in sent if name not in ("_once", "_back", "agreed", "keep")]
    return visit.render(
        "war/ask.html",
        war=_war(visit),
        title=title,
        cautions=cautions,
        may_keep=may_keep,
        passed_on=passed_on,
    )


@page.post("/seal", who="player", again=table)
def seal(visit: Visit) -> Response:
    war = _war(visit)
    if not (bids := _numbers(visit, "bid", war.commanders)):
        raise Impossible("Type a bid first.")
    with visit.campaign.writing(), unmoved(visit.campaign, visit.text("_version")):
        table = visit.campaign.war(war.id)
        others = {it.pool for it in table.envelopes() if it.may_seal and it.bid is None}
        replaced = table.replaced_by({pool: bid for pool, bid in bids.items() if pool in others})
        if asking := _ask(visit, "Seal the bid", replaced):
            return asking
        for pool, bid in bids.items():
            table.seal(pool, bid, seen=visit.number(f"seen.{pool}"))
    return visit.back()


@page.post("/reveal")
def reveal(visit: Visit) -> Response:
    """There is no preview, since it would show the GM the sealed bids while they could still change."""
    war = _war(visit)
    table, bids = visit.campaign.war(war.id), _numbers(visit, "bid", war.commanders)
    if visit.text("keep"):
        bids = {pool: bid for pool, bid in bids.items() if not table.replaced_by({pool: bid})}
    if any(envelope.solo and envelope.pool not in bids for envelope in table.envelopes()):
        thinking = _thinking(visit, war)
        if thinking and not thinking.play:
            raise Impossible(thinking.trouble or "The computer is still working out its bid.")
    with unmoved(visit.campaign, visit.text("_version")):
        replaced = table.replaced_by(bids)
        if asking := _ask(visit, "Show the bids", replaced + table.lapsing(), may_keep=bool(replaced)):
            return asking
        outcome = table.reveal(
            bids,
            leaders=[leader for leader in visit.texts("leader") if leader],
            dice=parse_typed(" ".join(visit.texts("initiative"))),
            overrule=visit.text("overrule"),
            private_note=bool(visit.text("private")),
            once=visit.once,
        )
    return visit.back(outcome)


@page.post("/vote", who="player", again=table)
def vote(visit: Visit) -> Response:
    with unmoved(visit.campaign, visit.text("_version")):
        visit.campaign.war(_war(visit).id).vote(visit.text("side") or None)
    return visit.back()


@page.post("/fight")
def fight(visit: Visit) -> Response:
    war, plan = _war(visit), visit.text("plan")
    chosen = (
        {"votes": visit.campaign.war(war.id).votes()} if plan == BY_VOTE else {"better_plan": plan or None}
    )
    fields = {"war": war.id, "modifiers": _numbers(visit, "modifier", war.sides), **chosen}
    return carry_out(visit, [validated(Fight, fields, "The round")], "Fight the round")

"""Random legal actions, played to the end."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from tests.skirmish.playing import Table, rules_of
from warchest import Impossible, Refused
from warchest.gate.log import seen
from warchest.journal import Viewer
from warchest.systems.skirmish import SYSTEM
from warchest.systems.skirmish.effects import GrenadeExploded, GrenadeLive

SWITCHES = list(rules_of("atow").house.model_dump())
BLUE = Viewer("player", "Blue seat")
# The simple actions that each takes by the rules; the rest are incidental or free.
SIMPLE = dict.fromkeys(["shoot", "melee", "throw", "cook", "ready", "stow", "pick-up", "reload"], 1)
SIMPLE |= dict.fromkeys(["clear-stun", "look", "lead", "run", "crawl"], 1)
SIMPLE |= dict.fromkeys(["aim", "suppress", "recover", "stop-bleeding", "hide", "sprint", "evade"], 2)
INCIDENTAL = ("walk", "stance", "drop")
ACTS = (*SIMPLE, *INCIDENTAL, "hold", "interrupt", "done", "enter", "leave")


def set_up(chance, pack, **switches):
    rules = rules_of(pack, **switches)
    figures = [
        {
            "name": f"{side}{number}",
            "side": side,
            "squad": chance.choice("AB"),
            "player": f"{side} seat",
            "archetype": (archetype := chance.choice(list(rules.archetypes))),
            "weapons": chance.choice([(), ("Mini grenade", "Mini grenade", "Submachine gun")]),
            "hidden": rules.house.stealth and archetype in ("Scout", "Medic"),
        }
        for side in ("Blue", "Red")
        for number in range(3)
    ]
    grouping = chance.choice(["figure", "figure", "squad", "team"])
    return Table(pack, *figures, initiative=grouping, start=False, seed=str(chance.random()), **switches)


def any_order(chance, skirmish):
    """Mostly for whoever is up, but for anyone now and then, the fallen included."""
    figures = list(skirmish.figures.values())
    actor = skirmish.up if skirmish.up and chance.random() < 0.85 else chance.choice(figures)
    enemies = [it for it in skirmish.active if it.side != actor.side]
    other = chance.choice(enemies if enemies and chance.random() < 0.7 else figures).name
    item = chance.choice(actor.items).name
    fire = chance.choice([{}, {}, {"burst": chance.randint(2, 12)}, {"accuracy": 6}, {"edge": 1}])
    zone = {"zone": chance.choice([*skirmish.zones] or [""])}
    verb, fields = chance.choice(
        [
            *[("shoot", {"target": other, "range": chance.choice(["short", "long"]), **fire})] * 12,
            *[(verb, {}) for verb in ("throw", "cook", "clear-stun", "clear-stun", "done", "hold", "drop")],
            *[(verb, {}) for verb in ("stow", "reload", "look", "aim", "recover", "hide", "stop-bleeding")],
            *[(verb, {"weapon": item}) for verb in ("ready", "ready", "pick-up")],
            *[(verb, zone) for verb in ("enter", "enter", "leave")] * len(skirmish.zones),
            ("melee", {"target": other}),
            ("lead", {"friend": other}),
            *[("suppress", {"caught": {other: "light"}})] * 3,
            ("stance", {"stance": chance.choice(["stand", "prone"])}),
            ("move", {"pace": chance.choice(["walk", "run", "crawl", "sprint", "evade"]), "anyway": True}),
        ]
    )
    if actor.stunned and chance.random() < 0.5:
        return "clear-stun", actor.name, {}
    if not actor.hand and chance.random() < 0.5:
        return chance.choice(["ready", "pick-up"]), actor.name, {"weapon": item}
    if skirmish.holding and chance.random() < 0.2:
        return "interrupt", skirmish.name_of(chance.choice(skirmish.holding)), {}
    return verb, actor.name, fields


def what_is_due(chance, skirmish):
    """The step that the table asks for. It must always be legal."""
    if skirmish.offers:
        offer = skirmish.offers[0]
        return (
            "edge-spend" if chance.random() < 0.5 else "edge-decline",
            skirmish.name_of(offer.figure),
            {},
        )
    if skirmish.going_off:
        near = [it for it in skirmish.active if chance.random() < 0.3]
        return "blast", None, {"caught": {it.name: chance.randint(1, 9) for it in near}}
    if swept := next((it for it in skirmish.active if it.sweeps), None):
        return "swept", swept.name, {"outside": chance.random() < 0.5}
    if watched := next((it for it in skirmish.active if it.searches), None):
        return "spot", watched.name, {}
    return ("done", skirmish.up.name, {}) if skirmish.phase == "activations" else ("initiative", None, {})


class Watcher:
    """Keeps its own books from the commands that were accepted, and holds the state to them."""

    def __init__(self, table):
        self.table, self.spent, self.lit, self.exploded, self.verbs = (
            table,
            Counter(),
            set(),
            Counter(),
            set(),
        )
        self.story = []

    def play(self, verb, name, fields):
        table, before = self.table, self.table.skirmish
        actor = name and table[name]
        outcome = table(verb, name, roll=True, **fields)
        self.story.append(([line.text for line in outcome.lines], outcome.rolls))
        effects = table.steps[0].effects
        self.lit |= {it.grenade.id for it in effects if isinstance(it, GrenadeLive)}
        self.exploded.update(it.grenade for it in effects if isinstance(it, GrenadeExploded))
        self.verbs.add(verb)
        if fields.get("pace", verb) in ACTS and not (before.offers and table.skirmish.phase == "over"):
            self.check_action(fields.get("pace", verb), actor, fields, before.turn)
        self.check_secrets(before, outcome)
        for figure in table.skirmish.figures.values():
            assert figure.edge >= 0
            assert all(it.points <= figure.edge for it in table.skirmish.offers if it.figure == figure.id)
            assert all(min(it.loaded, it.magazines, it.carried, it.dropped) >= 0 for it in figure.items)

    def check_action(self, action, actor, fields, turn):
        assert actor.active
        self.spent[turn, actor.id, "simple"] += SIMPLE.get(action, 0)
        self.spent[turn, actor.id, "incidental"] += action in INCIDENTAL
        assert self.spent[turn, actor.id, "simple"] <= 2
        assert self.spent[turn, actor.id, "incidental"] <= 5
        assert not (actor.stunned and action in SIMPLE and action != "clear-stun")
        if action in ("shoot", "suppress"):
            gun = actor.in_hand
            rounds = fields.get("burst") or fields.get("accuracy") or 1
            rounds = 2 * gun.issued.burst if action == "suppress" else rounds
            assert self.table[actor.name].in_hand.loaded == gun.loaded - rounds >= 0

    def check_secrets(self, before, outcome):
        table = self.table
        hidden = [it for it in table.skirmish.figures.values() if it.hidden and it.side == "Red"]
        if hidden := [it for it in hidden if before.figures[it.id].hidden]:
            view = SYSTEM.view(table.world.state(SYSTEM), BLUE)
            report = SYSTEM.report(view, table.rules, before.id)
            shown = str((view, report, seen(BLUE, [(outcome.lines, outcome.rolls)])))
            assert [it.name for it in hidden if it.name in shown or repr(it.id) in shown] == []


def play_out(chance, table):
    watcher = Watcher(table)
    watcher.play("initiative", None, {})
    while table.skirmish.phase != "over":
        if table.skirmish.turn > 12 and not table.skirmish.called:
            watcher.play("call", None, {})
        elif chance.random() < 0.12 or table.skirmish.going_off:
            watcher.play(*what_is_due(chance, table.skirmish))
        else:
            with suppress(Refused, Impossible):
                watcher.play(*any_order(chance, table.skirmish))
    assert watcher.exploded == Counter(watcher.lit)
    assert (table.skirmish.grenades, table.skirmish.zones) == ({}, {})
    return watcher


@pytest.mark.parametrize("seed", range(3))
def test_random_skirmishes(pack, seed):
    chance = Random(seed)
    assert len(play_out(chance, set_up(chance, pack)).verbs) > 10


@pytest.mark.parametrize("seed", range(3))
def test_any_mix_of_switches(seed):
    chance = Random(seed)
    table = set_up(chance, "scrapyard", **{switch: chance.random() < 0.5 for switch in SWITCHES})
    assert len(play_out(chance, table).verbs) > 10


def test_with_every_switch_off_the_same_skirmish_is_played_as_by_the_book():
    def story(pack, **switches):
        chance = Random(7)
        return play_out(chance, set_up(chance, pack, **switches)).story

    assert story("scrapyard", **dict.fromkeys(SWITCHES, False)) == story("atow") != story("scrapyard")

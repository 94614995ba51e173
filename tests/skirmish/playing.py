"""A skirmish in memory, played by real commands with exactly the dice that a test names."""

from functools import cache

import pytest

from warchest import Order, Refused, command
from warchest.campaign import SYSTEMS
from warchest.gate.deciding import EntryBuilder, Supplier
from warchest.journal import GM
from warchest.journal.adoption import AdoptRules
from warchest.journal.world import World
from warchest.packs import amended
from warchest.systems.skirmish import SYSTEM

PASS, MISS = 11, 2  # a roll that passes the checks here with no extra die; the double 1


@cache
def rules_of(pack, **switches):
    changes = {f"house.{switch}": on for switch, on in switches.items()}
    return amended(SYSTEM.load_pack(pack), changes) if changes else SYSTEM.load_pack(pack)


@cache
def _world_with(pack, **switches):
    world = World(SYSTEMS)
    EntryBuilder(world, 1, GM, "", Supplier(), False).decide(
        [AdoptRules.of(SYSTEM, rules_of(pack, **switches))]
    )
    world.rules(SYSTEM)
    return world


def figure(name, side, *weapons, armour="None", skills=None, player="", hidden=False, **more):
    """Every attribute is 5 but EDG, which is 1, so no link applies. Small Arms 4 needs a 3."""
    scores = {key: more.pop(key) for key in list(more) if key.isupper()}
    attributes = dict.fromkeys(("STR", "BOD", "RFL", "DEX", "INT", "WIL", "CHA"), 5) | {"EDG": 1} | scores
    return more | {
        "name": name,
        "side": side,
        "attributes": attributes,
        "skills": {"Small Arms": 4} if skills is None else skills,
        "weapons": weapons or ("TK assault rifle",),
        "armour": armour,
        "player": player,
        "hidden": hidden,
    }


class Table:
    """Unless `start` is false, the first turn begins with the figures in the order given."""

    def __init__(self, pack, *figures, initiative="figure", start=True, seed="", **switches):
        self.world, self.entry, self.seed = _world_with(pack, **switches), 1, seed
        self.rules = rules_of(pack, **switches)
        self("new", name="Yard", initiative=initiative)
        for each in figures or (figure("Ash", "Blue"), figure("Rex", "Red")):
            self("figure-add", **each)
        if start:
            self.next_turn()

    def __call__(
        self, verb, figure=None, *, dice=(), overrule="", by=GM, preview=False, roll=False, **fields
    ):
        named = {"figure": figure} if figure else {}
        order = Order(command(f"skirmish.{verb}", **named, **fields), dice, overrule, roll_rest=roll)
        builder = EntryBuilder(self.world.fork(), self.entry + 1, by, self.seed, Supplier(), preview)
        outcome = builder.decide([order])
        assert roll or preview or all(it.typed for it in outcome.rolls), outcome.rolls
        if not preview:
            self.world, self.entry, self.steps = builder.world, self.entry + 1, builder.steps
        return outcome

    def __getitem__(self, name):
        return next(figure for figure in self.skirmish.figures.values() if figure.name == name)

    @property
    def skirmish(self):
        return next(iter(self.world.state(SYSTEM).skirmishes.values()))

    @property
    def queue(self):
        return [self.skirmish.name_of(id_) for id_ in self.skirmish.queue]

    @property
    def fuses(self):
        return [grenade.fuse for grenade in self.skirmish.grenades.values()]

    def next_turn(self):
        return self("initiative", dice=range(12, 12 - len(self.skirmish.active), -1))

    def done(self, *names):
        for name in names:
            self("done", name)

    def refused(self, verb, figure=None, **fields):
        """The name of the rule that refuses."""
        with pytest.raises(Refused) as refusal:
            self(verb, figure, preview=True, **fields)
        return refusal.value.rule

    def needs(self, verb, figure, **fields):
        """The number needed for this command's first check, read from its working under either pack."""
        lines = self(verb, figure, preview=True, **fields).lines
        working = next(line.working[0] for line in lines if "needs" in line.text or "against" in line.text)
        if self.rules.house.signs:
            return int(working.rpartition("= ")[2].replace("−", "-"))
        words = working.split()
        bonus = sum(
            int(words[at + 1]) * {"+": 1, "−": -1}[it] for at, it in enumerate(words) if _signs(words, at)
        )
        return int(words[-1]) - bonus

    def hurt(self, name):
        return self[name].damage, self[name].fatigue


def _signs(words, at):
    return words[at] in "+−" and words[at + 1].isdecimal()


def told(outcome):
    return "\n".join(text for line in outcome.lines for text in (line.text, *line.working))

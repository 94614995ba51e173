"""What the Skirmish page offers the figure that is up. Previews say what is legal, so no rule is here."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from warchest.analysis.shots import ShotOdds, odds_of
from warchest.base.errors import Refused, WarchestError
from warchest.base.exact import shown
from warchest.base.memo import cached_property
from warchest.gate.commands import command
from warchest.systems.skirmish.hands import weapon_of
from warchest.systems.skirmish.modifiers import reach
from warchest.systems.skirmish.movement import allowances
from warchest.systems.skirmish.rules import Band, Cost, SkirmishRules, Weapon
from warchest.systems.skirmish.shooting import Shoot, accuracy_term
from warchest.systems.skirmish.state import Figure, Skirmish
from warchest.web.templating import words
from warchest.web.visit import Visit

Options = list[tuple[str, str]]

_CHECK = ["modifier", "edge", "edge_after"]


@dataclass
class ActionButton:
    """A button, with the fields that it fixes and those that its form asks for."""

    verb: str
    label: str
    cost: Cost | None = None
    given: dict[str, Any] = field(default_factory=dict)
    ask: list[str] = field(default_factory=list)
    choices: dict[str, Options] = field(default_factory=dict)
    refusal: Refused | None = None

    @property
    def first(self) -> dict[str, str]:
        """What its form starts with."""
        firsts = {name: listed[0][0] for name, listed in self.choices.items() if listed and name != "caught"}
        return firsts | ({"range": "short"} if "range" in firsts else {})


@dataclass
class LinedUp:
    """The shot that the chips describe: its odds, or why it cannot be taken."""

    target: str
    odds: ShotOdds | None = None
    error: WarchestError | None = None


def shot_fields(lit: Callable[[str], str]) -> dict[str, str]:
    """The order's fields, from what each of the chips says. A `mode` is a field and its rounds: `burst:3`."""
    mode, _, rounds = lit("mode").partition(":")
    fields = {name: lit(name) for name in ("target", "range", "cover", "edge", "modifier")} | {mode: rounds}
    return {name: it for name, it in fields.items() if it}


def options(figures: list[Figure]) -> Options:
    return [(figure.id, figure.name) for figure in figures]


@dataclass
class Panel:
    visit: Visit
    skirmish: Skirmish
    rules: SkirmishRules
    figure: Figure

    @cached_property
    def own(self) -> dict[str, Any]:
        return {"skirmish": self.skirmish.id, "figure": self.figure.id}

    @cached_property
    def acting(self) -> dict[str, Any]:
        """With a grenade cooking, every action is previewed with its warning, which is the asking."""
        return self.own | ({"anyway": True} if self.skirmish.cooking(self.figure) else {})

    @cached_property
    def weapon(self) -> Weapon | None:
        return weapon_of(self.figure.in_hand, self.rules) if self.figure.in_hand else None

    @cached_property
    def targets(self) -> Options:
        return options([it for it in self.skirmish.active if it.side != self.figure.side and not it.hidden])

    @cached_property
    def bands(self) -> list[tuple[Band, str]]:
        limits = reach(self.weapon, self.figure, self.rules) if self.weapon else {}
        return [(band, f"{words(band)}\n≤{shown(metres)} m") for band, metres in limits.items()]

    @cached_property
    def modes(self) -> Options:
        """Each burst for accuracy that buys something more, and each burst for damage."""
        item = self.figure.in_hand
        most = min(self.weapon.burst, item.loaded) if self.weapon and item else 0
        steps: dict[int, int] = {}
        for rounds in range(2, most + 1) if self.rules.house.burst_for_accuracy else ():
            steps.setdefault(accuracy_term(rounds, self.rules).value, rounds)
        return [
            ("", "Single shot"),
            *((f"accuracy:{rounds}", f"{rounds} for accuracy") for worth, rounds in steps.items() if worth),
            *((f"burst:{rounds}", f"{rounds} for damage") for rounds in range(2, most + 1)),
        ]

    def chosen(self, name: str, among: Options | None = None) -> str:
        """What was tapped for this figure in this turn, if it is still on offer."""
        value = self.visit.text(name) if self.visit.text("for") == self.key else ""
        return value if among is None or value in dict(among) else ""

    @property
    def key(self) -> str:
        return f"{self.figure.id}/{self.skirmish.turn}"

    @property
    def may_shoot(self) -> bool:
        return any(choice.verb == "shoot" and not choice.refusal for choice in self.choices)

    @cached_property
    def shot(self) -> LinedUp | None:
        if not (target := self.chosen("target", self.targets)):
            return None
        lit = shot_fields(lambda name: self.chosen(name, self.modes if name == "mode" else None))
        shot = LinedUp(target)
        try:
            order = command("skirmish.shoot", **self.acting, **lit)
            assert isinstance(order, Shoot)
            shot.odds = odds_of(order, self.skirmish, self.rules)
            self.visit.campaign.preview(order)
        except WarchestError as error:
            shot.error = error
        return shot

    @cached_property
    def choices(self) -> list[ActionButton]:
        """All that makes sense now, each with the rule that would refuse it, if one would."""
        sensible = []
        for choice in (*self._attacks(), *self._handling(), *self._others(), *self._moves()):
            choice.given = (self.acting if choice.cost else self.own) | choice.given
            try:
                self.visit.campaign.preview(
                    command(f"skirmish.{choice.verb}", **choice.given, **choice.first)
                )
            except Refused as refusal:
                choice.refusal = refusal
            except WarchestError:
                continue
            sensible.append(choice)
        return sensible

    @property
    def refused(self) -> dict[tuple[str, str], list[ActionButton]]:
        """By the rule's name and what it says."""
        by_rule = defaultdict(list)
        for choice in self.choices:
            if it := choice.refusal:
                by_rule[it.rule, f"{it.cause} {it.way_out}"].append(choice)
        return by_rule

    def _attacks(self) -> Iterator[ActionButton]:
        cost, ranges = self.rules.actions, {"range": [(str(band), text) for band, text in self.bands]}
        covers = {"cover": [(str(grade), words(grade)) for grade in self.rules.cover]}
        others = options([it for it in self.skirmish.active if it is not self.figure])
        if self.figure.stunned:
            yield ActionButton("clear-stun", "Clear stun", cost["clear-stun"])
        if self.weapon and self.weapon.shots:
            shot = ["target", "range", "cover", "burst", "accuracy", *_CHECK]
            yield ActionButton("shoot", "Shoot", cost["attack"], {}, shot, {"target": self.targets} | ranges)
            yield ActionButton("aim", "Aim", cost["aim"])
            yield ActionButton("reload", "Reload", cost["reload"])
        if self.weapon and self.weapon.falls:
            yield ActionButton(
                "throw", "Throw", cost["throw"], {}, ["spot", "range", "cover", *_CHECK], ranges | covers
            )
            yield ActionButton("cook", "Cook off", cost["cook-off"])
        if self.weapon and self.weapon.burst:
            zone = ["zone", "range", "caught", "modifier"]
            yield ActionButton(
                "suppress", "Suppress", cost["suppress"], ask=zone, choices=ranges | {"caught": others}
            )
        yield ActionButton(
            "melee", "Melee", cost["attack"], ask=["target", *_CHECK], choices={"target": self.targets}
        )

    def _handling(self) -> Iterator[ActionButton]:
        cost = self.rules.actions
        for item in self.figure.items:
            if item in self.figure.stowed:
                yield ActionButton("ready", f"Ready {item.name}", cost["ready"], {"weapon": item.name})
            if item.dropped:
                yield ActionButton("pick-up", f"Pick up {item.name}", cost["pick-up"], {"weapon": item.name})
        if self.figure.hand:
            yield ActionButton("stow", f"Stow {self.figure.hand}", cost["stow"])
            yield ActionButton("drop", f"Drop {self.figure.hand}", cost["drop"])

    def _others(self) -> Iterator[ActionButton]:
        cost, figure = self.rules.actions, self.figure
        friends = [it for it in self.skirmish.figures.values() if it.side == figure.side]
        led = options([it for it in friends if it.active and it is not figure])
        patients = options([it for it in friends if it.bleeding and it.status != "withdrawn"])
        yield ActionButton("lead", "Lead", cost["lead"], ask=["friend"], choices={"friend": led})
        if self.rules.house.stealth:
            yield ActionButton("look", "Look for hidden enemies", cost["look"], ask=_CHECK)
        yield ActionButton("hide", "Hide", cost["hide"], ask=["watched", *_CHECK])
        yield ActionButton("recover", "Recover fatigue", cost["recover"])
        aid = ["patient", *_CHECK]
        if patients:
            yield ActionButton(
                "stop-bleeding", "Stop bleeding", cost["stop-bleeding"], {}, aid, {"patient": patients}
            )

    def _moves(self) -> Iterator[ActionButton]:
        cost = self.rules.actions
        for pace, metres in allowances(self.figure, self.rules).items():
            yield ActionButton("move", f"{words(pace)} ≤{metres} m", cost[pace], {"pace": pace}, ["metres"])
        yield ActionButton("stance", "Stand", cost["stand"], {"stance": "stand"})
        yield ActionButton("stance", "Crouch", cost["crouch"], {"stance": "crouch"})
        yield ActionButton("stance", "Go prone", cost["go-prone"], {"stance": "prone"})
        yield ActionButton("withdraw", "Leave the table", cost["withdraw"])
        for zone in self.skirmish.zones.values():
            yield ActionButton("enter", f"Enter {zone.name}", None, {"zone": zone.id}, ["cover", "through"])
            yield ActionButton("leave", f"Leave {zone.name}", None, {"zone": zone.id})

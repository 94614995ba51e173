"""The shape of a skirmish pack. Every modifier adds to the number needed."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from warchest.base.exact import Exact, Number, round_half_up
from warchest.base.names import folded, nearest
from warchest.base.records import Name, Record
from warchest.packs import Formula, Over, Pack


def _upper(word: object) -> object:
    return word.upper() if isinstance(word, str) else word


def _distance(metres: Number) -> Number:
    if metres < 0:
        raise ValueError("cannot be less than 0")
    return metres


AttributeName = Literal["STR", "BOD", "RFL", "DEX", "INT", "WIL", "CHA", "EDG"]
Attribute = Annotated[AttributeName, BeforeValidator(_upper)]
DamageKind = Literal["M", "B", "E", "X"]
Band = Literal["point-blank", "short", "medium", "long", "extreme"]
Grade = Literal["none", "light", "moderate", "heavy", "full"]
Cover = Literal["none", "light", "moderate", "half", "heavy", "full"]  # half is the house word for moderate
Pace = Literal["walk", "run", "crawl", "sprint", "evade"]
Cost = Literal["incidental", "simple", "complex"]
ActionName = Literal[
    "walk", "crouch", "go-prone", "stand", "drop", "withdraw",
    "run", "crawl", "attack", "throw", "reload", "ready", "stow", "pick-up", "clear-stun", "look",
    "cook-off", "lead",
    "sprint", "evade", "aim", "suppress", "recover", "stop-bleeding", "hide",
]  # fmt: skip

Score = Annotated[int, Field(ge=1, le=10)]
Level = Annotated[int, Field(ge=0, le=10)]
Points = Annotated[int, Field(ge=0, le=1000)]
Modifier = Annotated[int, Field(ge=-1000, le=1000)]
Metres = Annotated[Exact, AfterValidator(_distance)]

ATTRIBUTES: tuple[AttributeName, ...] = get_args(AttributeName)
BANDS: tuple[Band, ...] = get_args(Band)
RUNNING = "Running"  # adds to a run and is never rolled, so it has no target


class House(Record):
    signs: bool
    armour_fatigue: bool
    burst_for_accuracy: bool
    grenade_fuses: bool
    lasting_suppression: bool
    overwatch: bool
    lead: bool
    stealth: bool
    consciousness: bool


class Checks(Record):
    links: Annotated[tuple[Modifier, ...], Field(min_length=10, max_length=10)]
    one_attribute: Modifier
    two_attributes: Modifier
    untrained: Modifier
    extra_dice: Level
    edge_before: Score
    edge_after: Score


class Skill(Record):
    target: Modifier
    links: Annotated[tuple[Attribute, ...], Field(min_length=1, max_length=2)]


class Activation(Record):
    simple: Score
    incidental: Points


class Movement(Record):
    walk: Annotated[Formula, Over(*ATTRIBUTES, "running")]
    run: Annotated[Formula, Over(*ATTRIBUTES, "running", "walk")]
    sprint: Annotated[Formula, Over(*ATTRIBUTES, "running", "walk", "run")]
    crawl: Annotated[Formula, Over(*ATTRIBUTES, "running", "walk", "run")]
    evade: Annotated[Formula, Over(*ATTRIBUTES, "running", "walk", "run")]


class Weapon(Record):
    """A weapon's ratings.

    A gun has `shots`, and a blast `falls` by so much a metre. One with neither is for melee.
    """

    ap: Points
    kind: DamageKind
    bd: Points
    skill: Name = "Small Arms"
    ranges: tuple[Metres, ...] = ()
    shots: Points = 0
    burst: Points = 0
    recoil: Points = 0
    falls: Points = 0

    @model_validator(mode="after")
    def _has_a_use(self) -> Self:
        if self.shots and self.falls:
            raise ValueError("is fired (shots) or thrown (falls), not both")
        if bool(self.ranges) != bool(self.shots or self.falls):
            raise ValueError("needs both its ranges and its shots (or falls, if thrown); for melee, neither")
        if self.ranges and (len(self.ranges) != len(BANDS[1:]) or sorted(self.ranges) != [*self.ranges]):
            raise ValueError("needs four rising ranges: short, medium, long and extreme")
        return self

    @property
    def fires_bullets(self) -> bool:
        return bool(self.shots) and self.kind == "B"

    @property
    def rating(self) -> str:
        return f"{self.ap}{self.kind}/{self.bd}"


class Armour(Record):
    """A Barrier Armor Rating against each kind of damage."""

    M: Points
    B: Points
    E: Points
    X: Points

    def bar(self, kind: DamageKind) -> int:
        return int(getattr(self, kind))

    @property
    def rating(self) -> str:
        return f"{self.M}/{self.B}/{self.E}/{self.X}"


class Piercing(Record):
    ap: Modifier
    bd: Modifier


class Attack(Record):
    attacker: dict[Pace, Modifier]
    target_moved: Annotated[Formula, Over("metres")]
    target_prone: Modifier
    target_evading: Modifier
    aim: Modifier
    most_aim: Level
    blast: Modifier
    point_blank_metres: Metres
    piercing: Piercing
    unarmed: Weapon


class Damage(Record):
    shot: Annotated[Formula, Over("BD", "margin")]
    burst: Annotated[Formula, Over("BD", "margin", "rounds")]
    melee: Annotated[Formula, Over("BD", "margin", "STR")]
    fatigue: Points
    into_fatigue: Annotated[Formula, Over("gap", "left")]


class Wounds(Record):
    capacity: Annotated[Formula, Over(*ATTRIBUTES)]
    fatigue_capacity: Annotated[Formula, Over(*ATTRIBUTES)]
    injury_penalty: Annotated[Formula, Over(*ATTRIBUTES, "damage", "capacity")]
    fatigue_penalty: Annotated[Formula, Over(*ATTRIBUTES, "fatigue")]
    consciousness: Modifier
    house_consciousness: Modifier
    bleeds_from: Annotated[Formula, Over(*ATTRIBUTES)]
    bleeding: Points
    recovery: Annotated[Formula, Over(*ATTRIBUTES)]


class Accuracy(Record):
    modifier: Annotated[Formula, Over("rounds")]


class Grenades(Record):
    fuse: Annotated[Formula, Over("active")]


class Suppression(Record):
    rounds: Annotated[Formula, Over("burst")]
    modifier: Modifier


class Leading(Record):
    bonus: Annotated[Formula, Over("leadership")]


class Spotting(Record):
    fired: Modifier
    fired_silenced: Modifier


class UsualFigure(Record):
    attribute: Score
    magazines: Points
    armour: Name


class Archetype(Record):
    attributes: dict[Attribute, Score] = {}
    skills: dict[Name, Level] = {}
    weapons: tuple[Name, ...] = ()
    armour: Name | None = None


class SkirmishRules(Pack):
    house: House
    checks: Checks
    skills: dict[Name, Skill]
    activation: Activation
    actions: Annotated[dict[ActionName, Cost], Field(min_length=len(get_args(ActionName)))]
    movement: Movement
    range: Annotated[dict[Band, Modifier], Field(min_length=len(BANDS))]
    cover: Annotated[dict[Grade, Modifier], Field(min_length=len(get_args(Grade)))]
    attack: Attack
    damage: Damage
    wounds: Wounds
    accuracy: Accuracy
    grenades: Grenades
    suppression: Suppression
    lead: Leading
    spotting: Spotting
    weapons: dict[Name, Weapon]
    armour: dict[Name, Armour]
    figure: UsualFigure
    archetypes: dict[Name, Archetype]

    @property
    def skill_names(self) -> tuple[str, ...]:
        return (*self.skills, RUNNING)

    def switched(self, **switches: bool) -> Self:
        return self.but(house=self.house.but(**switches))

    def flagged(self, key: str, text: str) -> str:
        """Mark a term's source, unless it is secondary.

        The whole base game is, so that would tell nothing.
        """
        return text if self.source(key).mark == "secondary" else self.marked(key, text)

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        unknown = [
            f"{place}: {cause}"
            for place, kind, name, names in self._names_used()
            if (cause := why_unknown(kind, name, names))
        ]
        if unknown:
            raise ValueError("; ".join(unknown))
        return self

    def _names_used(self) -> Iterator[tuple[str, str, str, Iterable[str]]]:
        yield "figure.armour", "armour", self.figure.armour, self.armour
        yield "attack.unarmed.skill", "skill", self.attack.unarmed.skill, self.skills
        for name, weapon in self.weapons.items():
            yield f"weapons.{name}.skill", "skill", weapon.skill, self.skills
        for name, archetype in self.archetypes.items():
            place = f"archetypes.{name}"
            yield from ((place, "skill", skill, self.skill_names) for skill in archetype.skills)
            yield from ((place, "weapon", carried, self.weapons) for carried in archetype.weapons)
            yield place, "armour", archetype.armour or self.figure.armour, self.armour


def spelt(name: str, names: Iterable[str]) -> str:
    """The pack's own spelling of `name`, or nothing: `small_arms` is Small Arms."""

    def bare(text: str) -> str:
        return folded(text.replace("-", " ").replace("_", " "))

    return next((known for known in names if bare(known) == bare(name)), "")


def why_unknown(kind: str, name: str, names: Iterable[str]) -> str:
    known = list(names)
    if spelt(name, known):
        return ""
    close = nearest(name, known, 1)
    hint = f'did you mean "{close[0]}"?' if close else f"the rules have {', '.join(known)}"
    return f'no {kind} is called "{name}"; {hint}'


def whole(formula: Formula, **values: Number) -> int:
    """A formula's result in whole points, halves rounded up."""
    return round_half_up(formula(values))

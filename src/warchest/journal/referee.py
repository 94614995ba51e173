"""All that a rule may consult while it decides a command."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from warchest.base.errors import Refused, WayOut
from warchest.dice import DiceSource, Roll, Wanted

State = TypeVar("State")
Rules_co = TypeVar("Rules_co", covariant=True)


@dataclass(frozen=True)
class Waiver:
    """What the GM allows one command: to break these `rules` (None is any), and these prices by currency."""

    note: str = ""
    rules: Collection[str] | None = ()
    prices: Mapping[str, int] = field(default_factory=dict)
    private: bool = False  # only the GM reads the note
    is_a_players: bool = False  # so it may not do what is left to the GM's discretion


NO_WAIVER = Waiver()
A_PLAYERS = Waiver(is_a_players=True)


@dataclass
class Referee(Generic[State, Rules_co]):
    """Gives a rule its state, pack and dice, and records what it rolled, charged and had waived."""

    state: State
    rules: Rules_co
    step: str
    dice_source: DiceSource
    last_occurrence: Callable[[str, str], int]
    waiver: Waiver = NO_WAIVER
    rolls: list[Roll] = field(default_factory=list)
    waived: list[Refused] = field(default_factory=list)
    prices: dict[str, int] = field(default_factory=dict)

    def refuse(self, rule: str, cause: str, way_out: str | WayOut = "", *, field: str = "") -> None:
        """Stop, unless the GM overrules `rule`: then it returns, and what follows must still make sense.

        `rule` is stored with an overrule, so it is a fixed phrase that holds no figure or name.
        """
        refusal = Refused(rule, cause, way_out, field=field)
        if self.waiver.rules is not None and rule not in self.waiver.rules:
            raise refusal
        self.waived.append(refusal)

    def refuse_a_player(self, rule: str, cause: str, way_out: str | WayOut = "", *, field: str = "") -> None:
        """Stop a player at what the GM may do with no overrule. A retcon decides every step as the GM's."""
        if self.waiver.is_a_players:
            raise Refused(rule, cause, way_out, field=field)

    def price(self, currency: str, by_the_rules: int) -> int:
        """The step's one price in this currency: the GM's if there is one. A retcon can keep it."""
        self.prices[currency] = self.waiver.prices.get(currency, by_the_rules)
        return self.prices[currency]

    def roll(self, dice: str, subject: str, purpose: str, label: str = "", *, automatic: bool = False) -> int:
        """The total of `dice`. `subject` is an id, `purpose` a fixed phrase, `label` what the prompt says."""
        own = (roll.occurrence for roll in self.rolls if (roll.subject, roll.purpose) == (subject, purpose))
        occurrence = 1 + max((self.last_occurrence(subject, purpose), *own))
        wanted = Wanted(dice, subject, purpose, occurrence, label, automatic)
        self.rolls.append(self.dice_source.roll(wanted))
        return self.rolls[-1].total

    def new_id(self, key: str = "") -> str:
        """An id that outlives retcons, given a `key` that is neither a position nor a name.

        Where one command makes several things, each row that it lists holds its own, in a field called `key`.
        """
        return f"@{self.step}/{key}" if key else f"@{self.step}"

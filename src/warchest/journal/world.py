"""Every game's state at one moment, and the one path by which it changes."""

from collections.abc import Iterable
from copy import copy, deepcopy
from typing import Any, cast

from warchest.base.errors import Impossible, Refused
from warchest.dice import DiceSource, Roll
from warchest.journal.adoption import RULES, AdoptRules, RulesAdopted
from warchest.journal.commands import Command
from warchest.journal.effects import Effect, Line
from warchest.journal.entries import EVERYTHING, Overrule, Step
from warchest.journal.referee import NO_WAIVER, Referee, Waiver
from warchest.journal.system import CALENDAR, Rules, State, System, Systems
from warchest.packs import saved_pack


class World:
    """The state of every game. Change only a new world or a fork: others may be reading the original."""

    def __init__(self, systems: Systems) -> None:
        self.systems = systems
        self.states: dict[str, Any] = {RULES: {}}
        self._shared: set[str] = set()
        self._occurrences: dict[tuple[str, str], int] = {}
        self._packs: dict[str, Any] = {}  # validated, by version

    def fork(self) -> "World":
        """A scratch copy. A game's state is copied only when the fork first changes it."""
        fork = copy(self)
        fork.states, fork._shared = dict(self.states), set(self.states)
        fork._occurrences = dict(self._occurrences)
        return fork

    @property
    def adopted(self) -> dict[str, RulesAdopted]:
        adopted: dict[str, RulesAdopted] = self.states[RULES]
        return adopted

    @property
    def date(self) -> str:
        """As the GM last set it."""
        return self.states[CALENDAR].date if CALENDAR in self.states else ""

    def awaits_rules(self, game: str) -> bool:
        """Whether a pack must be adopted before this game's first command."""
        return game not in (RULES, CALENDAR) and game not in self.adopted

    def state(self, system: System[State, Any]) -> State:
        state: State = self.states[system.name] if system.name in self.states else system.new_state()
        return state

    def rules(self, system: System[Any, Rules]) -> Rules:
        """The pack in force, or the default one for a game that has not begun."""
        adopted = self.adopted.get(system.name)
        version = adopted.version if adopted else system.name
        if version not in self._packs:
            pack = saved_pack(system.rules, adopted.pack) if adopted else system.load_pack()
            self._packs[version] = pack
        rules: Rules = self._packs[version]
        return rules

    def last_occurrence(self, subject: str, purpose: str) -> int:
        return self._occurrences.get((subject, purpose), 0)

    def apply(self, game: str, effects: Iterable[Effect], rolls: Iterable[Roll] = ()) -> None:
        state = self._own(game)
        for effect in effects:
            effect.apply(state)
        if game == CALENDAR:
            self._tell_the_date(self.states)
        for roll in rolls:
            key = roll.subject, roll.purpose
            self._occurrences[key] = max(roll.occurrence, self._occurrences.get(key, 0))

    def decide(
        self,
        step_id: str,
        home: int,
        command: Command,
        dice_source: DiceSource,
        waiver: Waiver = NO_WAIVER,
        lines: list[Line] | None = None,
        effects: list[Effect] | None = None,
    ) -> Step:
        """Decide a command and apply it. After an error, `lines` and `effects` hold how far it got.

        Where `effects` then holds any, this world is half changed and must be thrown away.
        """
        lines, effects = [] if lines is None else lines, [] if effects is None else effects
        game = command.system
        adopting = game == RULES
        system = self.systems[cast(AdoptRules, command).game if adopting else game]
        if self.awaits_rules(game):
            raise Impossible(f"No {system.title} rules have been adopted at this point.")
        state = self._own(game)
        rules: Any = system if adopting else self.rules(system)
        ref = Referee(
            state,
            rules,
            step_id,
            dice_source,
            self.last_occurrence,
            waiver,
        )
        own = ref.new_id() if command.founds else getattr(command, system.scope, EVERYTHING)
        scopes = command.scopes(state, own)
        if not adopting:
            command.require_family(rules.family)
        for item in command.decide(ref):
            if type(item) is Line:  # isinstance is slow on a pydantic model
                lines.append(item)
            else:
                effects.append(effect := cast(Effect, item))
                effect.apply(state)
        if ref.rolls or game == CALENDAR:
            self.apply(game, (), ref.rolls)
        overrule = _overrule(ref)
        if overrule:
            lines += _overrule_told(overrule, ref.waived, lines)
        version = self.adopted[system.name].version if system.has_rules else ""
        return Step(
            step_id,
            home,
            scopes,
            version,
            command,
            tuple(ref.rolls),
            overrule,
            ref.prices,
            (*effects,),
            (*lines,),
        )

    def _own(self, game: str) -> Any:
        if game in self._shared:
            self._shared.remove(game)
            self.states[game] = deepcopy(self.states[game])
        elif game not in self.states:
            self.states[game] = self.systems[game].new_state()
            self._tell_the_date([game])
        return self.states[game]

    def _tell_the_date(self, games: Iterable[str]) -> None:
        for game in games if self.date else ():
            if game != RULES and (on_date := self.systems[game].on_date):
                on_date(self._own(game), self.date)


def _overrule(ref: Referee[Any, Any]) -> Overrule | None:
    if ref.waiver is NO_WAIVER:
        return None
    prices = {currency: price for currency, price in ref.waiver.prices.items() if currency in ref.prices}
    if not ref.waived and not prices:
        return None
    rules = tuple(dict.fromkeys(refusal.rule for refusal in ref.waived))
    return Overrule(note=ref.waiver.note, rules=rules, prices=prices, private=ref.waiver.private)


def _overrule_told(overrule: Overrule, waived: Iterable[Refused], told: Iterable[Line]) -> list[Line]:
    """The log's lines for an overrule. In a step that holds any secret, they are for the GM alone."""
    working = tuple(f"{refusal.rule}: {refusal.cause}" for refusal in waived)
    seen_by = None if all(line.seen_by is None for line in told) else ()
    if not overrule.private:
        return [Line(text=f"The GM overruled: {overrule.note}", working=working, seen_by=seen_by)]
    return [
        Line(text="The GM overruled, with a private note", working=working, seen_by=seen_by),
        Line(text=f"For the GM alone: {overrule.note}", seen_by=()),
    ]

"""What every change to a lineup shares: its terms, its pool, its chance, and the record of the change."""

import secrets
from collections.abc import Callable, Sequence
from random import Random
from typing import Self, TypeVar
from uuid import UUID

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import shown
from warchest.battletech.games import game_measured_by
from warchest.battletech.rules import BattleTechRules, Measure
from warchest.catalog import load_catalog
from warchest.dice import DiceSource, SeededDice, Typed, TypedDice, seeded
from warchest.opfor.engagements import Engagement
from warchest.opfor.lineup import Crew, Lineup, Slot, size_of_slots
from warchest.opfor.miniatures import load_miniatures
from warchest.opfor.pilots import roll_crews
from warchest.opfor.pool import Drawn, Pool
from warchest.opfor.sizing import fill
from warchest.opfor.tables import load_tables
from warchest.opfor.wishes import Terms, Wishes

Rolled = TypeVar("Rolled")


def with_dice(dice: Sequence[Typed], lineup: Lineup, roll: Callable[[DiceSource], Rolled]) -> Rolled:
    """Real dice must be just enough. With none, the product rolls."""
    dice_source = TypedDice(dice, None if dice else SeededDice(f"{lineup.seed}/{lineup.turn}"))
    rolled = roll(dice_source)
    dice_source.check_empty()
    return rolled


def new_seed() -> str:
    return secrets.token_hex(4)


def chance_of(lineup: Lineup) -> Random:
    return seeded(lineup.seed, "designs", lineup.turn)


class LineupEditor:
    def __init__(self, rules: BattleTechRules, engagement: Engagement | None = None) -> None:
        self.rules, self.engagement = rules, engagement or Engagement(rules.opposition.measure)
        self.lineup = Lineup(wishes=Wishes(), seed=new_seed())
        self._last_pool: tuple[object, Pool] | None = None

    @property
    def terms(self) -> Terms:
        return self._terms(self.lineup.wishes)

    @property
    def defaults(self) -> Terms:
        """What the track and the pack ask for, with no wishes of the GM's."""
        return self._terms(Wishes())

    def _terms(self, wishes: Wishes) -> Terms:
        return Terms.of(wishes, self.rules, self.engagement)

    def _require_units(self) -> None:
        if not self.lineup.slots:
            raise Impossible(
                "No OpFor has been rolled for this battle.", WayOut("Roll one first.", command="opfor roll")
            )

    def _slot(self, number: int) -> Slot:
        self._require_units()
        if not 1 <= number <= len(self.lineup.slots):
            raise Impossible(f"There is no unit {number}: they run from 1 to {len(self.lineup.slots)}.")
        return self.lineup.slots[number - 1]

    def _pool(self, terms: Terms) -> Pool:
        """Gathering it takes far longer than a roll, so it serves until what it was gathered from changes."""
        catalog, limits = load_catalog(), terms.wishes.but(seed="", budget=None, units=None)
        sources = limits, catalog, load_tables(), load_miniatures()
        if self._last_pool is None or self._last_pool[0] != sources:
            self._last_pool = sources, Pool.of(terms, catalog)
        return self._last_pool[1]

    def _new_slot(self, lineup: Lineup, number: int, drawn: Drawn, crew: Crew) -> Slot:
        """Its MegaMek id is settled now, so that a file made from the draft matches the accepted force."""
        key = f"{lineup.made + number}"
        bits = seeded(lineup.seed, "MegaMek id", key).getrandbits(128)
        return Slot(key=key, megamek_id=str(UUID(int=bits, version=4)), crew=crew, **drawn._asdict())

    def _refill(
        self, lineup: Lineup, terms: Terms, crews: Sequence[Crew], text: str, count: int | None = None
    ) -> Self:
        """New units for all but the kept. `crews` ride them, and more are rolled if they are too few."""
        kept, pool, waiting = [slot for slot in lineup.slots if slot.kept], self._pool(terms), list(crews)

        def crews_for(wanted: int) -> list[Crew]:
            first = 1 + max((crew.rolled for crew in waiting), default=0)
            waiting.extend(self._crews(range(first, first + wanted - len(waiting)), terms, lineup))
            return waiting[:wanted]

        filled = fill(terms, pool, kept, crews_for, chance_of(lineup), count or terms.count)
        new = [self._new_slot(lineup, number, *pair) for number, pair in enumerate(filled, 1)]
        slots = tuple(sorted((*kept, *new), key=lambda slot: -terms.game.value_of(slot.design)))
        made, warnings = lineup.made + len(new), (*self.engagement.warnings, *pool.warnings)
        return self._commit(lineup.but(slots=slots, made=made, source=pool.source, warnings=warnings), text)

    def _crews(self, numbers: range, terms: Terms, lineup: Lineup, dice: Sequence[Typed] = ()) -> list[Crew]:
        return with_dice(
            dice,
            lineup,
            lambda dice_source: roll_crews(numbers, terms.pilots, terms.skill, self.rules, dice_source),
        )

    def _change(self, text: str, *slots: Slot, **fields: object) -> Self:
        """Each slot replaces the one with its key, or is added."""
        by_key = {slot.key: slot for slot in (*self.lineup.slots, *slots)}
        return self._commit(self.lineup.but(slots=tuple(by_key.values()), **fields), text)

    def _commit(self, lineup: Lineup, text: str) -> Self:
        def before_and_after(measure: Measure) -> str:
            sizes = (size_of_slots(it.slots, measure, self.rules) for it in (self.lineup, lineup) if it.slots)
            return " → ".join(dict.fromkeys(map(shown, sizes)))

        game = game_measured_by(lineup.wishes.measure or self.engagement.measure, self.rules.game)
        plain, with_skills = before_and_after(game.measure), before_and_after(game.skilled_measure)
        change = f"{text}. {game.value} {plain}; with skills {with_skills}."
        changed = lineup.but(turn=lineup.turn + 1, change=change)
        self._save(changed)
        self.lineup = changed
        return self

    def _save(self, lineup: Lineup) -> None:
        """Without a campaign there is nowhere to keep it."""

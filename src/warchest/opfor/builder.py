"""Rolling an OpFor and adjusting it, a step at a time."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Self, get_args

from warchest.base.errors import BadDice, Impossible
from warchest.base.exact import shown
from warchest.base.names import folded, pick
from warchest.base.records import Record, validated
from warchest.battletech.designs import Design, Grade
from warchest.battletech.enemies import Enemy
from warchest.battletech.games import CardSkill
from warchest.battletech.rules import Level
from warchest.catalog import load_catalog
from warchest.dice import Typed
from warchest.opfor import pilots
from warchest.opfor.editing import LineupEditor, chance_of, new_seed, with_dice
from warchest.opfor.lineup import Crew, Lineup, Slot
from warchest.opfor.miniatures import Shelf, load_miniatures
from warchest.opfor.pool import Drawn
from warchest.opfor.summary import Summary
from warchest.opfor.swaps import Direction, Swap, variants_of
from warchest.opfor.wishes import Slots, Wishes


class _Skill(Record):
    skill: CardSkill


class OpForBuilder(LineupEditor):
    """Units are numbered from 1, as they are listed. Each change returns the builder, or changes nothing."""

    @property
    def at_large(self) -> Mapping[str, Enemy]:
        return self.engagement.at_large

    @property
    def summary(self) -> Summary:
        self._require_units()
        shelf = Shelf.of(load_miniatures(), load_catalog()) if self.lineup.wishes.miniatures else None
        return Summary(self.lineup, self.terms, self.at_large, shelf.by_chassis if shelf else None)

    def as_data(self) -> dict[str, Any]:
        """What `warchest opfor roll --json` prints."""
        return self.summary.as_data()

    def as_mul(self) -> bytes:
        """The force as a file for MegaMek."""
        return self.summary.export().data

    def variants(self, number: int) -> list[Design]:
        return variants_of(self._slot(number).design, self.terms, load_catalog())

    def roll(self, *, dice: Sequence[Typed] = (), **wishes: Any) -> Self:
        """A new force around the kept units. `dice` are the pilots', and so settle how many there are."""
        wanted = validated(Wishes, wishes, "The OpFor")
        start, terms = (
            self._with_the_named(self.lineup.but(wishes=wanted, seed=wanted.seed or new_seed(), turn=0)),
            self._terms(wanted),
        )
        if not dice:
            return self._refill(start, terms, (), "Rolled")
        kept, each = sum(slot.kept for slot in start.slots), pilots.DICE_FOR_EACH[terms.pilots]
        count = terms.count - kept if terms.count else -(-len(dice) // (each or 1))
        return self._refill(
            start, terms, self._crews(range(1, count + 1), terms, start, dice), "Rolled", kept + count
        )

    def resize(self, budget: int | str | None = None) -> Self:
        """Fill the budget again around the kept units, with the same pilots as far as they go."""
        self._require_units()
        wishes = self.lineup.wishes
        if budget is not None:
            wishes = validated(Wishes, dict(wishes) | {"budget": budget}, "The OpFor")
        return self._refill(
            self.lineup.but(wishes=wishes), self._terms(wishes), self._loose_crews(), "Resized"
        )

    def reroll_all(self) -> Self:
        """Composition, designs and pilots, but for the kept units."""
        self._require_units()
        return self._refill(self.lineup, self.terms, (), "Rerolled")

    def reroll_designs(self) -> Self:
        """Other designs of the same types and classes, for the same pilots."""
        self._require_units()
        kinds = [(Slots.filled_by(slot.design, self.rules), slot.kept) for slot in self.lineup.slots]
        lines = Counter(line for line, _ in kinds if (line, False) in kinds)
        wishes = self.lineup.wishes.but(slots=tuple(line.but(count=count) for line, count in lines.items()))
        return self._refill(
            self.lineup, self._terms(wishes), self._loose_crews(), "Rerolled the designs", len(kinds)
        )

    def reroll_pilots(self, dice: Sequence[Typed] = ()) -> Self:
        """New pilots for all but those who return or whom the track names, the best in the best units."""
        self._require_units()
        named = {folded(it.pilot) for it in self.engagement.named}
        slots = [it for it in self.lineup.slots if not it.returning and folded(it.crew.name) not in named]
        crews = self._crews(range(1, len(slots) + 1), self.terms, self.lineup, dice)
        return self._change("Rerolled the pilots", *pilots.seated(slots, crews, self.rules), leader="")

    def keep(self, *numbers: int, kept: bool = True) -> Self:
        slots = [self._slot(number).but(kept=kept) for number in numbers]
        names = ", ".join(slot.design.name for slot in slots)
        return self._change(f"{'Keeping' if kept else 'No longer keeping'} {names}", *slots)

    def reroll(self, number: int) -> Self:
        return self._swap(number, self._swapping(number).rerolled(chance_of(self.lineup)), kept=False)

    def move(self, number: int, direction: Direction) -> Self:
        """To the row above or below in its table."""
        return self._swap(number, self._swapping(number).neighbour(direction, load_catalog()))

    def next_variant(self, number: int) -> Self:
        if not (variants := self.variants(number)):
            raise Impossible(f"The catalogue has no other {self._slot(number).design.chassis} to field.")
        return self.set_design(number, variants[0])

    def set_design(self, number: int, design: Design | str) -> Self:
        """A variant remembers its table's row."""
        old, new = self._slot(number), self._looked_up(design)
        return self._swap(
            number, Drawn(new, old.table, old.row) if new.chassis == old.design.chassis else Drawn(new)
        )

    def add(self, design: Design | str) -> Self:
        lineup = self.lineup
        first = 1 + max((slot.crew.rolled for slot in lineup.slots), default=0)
        [crew] = self._crews(range(first, first + 1), self.terms, lineup)
        slot = self._new_slot(lineup, 1, Drawn(self._looked_up(design)), crew).but(kept=True)
        return self._change(f"Added {slot.design.name}", slot, made=lineup.made + 1)

    def remove(self, number: int) -> Self:
        gone = self._slot(number)
        if not (slots := tuple(slot for slot in self.lineup.slots if slot is not gone)):
            raise Impossible("An OpFor needs at least one unit.")
        return self._commit(self.lineup.but(slots=slots), f"Removed {gone.design.name}")

    def bring_back(self, enemy: str, grade: Grade | None = None) -> Self:
        """One who escaped, by their unit's or pilot's name: as last seen, unless given a `grade`."""
        by_pilot = {id_: it.pilot.name for id_, it in self.at_large.items()}
        by_unit = {id_: it.name for id_, it in self.at_large.items()}
        names = by_pilot if folded(enemy) in map(folded, by_pilot.values()) else by_unit
        escaped = self.at_large[pick("enemy at large", enemy, names)]
        if any(slot.returning == escaped.id for slot in self.lineup.slots):
            raise Impossible(f"{escaped.name} is already in this force.")
        has_led = escaped.id in self.engagement.past_leaders
        made = self.lineup.made + 1
        fields = {"key": str(made), "kept": True, "returning": escaped.id, "grade": grade}
        slot = validated(Slot, dict(Slot.of(escaped, has_led=has_led)) | fields, "The enemy")
        return self._change(f"{escaped.pilot.name} returns in the {slot.design.name}", slot, made=made)

    def set_pilot(
        self, number: int, level: Level | None = None, dice: Sequence[Typed] = (), **stated: Any
    ) -> Self:
        """State a `name`, `gunnery`, `piloting`, `skill` or `command`; or roll on any `level`'s row."""
        slot = self._slot(number)
        crew = slot.crew
        if level and level in get_args(Level):
            rolled = with_dice(
                dice,
                self.lineup,
                lambda dice_source: pilots.roll_skills(number, level, self.rules, dice_source),
            )
            crew = rolled.but(name=crew.name, rolled=crew.rolled)
        elif level:
            raise Impossible(f"A pilot's level is one of {', '.join(get_args(Level))}.", field="level")
        elif dice:
            raise BadDice("Dice are for rolling on a level's row: name the level.")
        if (skill := stated.pop("skill", None)) is not None:
            stated |= self.terms.game.with_level(
                "skill", validated(_Skill, {"skill": skill}, "The pilot").skill
            )
        edited = validated(Crew, dict(crew) | stated, "The pilot")
        if edited.command > (most := self.rules.opposition.most_command):
            raise Impossible(f"A command bonus is {most} at most.", field="command")
        if edited.skills != crew.skills:
            edited = edited.but(level=None, working="")
        text = (
            f"{edited.name or 'The pilot'} of the {slot.design.name} is {self.terms.game.skills_of(edited)}"
        )
        return self._change(text, slot.but(crew=edited))

    def swap_pilots(self, number: int, other: int) -> Self:
        one, two = self._slot(number), self._slot(other)
        if one.returning or two.returning:
            raise Impossible("An enemy who returns rides the machine that they escaped in.")
        leader = {one.key: two.key, two.key: one.key}.get(self.lineup.leader, self.lineup.leader)
        text = f"Swapped the pilots of the {one.design.name} and the {two.design.name}"
        return self._change(text, one.but(crew=two.crew), two.but(crew=one.crew), leader=leader)

    def lead(self, number: int) -> Self:
        slot = self._slot(number)
        return self._change(f"The pilot of the {slot.design.name} leads", leader=slot.key)

    def _with_the_named(self, lineup: Lineup) -> Lineup:
        """Those whom the track names are kept, so that the rest of the budget is filled round them."""
        for named in self.engagement.named:
            if any(it.kept and folded(it.crew.name) == folded(named.pilot) for it in lineup.slots):
                continue
            crew = Crew(
                name=named.pilot,
                gunnery=named.gunnery,
                piloting=named.piloting,
                command=named.command,
                has_led=named.returning in self.engagement.past_leaders,
            )
            slot = self._new_slot(lineup, 1, Drawn(self._looked_up(named.design)), crew)
            lineup = lineup.but(
                slots=(*lineup.slots, slot.but(kept=True, returning=named.returning, grade=named.grade)),
                made=lineup.made + 1,
                leader=slot.key if named.leader else lineup.leader,
            )
        return lineup

    def _loose_crews(self) -> list[Crew]:
        """In the order of rolling, so that a smaller force does not keep only the best."""
        loose = (slot.crew for slot in self.lineup.slots if not slot.kept)
        return sorted(loose, key=lambda crew: crew.rolled)

    def _swapping(self, number: int) -> Swap:
        slot, terms = self._slot(number), self.terms
        return Swap(
            slot, [other for other in self.lineup.slots if other is not slot], terms, self._pool(terms)
        )

    def _swap(self, number: int, drawn: Drawn, *, kept: bool = True) -> Self:
        """A design that the GM chose is kept, or the next resize would lose it."""
        old = self._slot(number)
        new = self._new_slot(self.lineup, 1, drawn, old.crew).but(key=old.key, kept=kept)
        text = " → ".join(
            f"{it.name} ({shown(self.terms.game.value_of(it))})" for it in (old.design, new.design)
        )
        return self._change(text, new, made=self.lineup.made + 1)

    def _looked_up(self, design: Design | str) -> Design:
        found = load_catalog().find(design) if isinstance(design, str) else design
        self.terms.game.require_value(found)
        return found

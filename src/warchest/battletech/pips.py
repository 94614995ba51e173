"""Damage on an Alpha Strike card: the pips that are marked off, and the hits that matter afterwards."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from warchest.base.records import Count, Record

CardHit = Literal[
    "critical",
    "disarmed",
    "immobilised",
    "crew-stunned",
    "crew-killed",
    "unit-destroyed",
    "ammunition",
    "fuel",
    "crash",
    "destroyed",
]
HITS_TOLD: dict[CardHit, str] = {
    "critical": "a critical hit",
    "disarmed": "no damage left at medium or long range",
    "immobilised": "immobilised",
    "crew-stunned": "Crew Stunned",
    "crew-killed": "Crew Killed",
    "unit-destroyed": "a Unit Destroyed hit",
    "ammunition": "an ammunition hit",
    "fuel": "a fuel hit",
    "crash": "crashed",
    "destroyed": "destroyed some other way",
}
TwoDice = Annotated[int, Field(ge=2, le=12)]
_LASTING: tuple[CardHit, ...] = ("disarmed", "immobilised")  # any other is just a critical hit next time


class Pips(Record):
    """All that is marked on the card, this battle's or not. As text: `4/2`, or `4/2,critical,disarmed`."""

    armor: Count = 0
    structure: Count = 0
    hits: tuple[CardHit, ...] = ()
    # Real dice, where they are written on a debrief instead of given with the order:
    wreck_roll: TwoDice | None = None
    crew_roll: TwoDice | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        if not isinstance(given, str):
            return given
        counts, *hits = (word.strip() for word in given.lower().split(","))
        if not (match := re.fullmatch(r"(\d+)(?:\s*/\s*(\d+))?", counts)):
            raise ValueError(f'"{given}" should start with the armour and structure lost, such as 4/2')
        return {"armor": match[1], "structure": match[2] or 0, "hits": [it.replace(" ", "-") for it in hits]}

    def __str__(self) -> str:
        lost = f"{self.armor} armour and {self.structure} structure lost"
        return ", ".join((lost, *(HITS_TOLD[hit] for hit in self.hits)))

    def has(self, *hits: CardHit) -> bool:
        return any(hit in self.hits for hit in hits)

    def on_top_of(self, carried: "Pips") -> "Pips":
        """A battle never rubs a mark out."""
        return self.but(
            armor=max(self.armor, carried.armor),
            structure=max(self.structure, carried.structure),
            hits=tuple(dict.fromkeys((*carried.hits, *self.hits))),
        )

    def carried_on(self) -> "Pips":
        hits = dict.fromkeys(it if it in _LASTING else "critical" for it in self.hits)
        return Pips(armor=self.armor, structure=self.structure, hits=tuple(hits))

    @property
    def restorable(self) -> int:
        """What armour alone restores: the armour lost less the structure lost [ruling]."""
        return max(self.armor - self.structure, 0)

    def rearmoured(self) -> "Pips":
        return self.but(armor=self.armor - self.restorable)


UNMARKED = Pips()

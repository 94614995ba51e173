"""A service record, already in sentences."""

from typing import Any, Literal, NamedTuple


class Action(NamedTuple):
    """One battle or skirmish. `victims` are those whom they sank or put down in it."""

    battle: str
    text: str
    result: Literal["won", "lost", "drawn"] | None = None
    victims: tuple[str, ...] = ()


class Account(NamedTuple):
    name: str
    side: str
    story: list[str]
    battles: list[Action]
    is_fallen: bool = False

    def as_data(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "side": self.side,
            "fallen": self.is_fallen,
            "story": self.story,
            "victims": [name for it in self.battles for name in it.victims],
            "battles": [it._asdict() | {"victims": list(it.victims)} for it in self.battles],
        }


def result_for(side: str, winner: str) -> Literal["won", "lost", "drawn"]:
    return "won" if winner == side else "lost" if winner else "drawn"

"""Odds from bare figures, with no campaign."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from warchest.analysis.conflict.rounds import Matchup
from warchest.analysis.conflict.steady import steady_odds
from warchest.base.records import Amount, Positive, Record, validated
from warchest.packs import amended
from warchest.systems.conflict import SYSTEM
from warchest.systems.conflict.rules import ConflictRules
from warchest.systems.conflict.state import Skill

Total = Annotated[int, Field(ge=-999, le=999)]


class Question(Record):
    skill: tuple[Total, Total]
    forces: tuple[Positive, Positive]
    bids: tuple[Amount, Amount] | None = None
    bid_cap: Positive | None = None

    def matchup(self, rules: ConflictRules) -> Matchup:
        """The two have equal Intelligence, so it breaks no tie."""
        one, other = (Skill(characteristic=0, training=skill) for skill in self.skill)
        return Matchup((one, other), amended(rules, {"bids.cap": self.bid_cap}) if self.bid_cap else rules)


def conflict_odds(
    skill: tuple[int, int],
    forces: tuple[int, int],
    *,
    bids: tuple[int, int] | None = None,
    bid_cap: int | None = None,
    rules: str | Path = "conflict",
    progress: Callable[[float], None] = lambda share: None,
) -> dict[str, Any]:
    """The first side's odds in a whole battle: what `warchest odds conflict --json` prints.

    With steady `bids`, `win`, `loss` and `draw` as exact fractions. Without, best play's `value`, `bids`
    and `gap`.
    """
    figures = {"skill": skill, "forces": forces, "bids": bids, "bid_cap": bid_cap}
    asked = validated(Question, figures, "The odds")
    matchup = asked.matchup(SYSTEM.load_pack(rules))
    if asked.bids:
        return steady_odds(matchup, asked.forces, asked.bids)._asdict()
    from warchest.analysis.conflict.solving import best_play

    return best_play(matchup, asked.forces, progress).as_data()


def percent(chance: Any) -> str:
    return f"{float(chance):.2%}"


def mix_told(bids: Mapping[int, float]) -> str:
    """The likeliest bids first. Best play can hold dozens that it makes once in a million rounds."""
    often = sorted((bid for bid, share in bids.items() if share >= 0.005), key=lambda bid: -bids[bid])
    if len(bids) == 1:
        return f"always bid {often[0]}"
    told = ", ".join(f"{bid} ({percent(bids[bid])})" for bid in often)
    rest = 1 - sum(bids[bid] for bid in often)
    return f"bid {told}" + (f", or another ({percent(rest)})" if rest >= 0.00005 else "")


def gap_told(gap: float) -> str:
    return f"No play does better by more than {max(gap, 1e-12):.0e}."

"""Odds from bare figures, with no campaign."""

from collections.abc import Callable, Mapping
from math import floor, log10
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
    forces: tuple[Amount, Amount]
    bids: tuple[Amount, Amount] | None = None
    bid_cap: Positive | None = None

    def matchup(self, rules: ConflictRules) -> Matchup:
        """The two sides for the solver. They have equal Intelligence, so it breaks no tie."""
        one, other = (Skill(characteristic=0, training=skill) for skill in self.skill)
        return Matchup((one, other), amended(rules, {"bids.cap": self.bid_cap}) if self.bid_cap else rules)


def conflict_odds(
    skill: tuple[int, int],
    forces: tuple[int, int],
    *,
    bids: tuple[int, int] | None = None,
    bid_cap: int | None = None,
    rules: str | Path | ConflictRules = "conflict",
    progress: Callable[[float], None] = lambda share: None,
) -> dict[str, Any]:
    """The first side's odds in a whole battle: what `warchest odds conflict --json` prints.

    With steady `bids`, `win`, `loss` and `draw` as exact fractions. Without, best play's `value`, `bids`
    and `gap`.
    """
    figures = {"skill": skill, "forces": forces, "bids": bids, "bid_cap": bid_cap}
    asked = validated(Question, figures, "The odds")
    matchup = asked.matchup(rules if isinstance(rules, ConflictRules) else SYSTEM.load_pack(rules))
    if asked.bids:
        return steady_odds(matchup, asked.forces, asked.bids)._asdict()
    from warchest.analysis.conflict.solving import best_play

    return best_play(matchup, asked.forces, progress).as_data()


def percent(chance: Any) -> str:
    return f"{float(chance):.2%}"


def likely(bids: Mapping[int, float]) -> dict[int, float]:
    """The bids worth showing, likeliest first. Best play can hold dozens that it almost never makes."""
    return {bid: bids[bid] for bid in sorted(bids, key=lambda bid: -bids[bid]) if bids[bid] >= 0.005}


def mix_told(bids: Mapping[int, float]) -> str:
    if len(bids) == 1:
        return f"always bid {next(iter(bids))}"
    often = likely(bids)
    told = ", ".join(f"{bid} ({percent(share)})" for bid, share in often.items())
    rest = 1 - sum(often.values())
    return f"bid {told}" + (f", or another ({percent(rest)})" if rest >= 0.00005 else "")


def some_of(count: int) -> list[int]:
    """Up to nine evenly spaced places among this many bids, for a table that people can read."""
    return sorted({step * (count - 1) // 8 for step in range(9)})


def gap_told(gap: float) -> str:
    places = min(floor(-log10(gap)), 9) if gap else 9
    return f"No other play gains as much as 1 chance in {10**places:,}."

"""Sealed bids: drafts that nobody but their sender reads, the GM included, until all are shown together."""

from dataclasses import dataclass
from typing import Self

from warchest.base.names import folded
from warchest.gate.drafts import Draft, DraftBody, Drafts, Sight
from warchest.journal import Viewer
from warchest.systems.conflict.bids import bidders, legal_bids
from warchest.systems.conflict.rules import ConflictRules
from warchest.systems.conflict.state import War


@dataclass(frozen=True)
class Envelope:
    """A pool that must bid, as one person sees it. `bid` is None unless they sealed it themselves."""

    pool: str
    name: str
    legal: range
    solo: bool
    may_seal: bool
    sender: str  # nobody, until it is sealed
    bid: int | None
    version: int
    is_void: bool  # one was sealed for this round, and then the pool changed


def identity(viewer: Viewer) -> str:
    """A player whose seat is called GM is not the GM."""
    return f"{viewer.role}/{folded(viewer.seat)}"


class SealedBid(DraftBody):
    filed_as = "conflict/bid/{}"  # the pool

    bid: int | None
    sender: str  # an identity
    follows: str  # the round before, or the battle's start
    range: tuple[int, int]  # of the bids that were legal

    def seen_by(self, sight: Sight) -> Self:
        return self if self.sender == identity(sight.viewer) else self.but(bid=None)


class Envelopes:
    """Those of the round that is about to be bid for."""

    def __init__(self, drafts: Drafts, war: War, rules: ConflictRules) -> None:
        self._drafts, self._war = drafts, war
        self.legal = {pool: legal_bids(forces, rules.bids) for pool, forces in bidders(war).items()}
        self._follows = (war.battles[-1].last_round or war.battles[-1]).id
        self._rows = {pool: row for pool in self.legal if (row := drafts.get(SealedBid, pool))}
        self.sealed = {pool: row for pool, row in self._rows.items() if self._stands(pool, row)}

    def _stands(self, pool: str, row: Draft[SealedBid]) -> bool:
        """Judged by what could have been bid, since judging by what was would hint at it."""
        fits = all(bid in self.legal[pool] for bid in row.body.range)
        return fits and row.body.follows == self._follows and not self._is_solo(pool)

    def _is_solo(self, pool: str) -> bool:
        return self._war.commanders[pool].side == self._war.solo

    def seen_by(self, viewer: Viewer) -> dict[str, Envelope]:
        return {pool: self._envelope(pool, viewer) for pool in self.legal}

    def _envelope(self, pool: str, viewer: Viewer) -> Envelope:
        row, players = self.sealed.get(pool), (sharer.player for sharer in self._war.sharers(pool))
        return Envelope(
            pool=pool,
            name=self._war.commanders[pool].name,
            legal=self.legal[pool],
            solo=self._is_solo(pool),
            may_seal=viewer.runs(*players) and not self._is_solo(pool),
            sender=row.seat if row else "",
            bid=row.body.bid if row else None,
            version=self._rows[pool].version if pool in self._rows else 0,
            is_void=not row and pool in self._rows and self._rows[pool].body.follows == self._follows,
        )

    def seal(self, pool: str, bid: int, sender: Viewer, seen: int | None) -> None:
        could_be = self.legal[pool][0], self.legal[pool][-1]
        body = SealedBid(bid=bid, sender=identity(sender), follows=self._follows, range=could_be)
        self._drafts.put(body, pool, seen=seen)

    def opened(self) -> dict[str, int]:
        """The sealed bids by pool, for the entry that shows them."""
        drafts = {pool: self._drafts.unfiltered(SealedBid, pool) for pool in self.sealed}
        return {pool: it.body.bid for pool, it in drafts.items() if it and it.body.bid is not None}

"""One war as a person at the table meets it: sealed bids, votes, odds and reports."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from warchest.analysis.conflict import advice
from warchest.base.errors import Forbidden, Impossible, Refused
from warchest.base.exact import counted
from warchest.base.names import pick
from warchest.base.records import validated
from warchest.dice import Typed, seeded
from warchest.gate import Gate
from warchest.gate.access import require_gm
from warchest.gate.drafts import DraftBody, Sight
from warchest.gate.orders import Order, Outcome
from warchest.journal import Line
from warchest.systems.conflict import SYSTEM
from warchest.systems.conflict.battles import unrolled_tests
from warchest.systems.conflict.bids import ShowBids, fault_in, legal_bids, spread
from warchest.systems.conflict.computer import is_past_limit
from warchest.systems.conflict.orders import by_pool, open_round
from warchest.systems.conflict.state import War
from warchest.systems.conflict.story import story
from warchest.workflows.war.envelopes import Envelope, Envelopes, identity

if TYPE_CHECKING:
    from warchest.analysis.conflict.best_play import BestPlay

Progress = Callable[[float], None]


def _unwatched(share: float) -> None:
    pass


class Ballot(DraftBody):
    filed_as = "conflict/vote/{}/{}"  # the war, and the voter's identity

    round: str
    side: str | None

    def seen_by(self, sight: Sight) -> Self:
        return self


class WarTable:
    """Its public methods are `seal`, `bids`, `reveal`, `vote`, `votes`, `odds` and `report`."""

    def __init__(self, campaign: Gate, name: str | None = None) -> None:
        self._campaign, self._viewer = campaign, campaign.viewer
        self._id = campaign.scope(SYSTEM, name)

    @property
    def _war(self) -> War:
        return self._campaign.state(SYSTEM).war(self._id)

    def _pick(self, kind: str, name: str) -> str:
        return pick(kind, name, SYSTEM.names(self._campaign.state(SYSTEM), kind, self._id))

    def _envelopes(self, war: War) -> Envelopes:
        return Envelopes(self._campaign.drafts, war, self._campaign.rules(SYSTEM))

    def envelopes(self) -> list[Envelope]:
        return list(self._envelopes(self._war).seen_by(self._viewer).values())

    def bids(self) -> list[dict[str, Any]]:
        """Each pool that must bid, and who has sealed its bid. Only that person is given the `bid`."""
        return [
            {"commander": e.name, "least": e.legal[0], "most": e.legal[-1], "solo": e.solo}
            | {"sealed_by": e.sender or None, "bid": e.bid}
            for e in self.envelopes()
        ]

    def seal(self, commander: str, bid: int, *, seen: int | None = None) -> list[str]:
        """Bid in secret for a commander's pool. It returns a warning if it replaces someone else's bid."""
        [bid] = validated(ShowBids, {"bids": {commander: bid}}, "The bid").bids.values()
        with self._campaign.writing():
            war = self._war
            holder = war.commanders[war.commander(self._pick("commander", commander)).pool]
            envelopes = self._envelopes(war)
            envelope = envelopes.seen_by(self._viewer).get(holder.id)
            if not envelope:
                raise Refused("Empty pools do not bid", f"{holder.name} has no Forces in the field.")
            if envelope.solo:
                raise Impossible(f"The computer bids for {holder.name}.")
            if not envelope.may_seal:
                raise Forbidden(f"Only the GM, or a player who shares {holder.name}'s pool, bids for it.")
            if fault := fault_in(bid, holder.name, war.in_field[holder.id], self._campaign.rules(SYSTEM)):
                raise fault
            warnings = self.replaced_by({holder.id: bid}) if envelope.bid is None else []
            envelopes.seal(holder.id, bid, self._viewer, seen)
        return warnings

    def reveal(
        self,
        bids: Mapping[str, int] | None = None,
        *,
        leaders: Sequence[str] = (),
        dice: Sequence[Typed] = (),
        overrule: str = "",
        private_note: bool = False,
        once: str | None = None,
        dry_run: bool = False,
        progress: Progress = _unwatched,
    ) -> Outcome:
        """The GM shows the bids together, as one entry. `bids` replace any secret ones, with a warning."""
        require_gm(self._viewer, "show the bids")
        if self._campaign.made_once(once) is not None:
            return self._campaign.do(once=once)
        war, fields = self._war, {"war": self._id, "bids": bids or {}, "leaders": leaders}
        command = validated(ShowBids, fields, "The bids")
        typed = by_pool(
            war, {self._pick("commander", name): bid for name, bid in command.bids.items()}, "bids"
        )
        envelopes = self._envelopes(war)
        secret = {pool: bid for pool, bid in envelopes.opened().items() if pool not in typed}
        if solo := [
            pool for pool in envelopes.legal if war.commanders[pool].side == war.solo and pool not in typed
        ]:
            chosen = self._computers_bids(war, progress)
            secret |= {pool: chosen[pool] for pool in solo}
        if dry_run and secret:
            raise Forbidden("A dry run would show a sealed bid. Type in every bid to preview the round.")
        # In the pools' own order, so that the entry does not depend on who was quickest.
        together = {pool: (secret | typed)[pool] for pool in war.commanders if pool in secret | typed}
        order = Order(
            command.but(bids=together, sealed=bool(secret)), dice, overrule, private_note=private_note
        )
        replaced = tuple(Line(text=text, warning=True) for text in self.replaced_by(typed))
        if dry_run:
            outcome = self._campaign.preview(order)
        else:
            outcome = self._campaign.do(
                order, once=once, drafts=[it.as_read for it in envelopes.sealed.values()]
            )
        return replace(outcome, lines=outcome.lines + replaced)

    def replaced_by(self, bids: Mapping[str, int]) -> list[str]:
        """A sentence for each bid that these would replace. None tells what a secret one was."""
        typed = by_pool(self._war, {self._pick("commander", name): bid for name, bid in bids.items()}, "bids")
        return [
            f"The {typed[it.pool]} typed for {it.name} replaces "
            + ("the computer's bid" if it.solo else f"the bid that {it.sender} sealed")
            for it in self.envelopes()
            if it.pool in typed and (it.solo or (it.sender and it.bid != typed[it.pool]))
        ]

    def lapsing(self) -> list[str]:
        """A sentence for each test that showing the bids would let lapse."""
        tests = unrolled_tests(self._war, self._campaign.rules(SYSTEM))
        return [f"{test} has not been rolled, and would lapse" for test in tests]

    def _computers_bids(self, war: War, progress: Progress) -> dict[str, int]:
        """Drawn from best play by the campaign's seed, so undoing a round brings the same bid again."""
        battle, rules = war.battles[-1], self._campaign.rules(SYSTEM)
        if is_past_limit(war):
            bid = legal_bids(war.forces(war.solo), rules.bids)[-1]
        else:
            chance = seeded(self._campaign.seed, battle.id, "solver", len(battle.rounds))
            bid = advice.drawn(self._best_play(war, war.solo, progress).bids, chance)
        pools = {pool: forces for pool, forces in war.of_side(war.solo, battle.forces).items() if forces}
        return spread(bid, pools, rules.bids)

    def _best_play(self, war: War, side: str, progress: Progress) -> "BestPlay":
        from warchest.analysis.conflict.solving import best_play

        play = best_play(*advice.position(war, self._campaign.rules(SYSTEM)), progress)
        return play if side == next(iter(war.sides)) else play.for_enemy()

    def vote(self, side: str | None) -> None:
        """Vote for the side with the better plan this round, or take the vote back with None."""
        if self._viewer.role == "spectator":
            raise Forbidden("A spectator can only watch.")
        ballot = Ballot(round=open_round(self._war).id, side=side and self._pick("side", side))
        self._campaign.drafts.put(ballot, self._id, identity(self._viewer), seen=None)

    def _ballots(self) -> dict[str, str | None]:
        """This round's, by voter."""
        round_, cast = open_round(self._war).id, self._campaign.drafts.under(Ballot, self._id)
        return {voter: draft.body.side for voter, draft in cast.items() if draft.body.round == round_}

    def votes(self) -> dict[str, int]:
        """This round's tally by the sides' names, as the fight command takes it."""
        tally = Counter(self._ballots().values())
        return {side.name: tally[side.id] for side in self._war.sides.values()}

    def own_vote(self) -> str | None:
        return self._ballots().get(identity(self._viewer))

    def odds(self, side: str | None = None, *, progress: Progress = _unwatched) -> dict[str, Any]:
        """A side's chances, or the first side's: best play, or the round's once its bids are shown."""
        war = self._war
        first = next(iter(war.sides))
        id_ = self._pick("side", side) if side else first
        if war.battle and war.battle.open_round:
            rounds = [
                {"better_plan": war.sides[plan].name if plan else None, "both_fail": float(draw)}
                | {"win": float(win if id_ == first else loss), "loss": float(loss if id_ == first else win)}
                for plan, (win, loss, draw) in advice.prospects(war, self._campaign.rules(SYSTEM)).items()
            ]
            return {"side": war.sides[id_].name, "round": rounds}
        play = self._best_play(war, id_, progress)
        return {"side": war.sides[id_].name, **play.as_data(), "grid": play.grid()}

    def report(self, battle: int | None = None) -> dict[str, Any]:
        """The story of the battle with this number, or of the latest, with the Forces along the way."""
        war = self._war
        if not war.battles or not (battle is None or 1 <= battle <= len(war.battles)):
            raise Impossible(f"{war.name} has had {counted(len(war.battles), 'battle')}.", field="battle")
        told = war.battles[(battle or 0) - 1]
        return {
            "war": war.name,
            "battle": told.title,
            "sides": [side.name for side in war.sides.values()],
            "story": [passage._asdict() for passage in story(war, told)],
        }

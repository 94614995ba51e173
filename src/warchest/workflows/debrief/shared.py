"""One debrief for a battle between forces: two sides' reports, reconciled, and closed by their agreement.

The book has no such battle, so all of this is a [ruling].
"""

from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, NamedTuple, Self

from warchest.base.errors import Forbidden, Impossible, Stale, WarchestError
from warchest.base.memo import cached_property
from warchest.base.names import pick
from warchest.base.records import Prose, validated
from warchest.gate import Gate, access
from warchest.gate.drafts import Draft
from warchest.gate.orders import Order, Outcome
from warchest.journal import Line, Viewer
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.reports import Ending, Report
from warchest.systems.chaos.state import Chaos, Force
from warchest.workflows.debrief import results
from warchest.workflows.debrief.debriefs import Debrief, battle_key
from warchest.workflows.debrief.disagreements import Disagreement, over_units
from warchest.workflows.debrief.reports import EnemyReport, GmSheet, SharedWithRivals, UnitReport
from warchest.workflows.debrief.sides import side_of

_CHANGED = "The reports have changed since you read the summary, so your agreement was not saved."


class Stance(SharedWithRivals):
    """What a force's owner has said of the summary."""

    filed_as = "debrief|{}|stance|{}"  # the first side's battle, and the force

    agreed: str = ""  # the token of the summary. Any change to a report makes another
    dispute: Prose | None = None  # why the GM is called


class Rulings(SharedWithRivals):
    """What the GM has ruled, since a ruling changes a report that its owner wrote."""

    filed_as = "debrief|{}|rulings"  # the first side's battle

    told: tuple[str, ...] = ()


class Standing(NamedTuple):
    """`seat` is the owner who has agreed to the summary as it is now, or has called the GM."""

    force: Force
    seat: str = ""
    has_agreed: bool = False
    dispute: str | None = None


@dataclass(frozen=True)
class SharedDebrief:
    """As one person saw it at one moment, from one side. A change is saved at once, and returns it anew."""

    own: Debrief
    other: Debrief

    @classmethod
    def open(cls, campaign: Gate, force: str | None = None) -> Self:
        with campaign.reading():
            return cls.of(Debrief.open(campaign, force))

    @classmethod
    def of(cls, side: Debrief) -> Self:
        if not side.rivals:
            raise Impossible(f"No other force is fighting against {side.force.name}.")
        return cls(side, side.opposite())

    @property
    def campaign(self) -> Gate:
        return self.own.campaign

    @property
    def sides(self) -> tuple[Debrief, Debrief]:
        return (self.own, self.other) if self.own.comes_first else (self.other, self.own)

    @property
    def forces(self) -> tuple[Force, ...]:
        return self.sides[0].forces + self.sides[1].forces

    def report(self, unit: str, **outcome: Any) -> Self:
        """Say what happened to one of this side's units."""
        id_ = pick("deployed unit", unit, {it.id: it.name for it in self.own.units})
        said = dict(self.own.reports.get(id_, UnitReport())) | outcome
        return self.of(self.own.with_report(id_, validated(UnitReport, said, "The report")).save())

    def claim(self, unit: str, *, by: str | None = None, **ending: Any) -> Self:
        """Say what became of a rival's unit, and which of this side's brought it down."""
        claims = {it.key: it for it in self.own.sheet.enemies}
        said = dict(claims[pick("rival unit", unit, {key: it.name for key, it in claims.items()})]) | ending
        if by is not None:
            said["killer"] = by and pick("deployed unit", by, {it.id: it.name for it in self.own.units})
        return self.of(self.own.with_enemies([validated(EnemyReport, said, "The claim")]).save())

    def state(self, **result: Any) -> Self:
        """Say this side's result and objectives."""
        sheet = validated(GmSheet, dict(self.own.sheet) | result, "The result")
        listed = {it.name: it.name for it in self.own.track.objectives}
        met = {pick("objective", name, listed): count for name, count in sheet.objectives.items()}
        return self.of(self.own.with_sheet(sheet.but(objectives=met)).save())

    @cached_property
    def disagreements(self) -> list[Disagreement]:
        first, second = self.sides
        return [*results.differences(first, second), *over_units(first, second), *over_units(second, first)]

    def conceded(self, key: str) -> Self:
        """With this side's report changed to the other's word on one disagreement. It is not saved."""
        return replace(self, own=self._disagreement(key).concessions[self.own.force.id](self.own))

    def _disagreement(self, key: str) -> Disagreement:
        for disagreement in self.disagreements:
            if disagreement.key == key:
                return disagreement
        raise Stale("That disagreement has been settled, or has changed, since it was shown.")

    def concede(self, key: str) -> Self:
        """When the GM does so for a side, it is a ruling for the other, and both are told."""
        with self.campaign.writing():
            saved = self.conceded(key).own.save()
            if self.campaign.viewer.is_gm:
                ruled = f"The GM ruled for {self.other.force.name}. {self._disagreement(key).text}"
                rulings = Rulings(told=(*self.rulings, ruled))
                self.campaign.drafts.put(rulings, self.sides[0].battle, seen=None)
            return self.of(saved)

    @property
    def _rulings(self) -> Draft[Rulings] | None:
        return self.campaign.drafts.get(Rulings, self.sides[0].battle)

    @property
    def rulings(self) -> tuple[str, ...]:
        return draft.body.told if (draft := self._rulings) else ()

    @property
    def is_ruled_on(self) -> bool:
        """Since the last call for the GM, and with nothing left to differ over."""
        calls = [it.version for it in self._stances.values() if it.body.dispute is not None]
        ruled = self._rulings
        return ruled is not None and ruled.version > max(calls, default=0) and not self.disagreements

    def unsettled(self) -> list[str]:
        """What a side has still to put right in its own report."""
        return [f"{side.force.name}: {text}" for side in self.sides for text in side.unsettled()]

    def require_settled(self) -> None:
        if unsettled := [*(it.text for it in self.disagreements), *self.unsettled()]:
            raise Impossible(" ".join(unsettled))

    @cached_property
    def command(self) -> Report:
        return joint_report(*self.sides)

    @property
    def order(self) -> Order:
        first, second = self.sides
        return first.order_for(self.command, first.sheet if first.sheet.overrule else second.sheet)

    def rehearse(self) -> tuple[Outcome, Chaos]:
        """The summary for this viewer, whatever is still unsettled, and the state that it would leave."""
        if not any(self.campaign.state(SYSTEM).admits(self.campaign.viewer, it) for it in self.forces):
            raise Forbidden("Only the forces in a battle see its debrief.")
        outcome, after = self._tried if not self.order.overrule else self.sides[0].tried(self.order)
        return self._as_seen(outcome), after

    def summary(self) -> Outcome:
        return self.rehearse()[0]

    @cached_property
    def _tried(self) -> tuple[Outcome, Chaos]:
        first = self.sides[0]
        return first.tried(first.order_for(self.command, GmSheet()))

    @cached_property
    def token(self) -> str:
        """Stands for the summary and every report behind it. Empty while there is nothing to agree to."""
        try:
            self.require_settled()
            if self._tried[0].needs:
                return ""
            shown = self._tried[0].token, self.command.model_dump_json()
        except WarchestError:
            return ""
        versions = [it.version for side in self.sides for it in side.as_read()]
        return sha256(repr((shown, versions)).encode()).hexdigest()[:16]

    @cached_property
    def _stances(self) -> dict[str, Draft[Stance]]:
        return self.campaign.drafts.under(Stance, self.sides[0].battle)

    @property
    def standings(self) -> list[Standing]:
        def of(force: Force) -> Standing:
            if not (said := self._stances.get(force.id)):
                return Standing(force)
            is_owner = Viewer("player", said.seat).runs(*force.owners)
            has_agreed = is_owner and said.body.agreed != "" and said.body.agreed == self.token
            return Standing(force, said.seat, has_agreed, said.body.dispute)

        return list(map(of, self.forces))

    @property
    def unowned(self) -> list[Force]:
        """The GM speaks for these, and so closes the battle."""
        return [force for force in self.forces if not force.owners]

    @property
    def speaks_for(self) -> list[Force]:
        viewer = self.campaign.viewer
        return [force for force in self.forces if not viewer.is_gm and viewer.runs(*force.owners)]

    def agree(self, token: str, *, once: str | None = None) -> Outcome:
        """Agree to the summary that had this `token`. The last force to do so closes the books."""
        with self.campaign.writing():
            now = self._now()
            now.require_settled()
            now.rehearse()
            if token != now.token:
                raise Stale(_CHANGED)
            now = now._take(Stance(agreed=token))
            if waiting := [
                it.force.name if it.force.owners else "the GM" for it in now.standings if not it.has_agreed
            ]:
                return Outcome(
                    (Line(text=f"You have agreed. It now waits for {' and '.join(dict.fromkeys(waiting))}."),)
                )
            agreed = " and ".join(f"{it.seat} for {it.force.name}" for it in now.standings)
            # No one of them can then take the entry back as their own.
            seats = " and ".join(it.seat for it in now.standings)
            return self._as_seen(now._close(self.campaign.on_behalf_of(seats), once, f"Agreed by {agreed}"))

    def dispute(self, why: str = "") -> Self:
        """Call the GM, who rules and closes the books. The sides can still agree meanwhile."""
        with self.campaign.writing():
            return self._now()._take(validated(Stance, {"dispute": why}, "The dispute"))

    def withdraw(self) -> Self:
        """Take back an agreement, or a call to the GM."""
        with self.campaign.writing():
            return self._now()._take(Stance())

    def confirm(self, *, once: str | None = None, shown: str | None = None) -> Outcome:
        """The GM closes the books, with or without the owners' agreement. `shown` is the summary's token."""
        access.require_gm(self.campaign.viewer, "close a battle that is not agreed")
        self.require_settled()
        disputes = (it for it in self.standings if it.dispute is not None)
        notes = [f"The GM ruled on a dispute raised by {it.seat} for {it.force.name}" for it in disputes]
        return self._close(self.campaign, once, *notes, shown=shown)

    def _close(self, by: Gate, once: str | None, *notes: str, shown: str | None = None) -> Outcome:
        drafts = [*self.own.as_read(), *self.other.as_read(), *(it.as_read for it in self._stances.values())]
        drafts += [draft.as_read] if (draft := self._rulings) else []
        return by.do(self.order, once=once, shown=shown, drafts=drafts, notes=(*self.rulings, *notes))

    def _take(self, stance: Stance) -> Self:
        if not self.speaks_for:
            raise Forbidden("Only an owner of a force in the battle can speak for it.")
        for force in self.speaks_for:
            self.campaign.drafts.put(stance, self.sides[0].battle, force.id, seen=None)
        return self._now()

    def _now(self) -> Self:
        force = self.campaign.state(SYSTEM).force(self.own.force.id)
        if not force.in_track or (now := self.own.reopened()).battle != self.own.battle:
            raise Stale("That battle's books have been closed since this was shown.")
        return self.of(now)

    def _as_seen(self, outcome: Outcome) -> Outcome:
        return replace(
            outcome, lines=tuple(it for it in outcome.lines if it.is_seen_by(self.campaign.viewer))
        )


def calls_for_the_gm(campaign: Gate, state: Chaos, host: Force) -> list[str]:
    """The seats that have called the GM to this force's battle, found without opening its debrief."""
    stances = campaign.drafts.under(Stance, _key_of(state, host)).values()
    return [it.seat for it in stances if it.body.dispute is not None]


def handed_in_by(campaign: Gate, state: Chaos, force: Force) -> str:
    """The owner who has reported this force's battle against the GM, if any has."""
    sheet = campaign.drafts.get(GmSheet, _key_of(state, force))
    return sheet.body.handed_in_by if sheet else ""


def _key_of(state: Chaos, force: Force) -> str:
    whose = side_of(state, force)[0]
    assert whose.sortie
    return battle_key(whose, whose.sortie)


def joint_report(first: Debrief, second: Debrief) -> Report:
    """Each side's word on its own units, and on what it takes from the other. It is made out for `first`."""
    own, theirs = first.merge.command(), second.merge.command()
    columns = (*Report.stating({}, second.force), "downed", "files", "cautions")
    fields = dict(own) | {name: _joined(getattr(own, name), getattr(theirs, name)) for name in columns}
    fields |= {"enemies": _endings(own, second), "taken": _endings(theirs, first)}
    return validated(type(own), fields | results.of_the_rivals(second), "The debrief")


def _joined(own: Any, theirs: Any) -> Any:
    return own | theirs if isinstance(own, dict) else tuple(dict.fromkeys(own + theirs))


def _endings(claims: Report, holder: Debrief) -> dict[str, Ending]:
    """A fate with no grade would mean a wreck, so one is given where the holder's report has none."""

    def ending(id_: str, claim: Ending) -> Ending:
        report = holder.reports.get(id_, UnitReport())
        is_graded = report.grade or report.pips
        grade = None if is_graded else holder.grade_of(holder.force.unit(id_))
        return Ending(fate=claim.fate, grade=grade, prisoner=claim.prisoner, taken_by=claim.taken_by)

    return {id_: ending(id_, claim) for id_, claim in claims.enemies.items()}

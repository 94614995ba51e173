"""Where what one side claims of a rival's unit differs from what that rival reports of it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from warchest.base.exact import counted
from warchest.battletech.designs import worse
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import EnemyReport, UnitReport

Concession = Callable[[Debrief], Debrief]
_NO_CLAIM = {"fate": None, "killer": "", "prisoner": None, "grade": None}


@dataclass(frozen=True)
class Disagreement:
    """`concessions` are by side: the change to its own report by which it takes the other's word."""

    key: str
    text: str
    concessions: Mapping[str, Concession] = field(repr=False, compare=False)


def over_units(claimant: Debrief, holder: Debrief) -> Iterator[Disagreement]:
    """One for each unit at a time, since settling it often settles the rest."""
    for claim in claimant.sheet.enemies:
        if claim.key in holder.sortie.deployed:
            yield from list(_Comparison(claimant, holder, claim).differences())[:1]


class _Comparison:
    def __init__(self, claimant: Debrief, holder: Debrief, claim: EnemyReport) -> None:
        self.claimant, self.holder, self.claim = claimant, holder, claim
        self.unit, self.report = holder.force.unit(claim.key), holder.reports.get(claim.key, UnitReport())
        self.pilot, self.grade = holder.force.pilots.get(self.unit.pilot), holder.grade_of(self.unit)
        self.deadly = holder.rules.force.deadly_wounds

    def differences(self) -> Iterator[Disagreement]:
        yield from self._of_the_machine()
        yield from self._of_the_pilot()

    def _differ(
        self, claimed: str, reported: str, withdrawn: Mapping[str, Any], admitted: Mapping[str, Any]
    ) -> Disagreement:
        claimant, holder, id_ = self.claimant.force, self.holder.force, self.unit.id
        answer = f"says that {reported}" if id_ in self.holder.reports else "has not reported on it"
        about = f"{self.unit.name} of {holder.name}"
        text = f"{about}: {claimant.name} says that {claimed}, but {holder.name} {answer}."
        concessions: dict[str, Concession] = {
            claimant.id: lambda side: side.with_enemies([self.claim.but(**withdrawn)]),
            holder.id: lambda side: side.with_report(id_, self.report.but(**admitted)),
        }
        return Disagreement(f"{id_} {claimed} {answer}", text, concessions)

    @property
    def _is_dead(self) -> bool:
        wounds = self.report.wounds_after(self.pilot, self.holder.rules) if self.pilot else 0
        return self.report.pilot_fate == "dead" or wounds >= self.deadly

    def _of_the_machine(self) -> Iterator[Disagreement]:
        claim, report, grade = self.claim, self.report, self.grade
        as_it_is = f"it is {_GRADES.get(grade, grade)}"
        has_fallen = worse(grade, "heavy") or report.immobilised or self._is_dead
        if claim.troopers_lost and claim.troopers_lost != report.troopers_lost:
            yield self._differ(
                f"it lost {counted(claim.troopers_lost, 'trooper')}",
                f"it lost {report.troopers_lost or 'none'}",
                {"troopers_lost": 0, "grade": None},
                {"troopers_lost": claim.troopers_lost},
            )
        is_downed = claim.fate in ("destroyed", "salvaged") or self.claimant.merge.killer(claim)
        is_standing = is_downed and not has_fallen and claim.fate != "surrendered"
        if claim.grade and (self.unit.grade if worse(self.unit.grade, claim.grade) else claim.grade) != grade:
            theirs = f"it is {_GRADES.get(claim.grade, claim.grade)}"
            # To give up the grade that brought it down is to give up the kill and the wreck too.
            withdrawn = _NO_CLAIM if is_standing and worse(claim.grade, "heavy") else {"grade": None}
            yield self._differ(theirs, as_it_is, withdrawn, {"grade": claim.grade})
        if is_standing:
            admitted = {"immobilised": True} if claim.grade else {"grade": "destroyed"}
            yield self._differ("it was brought down", as_it_is, _NO_CLAIM, admitted)
        if claim.fate == "escaped" and worse(grade, "crippled"):
            yield self._differ("it escaped", as_it_is, {"fate": None}, {"grade": "crippled"})
        if claim.fate == "escaped" and report.ruling == "lost":
            yield self._differ("it escaped", "it is lost", {"fate": None}, {"ruling": None})
        if claim.is_claimed and report.ruling == "recovered":
            yield self._differ(
                "it was taken", "it was recovered", {"fate": None, "prisoner": None}, {"ruling": None}
            )

    def _of_the_pilot(self) -> Iterator[Disagreement]:
        claim, report = self.claim, self.report
        if not (pilot := self.pilot):
            return
        if claim.wounds and claim.wounds_after(pilot, self.holder.rules) != report.wounds_after(
            pilot, self.holder.rules
        ):
            yield self._differ(
                f"{pilot.name} took {counted(claim.wounds, 'wound')}",
                f"they took {report.wounds or 'none'}",
                {"wounds": 0},
                {"wounds": claim.wounds},
            )
        is_held = claim.fate in ("surrendered", "captured") if claim.prisoner is None else claim.prisoner
        if is_held and (self._is_dead or report.pilot_fate == "active"):
            yield self._differ(
                f"{pilot.name} is its prisoner",
                "they are dead" if self._is_dead else "they got away",
                {"prisoner": False, "fate": None if claim.fate == "captured" else claim.fate},
                {"pilot_fate": None, "wounds": min(report.wounds, self.deadly - 1 - pilot.wounds)},
            )
        if report.pilot_fate == "captured" and not is_held:
            yield self._differ(
                f"it does not hold {pilot.name}",
                "they were captured",
                {"prisoner": True, "fate": claim.fate if claim.fate not in (None, "escaped") else "captured"},
                {"pilot_fate": None},
            )


_GRADES = {"minor": "lightly damaged", "heavy": "heavily damaged"}

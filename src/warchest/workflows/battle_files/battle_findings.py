"""What a battle's files say about the force's own units, as reports, questions and notes for the debrief."""

from dataclasses import dataclass

from warchest.base.exact import counted
from warchest.base.names import unused
from warchest.battletech.card_damage import is_destroyed
from warchest.battletech.designs import is_graded, worse
from warchest.battletech.pips import UNMARKED, Pips
from warchest.battletech.units import Pilot, PilotStatus, Unit
from warchest.exchange.megamek.armament import used_ammunition
from warchest.exchange.megamek.battles import RecordedBattle
from warchest.exchange.megamek.entities import Person, Tally
from warchest.exchange.megamek.grading import Assessment
from warchest.exchange.megamek.sightings import Sighting, combined
from warchest.exchange.megamek.systems import without_ejection
from warchest.workflows.battle_files.findings import Findings, choice, topic_of
from warchest.workflows.battle_files.mekbay_gaps import Gaps
from warchest.workflows.debrief.reports import Answer, Question, UnitReport

_NO_CRITICAL_HITS = (
    "MekBay's Alpha Strike sheet shows pips but no critical hits, so those are marked by hand."
)


def _hurt(person: Person) -> str:
    return "is dead" if person.dead else f"has {counted(person.hits, 'hit')}"


def report_own_units(battle: RecordedBattle, findings: Findings) -> None:
    for unit in battle.deployed:
        report_unit(battle, findings, unit)
    for sighting, unit in battle.matches.units.items():
        if battle.sides[sighting] == "ours" and unit not in battle.deployed:
            findings.notes.append(
                f"{unit.name} is in the file but was not deployed, so it is left as it was."
            )


def report_unit(battle: RecordedBattle, findings: Findings, unit: Unit) -> None:
    if sighting := battle.matches.sighting_of(unit):
        findings.reports[unit.id] = _Account(battle, findings, unit, sighting).report()
    else:
        _ask_which(battle, findings, unit)


def _ask_which(battle: RecordedBattle, findings: Findings, unit: Unit) -> None:
    """A unit that is missing from a record may never have been put on the map."""
    choices: list[Answer] = []
    regardless: dict[str, Question] = {}  # of which one it is
    for sighting in battle.matches.candidates(unit):
        if sighting not in battle.unplaced:
            continue
        aside = Findings()
        report = _Account(battle, aside, unit, sighting, chosen=True).report()
        grade = battle.assessment(sighting, unit).grade
        person = sighting.entity.pilot
        label = (
            f"The one that {is_graded(grade)}, with {person.name[:100] or 'no pilot'}, who {_hurt(person)}"
        )
        if sighting.entity.is_mekbays:
            place = battle.matches.candidates(unit).index(sighting) + 1
            label = f"Number {place} of them in the file, graded {report.grade or grade}"
        regardless |= {it.key: it for it in aside.questions if topic_of(it) in ("hits", "ammunition")}
        label = unused(label, (other.label for other in choices))
        kills = {
            victim.key: {"killer": unit.id}
            for victim, id_ in battle.killers.items()
            if id_ and id_ == sighting.entity.id
        }
        fields = report.model_dump(mode="json", exclude_defaults=True)
        choices.append(choice(label, unit, **fields).but(enemies=kills))
        told = (*aside.notes, *(it.text for it in aside.questions if it.key not in regardless))
        findings.notes += [f"If {unit.name} is {sighting.entity.label}: {text}" for text in told]
    pilot = battle.force.pilots.get(unit.pilot)
    strays = (stray.pilot for mul in battle.muls for stray in mul.strays)
    walker = next((person for person in strays if pilot and battle.matches.is_person(person, pilot)), None)
    text = (
        f"No id or pilot's name in the files shows which unit is our {unit.name}. Which is it?"
        if choices
        else f"{unit.name} was deployed, but is not in the files. What became of it?"
    )
    if walker:
        text += f" Its pilot is there on foot, and {_hurt(walker)}."
    unharmed = choice("It took no new damage", unit)
    findings.ask("unit", unit.id, text, *choices, unharmed, Answer(label="I will report it by hand"))
    findings.questions += regardless.values()


@dataclass(frozen=True)
class _Account:
    battle: RecordedBattle
    findings: Findings
    unit: Unit
    sighting: Sighting
    chosen: bool = False  # by the GM, among several of its design

    def note(self, text: str) -> None:
        self.findings.notes.append(text)

    def report(self) -> UnitReport:
        unit, entity = self.unit, self.sighting.entity
        if entity.tally and entity.tally.is_in_pips and self.battle.judge.rules.game.has_cards:
            return self._by_its_card(entity.tally)
        found = self.battle.assessment(self.sighting, unit)
        self._note_doubts(found)
        spent = used_ammunition(entity.sheet, unit.sheet, unit.design.type)
        if spent is None and not unit.ammo_spent and not entity.is_mekbays:
            self.note(f"Whether {unit.name} used ammunition could not be told: its bins' size is not known.")
        stranded = (found.out_of_action or found.immobile) and not self.battle.has_fled(self.sighting)
        has_troopers = unit.design.has_troopers
        report = UnitReport(
            grade=None if has_troopers and found.grade != "obliterated" else found.grade,
            troopers_lost=max(found.troopers_lost - unit.troopers_lost, 0),
            suits_damaged=max(found.suits_damaged - unit.suits_damaged, 0),
            ammo_spent=bool(spent),
            immobilised=stranded and not worse(found.grade, "crippled"),
            sheet=combined(unit.sheet, without_ejection(entity.sheet)),
        )
        gaps = Gaps(self.findings, unit, entity, self.battle.judge.rules)
        if entity.is_mekbays:
            report = gaps.of_the_machine(report)
        pilot = self.battle.force.pilots.get(unit.pilot)
        if not pilot or not entity.crew or not self._has_the_seat(pilot):
            return report
        if not entity.shows_hits:
            gaps.ask_hits(pilot)
            return report
        return report.but(wounds=self._wounds(pilot), pilot_fate=self._fate(pilot, found))

    def _by_its_card(self, tally: Tally) -> UnitReport:
        if _NO_CRITICAL_HITS not in self.findings.notes:
            self.note(_NO_CRITICAL_HITS)
        if self.unit.design.has_troopers:
            return UnitReport(squads_lost=int(tally.destroyed))
        pips = Pips(armor=tally.armor, structure=tally.structure)
        if tally.destroyed and not is_destroyed(self.unit.design, pips):
            pips = pips.but(hits=("destroyed",))
        return UnitReport(pips=None if pips == UNMARKED else pips)

    def _note_doubts(self, found: Assessment) -> None:
        unit, entity, judge = self.unit, self.sighting.entity, self.battle.judge
        self.findings.notes += judge.doubt(unit.name, entity, found)
        if self.sighting in self.battle.matches.by_design_alone:
            self.note(f"{unit.name} is taken to be {entity.label}, the only one of its design in the files.")
        if judge.spelling(entity.name) != judge.spelling(unit.design.name):
            self.note(f"{unit.name} fought as a {entity.name}, not as a {unit.design.name}.")
        if found.out_of_action and not judge.assess(entity, unit.design).out_of_action:
            self.note(f"{unit.name} shows no fatal damage, but the record lists it among the wrecks.")
        if self.sighting.disputed:
            self.note(f"The records differ about {unit.name}, so the worse is taken. Are they of one battle?")
        if found.troopers_lost < unit.troopers_lost and (entity.from_mekbay or not entity.tally):
            self.note(f"{unit.name} had lost more troopers before the battle than the file shows after it.")
        if unit.design.tech_level == "experimental" and found.grade in ("heavy", "crippled", "destroyed"):
            self.note(f"The file cannot show which of {unit.name}'s damaged equipment is experimental.")
        if len({person.hits for person in entity.crew}) > 1:
            each = ", and ".join(f"{person.name or 'one'} {_hurt(person)}" for person in entity.crew)
            taken = "the worst of the living" if entity.shares_controls else "the first of the crew"
            self.note(f"In {unit.name}, {each}. Its pilot takes the wounds of {taken}.")

    def _has_the_seat(self, pilot: Pilot) -> bool:
        person, matches = self.sighting.entity.pilot, self.battle.matches
        came_by_link = self.sighting.entity.is_mekbays and not person.name
        if came_by_link or matches.is_person(person, pilot):
            return True
        other = next((it for it in self.battle.force.pilots.values() if matches.is_person(person, it)), None)
        if other:
            self.findings.ask(
                "pilot",
                self.unit.id,
                f"In the file {other.name} rides {self.unit.name}, which is {pilot.name}'s."
                " If they changed places, assign them so and read the file again."
                f" Or are its hits and kills {pilot.name}'s?",
                choice(f"Yes, they are {pilot.name}'s", self.unit, wounds=self._new_hits(pilot)),
            )
        elif not self.chosen and self.sighting not in matches.by_design_alone:
            self.note(
                f"{person.name or 'The crew'} of {self.unit.name} in the file is taken to be {pilot.name}."
            )
        return other is None

    def _new_hits(self, pilot: Pilot) -> int:
        """The file gives the total, and the debrief takes this battle's own."""
        person, deadly = self.sighting.entity.pilot, self.battle.judge.rules.force.deadly_wounds
        return max((deadly if person.dead else person.hits) - pilot.wounds, 0)

    def _wounds(self, pilot: Pilot) -> int:
        hits = self.sighting.entity.pilot.hits
        text = f"{pilot.name} went in with {counted(pilot.wounds, 'wound')}, but has {hits} in the file."
        if 0 < hits < pilot.wounds:
            new, old = (
                choice("They are new", self.unit, wounds=hits),
                choice("None is new", self.unit, wounds=0),
            )
            self.findings.ask("pilot", self.unit.id, f"{text} Are those new wounds?", new, old)
        elif hits < pilot.wounds:
            self.note(f"{text} The wounds stay.")
        return self._new_hits(pilot)

    def _fate(self, pilot: Pilot, found: Assessment) -> PilotStatus | None:
        """None leaves it to the rules, under which a wreck's crew goes missing on a lost field."""
        battle, entity = self.battle, self.sighting.entity
        if entity.pilot.dead:
            return "dead"
        ours, theirs = (battle.crew_ended_in(self.sighting, theirs=side) for side in (False, True))
        carrier = entity.afoot.picked_up_by if entity.afoot else ""
        captor = battle.with_id(carrier)
        side = battle.sides.get(captor) if captor else None
        if "salvage" in ours or "devastated" in ours | theirs:
            self._ask_fate(f"{pilot.name} ejected and was then lost on foot, though not marked dead.")
        elif captor and side == "enemy" and not battle.assessment(captor).out_of_action:
            self.note(f"{pilot.name} ejected and was picked up by the enemy's {captor.entity.name}.")
            return "captured"
        elif carrier and side not in ("ours", "ally"):
            self._ask_fate(f"{pilot.name} ejected and was picked up, perhaps by the enemy.")
        elif "retreated" in theirs or (captor and not battle.assessment(captor).out_of_action):
            self.note(f"{pilot.name} ejected and got away.")
            return "active"
        elif entity.pilot.ejected:
            self.note(f"{pilot.name} ejected alive, and goes missing if the field is lost.")
        elif worse(found.grade, "crippled") and not self.unit.design.has_troopers:
            self.note(
                f"{pilot.name} was aboard {self.unit.name} when it was {found.grade}, and is not marked dead."
            )
        return None

    def _ask_fate(self, text: str) -> None:
        fates = ("active", "missing", "captured", "dead")
        choices = (choice(fate.capitalize(), self.unit, pilot_fate=fate) for fate in fates)
        self.findings.ask("fate", self.unit.id, f"{text} What became of them?", *choices)

"""The rolls at the back of the chronicle: who served, who was honoured, who fell, and who came back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from warchest.base.prose import a, in_words, listed, times
from warchest.gate import Gate
from warchest.systems.chaos import SYSTEM
from warchest.workflows.chronicle.book import Citation, Portrait, Roll
from warchest.workflows.chronicle.fighting import some
from warchest.workflows.pictures import silhouettes
from warchest.workflows.records.service import service_records, telling
from warchest.workflows.records.service.model import HeldHonour, MachineRecord, PilotRecord

_BATTLES_NAMED = 2


def citations(honours: Iterable[HeldHonour], *, with_battles: bool = False) -> list[Citation]:
    """One for each honour, with all who have it."""
    holders: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for it in honours:
        where = f" at {it.battle.name}" if with_battles and it.battle else ""
        holders[it.name, it.citation][where].append(it.pilot.name)
    return [
        Citation(name, "; to ".join(listed(names) + where for where, names in held.items()), citation)
        for (name, citation), held in holders.items()
    ]


class RollKeeper:
    def __init__(self, campaign: Gate) -> None:
        self.state, self.rules = campaign.state(SYSTEM), campaign.rules(SYSTEM)
        self.records = service_records(campaign)

    def rolls(self) -> list[Roll]:
        records, pilots = self.records, list(dict.fromkeys(self.records.pilots.values()))
        gone = [*records.fallen(), *records.missing()]
        honours = sorted((it for pilot in pilots for it in pilot.honours), key=lambda it: it.entry)
        machines = dict.fromkeys(records.machines.values())
        return [
            *self._companies([it for it in pilots if it.tenures and it not in gone]),
            Roll("The machines", [self._machine(it) for it in machines if self.state.profile(it.id).picture]),
            Roll("The roll of honour", citations=citations(honours, with_battles=True)),
            Roll("The fallen", list(map(self._pilot, records.fallen())), is_solemn=True),
            Roll("Not yet home", list(map(self._pilot, records.missing())), is_solemn=True),
            Roll(
                "Machines lost",
                [
                    Portrait(it.machine.name, [telling.machines_end(it)], drawing=self._drawing(it.machine))
                    for it in records.lost_machines()
                ],
            ),
            Roll(
                "Old enemies",
                [
                    Portrait(
                        telling.enemy_called(it),
                        telling.enemys_story(it, records),
                        it.machine.design.name,
                        drawing=self._drawing(it.machine),
                    )
                    for it in records.nemeses()
                    if len(it.parts) > 1 or telling.is_named(it.parts[-1])
                ],
            ),
        ]

    def _companies(self, pilots: list[PilotRecord]) -> Iterator[Roll]:
        """Everyone is listed with the last force that they served."""
        served: dict[str, list[PilotRecord]] = {id_: [] for id_ in self.state.forces}
        for pilot in pilots:
            if pilot.parts or pilot.force:
                served.get(pilot.tenures[-1].force, []).append(pilot)
        for id_, own in served.items():
            title = "Those who served" if len(served) == 1 else f"Those who served {self.records.forces[id_]}"
            yield Roll(title, list(map(self._pilot, own)))

    def _drawing(self, machine: MachineRecord) -> str:
        return silhouettes.name_for(machine.design, self.rules)

    def _pilot(self, pilot: PilotRecord) -> Portrait:
        profile, force = self.state.profile(pilot.id), self.state.forces.get(pilot.force)
        unit = force.unit_of(force.pilots[pilot.id]) if force else None
        machine = self.records.machines[unit.id] if unit else pilot.parts[-1].machine if pilot.parts else None
        fate = telling.fate_of(pilot, self.records)
        under = [profile.callsign and f"“{profile.callsign}”", _named(machine) if machine else ""]
        return Portrait(
            f"{profile.rank} {pilot.name}".strip(),
            [fate, *_career(pilot, "They")] if fate else list(_career(pilot, pilot.name)),
            " · ".join(filter(None, under)),
            profile.picture,
            self._drawing(machine) if machine else silhouettes.PILOT,
            profile.biography,
            [it.name for it in pilot.honours],
        )

    def _machine(self, machine: MachineRecord) -> Portrait:
        story = telling.machines_story(machine, self.records)
        return Portrait(machine.name, story, machine.design.name, self.state.profile(machine.id).picture)


def _career(pilot: PilotRecord, who: str) -> Iterator[str]:
    is_over = pilot.status != "active" or not pilot.force
    if not pilot.parts:
        yield f"{who} {'never saw' if is_over else 'has yet to see'} battle."
        return
    fought = list(dict.fromkeys(part.battle.name for part in pilot.parts))
    is_brief = len(fought) == len(pilot.parts) <= _BATTLES_NAMED
    done = [f"fought at {listed(fought)}" if is_brief else f"fought {in_words(len(pilot.parts), 'battle')}"]
    done += [f"made {in_words(pilot.kills, 'kill')}"] if pilot.kills > 0 else []
    harm = [f"wounded {times(pilot.wounds)}"] if pilot.wounds and pilot.status != "dead" else []
    harm += [f"brought down {times(len(pilot.wrecks))}"] if pilot.wrecks and pilot.status != "dead" else []
    was = "been" if not is_over else "were" if who == "They" else "was"
    done += [f"{was} {listed(harm)}"] if harm else []
    *earlier, last = done
    told = ", ".join([*earlier, f"and {last}" if earlier else last])
    yield f"{who} {'' if is_over else 'has '}{told}."
    if named := [telling.called(it.victim) for it in pilot.victims if it.victim]:
        yield f"The tally includes {some(named[::-1])}."


def _named(machine: MachineRecord) -> str:
    design = machine.design
    return design.name if machine.name.startswith(design.chassis) else f"{machine.name}, {a(design.chassis)}"

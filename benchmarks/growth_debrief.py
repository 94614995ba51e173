"""The GM's Debrief with 40 units against 40, and with ten times as many.

Every unit has reported, and has claimed the enemy opposite.
"""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.growth import growth
from benchmarks.measure import Result
from warchest import Campaign, command, use_rules
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import UnitReport

DESIGN = "Griffin GRF-1N"


def make_battle(path: Path, units: int) -> None:
    orders = [use_rules("taharqa"), command("chaos.force-found", name="Regiment", sp_per_wp=3)]
    for n in range(units):
        orders += [
            command("chaos.pilot-add", name=f"Pilot {n}", gunnery=4, piloting=5),
            command(
                "chaos.unit-add", design=DESIGN, name=f"Unit {n}", pilot=f"Pilot {n}", lance=f"Lance {n // 4}"
            ),
        ]
    orders += [
        command(
            "chaos.track-add", track={"name": "Raid", "cost": 100, "objectives": [{"name": "Win", "wp": 200}]}
        ),
        command("chaos.track-start", track="Raid"),
        command("chaos.opfor-accept", units=[{"design": DESIGN, "gunnery": 4, "piloting": 5}] * units),
        command("chaos.opfor-reveal"),
    ]
    with Campaign.create(path, *orders) as campaign:
        debrief = Debrief.open(campaign)
        debrief = debrief.with_enemies(enemy.but(fate="destroyed") for enemy in debrief.sheet.enemies)
        for unit, enemy in zip(debrief.units, debrief.sheet.enemies, strict=True):
            debrief = debrief.with_report(unit.id, UnitReport(grade="heavy", wounds=1, claims=(enemy.key,)))
        debrief.save()


def run() -> Iterator[Result]:
    yield from growth("Debrief at ten times the units", make_battle, 40, "/debrief", "Repair bill")

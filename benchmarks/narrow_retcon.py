"""Does a retcon of one force cost only that force's share?

Forty forces that have never met play twenty tracks each, in turn. One retcon corrects the first force's
opening warchest, in its first entry. The other is the same, with every entry decided again.
"""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Result, best_of
from warchest import Campaign, Retcon, command, use_rules
from warchest.journal import GM, Command
from warchest.journal.journal import EntryWriter
from warchest.journal.world import World

FORCES, TRACKS, UNITS = 40, 20, 4
_PATROL = {"name": "Patrol", "cost": 50, "repeatable": True, "objectives": [{"name": "Win", "wp": 400}]}


def _founding(name: str, wp: int) -> Command:
    return command("chaos.force-found", name=name, wp=wp)


def _orders() -> Iterator[Command]:
    names = [f"Force {number}" for number in range(FORCES)]
    yield from (use_rules("chaos"), command("chaos.track-add", track=_PATROL))
    for force in names:
        yield _founding(force, 1000)
        for unit in map(str, range(UNITS)):
            yield command("chaos.pilot-add", force=force, name=unit, gunnery=4, piloting=5)
            yield command("chaos.unit-add", force=force, design="Griffin GRF-1N", name=unit, pilot=unit)
    report = {"objectives": {"Win": 1}, "damage": {"0": "heavy", "1": "minor"}, "wounds": {"2": 1}}
    for force in names * TRACKS:
        yield command("chaos.track-start", force=force, track="Patrol")
        yield command("chaos.track-finish", force=force, victory="total", **report)
        yield from (command("chaos.repair", force=force, unit=unit) for unit in "01")
        yield command("chaos.heal", force=force, pilot="2")


def run() -> list[Result]:
    with TemporaryDirectory() as folder, Campaign.create(Path(folder, "league.warchest")) as campaign:
        with campaign.writing():
            world = World(campaign.journal.systems)
            for id_, order in enumerate(_orders(), 1):
                builder = campaign.entry_builder(world, id_, previewing=False)
                builder.decide([order])
                EntryWriter(campaign.journal.store, id_, world).do(GM.seat, builder.steps)
        of_one = Retcon().correct(3, _founding("Force 0", 900))
        one, every = (
            best_of(3, lambda it=it: campaign.preview_retcon(it)) for it in (of_one, of_one.but(start=1))
        )
    detail = f"{one:.3f} s against {every:.2f} s"
    return [
        Result(
            f"Previewing a retcon of one force in {FORCES}, against all",
            one / every,
            at_most=0.1,
            detail=detail,
        )
    ]

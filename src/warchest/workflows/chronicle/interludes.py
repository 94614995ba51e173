"""What happened to each force besides fighting: its contracts, and who and what joined it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter

from warchest.base.prose import a, capitalised, in_words
from warchest.gate import Gate
from warchest.systems.chaos.contracts.effects import ContractEnded, ContractSigned
from warchest.workflows.chronicle.fighting import some
from warchest.workflows.records.service.model import MachineRecord, ServiceRecords

_Event = tuple[int, str, str]  # the entry, the force, and what happened
Called = Callable[[str], str]  # a force, by its id

_PILOTS = {
    "mustered": "{names} joined {force}.",
    "hired": "{names} signed on with {force}.",
    "turned": "{names} changed sides, and joined {force}.",
    "traded": "{names} came over to {force} from another command.",
    "ransomed": "A ransom brought {names} home to {force}.",
    "freed": "{names} came home to {force} from captivity.",
}
_MACHINES = {
    "mustered": "{force} acquired {names}.",
    "bought": "{force} bought {names}.",
    "salvaged": "{force} salvaged {names}.",
    "captured": "{force} captured {names}.",
    "traded": "{force} took over {names} from another command.",
    "ransomed": "{force} paid the ransom for {names}.",
}


class Interludes:
    def __init__(self, campaign: Gate, records: ServiceRecords, called: Called) -> None:
        self._untold: dict[str, deque[tuple[int, str]]] = defaultdict(deque)
        events = *_contracts(campaign, called), *_arrivals(records, called)
        for entry, force, text in sorted(events, key=itemgetter(0)):
            self._untold[force].append((entry, capitalised(text)))

    def until(self, entry: int | None, forces: Iterable[str]) -> list[str]:
        """What has not been told yet of these forces, as far as this entry or to the present."""
        told = []
        for untold in map(self._untold.__getitem__, forces):
            while untold and (entry is None or untold[0][0] <= entry):
                told.append(untold.popleft()[1])
        return told


def _contracts(campaign: Gate, called: Called) -> Iterator[_Event]:
    journal, held = campaign.journal, dict[str, str]()
    rows = {
        row.id: row for it in (ContractSigned, ContractEnded) for row in journal.live_rows_holding(it.kind)
    }
    for row in sorted(rows.values(), key=lambda row: (row.home, int(row.id.partition(".")[2]))):
        for effect in journal.codec.effects(row.effects):
            if isinstance(effect, ContractSigned):
                contract, held[effect.force] = effect.contract, effect.contract.name
                employer = f" with {contract.employer}" if contract.employer else ""
                signed = f"{called(effect.force)} signed{employer} for {in_words(contract.months, 'month')}"
                yield row.home, effect.force, f"{signed}, and the job was called {contract.name}."
            elif isinstance(effect, ContractEnded):
                how = f"{called(effect.force)} {'won' if effect.won else 'lost'}"
                yield row.home, effect.force, f"So ended {held[effect.force]}, a contract that {how}."


def _arrivals(records: ServiceRecords, called: Called) -> Iterator[_Event]:
    """From each force's first battle on. Those of one kind, in a battle or between two, share a sentence."""
    fought: dict[str, list[int]] = defaultdict(list)
    for battle in records.battles:
        for force in battle.forces:
            fought[force].append(battle.entry)
    arrivals = [
        *((it, it.name, _PILOTS) for it in dict.fromkeys(records.pilots.values())),
        *((it, _described(it), _MACHINES) for it in dict.fromkeys(records.machines.values())),
    ]
    groups: dict[tuple[str, int, str], list[tuple[int, str]]] = defaultdict(list)
    for record, name, sentences in arrivals:
        for force, entry, arrival, *_rest in record.tenures:
            if (
                when := bisect_left(fought[force], entry) + bisect_right(fought[force], entry)
            ) and arrival in sentences:
                groups[force, when, sentences[arrival]].append((entry, name))
    for (force, _when, sentence), joined in groups.items():
        names = some([name for _entry, name in joined])
        yield min(joined)[0], force, sentence.format(names=names, force=called(force))


def _described(machine: MachineRecord) -> str:
    design = a(machine.design.name)
    return design if machine.name.startswith(machine.design.chassis) else f"{design} (now {machine.name})"

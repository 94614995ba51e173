"""Judging a pilot's record by the pack's honours, after each of their battles."""

from collections import Counter
from collections.abc import Mapping

from warchest.base.exact import Number
from warchest.base.names import folded
from warchest.packs.formulas import FormulaFailed
from warchest.systems.chaos.honour_rules import MEASURES, Honour
from warchest.workflows.records.service.model import HeldHonour, MachineRecord, Part, PilotRecord


class Career:
    """A pilot's running totals, so that no battle makes it read the earlier ones again."""

    def __init__(self, pilot: PilotRecord, honours: Mapping[str, Honour]) -> None:
        self._pilot = pilot
        self._unearned = dict(honours)
        self._before: dict[str, Number] = dict.fromkeys(MEASURES, 0)  # the latest battle
        self._now = self._before
        self._latest: Part | None = None
        self._machines: Counter[MachineRecord] = Counter()
        self._grudges: set[PilotRecord | MachineRecord] = set()

    def judge(self, part: Part, entry: int, wrecked: int) -> None:
        """`wrecked` counts their force's wrecks. A mini-campaign's last battle may be judged twice."""
        if part is not self._latest:
            self._before, self._latest = self._now, part
            self._machines[part.machine] += 1
        self._now = self._measures(part, wrecked)
        if by := part.downed_by:
            self._grudges.add(by.pilot or by.machine)
        for name, honour in list(self._unearned.items()):
            if _is_met(honour, self._now):
                del self._unearned[name]
                held = HeldHonour(self._pilot, name, honour.citation, entry, part.battle)
                self._pilot.honours.append(held)
                part.battle.honours.append(held)

    def _measures(self, part: Part, wrecked: int) -> dict[str, Number]:
        victims = [it.victim for it in part.victims if it.victim]
        is_unscathed = not (part.is_harmed or part.wounds or part.is_wrecked or part.fate)
        added = {
            "battles": 1,
            "victories": part.result in ("partial", "total"),
            "defeats": part.result == "none",
            "kills": part.kills,
            "wounds": part.wounds,
            "wrecks": part.is_wrecked,
            "leaders_downed": sum(it.is_leader for it in victims),
            "scores_settled": sum((it.pilot or it.machine) in self._grudges for it in victims),
        }
        tons = part.machine.design.tons
        return {name: self._before[name] + count for name, count in added.items()} | {
            "machines": len(self._machines),
            "battles_in_this_machine": self._machines[part.machine],
            "battles_unscathed": self._before["battles_unscathed"] + 1 if is_unscathed else 0,
            "kills_this_battle": part.kills,
            "wounds_this_battle": part.wounds,
            "tons_outweighed": max((0, *(it.machine.design.tons - tons for it in victims))),
            "comrades_down": wrecked - part.is_wrecked,
            "standing": int(not part.is_wrecked and not part.is_lost and not part.fate),
            "alive": int(part.fate != "dead"),
        }

    def give(self, honour: HeldHonour) -> None:
        """The GM's citation takes the place of the pack's."""
        earned = self._take(honour.name)
        given = earned._replace(citation=honour.citation or earned.citation) if earned else honour
        self._pilot.honours.append(given)
        if given.battle:
            given.battle.honours.append(given)

    def withdraw(self, honour: HeldHonour) -> None:
        if self._take(honour.name):
            self._pilot.withdrawn.append(honour)

    def _take(self, name: str) -> HeldHonour | None:
        """Once the GM has ruled on an honour, the record no longer decides it."""
        self._unearned = {known: it for known, it in self._unearned.items() if folded(known) != folded(name)}
        held = next((it for it in self._pilot.honours if folded(it.name) == folded(name)), None)
        if held:
            self._pilot.honours.remove(held)
            if held.battle:
                held.battle.honours.remove(held)
        return held


def _is_met(honour: Honour, measures: Mapping[str, Number]) -> bool:
    try:
        return bool(honour.when(measures))
    except FormulaFailed:  # such as kills for each wound, of a pilot with none
        return False

"""Judging a pilot's record by the pack's honours, after each of their battles."""

from collections.abc import Mapping, Sequence
from operator import itemgetter

from warchest.base.exact import Number
from warchest.base.names import folded
from warchest.packs.formulas import FormulaFailed
from warchest.systems.chaos.honour_rules import MEASURES, Honour
from warchest.workflows.records.service.model import HeldHonour, MachineRecord, Part, PilotRecord

_UNBLOODED: Mapping[str, Number] = dict.fromkeys(MEASURES, 0)


class Condition:
    """An honour's formula, with its answer for each set of figures, since most records are alike."""

    def __init__(self, name: str, honour: Honour) -> None:
        self.name, self.citation, self._when = name, honour.citation, honour.when
        self._figures = itemgetter(*honour.when.used or ["alive"])
        self._answers: dict[object, bool] = {}

    def is_met(self, measures: Mapping[str, Number]) -> bool:
        if (answer := self._answers.get(figures := self._figures(measures))) is None:
            try:
                answer = bool(self._when(measures))
            except FormulaFailed:  # such as kills for each wound, of a pilot with none
                answer = False
            self._answers[figures] = answer
        return answer


class Career:
    """A pilot's running totals, so that no battle makes it read the earlier ones again."""

    def __init__(self, pilot: PilotRecord, conditions: Sequence[Condition]) -> None:
        self._pilot = pilot
        self._unearned = list(conditions)
        self._before = self._now = _UNBLOODED  # the latest battle
        self._latest: Part | None = None
        self._machines: dict[MachineRecord, int] = {}  # the battles in each
        self._grudges: set[PilotRecord | MachineRecord] = set()

    def judge(self, part: Part, entry: int, wrecked: int) -> None:
        """`wrecked` counts their force's wrecks. A mini-campaign's last battle may be judged twice."""
        if part is not self._latest:
            self._before, self._latest = self._now, part
            self._machines[part.machine] = self._machines.get(part.machine, 0) + 1
        now = self._now = self._measures(part, wrecked)
        if by := part.downed_by:
            self._grudges.add(by.pilot or by.machine)
        for condition in [it for it in self._unearned if it.is_met(now)]:
            self._unearned.remove(condition)
            self._hold(HeldHonour(self._pilot, condition.name, condition.citation, entry, part.battle))

    def _measures(self, part: Part, wrecked: int) -> dict[str, Number]:
        before, result, is_wrecked = self._before, part.result, part.is_wrecked
        is_unscathed = not (part.is_harmed or part.wounds or is_wrecked or part.fate)
        measures = {
            "battles": before["battles"] + 1,
            "victories": before["victories"] + (result in ("partial", "total")),
            "defeats": before["defeats"] + (result == "none"),
            "kills": before["kills"] + part.kills,
            "wounds": before["wounds"] + part.wounds,
            "wrecks": before["wrecks"] + is_wrecked,
            "leaders_downed": before["leaders_downed"],
            "scores_settled": before["scores_settled"],
            "machines": len(self._machines),
            "battles_in_this_machine": self._machines[part.machine],
            "battles_unscathed": before["battles_unscathed"] + 1 if is_unscathed else 0,
            "kills_this_battle": part.kills,
            "wounds_this_battle": part.wounds,
            "tons_outweighed": 0,
            "comrades_down": wrecked - is_wrecked,
            "standing": int(not (is_wrecked or part.is_lost or part.fate)),
            "alive": int(part.fate != "dead"),
        }
        for downing in part.victims:
            if victim := downing.victim:
                heavier = victim.machine.design.tons - part.machine.design.tons
                measures["tons_outweighed"] = max(measures["tons_outweighed"], heavier)
                measures["leaders_downed"] += victim.is_leader
                measures["scores_settled"] += (victim.pilot or victim.machine) in self._grudges
        return measures

    def give(self, honour: HeldHonour) -> None:
        """For one that was already earned, the GM's citation takes the place of the pack's."""
        earned = self._take(honour.name)
        self._hold(earned._replace(citation=honour.citation) if earned else honour)

    def withdraw(self, honour: HeldHonour) -> None:
        if self._take(honour.name):
            self._pilot.withdrawn.append(honour)

    def _hold(self, honour: HeldHonour) -> None:
        self._pilot.honours.append(honour)
        if honour.battle:
            honour.battle.honours.append(honour)

    def _take(self, name: str) -> HeldHonour | None:
        """Once the GM has ruled on an honour, the record no longer decides it."""
        self._unearned = [it for it in self._unearned if folded(it.name) != folded(name)]
        held = next((it for it in self._pilot.honours if folded(it.name) == folded(name)), None)
        if held:
            self._pilot.honours.remove(held)
            if held.battle:
                held.battle.honours.remove(held)
        return held

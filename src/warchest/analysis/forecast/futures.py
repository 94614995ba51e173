"""Many futures of one force at one moment, as arrays with a column for each."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from warchest.analysis.forecast.assumptions import Assumptions, Fight
from warchest.analysis.forecast.billets import NEVER, SKILLS, UNPAYABLE, billets_of, pilot_costs, sizes_of
from warchest.analysis.forecast.draws import Flags, Ints
from warchest.analysis.forecast.route import route_of
from warchest.base.errors import Impossible
from warchest.base.limits import TRACKS_IN_A_FORECAST
from warchest.base.prose import possessive
from warchest.battletech.designs import GRADES
from warchest.battletech.units import Pilot
from warchest.systems.chaos.quotes import Quotes
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.warchest_points.purses import Purses, largest_sum
from warchest.systems.chaos.warchest_points.rules import PointsRules

_MOST_WOUNDS = 100  # so that wounds fit a byte, whatever a house rule says
_NOBODY = Pilot("", "", 0, 0)


class Model:
    """All that the futures share. It never changes."""

    def __init__(
        self,
        state: Chaos,
        force: Force,
        rules: PointsRules,
        assumed: Assumptions,
        fights: Mapping[str, Fight],
    ) -> None:
        self.state, self.force, self.rules, self.assumed = state, force, rules, assumed
        self.route = route_of(state, force, rules, assumed, fights)
        self.quotes = Quotes()
        self.billets = billets_of(force, rules, self.quotes)
        self.sizes, self.skilled_bv = sizes_of(self.billets, rules)
        self.deadly_wounds = min(rules.force.deadly_wounds, _MOST_WOUNDS)
        self.pilots = pilot_costs(rules, self.deadly_wounds, self.quotes)
        self._require_room()

    def _require_room(self) -> None:
        """No sum of money or sizes may outgrow 64 bits, in the longest forecast, nor XP 32."""
        stakes = np.abs(self.route.terms.stakes[1:3])
        prices = sum(
            billet.price % UNPAYABLE
            + billet.wreck
            + int(billet.sale.max())
            + int((billet.repair % UNPAYABLE).max())
            for billet in self.billets
        )
        a_track = prices + int(self.route.cost.max()) + float(stakes.sum(axis=1, dtype=float).max())
        money = largest_sum(self.force, self.rules, a_track * TRACKS_IN_A_FORECAST)
        size = max(self.sizes.sum(axis=0, dtype=float).max(), self.skilled_bv.max() * len(self.billets))
        widest = max(money, float(size) * int(self.route.terms.cap.max()))
        xp = self.rules.experience.per_track * TRACKS_IN_A_FORECAST + self.rules.experience.kills_per_xp
        if widest >= 2**62 or xp >= NEVER // 4:
            raise Impossible(f"{possessive(self.force.name)} numbers are too large to forecast exactly.")


class Futures:
    """An array with two axes has a row for each billet, or for each track."""

    def __init__(self, model: Model, count: int) -> None:
        def rows(values: Iterable[object], kind: type[np.generic]) -> Any:
            return np.repeat(np.array(list(values), kind)[:, None], count, axis=1)

        force, billets = model.force, model.billets
        pilots = [billet.pilot or _NOBODY for billet in billets]
        self.model, self.count = model, count
        self.purses = Purses(force, model.rules, count)

        self.grade: Ints = rows((GRADES.index(billet.unit.grade) for billet in billets), np.int8)
        self.first_damage: Ints = np.zeros_like(self.grade)
        self.ammo_spent: Flags = rows((billet.unit.ammo_spent for billet in billets), np.bool_)
        self.manned: Flags = rows((billet.pilot is not None for billet in billets), np.bool_)
        self.wounds: Ints = rows((min(pilot.wounds, model.deadly_wounds) for pilot in pilots), np.int8)
        self.skills: list[Ints] = [rows((getattr(p, skill) for p in pilots), np.int8) for skill in SKILLS]
        self.xp: Ints = rows((min(max(pilot.xp, -NEVER), NEVER // 2) for pilot in pilots), np.int32)
        kills_per_xp = model.rules.experience.kills_per_xp
        self.odd_kills: Ints = rows((pilot.kills % (kills_per_xp or 1) for pilot in pilots), np.int32)

        self.closed: Flags = rows(model.route.closed, np.bool_)
        self.track: Ints = np.zeros(count, np.intp)  # the one that it is at, or last left
        self.way_on: Ints = np.zeros(count, np.intp)  # the column of the route's `opens` that it goes on by
        self.playing: Flags = np.ones(count, np.bool_)  # until its arc is complete, or it retires
        self.borrowed: Flags = np.full(count, force.borrowed)
        self.owes_option: Flags = np.full(count, force.owes_option)
        self.refits: Ints = np.full(count, force.refits)

        # What has happened so far:
        self.debt: Flags = self.purses.means() < 0
        self.forced_sale: Flags = np.zeros(count, np.bool_)
        self.refit: Flags = np.zeros(count, np.bool_)
        self.retired: Flags = np.zeros(count, np.bool_)
        self.played: Ints = np.zeros(count, np.int32)
        self.skill_steps: Ints = np.zeros(count, np.int32)

    def fieldable(self, who: Ints | slice = slice(None)) -> Flags:
        rules = self.model.rules.force
        own_crew: Flags = np.array([not billet.needs_pilot for billet in self.model.billets])[:, None]
        fit = self.wounds[:, who] <= min(rules.fieldable_wounds, _MOST_WOUNDS)
        return (
            (self.grade[:, who] <= GRADES.index(rules.fieldable_grade))
            & fit
            & (self.manned[:, who] | own_crew)
        )

    def sale_prices(self, who: Ints | slice = slice(None)) -> list[Ints]:
        return [
            billet.sale.take(grade[who]) for billet, grade in zip(self.model.billets, self.grade, strict=True)
        ]

    def worth(self) -> Ints:
        """The warchest, and what every unit would sell for, in WP."""
        return self.purses.worth(sum(self.sale_prices()))

    def open_to(self, who: Ints, listed: Ints) -> Flags:
        """Which of the tracks listed for each of these futures are not closed to it."""
        return ~self.closed.take(listed * self.count + who)

    def close_track(self, which: Flags) -> None:
        np.copyto(self.way_on, self.track, where=which)
        who = np.flatnonzero(which & ~self.model.route.repeatable[self.track])
        self.closed[self.track[who], who] = True

"""The forecast's model as a plain-Python loop: the baseline of `benchmarks/forecast.py`.

It is written to be quick. It reads the same prepared tables, as lists; works in whole numbers; and draws only
the luck that a future uses. It starts between tracks, from a force with no track prepared, and its tracks
have no branches.
"""

from bisect import bisect_right
from random import Random
from typing import NamedTuple

from warchest.analysis.forecast.assumptions import DAMAGE
from warchest.analysis.forecast.battle import MOST_IN_A_TRACK
from warchest.analysis.forecast.billets import CRIPPLED, DESTROYED, GONE, MEASURES, TWO_DICE
from warchest.analysis.forecast.draws import CERTAIN
from warchest.analysis.forecast.futures import Model
from warchest.battletech.designs import GRADES
from warchest.systems.chaos.warchest_points import purse

SKILLED_BV = MEASURES.index("skilled-bv")


class Terms(NamedTuple):
    victory: float
    salvage: float
    ammunition: float
    damage: list[float]  # these three are the cuts of a draw, rising
    wounds: list[float]
    kills: list[float]
    stakes: list[tuple[float, int, int, int]]
    measure: int
    share: int
    whole: int


class Tables:
    def __init__(self, model: Model) -> None:
        rules, route, pilots = model.rules, model.route, model.pilots
        self.force, self.cushion = model.force, model.assumed.cushion
        self.sp, self.wp = purse.rate(model.force, rules).as_integer_ratio()
        self.holds_sp, self.refits = rules.conversion.hold_sp, rules.force.refits_per_arc
        self.fit_grade, self.fit_wounds = (
            GRADES.index(rules.force.fieldable_grade),
            rules.force.fieldable_wounds,
        )
        self.deadly, self.search = model.deadly_wounds, rules.market.fee if rules.market.roll else None
        self.per_track, self.kills_per_xp = rules.experience.per_track, rules.experience.kills_per_xp
        self.heal, self.hire, self.recruits = pilots.heal.tolist(), pilots.hire, pilots.recruits.T.tolist()
        self.step_sp, self.step_xp, self.dice = (
            pilots.step_sp.tolist(),
            pilots.step_xp.tolist(),
            TWO_DICE.tolist(),
        )
        self.billets = [
            (billet._replace(repair=billet.repair.tolist(), sale=billet.sale.tolist()), sizes, skilled)
            for billet, sizes, skilled in zip(
                model.billets, model.sizes.tolist(), model.skilled_bv.tolist(), strict=True
            )
        ]
        self.cost, self.opens, self.open_now = (
            route.cost.tolist(),
            route.opens.T.tolist(),
            route.open_now.tolist(),
        )
        self.closed, self.repeatable = route.closed.tolist(), route.repeatable.tolist()
        self.terms = [self._terms(model, track) for track in range(len(route.ids))]

    @staticmethod
    def _terms(model: Model, track: int) -> Terms:
        terms = model.route.terms
        chance = {key: int(row[track]) / CERTAIN for key, row in terms.chances.items()}
        return Terms(
            *(chance[key] for key in ("victory", "salvage", "ammunition")),
            [1 - chance[key] for key in DAMAGE],
            *([1 - chance[key] / 2**more for more in range(MOST_IN_A_TRACK)] for key in ("wounded", "kill")),
            [(below / CERTAIN, *rest) for below, *rest in terms.stakes[:, :, track].T.tolist() if below],
            int(terms.measure[track]),
            *terms.cap[:, track].tolist(),
        )


class Place:
    __slots__ = (
        "ammo",
        "billet",
        "first",
        "grade",
        "manned",
        "odd",
        "sizes",
        "skilled",
        "skills",
        "wounds",
        "xp",
    )

    def __init__(self, billet, sizes, skilled, kills_per_xp):
        pilot = billet.pilot
        self.billet, self.sizes, self.skilled = billet, sizes, skilled
        self.grade, self.first, self.ammo = GRADES.index(billet.unit.grade), 0, billet.unit.ammo_spent
        self.manned, self.skills = pilot is not None, [pilot.gunnery, pilot.piloting] if pilot else [0, 0]
        self.wounds, self.xp, self.odd = (
            (pilot.wounds, pilot.xp, pilot.kills % kills_per_xp) if pilot else (0, 0, 0)
        )


class Future:
    def __init__(self, tables: Tables, chance: Random) -> None:
        force = tables.force
        self.tables, self.random = tables, chance.random
        self.places = [Place(*billet, tables.kills_per_xp or 1) for billet in tables.billets]
        self.wp, self.sp, self.closed = force.wp, force.sp, tables.closed[:]
        self.borrowed, self.owes_option, self.refits = force.borrowed, force.owes_option, force.refits
        self.debt, self.forced_sale, self.refit, self.retired = self.means() < 0, False, False, False
        self.played = self.skill_steps = 0
        self.history = []

    def means(self):
        return self.wp + self.sp * self.tables.wp // self.tables.sp

    def pay(self, bill, keep):
        tables, wp, sp = self.tables, self.wp, self.sp - bill
        if sp < 0:
            converted = -(sp * tables.wp // tables.sp)
            wp -= converted
            sp = sp + converted * tables.sp // tables.wp if tables.holds_sp else 0
        if wp < keep and wp + sp * tables.wp // tables.sp < keep:
            return False
        self.wp, self.sp = wp, sp
        return True

    def convert_back(self, up_to):
        if self.wp < up_to:
            wp = min(up_to, self.means()) - self.wp
            self.wp += wp
            self.sp += -wp * self.tables.sp // self.tables.wp

    def receive(self, sp):
        if self.tables.holds_sp:
            self.sp += sp
            self.convert_back(0)
        else:
            self.wp += sp * self.tables.wp // self.tables.sp

    def sell(self, place):
        self.receive(place.billet.sale[place.grade])
        place.grade = GONE

    def fieldable(self):
        grade, wounds = self.tables.fit_grade, self.tables.fit_wounds
        return [
            p
            for p in self.places
            if p.grade <= grade and p.wounds <= wounds and (p.manned or not p.billet.needs_pilot)
        ]

    def play(self, first: int, tracks: int) -> "Future":
        tables, opened, track = self.tables, self.tables.open_now, first
        for step in range(tracks):
            track = self.turn(opened, None if step else track)
            sp = self.sp + sum([place.billet.sale[place.grade] for place in self.places])
            self.history.append((self.means(), self.wp + sp * tables.wp // tables.sp))
            if self.retired:
                break
            self.closed[track] = not tables.repeatable[track]
            if not (opened := [other for other in tables.opens[track] if not self.closed[other]]):
                break
        return self

    def turn(self, opened, track):
        cost = self.tables.cost
        self.convert_back(0)
        for place in self.places:
            if place.billet.sold_from <= place.grade < GONE:
                self.sell(place)
        in_hand, cheapest = max(self.means(), 0), min([cost[other] for other in opened])
        if track is None:
            choices = [other for other in opened if cost[other] <= max(in_hand, cheapest)]
            track = choices[int(self.random() * len(choices))]
        fee, may_borrow = cost[track], not self.borrowed and cheapest > in_hand
        if fee > in_hand and not may_borrow:
            self.sell_for(fee)
        if self.means() >= fee:
            self.mend(fee)
            self.restock(fee)
            self.train(fee + self.tables.cushion)
        short, ready = fee > max(self.means(), 0), self.fieldable()
        if not ready or (short and not may_borrow):
            return self.give_up(opened)
        if fee:
            self.convert_back(fee)
        self.wp -= fee
        self.borrowed = short
        self.fight(self.tables.terms[track], ready)
        return track

    def sell_for(self, fee):
        if not (fit := self.fieldable()):
            return
        spared = min(fit, key=lambda place: place.billet.sale[place.grade])
        others = [place for place in self.places[::-1] if place is not spared and place.grade != GONE]
        before = self.wp, self.sp, [place.grade for place in others]
        for place in sorted(others, key=lambda place: (place.billet.unit.keep, place in fit)):
            self.sell(place)
            if self.means() >= fee:
                self.forced_sale = True
                return
        self.wp, self.sp, grades = before
        for place, grade in zip(others, grades, strict=True):
            place.grade = grade

    def mend(self, fee):
        pay = self.pay
        for place in self.places:
            if 0 < place.grade <= DESTROYED and pay(place.billet.repair[place.first][place.grade], fee):
                place.grade = place.first = 0
        for place in self.places:
            if place.wounds and pay(self.tables.heal[place.wounds], fee):
                place.wounds = 0

    def restock(self, fee):
        tables, pay = self.tables, self.pay
        for place in self.places:
            if (
                place.grade == GONE
                and place.billet.in_line
                and self.finds(place.billet, fee)
                and pay(place.billet.price, fee)
            ):
                place.grade, place.first, place.ammo = 0, 0, False
        for place in self.places if tables.hire is not None else ():
            if (
                not place.manned
                and place.billet.needs_pilot
                and place.grade != GONE
                and pay(tables.hire, fee)
            ):
                place.skills = tables.recruits[int(self.random() * len(tables.recruits))][:]
                place.manned, place.xp, place.odd = True, 0, 0
        for place in self.places:
            if place.ammo and place.grade != GONE and pay(place.billet.rearm, fee):
                place.ammo = False

    def finds(self, billet, fee):
        tables = self.tables
        return tables.search is None or (
            self.pay(tables.search, fee - -billet.price * tables.wp // tables.sp)
            and tables.dice[int(self.random() * 36)] >= billet.roll_needed
        )

    def train(self, keep):
        for skill in 0, 1:
            if self.means() < keep:
                return
            step_sp, step_xp = self.tables.step_sp[skill], self.tables.step_xp[skill]
            for place in self.places:
                level = place.skills[skill]
                if place.xp >= step_xp[level] and place.manned and self.pay(step_sp[level], keep):
                    place.xp -= step_xp[level]
                    place.skills[skill] -= 1
                    self.skill_steps += 1

    def give_up(self, opened):
        tables = self.tables
        for track in opened if self.refits < tables.refits else ():
            if any(
                not self.closed[on] and (on != track or tables.repeatable[on]) for on in tables.opens[track]
            ):
                for place in self.places:
                    place.wounds = 0
                    if place.grade <= CRIPPLED:
                        place.grade = place.first = 0
                self.wp, self.refits = max(self.wp, 0), self.refits + 1
                self.refit, self.owes_option, self.borrowed = True, True, False
                return track
        self.retired = True
        return None

    def deployed(self, terms, ready):
        if terms.share == terms.whole:
            return ready
        measure, chosen = terms.measure, []
        sizes = {
            p: p.skilled[p.skills[0]][p.skills[1]] if measure == SKILLED_BV and p.manned else p.sizes[measure]
            for p in self.places
            if p.grade <= CRIPPLED
        }
        room = sum(sizes.values()) * terms.share // terms.whole
        for place in ready:
            if sizes[place] <= room or not chosen:
                room -= sizes[place]
                chosen.append(place)
        return chosen

    def fight(self, terms, ready):
        random, deployed = self.random, self.deployed(terms, ready)
        won = random() < terms.victory
        for chance, in_victory, in_defeat, imposed in terms.stakes:
            if random() < chance and not (imposed and self.owes_option):
                self.wp += in_victory if won else in_defeat
        self.debt = self.debt or self.borrowed or self.means() < 0
        self.played, self.owes_option = self.played + 1, False
        self.take_losses(terms, deployed, won)
        for place in deployed if won else ():
            if random() < terms.salvage:
                self.receive(place.billet.wreck)

    def take_losses(self, terms, deployed, won):
        random, tables = self.random, self.tables
        damage, wounds, kills, ammunition = terms.damage, terms.wounds, terms.kills, terms.ammunition
        per_track, kills_per_xp, deadly = tables.per_track, tables.kills_per_xp, tables.deadly
        for place in deployed:
            if (grade := bisect_right(damage, random())) > place.grade:
                place.first = place.first if place.grade else grade
                place.grade = GONE if grade == DESTROYED and not won else grade
            if random() < ammunition:
                place.ammo = True
            if place.manned:
                place.wounds += bisect_right(wounds, random())
                place.xp += per_track
                if kills_per_xp and (scored := bisect_right(kills, random())):
                    earned, place.odd = divmod(place.odd + scored, kills_per_xp)
                    place.xp += earned
                if place.grade == GONE or place.wounds >= deadly:
                    place.manned, place.wounds = False, 0

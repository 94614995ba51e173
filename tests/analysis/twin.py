"""One future, played through the real commands by the policy as docs/forecast.md states it."""

from itertools import product

from tests.analysis.table import Table
from warchest.analysis.forecast.draws import CERTAIN
from warchest.battletech.condition import fieldable, needs_pilot
from warchest.battletech.designs import GRADES, worse
from warchest.systems.chaos import prices
from warchest.systems.chaos.arc import open_tracks
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.warchest_points import debt, purse

FACES = range(1, 7)
TWO_DICE = [first + second for first, second in product(FACES, FACES)]
RECRUIT_DICE = list(product(TWO_DICE, FACES, FACES))


def one_of(things, draw):
    return things[int(draw) * len(things) // CERTAIN]


def below(draw, chance, halvings=0):
    return draw < round(chance * CERTAIN) >> halvings


class Seat:
    def __init__(self, unit):
        self.unit, self.pilot, self.design, self.keep = unit.id, unit.pilot, unit.design, unit.keep
        self.needs_pilot = needs_pilot(unit)
        self.in_line = bool(unit.pilot) or unit.keep or not worse(unit.grade, "heavy") or not self.needs_pilot


class Twin:
    def __init__(self, table: Table, assumed, fights):
        self.table, self.assumed, self.fights = table.fork(), assumed, fights
        self.billets = [Seat(unit) for unit in sorted(self.force.owned(), key=lambda unit: -unit.design.bv)]
        self.debt = table.means < 0
        self.forced_sale = self.refit = self.retired = False
        self.played = self.skill_steps = 0
        self.wp, self.worth = [], []
        self._take_stock()

    @property
    def force(self):
        return self.table.force

    def _units(self, luck=None):
        """Each billet's unit, if it has one, with its own draw."""
        for place, billet in enumerate(self.billets):
            if billet.unit in self.force.units:
                yield billet, self.force.units[billet.unit], None if luck is None else luck[place]

    def _pilots(self):
        pilots = (self.force.pilots.get(billet.pilot) for billet in self.billets)
        return [pilot for pilot in pilots if pilot and pilot.status == "active"]

    def _take_stock(self):
        rules = self.table.rules
        sp = self.force.sp + sum(prices.sale_price(u.design, u.grade, rules).sp for u in self.force.owned())
        self.wp.append(self.table.means)
        self.worth.append(self.force.wp + sp // purse.rate(self.force, rules))

    def play(self, first, luck):
        for step, draws in enumerate(luck):
            if self.force.in_track:
                self._fight(first, draws)
            elif opened := open_tracks(self.table.state, self.force):
                self._turn(opened, None if step else first, draws)
            self._take_stock()
        return self

    def _turn(self, opened, track, draws):
        self._sell_wrecks()
        table = self.table
        costs = {id_: table.state.track(id_).cost for id_ in opened}
        affordable = [id_ for id_ in opened if debt.can_pay(self.force, costs[id_], table.rules)]
        track = track or one_of(
            affordable or [id_ for id_ in opened if costs[id_] == min(costs.values())], draws.route
        )
        if self._refused(track) and debt.sales_would_pay(self.force, costs[track], table.rules):
            before, self.table = self.table, self.table.fork()
            self._sell_for(track)
            if self._refused(track):  # another order would have rounded better
                self.table = before
            else:
                self.forced_sale = True
        self._spend(costs[track], draws)
        if self._refused(track) or not fieldable(self.force, table.rules):
            self._give_up()
            return
        self._start(track, draws)
        self.debt |= self.force.borrowed
        self._fight(track, draws)

    def _refused(self, track):
        return any(
            debt.fee_refusals(self.table.state, self.force, self.table.state.track(track), self.table.rules)
        )

    def _sell_wrecks(self):
        if (wp := min(-self.force.wp, self.table.means - self.force.wp)) > 0:
            self.table.do("convert", wp=wp, back=True)
        for billet, unit, _ in self._units():
            if not billet.in_line or worse(unit.grade, "destroyed" if billet.keep else "crippled"):
                self.table.do("sell", unit=unit.id)

    def _sell_for(self, track):
        rules = self.table.rules
        fit = [unit for _seat, unit, _ in self._units() if unit in fieldable(self.force, rules)]
        spared = min(fit, key=lambda unit: prices.sale_price(unit.design, unit.grade, rules).sp)
        weakest_first = list(self._units())[::-1]
        for billet, unit, _ in sorted(weakest_first, key=lambda row: (row[0].keep, row[1] in fit)):
            if self._refused(track) and unit.id != spared.id:
                self.table.do("sell", unit=billet.unit)

    def _give_up(self):
        if tracks := debt.forfeitable(self.table.state, self.force, self.table.rules):
            self.table.do("refit", forfeit=tracks[0])
            self.refit = True
        else:
            self.table.do("retire")
            self.retired = True

    def _buy(self, keep, verb, **fields):
        after = self.table.attempt(verb, **fields) if self.table.means >= keep else None
        if after and after.means >= keep:
            self.table = after
        return self.table is after

    def _spend(self, fee, draws):
        for _seat, unit, _ in self._units():
            if unit.grade != "intact":
                self._buy(fee, "repair", unit=unit.id)
        for pilot in self._pilots():
            if pilot.wounds:
                self._buy(fee, "heal", pilot=pilot.id)
        for billet, draw in zip(self.billets, draws.market, strict=True):
            if billet.in_line and billet.unit not in self.force.units:
                self._replace(billet, fee, draw)
        for billet, _unit, draw in self._units(draws.recruit):
            if billet.needs_pilot and billet.pilot not in [pilot.id for pilot in self._pilots()]:
                self._hire(billet, fee, draw)
        for _seat, unit, _ in self._units():
            if unit.ammo_spent:
                self._buy(fee, "rearm", unit=unit.id)
        for skill, pilot in product(("gunnery", "piloting"), self._pilots()):
            self.skill_steps += self._buy(fee + self.assumed.cushion, "train", pilot=pilot.id, advance=skill)

    def _replace(self, billet, fee, draw):
        rules = self.table.rules
        if rules.market.roll:
            price = -(-prices.list_price(billet.design, rules).sp // purse.rate(self.force, rules))
            found = self._buy(
                fee + price, "market-search", design=billet.design, dice=[one_of(TWO_DICE, draw)]
            )
            if not (found and self.force.offer):
                return
        pilot = billet.pilot if billet.pilot in [pilot.id for pilot in self._pilots()] else None
        if self._buy(fee, "buy", design=billet.design, pilot=pilot):
            billet.unit = list(self.force.units)[-1]

    def _hire(self, billet, fee, draw):
        dice = one_of(RECRUIT_DICE, draw) if self.table.rules.recruiting.roll else ()
        if self._buy(fee, "recruit", name=f"Recruit {self.table.steps}", dice=dice):
            billet.pilot = list(self.force.pilots)[-1]
            self.table.do("pilot-assign", pilot=billet.pilot, unit=billet.unit)

    def _start(self, id_, draws):
        track, rules, deployed = self.table.state.track(id_), self.table.rules, []
        measure = track.measure or rules.opposition.measure
        for _seat, unit, _ in self._units():
            sortie = Sortie(track=id_, measure=measure, deployed=tuple(it.id for it in (*deployed, unit)))
            fits = not rules.brief(self.force, sortie, self.table.state).over_cap
            if fits and unit in fieldable(self.force, rules):
                deployed.append(unit)
        fields = {"track": id_, "deploy": [unit.id for unit in deployed]}
        if not (self.force.sortie and self.force.sortie.track == id_):
            luck = zip(track.options, draws.stakes[len(track.objectives) :], strict=False)
            fields["options"] = [option.name for option, draw in luck if below(draw, self.assumed.option)]
            fields["impose"] = track.options[0].name if track.options and self.force.owes_option else None
        self.table.do("track-start", **fields)

    def _objectives(self, track, won, chance, draws):
        first = next((goal for goal in track.objectives if goal.wp > 0), None)
        for goal, draw in zip(track.objectives, draws.stakes, strict=False):
            gained = won and (goal is first or below(draw, chance["objective"]))
            if gained if goal.wp > 0 else below(draw, chance["penalty"]):
                yield goal.name, self.assumed.items if goal.each else 1

    def _fight(self, id_, draws):
        track, chance = self.table.state.track(id_), self.assumed.against(self.fights[id_])
        won = below(draws.victory, chance["victory"])
        report = {"damage": {}, "wounds": {}, "kills": {}, "ammo_spent": [], "salvage": []}
        for _seat, unit, at in self._units(range(len(self.billets))):
            if unit.id not in self.force.sortie.deployed:
                continue
            grade = GRADES[
                sum(
                    below(draws.damage[at], chance[key])
                    for key in ("damaged", "heavy", "crippled", "destroyed")
                )
            ]
            if worse(grade, unit.grade):
                report["damage"][unit.id] = grade
            if unit.pilot:
                report["wounds"][unit.pilot] = sum(
                    below(draws.wounds[at], chance["wounded"], n) for n in range(6)
                )
                report["kills"][unit.pilot] = sum(below(draws.kills[at], chance["kill"], n) for n in range(6))
            if below(draws.ammunition[at], chance["ammunition"]):
                report["ammo_spent"].append(unit.id)
            if won and track.salvage and below(draws.salvage[at], chance["salvage"]):
                report["salvage"].append({"design": unit.design, "grade": "destroyed"})
        own, objectives = set(self.force.units), dict(self._objectives(track, won, chance, draws))
        self.table.do("track-finish", victory="partial" if won else "none", objectives=objectives, **report)
        self.debt |= self.table.means < 0
        for wreck in [id_ for id_ in self.force.units if id_ not in own]:
            self.table.do("sell", unit=wreck)
        self.played += 1

"""A force under contract, held in memory, and one that spends as the forecast's policy says."""

from tests.analysis.table import Table, design
from warchest.battletech.condition import fieldable
from warchest.battletech.designs import GRADES
from warchest.dice import SeededDice
from warchest.journal import Viewer
from warchest.journal.referee import Waiver
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.tracks import TakePackTracks
from warchest.workflows.foresight.questions import Standpoint

PACKS = ("hinterlands", "draconis", "mercenaries")
STEPS = {"pay": 7, "support": 4, "transport": 7, "salvage": 6, "command": 7}


class Mercenaries(Table):
    """It notes whether it has ever been in debt, or had a bill that it could not pay."""

    def __init__(self, pack, changes=(), **force):
        self.dice, self.was_short = SeededDice("table"), False
        super().__init__(pack, changes, **force)
        self.carry_out(TakePackTracks())

    def add(self, name, **unit):
        """Each has a card too, for Alpha Strike."""
        self.do("pilot-add", name=f"Pilot {self.steps}", gunnery=4, piloting=5)
        carded = design(name) | {"card": {"pv": design(name)["bv"] // 40}}
        self.do("unit-add", design=carded, pilot=list(self.force.pilots)[-1], **unit)
        return list(self.force.units)[-1]

    @property
    def company(self):
        return company_of(self.force)

    @property
    def balance(self):
        return self.force.sp - self.company.debt

    @property
    def at(self):
        return Standpoint(self.state, self.force, self.rules, Viewer("gm", "GM"))

    @property
    def offer_id(self):
        return next(iter({**self.state.offers, **self.company.offers}))

    def carry_out(self, order, dice=(), rules=()):
        self.steps += 1
        self.world.decide(str(self.steps), self.steps, order, self.dice, Waiver(rules=rules))
        self.was_short |= self.company.debt > 0

    def insist(self, verb, /, **fields):
        """With the GM's leave to borrow."""
        rules = ("Debt", "Funds", "Long debt")
        self.carry_out(SYSTEM.commands[f"chaos.{verb}"](force="@1", **fields), rules=rules)

    def offer(self, schedule="111", **terms):
        length = {"months": len(schedule), "tracks": sum(map(int, schedule)), "schedule": schedule}
        self.do("contract-offer", name="Job", **length | STEPS | terms)

    def serve(self, schedule="111", **terms):
        """Sign with no travel, and begin the first month."""
        self.offer(schedule, travel_months=0, **terms)
        self.do("contract-sign", contract=self.offer_id)
        self.do("month")

    def start(self, track="Strike", **fields):
        self.do(
            "track-start", track=next(k for k, it in self.state.tracks.items() if it.name == track), **fields
        )

    def play_out(self, assumed, chance):
        """To the end of the contract in hand, by the policy and with battles that go as `assumed` says."""
        while True:
            while self.company.tour.tracks_due:
                self._play_a_track(assumed, chance)
            self._mend(assumed)
            if self.company.tour.is_last_month or self.company.tour.settled is not None:
                return self.do("contract-end")
            self.insist("month")

    def _play_a_track(self, assumed, chance):
        if not self.force.in_track:
            if not (deployed := self._deployment()):
                return self.do("contract-cancel-track")
            if not self.company.tour.next_track:
                self.do("track-roll")
            self.do("track-start", track=self.company.tour.next_track, deploy=deployed)
        before = {id_: (unit.design, unit.pilot) for id_, unit in self.force.units.items()}
        self.do("track-finish", **self._report(assumed, chance))
        for id_, (bought, pilot) in sorted(before.items(), key=lambda it: -self.value(it[1][0])):
            if pilot and self.force.pilots[pilot].status == "dead":
                self.insist("recruit", name=f"Recruit {self.steps}")
                pilot = list(self.force.pilots)[-1]
            if id_ not in self.force.units or self.force.units[id_].grade == "obliterated":
                if id_ in self.force.units:
                    self.do("sell", unit=id_)
                self.insist("buy", design=bought, name=f"Unit {self.steps}")
                id_ = list(self.force.units)[-1]
            if pilot and self.force.units[id_].pilot != pilot:
                self.do("pilot-assign", pilot=pilot, unit=id_)
        return None

    def value(self, design):
        return self.rules.game.value_of(design)

    def _deployment(self):
        room, deployed = self.rules.limit * self.company.scale, []
        places = self.rules.limits.units * self.company.scale or 99
        for unit in sorted(fieldable(self.force, self.rules), key=lambda unit: -self.value(unit.design)):
            if self.value(unit.design) <= room and len(deployed) < places:
                room -= self.value(unit.design)
                deployed.append(unit.id)
        return deployed

    def _report(self, assumed, chance):
        def happens(key):
            return chance.random() < assumed[key]

        def count(chances):
            draw = chance.random()
            return sum(draw < it for it in chances)

        sortie, won = self.force.sortie, happens("victory")
        units, track = [self.force.units[it] for it in sortie.deployed], self.state.tracks[sortie.track]
        harm = [assumed[key] for key in ("damaged", "heavy", "crippled", "destroyed", "obliterated")]
        wounding = [assumed["wounded"] / 2**more for more in range(6)]
        report = {
            "damage": {it.id: GRADES[grade] for it in units if (grade := count(harm))},
            "wounds": {it.pilot: wounds for it in units if it.pilot and (wounds := count(wounding))},
            "ammo_spent": [it.id for it in units if "ammunition" not in assumed or happens("ammunition")],
        }
        if not won:
            return report | {"points": int(happens("objective")), "enemy_points": 9999}
        if track.salvage and track.salvage_to in ("winner", "pool", sortie.role):
            standing = (it.design for it in self.force.units.values() if not it.design.has_troopers)
            designs = sorted(standing, key=self.value)
            wreck = {"design": designs[(len(designs) - 1) // 2], "grade": "destroyed"}
            report["salvage"] = [wreck for _ in units if happens("salvage")]
        if self.company.tour.contract.variant == "piracy":
            return report | {"objectives": {track.played_as(sortie.role).objectives[-1].name: 1}}
        return report | {"points": 9999 if happens("complete") else 1, "enemy_points": 0}

    def _mend(self, assumed):
        for unit in list(self.force.units.values()):
            if unit.grade != "intact":
                self.insist("repair", unit=unit.id)
            if unit.ammo_spent and not (self.company.complication and self.company.complication.no_rearming):
                self.insist("rearm", unit=unit.id, tons=assumed.get("tons"))
            if (pilot := self.force.pilots.get(unit.pilot)) and pilot.wounds:
                allowed = (self.rules.downtime.wounds_a_month or 99) - self.company.healed.get(pilot.id, 0)
                if allowed:
                    self.insist("heal", pilot=pilot.id, wounds=min(pilot.wounds, allowed))

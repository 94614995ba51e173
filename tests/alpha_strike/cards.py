"""An Alpha Strike campaign kept from the command line."""

from tests.contracts.companies import Companies

WON = "--points 200 --enemy-points 100"


class Cards(Companies):
    def new(self, rules="hinterlands", flags=""):
        return super().new(rules, f"--play alpha-strike {flags}")

    def card(self, name, tons=50, pv=30, *, armour=6, structure=5, flags="", skill=4, force="Lancers"):
        """A unit of this name, with a pilot called `NAME pilot`."""
        self(f"pilot add '{name} pilot' --skill {skill} --force {force}")
        figures = f"--tons {tons} --pv {pv} --armour-pips {armour} --structure-pips {structure}"
        self(f"unit add {name} {figures} --pilot '{name} pilot' --force {force} {flags}")

    def named(self, kind, name, force="Lancers"):
        return next((it for it in self.status(force)[kind] if it["name"] == name), None)

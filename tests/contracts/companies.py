"""A contract campaign kept from the command line, so that each test reads like a short game."""

SIMPLE = {"pay": 7, "support": 6, "transport": 9, "salvage": 8, "command": 11}


class Companies:
    """Commands are for the force called Lancers, unless they name another."""

    def __init__(self, cli):
        self.cli = cli

    def _for_the_lancers(self, line):
        is_for_all = line.startswith(("contract offer", "force add", "rules", "new", "check"))
        return line if is_for_all or "--force" in line else f"{line} --force Lancers"

    def __call__(self, *lines):
        return "".join(self.cli(self._for_the_lancers(line)) for line in lines)

    def refused(self, line):
        return self.cli.refused(self._for_the_lancers(line))

    def new(self, rules="hinterlands", flags=""):
        self(f"new Lancers.warchest --rules {rules} {flags}")
        return self

    def mech(self, name, tons=50, bv=1000, *, flags="", force="Lancers", skills=(4, 5)):
        """A unit of this name, with a pilot called `NAME pilot`."""
        self(f"pilot add '{name} pilot' --gunnery {skills[0]} --piloting {skills[1]} --force {force}")
        figures = f"--tons {tons} --cost 4000000 --bv {bv}"
        self(f"unit add {name} {figures} --pilot '{name} pilot' --force {force} {flags}")

    def offer(self, name="Job", *, months=3, schedule="111", flags="", **steps):
        terms = " ".join(f"--{term} {step}" for term, step in (SIMPLE | steps).items())
        length = f"--months {months} --tracks {sum(map(int, schedule))} --schedule {schedule}"
        self(f"contract offer '{name}' {length} {terms} {flags}")

    def serve(self, flags="", **terms):
        """Sign a contract with no travel, and begin its first month."""
        self.offer(flags=f"--travel-months 0 {flags}", **terms)
        self("contract sign Job", "month")

    def fight(self, report, track="Strike", role="attacker"):
        return self(f"track start '{track}' --role {role} --dice 1", f"track finish {report}")

    def status(self, force="Lancers"):
        return self.cli.json(f"status --force {force}")

    @property
    def sp(self):
        """Below 0 in debt."""
        status = self.status()
        return status["sp"] - status["debt"]

    def change(self, *lines):
        before = self.sp
        self(*lines)
        return self.sp - before

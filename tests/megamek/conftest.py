from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.megamek.muls import entity, pilot, saved
from warchest import Campaign, command, use_rules
from warchest.workflows.battle_files.sending import export_mul

LANCE = {"Ada": "Atlas AS7-D", "Bo": "Warhammer WHM-6R", "Cy": "Marauder MAD-3R", "Di": "Griffin GRF-1N"}


class Night:
    """A lance in a track, reported from the command line, and the file that it took to MegaMek."""

    def __init__(self, cli):
        self.cli = cli

    def start(self, lance=LANCE, *, salvage=True, setup=()):
        orders = [use_rules("taharqa"), command("chaos.force-found", name="Lancers", wp=5000, sp_per_wp=10)]
        for name, design in lance.items():
            orders.append(command("chaos.pilot-add", name=name, gunnery=4, piloting=5))
            orders.append(command("chaos.unit-add", design=design, name=f"{name}'s", pilot=name))
        tracks = ({"name": name, "cost": 100, "salvage": salvage} for name in ("Raid", "Next"))
        orders += (command("chaos.track-add", track=track) for track in tracks)
        Campaign.create("lancers.warchest", *orders, seed="test").close()
        for line in setup:
            self.cli(line)
        self.do("track-start", track="Raid")
        self.lance, self.sent = lance, self.exported()
        return self

    def do(self, verb, **fields):
        with Campaign.open("lancers.warchest") as campaign:
            campaign.do(command(f"chaos.{verb}", **fields))

    def exported(self, side="roster"):
        """Each entity's element, by its pilot's name."""
        with Campaign.open("lancers.warchest") as campaign:
            Path("sent.mul").write_bytes(export_mul(campaign, side).data)
        found = ElementTree.parse("sent.mul").getroot()
        return {it.find("pilot").get("name"): it for it in found if it.find("pilot") is not None}

    def id(self, name):
        return self.sent[name].get("externalId")

    def own(self, name, /, *inside, type="Biped", **crew):
        """A unit as MegaMek gives it back."""
        person = pilot(name, **{"externalId": self.sent[name].find("pilot").get("externalId")} | crew)
        return entity(self.lance[name], person, *inside, id=self.id(name), type=type)

    def unhurt(self, *but):
        return [self.own(name) for name in self.lance if name not in but]

    def _line(self, texts, flags):
        files = " ".join(f"--mul {saved(f'battle{number}.mul', text)}" for number, text in enumerate(texts))
        return f"track finish {files} {flags if '--victory' in flags else f'--victory total {flags}'}"

    def finish(self, *texts, flags=""):
        """The warnings that it gave, as one text."""
        lines = self.cli.json(self._line(texts, flags))["lines"]
        return "\n".join(line["text"] for line in lines if line["warning"])

    def refused(self, *texts, flags=""):
        before = Path("lancers.warchest").read_bytes()
        cause = self.cli.refused(self._line(texts, flags))
        assert Path("lancers.warchest").read_bytes() == before
        return cause

    @property
    def status(self):
        with Campaign.open("lancers.warchest") as campaign:
            return campaign.status()

    @property
    def grades(self):
        return {unit["name"]: unit["grade"] for unit in self.status["units"]}

    def pilot(self, name):
        return next(pilot for pilot in self.status["pilots"] if pilot["name"] == name)


@pytest.fixture
def night(cli):
    return Night(cli)

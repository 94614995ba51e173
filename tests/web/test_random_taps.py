"""A GM and two phones tap at random on a bad network. WARCHEST_TAP_SEEDS=20 plays twenty games of each.

A tap is a deed, such as ("seal", round, bid). So is an effect, which is read from what reached the file. Each
person's effects must be their taps, in order, less just as many as their screen showed to be undone.
"""

import json
import os
import random
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field

import pytest

from tests.chaos.league import founding
from tests.conflict.wars import Play
from tests.web.browsing import settle, sleep, until, wake
from warchest import Order, command

SEEDS = range(int(os.environ.get("WARCHEST_TAP_SEEDS", "1")))
EFFECTS = 16
MOST_TURNS = 3000
ROUGHNESS = 0.3
SEATS = "GM", "Alpha", "Bravo"
AS_PREVIEWED = ("as previewed",)  # the deed of a sheet's button

# Counts each time that the screen says that a tap was not carried out: by a sheet, a refusal or a warning.
WATCH = """() => {
  window.undone = [];
  const isAboutATap = (it) => it.matches(".toast") && /not saved|did not take/.test(it.textContent);
  const told = new WeakSet();
  new MutationObserver((changes) => {
    const added = changes.flatMap((it) => (it.type === "attributes" ? [it.target] : [...it.addedNodes]));
    for (const node of added.filter((it) => it.matches)) {
      if (!told.has(node) && (node.matches("[data-sheet], [data-kept]") || isAboutATap(node))) {
        told.add(node);
        undone.push(node.textContent.replace(/\\s+/g, " ").slice(0, 200));
      }
    }
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["data-kept"] });
}"""

# Sets or presses one of the controls that fit, unless it is dimmed, and gives what its form then held.
TAP = """({ selector, label, at, value, typed }) => {
  const root = document.querySelector("dialog[open]") ?? document.getElementById("main");
  const words = (it) => (it.matches("a, button") ? it.textContent.trim() : `${it.name}=${it.value}`);
  const fitting = [...root.querySelectorAll(selector)].filter((it) => new RegExp(label).test(words(it)));
  const it = fitting[at % fitting.length];
  if (!it || it.hidden || it.ariaDisabled) return null;
  if (it.type === "radio" ? it.checked : it.value === value) return null;
  const fill = (field, text) => {
    field.value = text;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  };
  if (typed) fill(it.form.querySelector("textarea, [name^='bid.']"), typed);
  const fields = Object.fromEntries(it.form ? new FormData(it.form) : []);
  const seen = { label: words(it), page: root.textContent, name: it.name, fields };
  it.focus();
  if (it.matches("select")) fill(it, value);
  else it.click();
  return { ...seen, value: it.type === "checkbox" ? it.checked : it.value };
}"""

# What a page shows and what its fields hold, on the screen and as the server now draws it.
BOTH = """async () => {
  const fresh = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  const marked = [...document.querySelectorAll("[data-state=unsent] [name]")].map((it) => it.name);
  return [document, fresh].map((page) => {
    const shell = page.getElementById("shell");
    const fields = [...shell.querySelectorAll("input, select, textarea")];
    const values = fields
      .filter((it) => !marked.includes(it.name))
      .map((it) => `${it.name}=${it.value.replace(/\\d+-[0-9a-f]{12}/, "")} ${it.checked}`);
    const copy = shell.cloneNode(true);
    for (const unseen of copy.querySelectorAll("noscript, [data-kept]")) unseen.remove();
    return [...copy.textContent.split(/\\s+/).filter(Boolean), ...values];
  });
}"""


@dataclass
class Person:
    seat: str
    page: object
    chance: random.Random
    taps: list = field(default_factory=list)
    is_asleep: bool = False

    def tap(self, label, selector="button", value=None, typed=None):
        at = self.chance.randrange(1000)
        return self.page.evaluate(
            TAP, {"selector": selector, "label": label, "at": at, "value": value, "typed": typed}
        )

    def take_turn(self, game):
        luck = self.chance.random()
        if self.is_asleep or luck < 0.03:
            self.doze(is_asleep=not self.is_asleep or luck > 0.25)
        elif luck < 0.08:
            self.page.link.cut_streams()
        elif not self.page.locator("dialog").is_visible():
            self.taps += filter(None, [game.tap(self)])
        elif self.tap(".", "[data-confirm]") if luck < 0.8 else None:
            self.taps.append(AS_PREVIEWED)
        elif luck >= 0.8:
            self.tap(".", "[data-close]")

    def doze(self, *, is_asleep):
        if is_asleep != self.is_asleep:
            self.is_asleep = is_asleep
            self.page.link.down() if is_asleep else self.page.link.up()
            sleep(self.page) if is_asleep else wake(self.page)


class Game:
    """Logs each entry and draft inside the write's own transaction, so the log has just what was saved."""

    def __init__(self, campaign):
        self.campaign = campaign
        self.set_up()
        self._query("CREATE TABLE saved (seat, key, body)")
        for table, row in {
            "draft": "new.seat, new.key, new.body",
            "step": "(SELECT seat FROM entry WHERE id = new.entry), 'entry', new.command",
        }.items():
            when = f"log_{table} AFTER INSERT ON {table}"
            self._query(f"CREATE TRIGGER {when} BEGIN INSERT INTO saved VALUES ({row}); END")

    def _query(self, sql):
        with closing(sqlite3.connect(self.campaign.path, timeout=60, isolation_level=None)) as file:
            return file.execute(sql).fetchall()

    def effects(self):
        """Each seat and its deed, in order."""
        rows = self._query("SELECT * FROM saved WHERE body NOT NULL ORDER BY rowid")
        return list(self.deeds_in((seat, key, json.loads(body)) for seat, key, body in rows))


class Debriefing(Game):
    """The GM and the players vie for the same fields with different values, so each tap changes something."""

    path = "/debrief"

    def set_up(self):
        self.campaign.do(command("chaos.track-start", track="Depot Raid", deploy=["A1", "A2", "B1", "B2"]))

    def tap(self, person):
        is_gm, luck = person.seat == "GM", person.chance.random()
        if luck < 0.5:
            it = person.tap("grade=(heavy|destroyed)" if is_gm else "grade=(minor|crippled)", "[type=radio]")
        elif luck < 0.8 or is_gm:
            it = person.tap("wounds=", "select", person.chance.choice("24" if is_gm else "13"))
        else:
            it = person.tap("ammo_spent=", "[type=checkbox]")
        return it and (*it["name"].removeprefix("unit.").rsplit(".", 1), str(it["value"]))

    def deeds_in(self, rows):
        reports = {}
        for seat, key, body in rows:
            if "|stance|" in key:
                yield seat, ("stance", body.get("agreed", ""))
            unit = key.rpartition("|")[2]
            before, reports[unit] = reports.get(unit, {}), body
            for name, blank in ("grade", None), ("wounds", 0), ("ammo_spent", False):
                if body.get(name, blank) != before.get(name, blank):
                    yield seat, (unit, name, str(body.get(name, blank)))


class Reconciling(Debriefing):
    """Alpha and Bravo own rival forces. An ally with no owner keeps their agreement from ending the game."""

    def set_up(self):
        self.campaign.do(*founding("Raiders", ["Bravo"]), *founding("Militia"))
        self.campaign.do(command("chaos.force-edit", force="Company", owners=["Alpha"]))
        for unit in "B1", "B2", "B3", "B4":
            self.campaign.do(command("chaos.unit-edit", force="Company", unit=unit, player=""))
        sides = {"force": "Company", "deploy": ["A1", "A2"], "against": ["Raiders"], "allies": ["Militia"]}
        self.campaign.do(command("chaos.track-start", track="Depot Raid", **sides))

    def tap(self, person):
        if person.seat == "GM" or person.chance.random() < 0.6:
            return super().tap(person)
        it = person.tap("^(I agree|Take back my agreement)", "button:enabled")
        return it and ("stance", it["fields"]["_agreed"] if it["value"] == "agree" else "")


class Shopping(Game):
    path = "/downtime"

    def set_up(self):
        names = [f"{lance}{number}" for lance in "ABC" for number in range(1, 5)]
        damage = {"damage": dict.fromkeys(names, "heavy"), "ammo_spent": names}
        self.campaign.do(
            command("chaos.track-start", track="Depot Raid"),
            command("chaos.track-finish", victory="none", **damage),
            command("chaos.adjust", wp=5000, why="Enough for all"),
        )

    def tap(self, person):
        rarer = (
            ["Take out", "Take out", "Approve", "Approve", "Confirm the basket"]
            if person.seat == "GM"
            else []
        )
        label = person.chance.choice([r"Repair \d", r"Rearm \d"] * 2 + rarer)
        if not (it := person.tap(f"^{label}")):
            return None
        if label.startswith("Re"):
            return f"chaos.{it['label'].split()[0].lower()}", json.loads(it["fields"]["_spec"])["given"][
                "unit"
            ]
        return {"Take out": ("take out", it["fields"].get("item")), "Approve": AS_PREVIEWED}.get(
            label, ("confirm",)
        )

    def deeds_in(self, rows):
        before, asked = {}, set()
        for seat, key, body in rows:
            if key.startswith("request/") and key not in asked:
                asked.add(key)
                yield seat, (body["commands"][0]["kind"], body["commands"][0]["unit"])
            elif key.startswith("basket"):
                items = {it["key"]: it["command"] for it in body.get("items", ()) if not it.get("entry")}
                confirmed = {it["key"] for it in body.get("items", ())} - items.keys()
                gone = before.keys() - items.keys()
                yield from (
                    (seat, (items[it]["kind"], items[it]["unit"])) for it in items.keys() - before.keys()
                )
                yield from (
                    [(seat, ("confirm",))] if gone & confirmed else ((seat, ("take out", it)) for it in gone)
                )
                before = items


class Warring(Game):
    path = "/war"

    def set_up(self):
        war = Play(self.campaign).muster()
        for name in "AB":
            war.do("commander-edit", commander=name, reserve=5000)
        war.start(A=5000, B=5000)

    def tap(self, person):
        labels = ["Vote"] + (
            ["Show the bids", "Fight the round"] if person.seat == "GM" else ["Seal my bid", "Give the order"]
        )
        label = person.chance.choice(labels)
        typed = str(person.chance.randint(1, 30)) if label in ("Seal my bid", "Give the order") else None
        if not (it := person.tap(f"^{label}", typed=typed)):
            return None
        round_ = int(re.search(r"Round (\d+): (sealed bids|manoeuvres)", it["page"])[1])
        return label, round_, it["fields"]["side"] if label == "Vote" else typed

    def deeds_in(self, rows):
        round_ = 1
        for seat, key, body in rows:
            if key.startswith("conflict/bid/"):
                yield seat, ("Seal my bid", round_, str(body["bid"]))
            elif key.startswith("conflict/vote/"):
                yield seat, ("Vote", round_, body.get("side") or "")
            elif key == "entry":
                label = {"bids": "Show the bids", "manoeuvre": "Give the order", "fight": "Fight the round"}
                yield seat, (label[body["kind"].removeprefix("conflict.")], round_, body.get("text"))
                round_ += body["kind"] == "conflict.fight"


class Skirmishing(Game):
    """The GM may act for anyone's figure, so two people often press for one."""

    path = "/skirmish"
    KINDS = (
        *(("Fire$", "shoot"), ("End activation", "done")) * 2,
        *(("Crouch$|Stand$", "stance"), ("Let it stand", "edge-decline"), ("Roll initiative", "initiative")),
    )

    def set_up(self):
        self.campaign.do(command("skirmish.new", name="Yard"))
        for number, player in enumerate(["Alpha", "Bravo"] * 3):
            figure = {"name": f"Trooper {number}", "side": player, "archetype": "Trooper", "player": player}
            self.campaign.do(command("skirmish.figure-add", **figure))
        self.campaign.do(Order(command("skirmish.initiative"), [12, 11, 10, 9, 8, 7]))

    def tap(self, person):
        if person.chance.random() < 0.4:
            person.tap(
                person.chance.choice(["target=", "range=(long|extreme)", "cover=(light|heavy)"]),
                "[type=radio]",
            )
            return None
        label, kind = person.chance.choice(self.KINDS)
        it = person.tap(f"^({label})")
        return it and self._deed(kind, json.loads(it["fields"]["_spec"])["given"] | it["fields"])

    def _deed(self, kind, fields):
        shot = (fields.get("target"), fields.get("range", "short"), fields.get("cover", "none"))
        return kind, fields.get("figure"), *(shot if kind == "shoot" else ())

    def deeds_in(self, rows):
        return ((seat, self._deed(body["kind"].removeprefix("skirmish."), body)) for seat, _, body in rows)


def are_among(effects, taps):
    rest = iter(taps)
    return all(any(tap in (effect, AS_PREVIEWED) for tap in rest) for effect in effects)


def differences(page):
    shown, drawn = page.evaluate(BOTH)
    at = next(
        (at for at, pair in enumerate(zip(shown, drawn, strict=False)) if pair[0] != pair[1]),
        min(len(shown), len(drawn)),
    )
    return [] if shown == drawn else [shown[max(at - 5, 0) : at + 10], drawn[max(at - 5, 0) : at + 10]]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", [Debriefing, Reconciling, Shopping, Warring, Skirmishing])
def test_every_tap_acts_once_or_is_seen_not_to_and_every_screen_ends_true(company, tab, kind, seed):
    game, chance = kind(company), random.Random(f"{kind.path} {seed}")
    people = [Person(seat, tab(seat, phone=seat != "GM", linked=True), chance) for seat in SEATS]
    for person in people:
        person.page.goto(game.path)
        settle(person.page)
        person.page.evaluate(WATCH)
        person.page.link.chance.seed(chance.random())
        person.page.link.roughness = ROUGHNESS

    for _ in range(MOST_TURNS):
        if len(game.effects()) >= EFFECTS:
            break
        person = chance.choice(people)
        person.take_turn(game)
        person.page.wait_for_timeout(chance.choice([0, 20, 80]))  # the pace of play: nothing waits on it

    for person in people:
        person.page.link.roughness = 0
        person.doze(is_asleep=False)
    for person in people:
        settle(person.page)
        for straggler in person.page.link.stragglers:
            straggler.join()

    effects = game.effects()
    assert len(effects) >= EFFECTS
    assert any(person.page.link.mishaps for person in people)
    for person in people:
        page = person.page
        until(page, lambda page=page: not differences(page), lambda page=page: differences(page))
        own = [deed for seat, deed in effects if seat == person.seat]
        undone = page.evaluate("undone")  # which a reload would have wiped
        assert are_among(own, person.taps), (person.seat, own, person.taps)
        assert len(own) + len(undone) == len(person.taps), (person.seat, own, undone, person.taps)

"""Three owned forces, for the tests of owners, shared battles and trades."""

from warchest import Campaign, command, use_rules
from warchest.journal import Viewer
from warchest.systems.chaos import SYSTEM

RED, BLUE, GREEN = (Viewer("player", seat) for seat in ("Red seat", "Blue seat", "Green seat"))
MACHINES = {"Lead": "Griffin GRF-1N", "Scout": "Locust LCT-1V"}
RAID = {
    "name": "Raid",
    "cost": 100,
    "repeatable": True,
    "start": True,
    "objectives": [
        {"name": "Burn the depot", "wp": 300, "side": "attacker"},
        {"name": "Hold the depot", "wp": 200, "side": "defender"},
        {"name": "Bloody them", "wp": 50},
    ],
    "options": [{"name": "Night", "wp": 25}],
    "aftermath": "The depot smoulders.",
}


def order(verb, force="", /, **fields):
    return command(f"chaos.{verb}", **({"force": force} if force else {}), **fields)


def founding(name, owners=()):
    """A force whose units are `NAME Lead` and `NAME Scout`, ridden by `NAME Lead pilot` and so on."""
    yield order("force-found", name=name, wp=1000, sp_per_wp=1, owners=owners)
    for role, design in MACHINES.items():
        yield order("pilot-add", name, name=f"{name} {role} pilot", gunnery=4, piloting=5)
        yield order("unit-add", name, design=design, name=f"{name} {role}", pilot=f"{name} {role} pilot")


def three_forces(path, pack="chaos"):
    campaign = Campaign.create(path, use_rules(pack), order("track-add", track=RAID), seed="league")
    for name, viewer in ("Red", RED), ("Blue", BLUE), ("Green", GREEN):
        campaign.do(*founding(name, [viewer.seat]))
    return campaign


def force(campaign, name):
    return campaign.state(SYSTEM).force(campaign.scope(SYSTEM, name))


def grades(campaign, name):
    return {unit["name"]: unit["grade"] for unit in campaign.status(name)["units"]}


def wealth(campaign, *names):
    """In SP, since each force converts one for one."""
    return [(status := campaign.status(name))["wp"] + status["sp"] for name in names]

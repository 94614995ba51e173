"""A lance that fights whatever a test puts in front of it."""

from warchest import Campaign, command, use_rules
from warchest.systems.chaos import SYSTEM

LANCE = {"Ada": ("Anvil", "Atlas AS7-D"), "Bo": ("Gnat", "Locust LCT-1V"), "Cy": ("Talon", "Griffin GRF-1N")}
SABLE = {"design": "Victor VTR-9B", "pilot": "Captain Sable", "leader": True}
DRAGON = {"design": "Dragon DRG-1N"}


def order(verb, /, **fields):
    return command(f"chaos.{verb}", **fields)


def mustered(path, pack="chaos"):
    orders = [use_rules(pack), order("force-found", name="Lancers", wp=9000, sp_per_wp=100)]
    for pilot, (name, design) in LANCE.items():
        orders += [
            order("pilot-add", name=pilot, gunnery=4, piloting=5),
            order("unit-add", design=design, name=name, pilot=pilot, player=f"{pilot}'s seat"),
        ]
    return Campaign.create(path, *orders, seed="records")


def begin(campaign, name, *enemies, battles=1, **deployment):
    track = {"name": name, "cost": 0, "battles": battles}
    campaign.do(order("track-add", track=track), order("track-mark", track=name, standing="open"))
    campaign.do(order("track-start", track=name, **deployment))
    face(campaign, *enemies)


def face(campaign, *enemies):
    if enemies:
        campaign.do(order("opfor-accept", units=[{"gunnery": 3, "piloting": 4} | it for it in enemies]))


def fight(campaign, name, *enemies, **report):
    """The number of the entry that reports it."""
    begin(campaign, name, *enemies)
    return campaign.do(order("track-finish", **{"victory": "total"} | report)).entry


def back_again(campaign, enemy):
    [force] = campaign.state(SYSTEM).forces.values()
    return enemy | {
        "returning": next(id_ for id_, it in force.at_large.items() if it.name == enemy["design"])
    }


def honours(campaign, pilot):
    return {it["name"]: it["battle"] for it in campaign.pilot_record(pilot)["honours"]}


def in_status(campaign, key):
    return {pilot["name"]: pilot[key] for pilot in campaign.status()["pilots"]}

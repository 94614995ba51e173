"""A war under way: one battle won, and the second waiting for its third round's bids."""

from typing import Any

from warchest.gate import Gate
from warchest.gate.commands import command
from warchest.gate.orders import Order
from warchest.workflows.demos import colour

WAR = "The Brine Coast War"
MILITIA, RAIDERS = "Coast Militia", "Salt Raiders"
MARSHAL, HARBOURMASTER, WARLORD = "The Marshal", "The Harbourmaster", "The Warlord"


def play(campaign: Gate) -> None:
    def do(kind: str, *dice: int, **fields: Any) -> None:
        campaign.do(Order(command(f"conflict.{kind}", war=WAR, **fields), dice))

    def fight(bids: dict[str, int], plans: dict[str, str], *dice: int, **fields: Any) -> None:
        do("bids", *dice[:2], bids=bids)
        for commander, text in plans.items():
            do("manoeuvre", commander=commander, text=text)
        do("fight", *dice[2:], **fields)

    colour.set_date(campaign, "3067-01-09")
    campaign.do(command("conflict.war-declare", name=WAR, first=MILITIA, second=RAIDERS))
    for name, side, intelligence, sheet in _COMMANDERS:
        do("commander-add", name=name, side=side, intelligence=intelligence, **sheet)

    do("battle-start", name="The Causeway", commits={MARSHAL: 25, HARBOURMASTER: 15, WARLORD: 40})
    plans = {
        WARLORD: "Trucks race down the causeway at dawn, lights off.",
        MARSHAL: "Let the first trucks through, then open the sluices behind them.",
    }
    fight({MARSHAL: 5, HARBOURMASTER: 3, WARLORD: 12}, plans, 3, 8, 41, 66, better_plan=MILITIA)
    do("intercept", 77, commander=HARBOURMASTER)
    do("triage", 21, commander=WARLORD)
    plans = {
        MARSHAL: "Hold the toll house with every rifle we have.",
        WARLORD: "Wade the flats at low tide and take the toll house from the sea.",
    }
    fight({MARSHAL: 4, HARBOURMASTER: 2, WARLORD: 9}, plans, 9, 2, 83, 30, votes={MILITIA: 1, RAIDERS: 3})
    do("feat", commander=MARSHAL, note="Carries the charges to the pump house alone.", forces={WARLORD: -8})
    do("withdraw", side=RAIDERS)
    do("battle-close")
    do("triage", 18, commander=MARSHAL)
    do("triage", 92, commander=WARLORD)

    colour.set_date(campaign, "3067-02-11")
    do("battle-start", name="Harbour Gate", commits={MARSHAL: 30, HARBOURMASTER: 20, WARLORD: 55})
    plans = {
        WARLORD: "Fire ships drift in on the night tide.",
        MARSHAL: "Pickets on the mole, and everyone else asleep.",
    }
    fight({MARSHAL: 2, HARBOURMASTER: 2, WARLORD: 6}, plans, 1, 7, 58, 24, better_plan=RAIDERS)
    plans = {
        HARBOURMASTER: "Raise the chain, and swing the cranes out over their landing craft.",
        WARLORD: "Storm the quay under the smoke.",
    }
    fight({MARSHAL: 4, HARBOURMASTER: 6, WARLORD: 8}, plans, 10, 4, 12, 49, votes={MILITIA: 4, RAIDERS: 0})
    do("intercept", 33, commander=HARBOURMASTER)
    do("clue", side=MILITIA, text="Their fuel barge is moored behind the lighthouse, unguarded.")


_COMMANDERS: list[tuple[str, str, int, dict[str, Any]]] = [
    (
        MARSHAL,
        MILITIA,
        45,
        {
            "reserve": 45,
            "player": "Command lance",
            "tactics": {"Defence": 20, "Assault": 0},
            "skills": {"Medicae": "45+10"},
        },
    ),
    (
        HARBOURMASTER,
        MILITIA,
        52,
        {
            "reserve": 30,
            "resource": "Profit Factor",
            "player": "Striker lance",
            "tactics": {"Coastal": 10},
            "skills": {"Logic": "52+10", "Tech-Use": "52"},
        },
    ),
    (
        WARLORD,
        RAIDERS,
        41,
        {
            "reserve": 85,
            "resource": "Infamy",
            "tactics": {"Raiding": 20, "Siege": 10},
            "skills": {"Logic": "41", "Tech-Use": "41+10"},
        },
    ),
]

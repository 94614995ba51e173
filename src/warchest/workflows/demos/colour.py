"""What the demos' players have written: call signs, biographies and reports."""

from warchest.gate import Gate
from warchest.gate.commands import command
from warchest.journal import Viewer
from warchest.workflows.chronicle.reports import ReportDesk

# Each pilot's rank, call sign and biography.
_PILOTS = {
    "Ines Calloway": (
        "Captain",
        "Interest",
        "She collected debts for a bank until the day it sent her to repossess a Marauder. The bank has since"
        " failed, and she regards the matter as closed.",
    ),
    "Bram Okonkwo": (
        "Lieutenant",
        "Deacon",
        "He stands in front of things. It is his whole tactical doctrine.",
    ),
    "Mei Tanaka": ("", "Clause", "She reads every contract aloud, to the end, in the employer's presence."),
    "Dmitri Vale": (
        "",
        "Full Stop",
        "He has never hit anything beyond 270 metres, or missed anything within.",
    ),
    "Sunniva Roe": (
        "Lieutenant",
        "Finders",
        "Things go missing near her, and turn up in the company's stores.",
    ),
    "Joaquín Serra": ("", "Gale", ""),
    "Pip Adeyemi": ("", "Small Change", "Nineteen years old, and says twenty-three."),
    "Wren Halloran": (
        "",
        "Postie",
        "She joined to deliver a letter, and has not yet had an answer to take back.",
    ),
    "Odile Vesper": (
        "Captain",
        "Nightcap",
        "She kept a spacers' bar for eleven years, and took the Thunderbolt in settlement of a tab.",
    ),
    "Tomas Achterberg": ("", "Moth", "He was the customer who could not pay it."),
    "Hesper Tallow": (
        "Major",
        "Wick",
        "She has guarded mints, dams and one royal wedding, and never lost a spoon.",
    ),
    "Kwame Ruiz": ("Sergeant", "Knuckles", "If your name is not on his list, you are not coming in."),
}

# By the seat and the track: who signs it, and what they say.
_REPORTS = {
    ("Command lance", "Landfall at Dry Harbour"): (
        "Ines Calloway",
        "We came down the ramp into a glare like the inside of a lamp. I had a plan for the quay, in three"
        " phases. Vale had not read it. He walked up the left-hand ramp by himself, and by the time I reached"
        " phase two there was nobody left to do it to.\n\n"
        "The lighthouse is **still standing**. I want that in writing.",
    ),
    ("Striker lance", "The Silent Mast"): (
        "Wren Halloran",
        "The keeper was in the second hut, under a table, with his logbooks. I said that there was room in a"
        " Locust for him or for them. He said:\n\n"
        "> Then take them, and come back for me.\n\n"
        "So I made two trips. They were ready for the second. I am told that *Errand* ran another"
        " forty metres without me, and that the mast fell on what was left. I got him to Sunniva first. I"
        " should like a machine with arms next time.",
    ),
    ("Ada", "Strike"): (
        "Odile Vesper",
        "We went in at the change of shift, with the furnaces lit behind us. Tomas went over the roof, I went"
        " through the packing shed, and the Major's Hunchback was waiting exactly where I would have put it."
        " We got what we came for.\n\nI am still picking wine glasses out of my knee actuators.",
    ),
    ("Ben", "Strike"): (
        "Hesper Tallow",
        "For the Guild's insurers:\n\n"
        "- One packing shed, entered by the wall.\n"
        "- Eleven thousand glasses, assorted.\n"
        "- One sergeant, dented, who would not leave the door.\n\n"
        "Captain Vesper has two more calls to pay under her contract. We shall be at home.",
    ),
}


def introduce(campaign: Gate, pilots: list[str], force: str = "") -> None:
    profiles = (
        {
            key: text
            for key, text in zip(("rank", "callsign", "biography"), _PILOTS[name], strict=True)
            if text
        }
        | {"pilot": name}
        for name in pilots
        if name in _PILOTS
    )
    campaign.do(*(command("chaos.pilot-edit", force=force, **profile) for profile in profiles))


def report(campaign: Gate, seat: str, track: str, force: str | None = None) -> None:
    signed, text = _REPORTS[seat, track]
    theirs = campaign.seen_by(Viewer("player", seat))
    theirs.do(ReportDesk.of(theirs, track, force, "").command(text, signed))


def set_date(campaign: Gate, date: str) -> None:
    campaign.do(command("calendar.set-date", date=date))

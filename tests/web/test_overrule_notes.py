"""Who reads the GM's reason for an overrule."""

import pytest

from tests.conflict.wars import Play
from tests.web.test_war import bid_fields
from warchest import Order, Retcon, command
from warchest.journal import Viewer
from warchest.systems.chaos import SYSTEM
from warchest.workflows.downtime.baskets import Basket, BasketDraft

ALPHA = Viewer("player", "Alpha")
NOTE = "Wick is in the tower"
SEE, ACCEPT = "See what it changes", "Accept the retcon"
REFUSED = {
    "chaos": ([], command("chaos.unit-add", design="Atlas AS7-D")),
    "conflict": (
        [command("conflict.war-declare", name="Siege", first="Imperium", second="Orks")],
        command("conflict.clue", side="Orks", text="Look up"),
    ),
    "fleet": (
        [
            command("fleet.add", name="Picket"),
            command("fleet.ship-add", name="Lark", df=2),
            command("fleet.start"),
        ],
        command("fleet.roll", ship="Lark"),
    ),
    "skirmish": (
        [
            command("skirmish.new", name="Yard"),
            command("skirmish.figure-add", name="Ash", side="Blue"),
            command("skirmish.figure-add", name="Rex", side="Red"),
            command("skirmish.initiative"),
        ],
        command("skirmish.move", figure="Ash", pace="walk", metres=500),
    ),
}


def read_by(campaign):
    return str([entry.as_data() for entry in campaign.log()])


@pytest.mark.parametrize("game", REFUSED)
def test_a_private_note_is_the_gms_alone_even_after_a_retcon(lancers, game):
    before, refused = REFUSED[game]
    lancers.do(command("chaos.repair", unit="Anvil"), *before)
    lancers.do(Order(refused, overrule=NOTE, private_note=True))
    for _ in "before", "after":
        assert (NOTE in read_by(lancers), NOTE in read_by(lancers.seen_by(ALPHA))) == (True, False)
        lancers.retcon(Retcon(start=1))
    assert lancers.check().notices == ()


@pytest.mark.parametrize("ticked", [{}, {"_private": "true"}])
def test_the_form_says_who_will_read_it(campaign, gm, player, ticked):
    campaign.do(*REFUSED["fleet"][0])
    refused = gm.press("/do/fleet.roll", "Preview", {"ship": "Lark"})
    assert "Players can read this note in the journal, unless you keep it private." in refused.words
    gm.press(gm.press(refused, "Preview", {"_overrule": NOTE} | ticked), "Roll for me")
    journal = player.get("/journal").words
    assert ("The GM overruled" in journal, NOTE in journal) == (True, not ticked)


def test_it_stays_private_while_it_waits_in_the_basket(lancers):
    [force] = lancers.state(SYSTEM).forces
    repair = Order(command("chaos.repair", unit="Anvil"), overrule=NOTE, price=1, private_note=True)
    Basket.open(lancers, force).add(repair)
    assert NOTE in str(lancers.drafts.get(BasketDraft, force))
    assert NOTE not in str(lancers.seen_by(ALPHA).drafts.get(BasketDraft, force))


def test_programs_can_keep_a_note_private(campaign, gm):
    campaign.do(*REFUSED["fleet"][0])
    order = {"command": {"kind": "fleet.roll", "ship": "Lark"}, "overrule": NOTE, "private_note": True}
    assert NOTE in gm.post("/api/commands", json=order).text
    assert NOTE not in read_by(campaign.seen_by(ALPHA))


def test_a_correction_can_make_an_old_note_private(campaign):
    before, refused = REFUSED["fleet"]
    campaign.do(*before)
    entry = campaign.do(Order(refused, overrule=NOTE)).entry
    assert NOTE in read_by(campaign.seen_by(ALPHA))
    campaign.retcon(Retcon().correct(entry, Order(refused, private_note=True)))
    assert (NOTE in read_by(campaign), NOTE in read_by(campaign.seen_by(ALPHA))) == (True, False)


def test_the_command_line_has_a_flag_for_it(campaign, cli):
    campaign.do(*REFUSED["fleet"][0])
    cli(f"fleet roll Lark --overrule '{NOTE}' --private-note --file {campaign.path}")
    assert (NOTE in read_by(campaign), NOTE in read_by(campaign.seen_by(ALPHA))) == (True, False)


def readers(gm, player):
    return [NOTE in it.get("/journal").words for it in (gm, player)]


@pytest.mark.parametrize("is_private", [False, True])
def test_the_debriefs_tick_is_obeyed_and_outlasts_a_correction(company, gm, player, is_private):
    company.do(command("chaos.track-start", track="Depot Raid"))
    naming = gm.press("/debrief", "Name enemy units")
    page = gm.press(naming, "Add to the debrief", {"enemies.0.design": "Atlas AS7-D"})
    [fate] = (name for name in page.html.form("Close the books")[1] if name.endswith(".fate"))
    unhurt = {fate: "salvaged", fate.replace(".fate", ".grade"): "minor", "result.overrule": NOTE}
    gm.press(
        gm.press(page, "", unhurt | {"result.private_note": "true"} if is_private else unhurt),
        "Close the books",
    )
    assert readers(gm, player) == [True, not is_private]

    preview = gm.press(f"/journal/correct/{company.head()}.1", SEE, {"result.objectives.0.value": "1"})
    gm.press(preview, ACCEPT)
    assert (company.status()["wp"], readers(gm, player)) == (950, [True, not is_private])


@pytest.mark.parametrize("is_private", [False, True])
def test_a_corrections_tick_changes_who_reads_an_old_note(lancers, gm, player, is_private):
    order = Order(command("chaos.repair", unit="Anvil"), overrule=NOTE, price=1, private_note=not is_private)
    form = f"/journal/correct/{lancers.do(order).entry}.1"
    gm.press(gm.press(form, SEE, {"_private": ["true"] * is_private}), ACCEPT)
    assert readers(gm, player) == [True, not is_private]


@pytest.mark.parametrize("ticked", [{}, {"private": "true"}])
def test_the_tick_on_the_bids_is_obeyed(campaign, gm, player, ticked):
    over_its_pool = bid_fields(Play(campaign).muster().start(), A="41", B="10")
    gm.press("/war", "Show the bids", over_its_pool | {"overrule": NOTE} | ticked)
    assert readers(gm, player) == [True, not ticked]

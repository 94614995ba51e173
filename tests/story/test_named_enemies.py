"""The enemies whom a track names."""

import pytest

from tests.records.company import order
from warchest import track_commands
from warchest.base.files import Document
from warchest.journal.viewers import SPECTATOR
from warchest.systems.chaos import SYSTEM

SABLE = {"name": "Captain Sable", "design": "Jenner JR7-D", "gunnery": 2, "leader": True}


def meet(campaign, name, enemy=SABLE, **track):
    """The OpFor as it is rolled for a new track that names her."""
    campaign.do(order("track-add", track={"name": name, "cost": 0, "enemies": [enemy], **track}))
    campaign.do(order("track-mark", track=name, standing="open"), order("track-start", track=name))
    return campaign.opfor().roll(seed=name)


def sable_in(campaign):
    [force] = campaign.state(SYSTEM).forces.values()
    return next(it for it in force.enemies.values() if it.pilot.name == "Captain Sable")


def her_row(draft):
    return next((it for it in draft.as_data()["units"] if it["pilot"] == "Captain Sable"), None)


def fight(campaign, draft, ending, verb="track-finish"):
    draft.accept()
    id_ = sable_in(campaign).id
    campaign.do(order(verb, victory="total", enemies={id_: ending}))
    return id_


def test_she_leads_within_the_budget_outlasts_rerolls_and_is_secret_until_revealed(lancers):
    draft = meet(lancers, "Ford").reroll_all().reroll_pilots().roll()
    rows = [it for it in draft.as_data()["units"] if it["pilot"]]
    assert [(it["design"], it["gunnery"], it["piloting"], it["leader"]) for it in rows] == [
        ("Jenner JR7-D", 2, 5, True)
    ]
    assert draft.as_data()["warnings"] == []
    draft.accept()
    public = lancers.seen_by(SPECTATOR)
    assert "Sable" not in repr((public.state(SYSTEM), public.log()))
    lancers.do(order("opfor-reveal"))
    assert sable_in(public).name == "Jenner JR7-D"


@pytest.mark.parametrize(
    ("ending", "rides"), [("escaped,heavy", "Jenner JR7-D"), ("destroyed", "Panther PNT-9R")]
)
def test_she_is_the_same_person_while_she_lives(lancers, ending, rides):
    first = fight(lancers, meet(lancers, "Ford"), ending)
    meet(lancers, "Mill", SABLE | {"design": "Panther PNT-9R"}).accept()
    again = sable_in(lancers)
    assert (again.id, again.name, again.unit.grade) == (first, rides, "intact")


def test_she_is_not_mended_between_the_battles_of_one_track(lancers):
    fight(lancers, meet(lancers, "Siege", battles=2), "escaped,heavy", "track-battle")
    assert her_row(lancers.opfor().roll())["condition"].startswith("heavy")


def test_the_dead_do_not_come_back(lancers):
    fight(lancers, meet(lancers, "Ford"), {"fate": "destroyed", "wounds": 6})
    draft = meet(lancers, "Mill")
    assert her_row(draft) is None
    assert "Captain Sable is dead, so Mill is fought without them." in draft.as_data()["warnings"]


def test_a_prisoner_comes_back_only_once_let_go(lancers):
    fight(lancers, meet(lancers, "Ford"), "captured")
    assert her_row(meet(lancers, "Mill")) is None
    lancers.do(order("track-finish", victory="total"), order("prisoner-release", prisoner="Captain Sable"))
    assert her_row(meet(lancers, "Bridge"))


def test_the_gm_is_warned_of_an_opfor_without_her(lancers):
    meet(lancers, "Ford")
    done = lancers.do(order("opfor-accept", units=[{"design": "Atlas AS7-D", "gunnery": 4, "piloting": 5}]))
    assert "Ford names Captain Sable, who is not in this OpFor" in [it.text for it in done.lines]
    assert "Sable" not in repr(lancers.seen_by(SPECTATOR).log())


def test_a_machine_that_the_catalogue_lacks_is_a_warning_when_added_and_when_rolled(lancers):
    warning = 'The catalogue has no "Gnu" to field, so Captain Sable cannot join the OpFor of Ford.'
    written = b'[[track]]\nname = "Ford"\ncost = 0\nenemies = [{ name = "Captain Sable", design = "Gnu" }]'
    assert track_commands(lancers, Document("arc.toml", written))[1] == [warning]
    assert warning in meet(lancers, "Ford", SABLE | {"design": "Gnu"}).as_data()["warnings"]

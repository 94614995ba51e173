"""A track's aftermath and next tracks, as they depend on how it went."""

import pytest

from tests.records.company import order
from warchest import BadInput, Retcon, track_commands
from warchest.base.files import Document
from warchest.journal.viewers import SPECTATOR
from warchest.systems.chaos import SYSTEM

ARC = b"""
[[track]]
name = "Ford"
cost = 0
next = ["Road"]
aftermath = "You cross."
objectives = [{ name = "Cross", wp = 100 }, { name = "Bridge", wp = 50 }, { name = "Mill burnt", wp = -10 }]

[[track.branches]]
result = "defeat"
instead = true
next = ["Retreat"]
aftermath = "You are thrown back."

[[track.branches]]
met = ["mill burnt"]
aftermath = "The miller sues."

[[track.branches]]
result = "victory"
met = ["Bridge"]
missed = ["Mill burnt"]
next = ["Short Cut"]

[[track]]
name = "Road"
cost = 0
final = true

[[track]]
name = "Retreat"
cost = 0
next = ["Home"]

[[track]]
name = "Short Cut"
cost = 0
final = true

[[track]]
name = "Home"
cost = 0
final = true
"""


def add(campaign, text):
    campaign.do(*track_commands(campaign, Document("arc.toml", text))[0])


@pytest.fixture
def ford(lancers):
    add(lancers, ARC)
    return lancers


def finish(victory, *met):
    return order("track-finish", victory=victory, objectives=dict.fromkeys(met, 1))


def play(campaign, victory, *met):
    campaign.do(order("track-start", track="Ford"))
    return campaign.do(finish(victory, *met)).entry


def open_to(campaign):
    return [it["name"] for it in campaign.status()["tracks"] if it["standing"] == "open"]


def known(campaign, name="Ford"):
    return next(it for it in campaign.seen_by(SPECTATOR).state(SYSTEM).tracks.values() if it.name == name)


@pytest.mark.parametrize(
    ("victory", "met", "told", "opened"),
    [
        ("partial", ["Cross"], ["You cross."], ["Road"]),
        ("total", ["Cross", "Bridge"], ["You cross."], ["Road", "Short Cut"]),
        ("total", ["Cross", "Bridge", "Mill burnt"], ["You cross.", "The miller sues."], ["Road"]),
        ("none", ["Bridge"], ["You are thrown back."], ["Retreat"]),
        ("none", ["Mill burnt"], ["You are thrown back.", "The miller sues."], ["Retreat"]),
    ],
)
def test_the_result_and_objectives_choose_what_follows_and_all_else_stays_secret(
    ford, victory, met, told, opened
):
    public = ford.seen_by(SPECTATOR)
    assert open_to(public) == ["Ford"]  # though no road that they can see leads to Retreat or Short Cut
    assert (known(ford).aftermath, known(ford).branches) == ("", ())
    play(ford, victory, *met)
    assert open_to(ford) == open_to(public) == opened
    assert all("\n\n".join(told) in it.recap() for it in (ford, public))
    passages = "You cross.", "You are thrown back.", "The miller sues."
    assert [it for it in passages if it in repr(known(ford))] == [it for it in passages if it in told]
    assert set(known(ford).every_next) == {"Road", *opened}


def test_a_retcon_of_the_result_changes_the_aftermath_and_the_way_on(ford):
    entry = play(ford, "none")
    ford.retcon(Retcon().correct(entry, finish("total", "Cross", "Bridge")))
    assert open_to(ford) == ["Road", "Short Cut"]
    assert "You cross." in ford.recap()
    assert "thrown back" not in repr(known(ford))


def test_a_track_played_by_a_branch_that_a_retcon_takes_away_is_a_conflict(ford):
    entry = play(ford, "none")
    ford.do(order("track-start", track="Retreat"))
    [conflict] = ford.preview_retcon(Retcon().correct(entry, finish("partial", "Cross"))).conflicts
    assert "Retreat is not open" in str(conflict)


def test_a_track_that_is_only_marked_as_played_earns_no_branch(ford):
    ford.do(order("track-mark", track="Ford", standing="played"))
    assert open_to(ford) == ["Road"]
    assert (known(ford).aftermath, known(ford).branches) == ("You cross.", ())


def test_with_no_next_tracks_of_its_own_it_opens_all_but_those_of_its_branches(lancers):
    add(lancers, ARC.replace(b'next = ["Road"]', b"start = true"))
    play(lancers, "partial", "Cross")
    assert open_to(lancers) == ["Road", "Home"]


def test_a_branch_follows_a_renamed_track(ford):
    ford.do(order("track-edit", track="Retreat", to={"name": "Rout", "cost": 0}))
    play(ford, "none")
    assert open_to(ford) == ["Rout"]


@pytest.mark.parametrize(
    ("was", "now", "cause"),
    [
        (
            b'["mill burnt"]',
            b'["Mil burnt"]',
            'branch 2 depends on "Mil burnt", which is not one of the objectives',
        ),
        (b'met = ["mill burnt"]', b"", "needs a result or an objective to depend on"),
        (b'met = ["Bridge"]', b'met = ["Mill burnt"]', 'cannot have "Mill burnt" both met and missed'),
    ],
)
def test_a_branch_that_makes_no_sense_is_refused(lancers, was, now, cause):
    with pytest.raises(BadInput, match=cause):
        add(lancers, ARC.replace(was, now))


def test_the_forecast_follows_the_branches(ford):
    """A defeat leads through Retreat to Home, which makes 3 tracks; a victory to a final one, so 2."""
    [choice] = ford.forecast(tracks=5, runs=20_000, assume={"victory": 0.3}).choices
    assert choice.tracks_played == pytest.approx(0.3 * 2 + 0.7 * 3, abs=0.02)


def test_the_forecast_follows_a_branch_on_objectives(lancers):
    """Short Cut opens for the bridge (0.6) with the mill unburnt (0.8), and is then chosen half the time."""
    add(
        lancers,
        ARC.replace(b'"Short Cut"\ncost = 0\nfinal = true', b'"Short Cut"\ncost = 0\nnext = ["Home"]'),
    )
    [choice] = lancers.forecast(tracks=5, runs=20_000, assume={"victory": 1, "damaged": 0}).choices
    assert choice.tracks_played == pytest.approx(2 + 0.6 * 0.8 / 2, abs=0.02)


def test_a_contracts_track_has_branches_of_aftermath_only(found):
    company = found()
    written = b'[[track]]\nname = "Ford"\naftermath = "You cross."\n[[track.branches]]\nresult = "defeat"\n'
    with pytest.raises(BadInput, match="next"):
        add(company.campaign, written + b'next = ["Road"]')
    add(company.campaign, written + b'instead = true\naftermath = "You are thrown back."')
    company("pilot-add", name="Ada", gunnery=4, piloting=5)
    company("unit-add", design="Griffin GRF-1N", pilot="Ada")
    company("track-start", track="Ford", role="attacker", overrule="With no contract")
    company("track-finish", points=0, enemy_points=100)
    assert "You are thrown back." in company.campaign.recap()
    assert "You cross." not in repr(known(company.campaign))


def test_the_salt_road_adds_without_a_warning_and_tells_a_defeat_as_one(lancers):
    commands, warnings = track_commands(lancers, "salt-road")
    lancers.do(*commands)
    assert warnings == []
    assert all(any(it.instead for it in track.branches) for track in lancers.state(SYSTEM).tracks.values())
    lancers.do(order("track-start", track="Landfall at Dry Harbour", deploy=["Anvil"]), finish("none"))
    assert "behind a sandbank" in lancers.recap()
    assert open_to(lancers) == ["Water Run", "The Silent Mast"]


def test_a_branch_follows_a_renamed_objective_and_outlasts_a_removed_one(ford):
    def rewrite(*names):
        track = next(iter(ford.state(SYSTEM).tracks.values())).model_dump()
        to = track | {"objectives": [{"name": name, "wp": 5} for name in names]}
        return [it.text for it in ford.do(order("track-edit", track="Ford", to=to)).lines if it.warning]

    assert rewrite("Cross", "Span", "Mill burnt") == []
    assert next(iter(ford.state(SYSTEM).tracks.values())).branches[2].met == ("Span",)
    [warning] = rewrite("Cross", "Mill burnt")
    assert 'branch 3 depends on "Span"' in warning
    assert (
        ford.forecast(tracks=5, runs=100, assume={"victory": 1, "damaged": 0}).choices[0].tracks_played == 2
    )
    play(ford, "partial", "Mill burnt")
    assert "Lancers loses a branch that it had earned" in rewrite("Cross", "Mill razed")

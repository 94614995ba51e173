"""Start, Command post, Journal, Rules and Seats."""

import os
import stat

import pytest

from warchest import Campaign, command, use_rules
from warchest.campaign import SYSTEMS
from warchest.packs import amended
from warchest.systems.chaos import SYSTEM
from warchest.web.charts import Scale
from warchest.web.downloads import download
from warchest.web.panels import figures
from warchest.web.templating import percent
from warchest.workflows.tracks.ties import ties_of

MAKE = "Make the campaign"


def test_a_campaign_is_made_from_the_start_page(site, gm):
    post = gm.press(
        "/start/new", MAKE, {"name": "Grey/Death: 1", "pack": "taharqa", "wp": "750", "arc": "salt-road"}
    )
    assert site.campaign.path == site.folder / "Grey_Death_ 1.warchest"
    status = site.campaign.status()
    assert (status["force"], status["rules"], status["wp"]) == ("Grey/Death: 1", "taharqa", 750)
    assert status["tracks"]
    assert "Setting up" in post.words


def test_a_campaign_under_way_is_taken_over_with_its_balances(site, gm):
    gm.press(
        "/start/new?under_way=1", MAKE, {"name": "Old hands", "wp": "-40", "sp": "125", "size_modifier": "3"}
    )
    assert [site.campaign.status()[key] for key in ("wp", "sp", "sp_per_wp")] == [-40, 125, 3]
    assert site.campaign.do(command("chaos.unit-add", design="Atlas AS7-D", grade="crippled")).entry


@pytest.mark.parametrize("game", sorted(set(SYSTEMS.names) - {"chaos"}))
def test_a_campaign_can_be_for_one_other_game_alone(site, gm, game):
    assert gm.press(f"/start/new?game={game}", MAKE, {"name": "Solo"}).status_code == 200
    assert list(site.campaign.journal.world().adopted) == [game]


def test_a_refused_campaign_leaves_no_file_and_keeps_the_form(site, gm):
    refused = gm.press("/start/new", MAKE, {"name": "Lancers", "wp": "lots", "pack": "taharqa"})
    assert list(refused.problems) == ["wp"]
    fields = refused.html.form(MAKE)[1]
    assert (fields["name"], fields["wp"], fields["pack"]) == (["Lancers"], ["lots"], ["taharqa"])
    assert list(site.folder.glob("*.warchest")) == []


def test_a_backup_can_be_uploaded_and_replaces_nothing(lancers, site, gm):
    backup = gm.get("/journal/backup")
    lancers.do(command("chaos.adjust", wp=1, why="Later"))
    gm.press("/start", "Upload", files={"campaign": ("../test.warchest", backup.content)})
    assert (site.campaign.path.name, site.campaign.status()["wp"]) == ("test #2.warchest", 1000)
    gm.press("/start", "Open test")
    assert site.campaign.status()["wp"] == 1001


@pytest.mark.parametrize("cut", [0, 50, 9000])
def test_an_upload_that_is_no_campaign_is_named_and_not_kept(lancers, site, gm, cut):
    data = gm.get("/journal/backup").content[:cut]
    assert (
        gm.press("/start", "Upload", files={"campaign": ("bad.warchest", data)})
        .problems["campaign"]
        .startswith("bad.warchest")
    )
    assert [path.name for path in site.folder.glob("*.warchest")] == ["test.warchest"]
    assert site.campaign is lancers


def test_a_campaign_elsewhere_is_opened_by_its_path_and_remembered(site, gm, tmp_path_factory):
    path = tmp_path_factory.mktemp("far") / "Far.warchest"
    assert "does not exist" in gm.press("/start", "Open it", {"path": str(path)}).problems["path"]
    Campaign.create(path).close()
    gm.press("/start", "Open it", {"path": f'"{path}"'})
    assert "Far" in gm.get("/start").words


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody replace an open file")
def test_a_backup_put_in_the_campaigns_place_is_what_opens_next(lancers, site, gm):
    (site.folder / "kept").write_bytes(gm.get("/journal/backup").content)
    lancers.do(command("chaos.adjust", wp=1, why="Later"))
    (site.folder / "kept").replace(lancers.path)
    gm.press("/start", "Open it", {"path": "test.warchest"})
    assert site.campaign.status()["wp"] == 1000


def test_the_demo_keeps_its_changes_until_started_afresh(site, gm):
    gm.press("/start", "Try the demo")
    wp = site.campaign.status()["wp"]
    site.campaign.do(command("chaos.adjust", wp=1, why="Play"))
    gm.press("/start", "Try the demo")
    assert site.campaign.status()["wp"] == wp + 1
    gm.press("/start", "Start it afresh")
    assert site.campaign.status()["wp"] == wp


def test_the_command_post_charts_each_fee_and_reward(lancers, gm):
    track = {"name": "Raid", "cost": 200, "objectives": [{"name": "Burn", "wp": 450}]}
    lancers.do(command("chaos.track-add", track=track), command("chaos.track-start", track="Raid"))
    assert "Fight Raid, then report" in gm.get("/").words
    lancers.do(command("chaos.track-finish", victory="total", objectives={"Burn": 1}, wounds={"Voss": 4}))
    lancers.do(command("chaos.repair", unit="Anvil"))
    words = gm.get("/").words
    assert "At the start1,000 Going into Raid800 After Raid1,250 Now1,220" in words
    assert "Cannot fight: Anvil Voss has 4 wounds" in words


def test_others_see_a_games_page_once_it_has_begun(campaign, player):
    assert '/fleet"' not in player.get("/rules").text
    campaign.do(next(model for model in SYSTEMS["fleet"].commands.values() if model.founds)(name="Picket"))
    assert '/fleet"' in player.get("/rules").text
    assert '/seats"' not in player.get("/rules").text


def test_the_journal_pages_back_to_the_first_entry(lancers, gm):
    for number in range(25):
        lancers.do(command("chaos.adjust", wp=1, why=f"Bonus {number}."))
    newest, oldest = gm.get("/journal"), gm.get("/journal?upto=6")
    assert "Bonus 5." in newest.words
    assert "Bonus 4." not in newest.words
    assert '/journal?upto=6"' in newest.text
    assert "Bonus 4." in oldest.words
    assert "opens its books" in oldest.words
    assert [gm.get(f"/journal?upto={it}").status_code for it in ("", -3, 10**12, "x")] == [200, 200, 200, 422]


def test_undo_takes_back_only_the_entry_that_was_shown(lancers, gm):
    lancers.do(command("chaos.adjust", wp=1, why="One"))
    stale = gm.get("/journal")
    lancers.do(command("chaos.adjust", wp=20, why="Two"))
    assert gm.press(stale, "Undo entry 2").status_code == 409
    page = gm.get("/journal")
    for _ in range(2):
        gm.press(page, "Undo entry 3")
    assert lancers.status()["wp"] == 1001
    gm.press("/journal", "Redo entry 3")
    assert lancers.status()["wp"] == 1021


def test_a_player_undoes_only_their_own_entry(lancers, player, client):
    player.post("/do/chaos.unit-edit", data={"unit": "Anvil", "name": "Hammer", "_step": "now"})
    assert "Undo" not in client("Bravo").get("/journal").words
    assert client("Bravo").post("/journal/undo").status_code == 403
    player.press("/journal", "Undo entry 2")
    assert lancers.status()["units"][0]["name"] == "Anvil"


def test_a_figure_is_changed_from_now_on_and_marked_as_a_house_rule(lancers, gm):
    form = gm.get("/rules/figure?game=chaos&among=repair.heavy")
    assert "tons" in gm.press(form, "Apply from now", {"figure": "2 * tonnes"}).problems["figure"]
    preview = gm.press(form, "Apply from now", {"figure": "bv / 10"})
    assert "→ bv / 10" in preview.words
    gm.press(preview, "Confirm")
    assert "bv / 10" in gm.get("/rules?q=house").words
    assert "190 SP" in lancers.preview(command("chaos.repair", unit="Anvil")).summary  # of BV 1,897


def test_a_pack_is_switched_or_uploaded_but_never_read_from_a_path(lancers, gm, tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "taharqa"\n[market]\nfee = 5\n')
    assert "pack" in gm.post("/rules/pack", data={"pack": str(tmp_path / "ours.toml")}).text
    assert lancers.rules(SYSTEM).name == "chaos"
    gm.press(gm.press("/rules/pack", "Apply from now", {"pack": "tukayyid"}), "Confirm")
    assert lancers.rules(SYSTEM).name == "tukayyid"
    bad = gm.press(
        "/rules/pack", "Apply from now", files={"pack_file": ("a.toml", b'extends = "chaos"\nmarkt = 1')}
    )
    assert 'did you mean "market"' in bad.problems["pack_file"]
    upload = {"pack_file": ("ours.toml", (tmp_path / "ours.toml").read_bytes())}
    gm.press(gm.press("/rules/pack", "Apply from now", files=upload), "Confirm")
    assert (lancers.rules(SYSTEM).name, lancers.rules(SYSTEM).market.fee) == ("ours", 5)


@pytest.mark.parametrize("system", SYSTEMS.all(), ids=SYSTEMS.names)
def test_every_figure_is_shown_and_reads_back_as_it_is_typed(system):
    for pack in map(system.load_pack, system.packs):
        known = pack.figures()
        assert sorted(
            key for table in figures.tables_of(pack) for row in table.rows for key in row.keys
        ) == sorted(known)
        typed = {
            key: figures.from_typed(figures.as_typed(it), it) for key, it in known.items() if it is not None
        }
        assert amended(pack, typed).figures() == known


def test_rules_show_their_marks_and_sources_to_everyone(campaign, spectator):
    campaign.do(use_rules("chaos"))
    words = spectator.get("/rules?q=fieldable wounds").words
    assert "Fieldable wounds ruling 3" in words
    assert "Total Chaos" in spectator.get("/rules?q=tech multiplier").words


def join(client, token):
    phone = client(None)
    phone.get("/", params={"token": token})
    return phone


def test_a_wiped_phone_rejoins_with_nothing_lost(lancers, site, gm, client):
    gm.press("/seats", "Alpha")
    [seat] = site.seats.of(lancers)
    assert seat.token in gm.get("/seats").text
    join(client, seat.token).post("/do/chaos.repair", data={"unit": "Anvil", "_step": "confirm"})
    assert client(None).get("/").status_code == 401
    assert "Your requests Repair a unit: Anvil" in join(client, seat.token).get("/").words


@pytest.mark.parametrize("button", ["Revoke Alpha", "New link for Alpha"])
def test_an_old_link_stops_working_at_once(lancers, site, gm, player, button):
    assert player.get("/").status_code == 200
    gm.press("/seats", button)
    assert player.get("/").status_code == 401
    assert len(site.seats.of(lancers)) == (button != "Revoke Alpha")


def test_the_gm_can_change_their_own_link_and_stay_signed_in(lancers, site, client):
    old, other = site.seats.gm_token, client()
    assert join(client, old).press("/seats", "New link for the GM").status_code == 200
    assert (other.get("/").status_code, site.seats.gm_token != old) == (401, True)


def test_nobody_can_be_seated_as_the_gm(lancers, gm):
    assert "GM's own seat" in gm.press("/seats", "Add seat", {"name": " gm "}).problems["name"]


def test_tokens_stay_out_of_the_campaign_and_open_no_other(lancers, site, gm, player, home):
    [seat] = site.seats.of(lancers)
    assert seat.token.encode() not in gm.get("/journal/backup").content
    assert os.name == "nt" or stat.S_IMODE((home / "seats.json").stat().st_mode) == 0o600
    gm.press("/start/new", MAKE, {"name": "Another"})
    assert player.get("/c/another/").status_code == 401
    assert "Lancers" in player.get("/").words


def test_a_downloads_name_cannot_break_its_header():
    header = download('../Zoë "a";\r\nX: y.csv', "").headers["content-disposition"]
    assert (
        header
        == "attachment; filename=\"_Zo_ _a____X_ y.csv\"; filename*=UTF-8''_Zo%C3%AB%20_a_%3B__X_%20y.csv"
    )


@pytest.mark.parametrize(
    ("values", "ticks"),
    [([1206, 800], [0, 500, 1000, 1500]), ([-30, 45], [-40, -20, 0, 20, 40, 60]), ([0], [0, 1])],
)
def test_a_charts_scale_has_round_figures_and_zero(values, ticks):
    assert list(Scale.over(values).ticks) == ticks


def test_a_likelihood_is_never_shown_as_a_certainty():
    assert [percent(it) for it in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_the_demo_opens_on_the_company(demo, gm):
    words = gm.get("/").words
    assert "Latest Finished Mirage" in words
    assert "The Toll Gate (400 WP), The Boneyard (300 WP) or The Long Thirst (100 WP)." in words
    cards = words.partition("Who can fight")[2]
    assert [cards.count(name) for name in ("The Brine Coast War", "The Brine Picket")] == [1, 1]
    assert "Mirage" in demo.undo().summary


def test_the_demo_ties_an_objective_to_the_war_and_one_to_the_skirmish(demo):
    state = demo.state(SYSTEM)
    tied = {tie.objective: tie.contest.name for id_ in state.tracks for tie in ties_of(demo, id_)}
    assert tied == {
        "Break the gate": "The Brine Coast War, battle 2: Coast Militia",
        "Reach the well": "The Pump House: Raiders",
    }

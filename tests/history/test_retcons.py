"""The Atlas's repairs cost 25 SP when minor, 100 when heavy and 400 when crippled."""

import pytest

from warchest import Campaign, Forbidden, Impossible, Order, Retcon, Stale, command
from warchest.journal import Viewer
from warchest.systems.chaos import SYSTEM, prices, repairs

FILE = "lancers.warchest"


def differences(preview, key="differences"):
    return {it["text"]: it["entry"] for it in preview[key]}


def test_a_misgraded_repair_is_corrected_weeks_later(raid, cli, entry):
    finished = entry("Finished")
    raid("repair Atlas", "track start Raid", "track finish --victory none")
    preview = cli.json(f"retcon --change {finished} damage.atlas=minor --apply --why 'Only armour'")
    assert differences(preview) == {f"{raid.status['force']}: WP 1,000 → 1,075": finished + 1}
    assert preview["changes"] == [f"Entry {finished} corrected: Damage › Atlas: minor (was: heavy)"]
    assert raid.money == (1075, 0)
    log = cli.json("log")["entries"]
    assert (log[finished]["summary"], log[finished]["retconned"]) == (
        "Repaired Atlas (minor damage): 25 SP",
        True,
    )
    assert log[-1]["summary"] == "Retcon: Only armour"


def test_the_first_entry_is_found_even_if_the_figures_meet_again_later(raid, cli, entry):
    finished = entry("Finished")
    raid("repair Atlas", "adjust --wp 5 --why Tip", "track start Raid")
    raid("track finish --victory total --damage Atlas=heavy", "repair Atlas")
    preview = cli.json(f"retcon --change {finished} damage.Atlas=minor --remove {entry('Repaired')}")
    assert differences(preview)["Atlas: condition intact → heavy damage"] == finished


def test_each_difference_is_explained_by_what_is_said_of_its_own_subject(raid, cli):
    [difference] = cli.json("retcon --set experience.per_track=3 --set repair.heavy=1")["differences"]
    assert (
        difference["cause"]
        == "Experience; Atlas pilot: +3 XP (3 for the track) (was: +1 XP (1 for the track))"
    )


def test_a_forgotten_entry_is_inserted_and_can_be_removed_again(raid, cli, entry):
    raid("sell Atlas")  # for 0.65 × 1,600
    done = cli.json(f"retcon --insert-after {entry('Finished')} 'repair Atlas' --apply")
    assert raid.money == (1200 - 100, 1600)
    assert "Repaired Atlas" in cli(f"log {entry('Finished')}")
    raid(f"retcon --remove {done['entry']} --apply")
    assert raid.money == (1200, 1040)


def test_case_17_a_voided_win_flags_what_it_paid_for(books, cli, entry):
    books.new("chaos", "--wp 100 --sp-per-wp 1")
    books.mech("Atlas")
    books.tracks('name = "Raid" | cost = 100 | objectives = [{ name = "Depot", wp = 500 }]')
    books("track start Raid", "track finish --victory total --objective Depot")
    price = books.cost_of("train 'Atlas pilot' gunnery")
    void = f"retcon --correct {entry('Finished')} 'track finish --victory none'"
    [conflict] = cli.json(void)["conflicts"]
    assert (conflict["entry"], conflict["waives"], conflict["choice"]) == (entry("trained"), ["Funds"], None)
    assert "1 conflict first" in books.refused(f"{void} --apply")
    books(f"{void} --apply --conflicts keep")
    assert (books.money, books.pilot("Atlas pilot")["gunnery"]) == ((-price, 0), 3)
    books("undo", f"{void} --apply --conflicts drop")
    assert (books.money, books.pilot("Atlas pilot")["gunnery"]) == ((0, 0), 4)


def test_case_16_undoing_a_track_and_its_salvage_restores_the_state(raid):
    raid("repair Atlas", "track start Raid")
    with Campaign.open(FILE) as campaign:
        before = campaign.state(SYSTEM)
    raid("track finish --victory total --kills 'Atlas pilot=2' --salvage 'Locust LCT-1V=crippled'")
    raid("repair 'Locust LCT-1V'", "undo", "undo")
    with Campaign.open(FILE) as campaign:
        assert campaign.state(SYSTEM) == before


def test_a_corrected_debrief_keeps_the_ids_of_its_salvage(raid, entry):
    wrecks = "--salvage 'Locust LCT-1V=crippled' --salvage 'Griffin GRF-1N=crippled'"
    raid(
        "track start Raid",
        f"track finish --victory total {wrecks}",
        "unit edit 'Griffin GRF-1N' --name Prize",
    )
    retyped = (
        "track finish --victory total --salvage 'Griffin GRF-1N=destroyed' --salvage 'Atlas AS7-D=crippled'"
    )
    raid(f'retcon --correct {entry("Finished")} "{retyped}" --apply')
    assert {name: (it["design"], it["grade"]) for name, it in raid.units.items() if name != "Atlas"} == {
        "Prize": ("Griffin GRF-1N", "destroyed"),
        "Atlas AS7-D": ("Atlas AS7-D", "crippled"),
    }


def test_what_rests_on_a_removed_entry_cannot_be_kept(raid, cli, entry):
    raid("recruit Dee --dice 8,3,6", "pilot assign Dee Atlas")
    remove = f"retcon --remove {entry('Recruited')}"
    preview = cli.json(remove)
    [conflict] = preview["conflicts"]
    assert not conflict["can_keep"]
    assert f'It rests on entry {entry("Recruited")}, "Recruited Dee: 50 SP"' in conflict["cause"]
    assert differences(preview)["Dee is no longer in the campaign"] == entry("Recruited")
    assert "It cannot be kept" in raid.refused(f"{remove} --apply --conflicts keep")
    raid(f"{remove} --apply --conflicts keep-or-drop")
    assert (raid.money, raid.units["Atlas"]["pilot"]) == ((1200, 0), "Atlas pilot")


def test_dice_stay_as_they_fell_even_through_rules_that_have_no_use_for_them(raid, entry):
    raid("recruit Dee --bonus 2 --dice 8,3,6")  # the worked example: a veteran, 3/3
    raid("retcon --set recruiting.fee=60 --apply")
    assert (raid.money, raid.pilot("Dee")["gunnery"], raid.pilot("Dee")["piloting"]) == (
        (1200 - 360, 0),
        3,
        3,
    )
    raid("retcon --set recruiting.roll=false --apply --conflicts keep")
    assert raid.pilot("Dee")["gunnery"] == 4
    raid("retcon --rules taharqa --apply")
    assert (raid.pilot("Dee")["gunnery"], raid.pilot("Dee")["piloting"]) == (3, 3)


def test_a_mistyped_roll_is_corrected(raid, entry):
    raid("recruit Dee --bonus 2 --dice 2,1,1")
    raid(f"retcon --correct {entry('Recruited')} 'recruit Dee --bonus 2 --dice 8,3,6' --apply")
    assert (raid.pilot("Dee")["gunnery"], raid.pilot("Dee")["piloting"]) == (3, 3)


def test_a_missing_die_is_asked_for(raid, cli, entry):
    insert = f"retcon --insert-after {entry('Finished')} 'recruit Dee --bonus 2'"
    [conflict] = cli.json(insert)["conflicts"]
    assert conflict["needs"] == {"dice": "2d6", "for": "the recruit's level"}
    step = conflict["step"]
    assert cli.json(f"{insert} --keep {step}=8")["conflicts"][0]["needs"]["for"] == "the recruit's gunnery"
    assert "cannot show 13" in raid.refused(f"{insert} --keep {step}=13")
    assert "Too many dice" in raid.refused(f"{insert} --keep {step}=8,3,6,1")
    assert "1 conflict first" in raid.refused(f"{insert} --apply --conflicts drop")
    raid(f"{insert} --keep {step}=8,3,6 --apply")
    assert (raid.pilot("Dee")["gunnery"], raid.money) == (3, (850, 0))


def test_a_roll_made_for_the_past_is_not_one_already_made(raid, entry):
    finished = entry("Finished")
    raid(
        "recruit Dee",
        f"retcon --insert-after {finished} 'recruit Eve' --apply --conflicts keep",
        "recruit Fay",
    )
    with Campaign.open(FILE) as campaign:
        rolls = [roll for it in campaign.log() for roll in it.rolls if roll.dice == "2d6"]
    assert [roll.occurrence for roll in rolls] == [2, 1, 3]


def test_a_pack_lasts_to_the_next_change_of_rules_and_a_figure_to_the_present(raid, cli, entry):
    raid("repair Atlas", "rules set upkeep.heal=1", "unit edit Atlas --grade heavy", "repair Atlas")
    raid("retcon --set repair.heavy=10 --apply")
    assert raid.money == (1200 - 10 - 10, 0)
    done = cli.json("retcon --rules taharqa --apply")
    assert f"until entry {entry('The rules are now')}" in done["changes"][0]
    assert raid.money == (1200 - 100 - 10, 0)
    raid(f"retcon --rules taharqa --remove {entry('The rules are now')} --apply")
    assert raid.money == (1200 - 100 - 100, 0)
    for money in 1090, 1180, 1000:
        raid("undo")
        assert raid.money == (money, 0)


def test_the_gms_price_outlasts_a_retcon(raid):
    raid("repair Atlas --overrule 'A favour' --price 7", "retcon --set repair.heavy=500 --apply")
    assert raid.money == (1193, 0)


def test_one_step_of_a_basket_is_corrected(raid):
    with Campaign.open(FILE) as campaign:
        basket = campaign.do(command("chaos.repair", unit="Atlas"), command("chaos.convert", wp=5)).entry
    assert f"{basket}.2  Converted 5 WP" in raid.refused(f"retcon --change {basket} wp=9")
    raid(f"retcon --change {basket}.2 wp=9 --apply")
    assert raid.money == (1091, 9)


def test_a_track_is_corrected_by_its_parts(raid, entry):
    added = entry("Added the track")
    raid(f"retcon --change {added} track.cost=150 --change {added} track.objectives.1.wp=200 --apply")
    assert raid.money == (1050, 0)


@pytest.mark.parametrize(
    ("flags", "code", "cause"),
    [
        ("", 2, "Say what to change"),
        ("--remove x", 2, "should be an entry's number"),
        ("--remove 99", 1, "There is no entry 99 in force"),
        ("--rules taharqa --from 99", 1, "There is no entry 99"),
        ("--rules taharqa --from 0", 1, "There is no entry 0"),
        ("--rules taharka", 1, "Did you mean: taharqa"),
        ("--remove 1.1", 1, "first rules"),
        ("--rules taharqa --keep 77", 1, "no step 77"),
        ("--set repair.hevy=3", 1, 'did you mean "heavy"'),
        ("--change 6 damage.Atlas=dented", 1, "should be intact, minor"),
        ("--change 6 damge.Atlas=minor", 1, 'It has no "damge"'),
        ("--correct 6 'repair Atlass'", 1, 'At entry 6: No unit is called "Atlass"'),
        ("--insert-after 6 undo", 2, "is not a game's command"),
        ("--insert-after 6 'repair --fast'", 2, "--fast"),
        ("--rules taharqa --head 5", 1, "has moved"),
    ],
)
def test_a_bad_retcon_says_why_and_changes_nothing(raid, cli, flags, code, cause):
    before = cli.json("log")
    assert cause in raid.refused(f"retcon {flags} --apply", code)
    assert cli.json("log") == before


def test_a_preview_is_accepted_once_and_only_while_the_journal_stands_still(raid):
    with Campaign.open(FILE) as campaign:
        campaign.do(command("chaos.repair", unit="Atlas"))
        cheap = Retcon().set_figures({"repair.heavy": 10})
        stale = campaign.preview_retcon(cheap)
        raid("convert 1")
        with pytest.raises(Stale):
            campaign.retcon(stale)
        preview = campaign.preview_retcon(cheap)
        assert campaign.retcon(preview, once="tap").entry == campaign.retcon(preview, once="tap").entry
        assert campaign.status()["wp"] == 1189


def test_the_library_corrects_a_command_that_it_reads_back(raid, entry):
    finished = entry("Finished")
    with Campaign.open(FILE) as campaign:
        [(step, finish)] = campaign.commands(finished).items()
        late = Order(command("chaos.repair", unit="Atlas"), overrule="A favour", price=1)
        plan = Retcon().correct(step, finish.but(objectives={})).insert(late, after=finished)
        campaign.retcon(Retcon.model_validate_json(plan.model_dump_json()))
        assert campaign.status()["wp"] == 899


def test_players_neither_change_nor_read_the_gms_past(raid, tmp_path):
    raid("retcon --set repair.heavy=10 --apply --why 'A secret reason'")
    with Campaign.open(FILE) as campaign:
        player = campaign.seen_by(Viewer("player", "Alpha"))
        assert [line.text for line in player.log()[-1].lines] == ["The GM corrected the past"]
        for attempt in (
            lambda: player.preview_retcon(Retcon(start=1)),
            lambda: player.retcon(campaign.preview_retcon(Retcon(start=1))),
            lambda: player.export(tmp_path / "all.jsonl"),
            lambda: player.commands(1),
            lambda: player.as_of(1),
            player.check,
            player.backups,
            player.undo,
        ):
            with pytest.raises(Forbidden):
                attempt()


def test_the_campaign_is_seen_as_it_stood(raid, cli, entry):
    raid("repair Atlas", "undo", "redo", "retcon --set repair.heavy=10 --apply")
    start = entry("Started")
    stood = [cli.json(f"status --as-of {at}")["wp"] for at in range(start - 1, start + 6)]
    assert stood == [1000, 900, 1200, 1100, 1200, 1100, 1190]
    then = cli.json(f"log --as-of {start + 2}")["entries"]
    assert (len(then), then[-1]["summary"]) == (start + 2, "Repaired Atlas (heavy damage): 100 SP")
    assert "There is no entry 99" in raid.refused("status --as-of 99")
    with Campaign.open(FILE) as campaign, pytest.raises(Impossible, match="as it stood"):
        campaign.as_of(start).do(command("chaos.convert", wp=1))
    with Campaign.open(FILE) as campaign, pytest.raises(Impossible, match="no entry 0: the journal runs"):
        campaign.as_of(0)


@pytest.fixture
def overcharged(raid, monkeypatch):
    """An earlier release charged 7 SP too much for a repair."""
    right = prices.repair_price
    with monkeypatch.context() as patch:
        patch.setattr(repairs.prices, "repair_price", lambda *given: prices.Price(right(*given).sp + 7))
        patch.setattr("warchest.journal.journal.RELEASE", "0.0.1")
        raid("repair Atlas")
    raid("train 'Atlas pilot' gunnery")
    return raid


def test_check_reports_what_a_corrected_release_would_decide_otherwise(overcharged, cli, entry):
    [notice] = cli.json("check")["notices"]
    assert notice["entry"] == entry("Repaired")
    assert "Repaired Atlas (heavy damage): 100 SP (was: 107 SP)" in notice["text"]
    assert overcharged.money == (1200 - 107 - 50, 0)
    overcharged(f"retcon --from {notice['entry']} --apply")
    assert (overcharged.money, cli.json("check")["notices"]) == ((1050, 0), [])


@pytest.mark.parametrize("rechecked", [0, 2000])
def test_a_releases_differences_are_listed_apart(overcharged, cli, entry, monkeypatch, rechecked):
    monkeypatch.setattr("warchest.workflows.retcons.retconning.ALWAYS_RECHECKED", rechecked)
    preview, force = cli.json("retcon --set training.gunnery.4.sp=80"), overcharged.status["force"]
    assert differences(preview, "release_differences") == {f"{force}: WP 1,043 → 1,050": entry("Repaired")}
    assert differences(preview) == {f"{force}: WP 1,050 → 1,020": entry("trained")}


def test_a_command_that_this_release_refuses_is_a_notice_and_a_marked_conflict(raid, cli, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("warchest.systems.chaos.warchest_points.purse.require_wp", lambda *given: None)
        raid("convert 5000")
    assert "would now be refused. Funds" in cli.json("check")["notices"][0]["text"]
    assert [it["from_release"] for it in cli.json("retcon --from 1")["conflicts"]] == [True]


def test_a_report_is_never_taken_for_another_tracks(books, cli, entry):
    books.new().mech("Atlas")
    books.tracks("name = 'One' | cost = 100", "name = 'Two' | cost = 200")
    books("track start One", "track finish --victory total", "track start Two")
    books("track finish --victory none --damage Atlas=heavy")
    books(f"retcon --remove {entry('Finished One')} --apply --conflicts drop")
    assert (books.units["Atlas"]["grade"], books.status["tracks"][0]["standing"]) == ("intact", "under way")
    books("undo")
    change = f"retcon --change {entry('Started Two')} track=One --from 1"
    assert "not a report of One" in cli.json(change)["conflicts"][-1]["cause"]


def test_a_correction_is_for_the_same_force_unless_it_names_another(raid, cli, entry):
    raid("force add Rivals", "adjust --wp 5 --why Luck --force Rivals")
    raid(f"retcon --correct {entry('Luck')} 'adjust --wp 7 --why Luck' --apply")
    assert cli.json("status --force Rivals")["wp"] == 1007


def test_a_preview_tells_each_cause_once(raid, entry):
    raid("recruit Dee --dice 7,1,1", "pilot edit Dee --xp 1", "pilot assign Dee Atlas")
    at = entry("Recruited")
    lines = [line.strip() for line in raid(f"retcon --remove {at}").splitlines()]
    assert lines[2:6] == [
        "What ends up different",
        f"First at entry {at}: Recruited Dee: 50 SP (left out)",
        "lancers: WP 1,150 → 1,200",
        "Dee is no longer in the campaign",
    ]
    first = lines.index("2 conflicts that cannot be kept, only dropped or edited")
    assert lines[first + 1 : first + 3] == [f"{at + 1}.1  Changed Dee", f"{at + 2}.1  Dee takes Atlas"]
    assert sum("It rests on" in line for line in lines) == 1


def test_every_change_to_an_entry_is_listed_against_its_own_old_value(raid, cli, entry):
    finished = entry("Finished")
    changes = [
        "victory=partial",
        "damage.Atlas=minor",
        "objectives.Depot=",
        "salvage.1=Locust LCT-1V=crippled",
    ]
    preview = cli.json(["retcon", *(word for it in changes for word in ("--change", finished, it))])
    assert sorted(it.removeprefix(f"Entry {finished} corrected: ") for it in preview["changes"]) == [
        "Damage › Atlas: minor (was: heavy)",
        "Objectives › Depot: none (was: 1)",
        "Salvage: Locust LCT-1V (crippled) (was: none)",
        "Victory: partial (was: total)",
    ]


def test_a_track_is_kept_without_a_unit_that_was_never_bought_as_one_choice(raid, cli, entry):
    raid("unit add 'Locust LCT-1V' --name Scout --overrule Found")
    raid("pilot add Bo --gunnery 4 --piloting 5 --overrule Found", "pilot assign Bo Scout")
    raid("track prepare Raid --deploy Atlas --deploy Scout", "track start Raid --deploy Atlas --deploy Scout")
    raid("track finish --victory total --objective Depot --damage Scout=heavy --kills Bo=1")
    removal = f"retcon --remove {entry('Scout (')} --drop {entry('Bo ')}"
    _seating, battle = cli.json(removal)["conflicts"]
    assert (battle["entry"], battle["can_keep"]) == (entry("Prepared"), True)
    assert f"kept without it, and so can entries {entry('Started')}, {entry('Finished')}." in battle["cause"]

    raid(f"{removal} --keep {battle['step']} --apply")

    status = cli.json("status")
    assert ([unit["name"] for unit in status["units"]], status["wp"]) == (["Atlas"], 1000 + 2 * (300 - 100))
    assert status["pilots"][1]["kills"] == 1
    assert cli.json("check")["notices"] == []


def test_no_other_unit_is_deployed_in_place_of_the_only_one(raid, cli, entry):
    raid("unit add 'Locust LCT-1V' --name Scout --overrule Found")
    raid("pilot add Bo --gunnery 4 --piloting 5 --overrule Found", "pilot assign Bo Scout")
    raid("track start Raid --deploy Scout")
    removal = ["retcon", "--remove", str(entry("Scout (")), "--drop", str(entry("Bo "))]
    _seating, battle = cli.json(removal)["conflicts"]
    assert (battle["can_keep"], "which is left out" in battle["cause"]) == (False, True)
    edited = cli.json([*removal, "--correct", battle["step"], "track start Raid --deploy Atlas"])
    assert [conflict["choice"] for conflict in edited["conflicts"]] == ["drop"]


def test_a_gms_price_is_taken_off(raid, cli, entry):
    raid("repair Atlas --price 10 --overrule 'A favour'")
    done = cli.json(f"retcon --by-the-rules {entry('Repaired')} --apply")
    assert done["changes"][-1].endswith("GM's price: none (was: 10 SP)")
    assert cli.json("status")["wp"] == 1200 - 100

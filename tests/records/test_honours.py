import pytest

from tests.records.company import begin, fight, honours, order
from warchest import BadInput, Impossible, WarchestError, set_rules
from warchest.journal import Viewer
from warchest.systems.chaos import SYSTEM


@pytest.mark.parametrize("pack", SYSTEM.packs)
def test_every_pack_has_the_dozen_as_defaults(pack):
    rules = SYSTEM.load_pack(pack)
    assert len(rules.honours) == 12
    assert {rules.source(f"honours.{name}.when").mark for name in rules.honours} == {"default"}


def test_each_honour_is_earned_at_the_battle_that_first_meets_it(lancers):
    wrecked = {"Gnat": "destroyed", "Talon": "destroyed"}
    for number in range(1, 11):
        is_hard = number in (5, 7)
        harm = {"damage": wrecked, "wounds": {"Bo": 2}} if is_hard else {}
        fight(lancers, f"T{number}", kills={"Ada": 3 if number == 4 else 2}, **harm)
        if is_hard:
            lancers.do(*(order("repair", unit=it) for it in wrecked), order("heal", pilot="Bo"))
    # Ada's kills run 2, 4, 6, 9, 11, 13, 15.
    shared = {"Ghost": "T4", "Old Iron": "T10"}
    assert honours(lancers, "Ada") == shared | {
        "First Blood": "T1",
        "Ace": "T3",
        "Thunderclap": "T4",
        "Held the Line": "T5",
        "Reaper's Tally": "T7",
    }
    assert honours(lancers, "Bo") == shared | {"Crimson Ribbon": "T7", "Phoenix Clasp": "T7"}


def test_a_house_rule_changes_adds_and_drops_honours_for_the_whole_campaign(lancers):
    fight(lancers, "Ford", kills={"Ada": 2})
    changes = {
        "honours.Ace.when": "kills >= 2",
        "honours.First Blood.when": "0",
        "honours.Victor.when": "victories >= 1",
        "honours.Economy.when": "kills / wounds > 1",
    }
    lancers.do(set_rules(lancers, changes))
    assert honours(lancers, "Ada") == {"Ace": "Ford", "Victor": "Ford"}
    with pytest.raises(BadInput, match='did you mean "kills"'):
        set_rules(lancers, {"honours.Ace.when": "kils > 1"})


def test_the_gm_gives_and_takes_back_honours(lancers):
    fight(lancers, "Ford", kills={"Ada": 1})
    give = order("honour-give", pilot="Ada", honour="Salt Cross", citation="For the ford.")
    with pytest.raises(WarchestError, match="GM"):
        lancers.seen_by(Viewer("player", "Ada's seat")).do(give)
    lancers.do(give, order("honour-withdraw", pilot="Ada", honour="first blood", citation="It was a truck."))
    fight(lancers, "Ridge", kills={"Ada": 1})
    ada = lancers.pilot_record("Ada")
    assert [(it["name"], it["citation"]) for it in ada["honours"]] == [("Salt Cross", "For the ford.")]
    assert [(it["name"], it["citation"]) for it in ada["withdrawn"]] == [("First Blood", "It was a truck.")]
    with pytest.raises(Impossible, match="already been given"):
        lancers.do(give)
    with pytest.raises(WarchestError, match="No honour is called"):
        lancers.do(order("honour-withdraw", pilot="Bo", honour="Salt Cross"))
    lancers.do(order("honour-give", pilot="Ada", honour="FIRST BLOOD"))
    assert honours(lancers, "Ada") == {"Salt Cross": None, "First Blood": None}


def test_kills_brought_to_the_campaign_count_in_the_total_and_earn_nothing(lancers):
    lancers.do(order("pilot-edit", pilot="Ada", kills=7))
    begin(lancers, "Ford")
    lancers.do(order("track-finish", victory="none", kills={"Ada": 1}))
    assert "Ada has eight kills, seven of them from elsewhere." in lancers.pilot_record("Ada")["story"]
    assert honours(lancers, "Ada") == {"First Blood": "Ford"}

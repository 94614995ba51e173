"""The examples at the end of the rules page."""

import pytest

from warchest import Campaign, Order, command, ledger, use_rules
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.contracts.company import company_of


def test_a_hinterlands_raid(books):
    books.new(flags="--scale 2 --reputation 3 --sp 1800")
    books.mech("Clanner", 55, 1900, flags="--tech-base clan")
    books.mech("Scout", 35, 900)
    books("pilot add Spare --gunnery 4 --piloting 5", "force add Militia")
    books.mech("Guard", force="Militia")
    books.offer("Raid", schedule="011", pay=7, support=3, transport=8, salvage=6, command=8)
    assert "Negotiation points" in books.refused("contract sign Raid --pay 9 --support 4 --salvage 7")
    books("contract sign Raid --pay 9 --support 4 --salvage 7 --transport 6")
    assert books.sp == 1350
    books("month", "month", "month")
    assert books.sp == 1950
    books("track start Assault --against Militia --dice 1")
    report = "--damage Clanner=heavy --damage Scout=minor --wounds 'Scout pilot=1' --ammo-spent Clanner"
    books(f"track finish --enemy-objective 'Break their line' {report}")
    assert (books.sp, books.status()["reputation"]) == (2200, 2)
    bills = "repair Clanner", "repair Scout", "rearm Clanner --tons 3", "heal 'Scout pilot'"
    assert [books.change(bill) for bill in bills] == [99 - 165, 11 - 18, 18 - 30, 18 - 30]
    assert books.change("month") == 200
    wrecks = "--salvage Big=destroyed,tons=55,cost=1,bv=1375 --salvage Small=crippled,tons=30,cost=1,bv=912"
    books.fight(f"--objective 'Get through' {wrecks}", "Breakthrough")
    assert (books.sp, books.status()["reputation"]) == (3760, 3)
    assert [books.change(line) for line in ("salvage buy Small", "repair Small")] == [-456, -90]
    books("contract end")
    assert (books.sp, books.status()["contract"]) == (3214, None)
    lessons = "train 'Scout pilot' gunnery", "train Spare piloting"
    assert [books.change(lesson) for lesson in lessons] == [-200, -100]
    with Campaign.open("Lancers.warchest") as campaign:
        assert ledger(campaign, "Lancers")[-1].sp_balance == 2914


@pytest.mark.parametrize(("pack", "support"), [("hinterlands", "Battle 10%"), ("draconis", "Straight 90%")])
def test_a_random_pair(tmp_path, pack, support):
    forces = [command("chaos.force-found", name=name) for name in ("Invader", "Garrison")]
    with Campaign.create(tmp_path / "pair.warchest", use_rules(pack), *forces) as campaign:

        def do(verb, force, *dice, **fields):
            return campaign.do(Order(command(f"chaos.{verb}", force=force, **fields), dice))

        world, opposing = (1, 7), (6, 2, 3, 5, 2, 8, 9)
        rolled = do("contract-roll", "Invader", 10, 7, 9, 4, 3, 6, 10, *world, *opposing, against="Garrison")
        assert [line.working[1] for line in rolled.lines] == [
            f"pay 90%, support {support}, transport 0%, salvage Exchange, command House",
            "pay 55%, support none, transport 0%, salvage 40%, command Independent",
        ]
        do("contract-sign", "Invader", 8, 4, contract="Invasion for a House")
        do("contract-sign", "Garrison", contract="Garrison for civilians")
        do("track-roll", "Garrison", 3, 2)
        state = campaign.state(SYSTEM)
        tours = [company_of(force).tour for force in state.forces.values()]
        assert [(it.schedule, state.track(it.next_track).name, it.next_role) for it in tours] == [
            ("020101", "Flank", "defender"),
            ("020101", "Flank", "attacker"),
        ]


def test_a_draconis_month(books):
    books.new("draconis", "--reputation 4 --sp 900")
    books.mech("Ida", bv=1470)
    books.mech("Bo", bv=1240)
    books("take-over pilot 'Ida pilot' --column gunnery=300 --column tokens=120")
    books("take-over pilot 'Bo pilot' --column piloting=100 --column tokens=50")

    def pilots():
        status = books.status()
        both = zip(status["pilots"], status["named_pilots"], strict=True)
        return [(it["gunnery"], it["piloting"], it["edge"], named["handicap"]) for it, named in both]

    assert pilots() == [(3, 5, 3, 17), (4, 4, 1, 4)]
    books.serve(pay=5, support=10, salvage=3)
    assert books.sp == 800
    books("force add Enemy")
    books.mech("Foe", force="Enemy")
    books("take-over pilot 'Foe pilot' --column tokens=420 --column abilities=60 --force Enemy")
    assert "Lancers has 54 Battlefield Support Points" in books(
        "track start Assault --against Enemy --dice 1"
    )
    wreck = "--salvage Wreck=destroyed,tons=60,cost=1,bv=1501"
    told = books(
        f"track finish --objective 'Break their line' --damage Bo=obliterated --damage Ida=minor {wreck}"
    )
    assert "a credit of 188 SP" in told
    assert books.change("pilot shares --most-valuable 'Bo pilot'") == -200
    books("train 'Ida pilot' gunnery", "train 'Bo pilot' tokens --sp 10", "train 'Bo pilot' abilities")
    books("train 'Bo pilot' Nimble", "repair Ida")
    assert (pilots(), books.sp) == ([(3, 5, 3, 17), (4, 4, 2, 8)], 1348)
    books("contract breach")
    assert books.status()["reputation"] == 3


def test_debt_in_hinterlands(books):
    """The fourth example, with a classic wreck of the same value."""
    books.new(flags="--sp 200")
    books.mech("Lead", 65)
    books.offer(pay=10, support=1, transport=7, salvage=9)
    balances = [(books(line), books.sp)[1] for line in ("month", "contract sign Job", "month", "month")]
    assert balances == [-300, -450, -300, -150]
    assert "Debt" in books.refused("buy 'Locust LCT-1V'")
    books.fight(
        "--objective 'Thin them out' --damage Lead=crippled --salvage W=crippled,tons=40,cost=1,bv=1080"
    )
    assert books.sp == 350 + 324
    assert books.change("repair Lead") == -195
    assert books.status()["debt"] == 0


def test_a_design_needs_no_cost_in_c_bills_unless_a_price_goes_by_it(books):
    books.new()
    books("pilot add Ash", "unit add Zed --tons 50 --bv 1000 --pilot Ash")
    books.serve()
    books.fight("--points 100 --salvage Prize=crippled,tons=30,bv=912")
    assert books.change("salvage buy Prize") == -456
    books("rules set 'buy.mech=cost / 1000'")
    assert "needs --cost too" in books.cli.refused("buy Wye --tons 50 --bv 1000", code=2)

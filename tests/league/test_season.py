"""Six rounds for 41 forces, with drop-outs, a return and a latecomer."""

from collections import Counter
from random import Random

from tests.chaos.league import order
from tests.league.clubs import founding
from warchest import Order, ledger

COMING_AND_GOING = {2: ["F03", "F17"], 3: ["F29"], 4: ["F08", "F40"]}  # who drops out before each round


def battle(winner, loser):
    rivals = [loser] if loser else []
    yield Order(order("track-start", winner, track="Strike", against=rivals), [1] * (1 + len(rivals)))
    yield order("track-finish", winner, points=200, enemy_points=100)


def test_a_season_pairs_everyone_once_a_round_with_no_repeat_and_every_ledger_whole(club):
    campaign, chance = club.campaign, Random(41)
    names = [f"F{number:02}" for number in range(41)]
    sp, reputation = {name: 3000 + 30 * chance.randrange(20) for name in names}, dict.fromkeys(names, 1)
    pay = {name: chance.choice([7, 8]) for name in names}  # 100% or 110% of the 500 that upkeep takes
    club.found(**sp).offer(schedule="111111")
    club.do("league-contract", contract="Job")
    campaign.do(*(order("contract-sign", name, contract="Job", pay=pay[name]) for name in names))
    playing, met, byes = set(names), Counter(), []

    for number in range(1, 7):
        for name in COMING_AND_GOING.get(number, ()):
            club.do("retire", name)
            playing.remove(name)
        assert f"for {len(playing)} forces of {len(playing)}" in club.do("league-month").summary
        for name in playing:
            sp[name] += 50 * (pay[name] == 8)
        if number == 4:
            campaign.do(order("return", "F03"), *founding("Late"))
            campaign.do(*(order("contract-sign", name, contract="Job") for name in ("F03", "Late")))
            playing |= {"F03", "Late"}
            sp["Late"], reputation["Late"], pay["Late"], pay["F03"] = 3000, 1, 7, 7

        table = sorted(playing, key=lambda name: (-(sp[name] // 3), -reputation[name], name.lower()))
        assert [it["force"] for it in campaign.standings()] == table
        pairs = club.pair()
        assert sorted(name for pair in pairs for name in pair if name) == sorted(playing)
        due_a_bye = [name for name in table if name not in byes][-1:] if len(table) % 2 else []
        assert [name for name, rival in pairs if not rival] == due_a_bye
        nearest = next(it for it in table[1:] if not met[frozenset((table[0], it))] and it not in due_a_bye)
        assert pairs[0] == (table[0], nearest)
        byes += due_a_bye
        met.update(frozenset(pair) for pair in pairs if all(pair))

        results = [pair if not pair[1] or chance.random() < 0.5 else pair[::-1] for pair in pairs]
        campaign.do(*(it for result in results for it in battle(*result)))
        for winner, loser in results:
            sp[winner], reputation[winner] = sp[winner] + 500, reputation[winner] + 1
            if loser:
                sp[loser], reputation[loser] = sp[loser] + 250, reputation[loser] - 1

    assert (set(met.values()), len(byes)) == ({1}, 2)
    for name, expected in sp.items():
        assert sum(it.sp for it in ledger(campaign, name)) == campaign.status(name)["sp"] == expected
    report = campaign.league()
    assert {it["stage"] for it in report["duties"]} == {"played", "retired"}
    assert [len(it["standings"]) for it in report["history"]] == [41, 39, 38, 38, 38, 38, 38]
    assert not campaign.check().notices

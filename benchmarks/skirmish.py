"""Are a shot's odds exact, and quick enough to work out on every tap?

Every gun fires on every armour under both packs, at three ranges, singly and in a full burst. The baseline is
icepool, given the rules written out again from the rule book's formulas. Both give exact fractions.
"""

from fractions import Fraction
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import icepool

from benchmarks.measure import Result, best_of
from warchest import Campaign, command, use_rules
from warchest.analysis.shots import odds_of
from warchest.systems.skirmish import SYSTEM
from warchest.systems.skirmish.rules import SkirmishRules
from warchest.systems.skirmish.shooting import Shoot
from warchest.systems.skirmish.state import Skirmish

RANGES = {"short": 0, "long": 4, "extreme": 6}
LEVEL, SCORE = 3, 4  # every figure's skill level, and each of its attributes
ROLL = (2 @ icepool.d6).map({12: 12 + icepool.d6.explode(depth=2)})

Case = tuple[Shoot, Skirmish, SkirmishRules]


def run() -> list[Result]:
    cases = [case for pack in ("atow", "scrapyard") for case in _cases(pack)]
    wrong = sum(_ours(*case) != _icepool(*case) for case in cases)
    ours, theirs = (best_of(3, lambda way=way: [way(*case) for case in cases]) for way in (_ours, _icepool))
    each = f"{1000 * ours / len(cases):.2f} ms a shot against {1000 * theirs / len(cases):.2f} ms"
    return [
        Result(
            "Shots whose odds differ from icepool's", wrong, "", at_most=0, detail=f"{len(cases):,} shots"
        ),
        Result("A shot's exact odds, against icepool", ours / theirs, at_most=1, detail=each),
    ]


def _cases(pack: str) -> list[Case]:
    rules = SYSTEM.load_pack(pack)
    guns = {name: weapon for name, weapon in rules.weapons.items() if weapon.shots}
    shooters = [
        command("skirmish.figure-add", name=name, side="Guns", weapons=[name], skills={gun.skill: LEVEL})
        for name, gun in guns.items()
    ]
    targets = [command("skirmish.figure-add", name=name, side="Armour", armour=name) for name in rules.armour]
    orders = use_rules(pack), command("skirmish.new", name="Range"), *shooters, *targets
    with TemporaryDirectory() as folder, Campaign.create(Path(folder, "range.warchest"), *orders) as campaign:
        [skirmish] = campaign.state(SYSTEM).skirmishes.values()
    ids = {figure.name: id_ for id_, figure in skirmish.figures.items()}
    return [
        (Shoot(figure=ids[gun], target=ids[armour], range=band, burst=burst), skirmish, rules)
        for gun, armour, band in product(guns, rules.armour, RANGES)
        for burst in {None, guns[gun].burst or None}
    ]


def _ours(shot: Shoot, skirmish: Skirmish, rules: SkirmishRules) -> tuple[Fraction, Fraction]:
    odds = odds_of(shot, skirmish, rules)
    return odds.hit, odds.down


def _icepool(shot: Shoot, skirmish: Skirmish, rules: SkirmishRules) -> tuple[Fraction, Fraction]:
    gun, house = rules.weapons[skirmish.figures[shot.figure].name], rules.name == "scrapyard"
    gap = max(0, getattr(rules.armour[skirmish.figures[shot.target].name], gun.kind) - gun.ap)
    needed = 7 - LEVEL + RANGES[shot.range] + (gun.recoil if shot.burst else 0)

    def is_down(roll: int) -> object:
        margin = roll - needed
        left = gun.bd + (min(margin, shot.burst - 1) if shot.burst else margin // 4) - gap
        if roll == 2 or margin < 0 or left <= 0:
            return False
        turned = min(gap, left - 1) if house else 0
        damage, fatigue = left - turned, 1 + turned
        if max(damage, fatigue) >= 2 * SCORE:
            return True
        target = (12 - 2 * SCORE if house else 7) + 4 * damage // (2 * SCORE) + max(0, fatigue - SCORE)
        return max(target, 3) > ROLL

    return ROLL.probability(">=", max(needed, 3)), ROLL.map(is_down).probability(True)

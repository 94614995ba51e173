"""A skirmish shot's chances, and weapons against armour. Neither needs a campaign."""

from itertools import groupby
from typing import Annotated, get_args

from cyclopts import Parameter

from warchest.analysis.armoury import compare
from warchest.analysis.shots import bare_check, chance_to_pass
from warchest.base.records import Record
from warchest.cli import output
from warchest.cli.model_flags import from_flags
from warchest.cli.options import READING, Reading
from warchest.systems.skirmish import SYSTEM
from warchest.systems.skirmish.armour import Harm, through_armour
from warchest.systems.skirmish.hands import with_piercing_rounds
from warchest.systems.skirmish.rules import BANDS, Band, Cover, Modifier, Points, Weapon, spelt
from warchest.systems.skirmish.shooting import shot_damage

PackName = Annotated[str | None, Parameter(help="atow, scrapyard or a file; else the campaign's rules.")]


class _Figures(Record):
    base: Modifier
    ap: Points
    bd: Points
    bar: Points
    range: Band
    cover: Cover
    recoil: Points
    accuracy_rounds: Points


def odds_shot(
    *,
    base: Annotated[int, Parameter(help="The number needed before any modifier.")],
    ap: Annotated[int, Parameter(help="The weapon's Armor Piercing.")],
    bd: Annotated[int, Parameter(help="Its Base Damage.")],
    bar: Annotated[int, Parameter(help="The target's Barrier Armor Rating.")],
    band: Annotated[str, Parameter(name="--range", help=f"{', '.join(BANDS)}; short if left out.")] = "short",
    cover: Annotated[str, Parameter(help="none, light, moderate (or half), heavy or full.")] = "none",
    recoil: Annotated[int, Parameter(help="The weapon's recoil, in a burst.")] = 0,
    accuracy_rounds: Annotated[int, Parameter(help="Rounds in a burst for accuracy.")] = 0,
    piercing: Annotated[bool, Parameter(help="It is loaded with armour-piercing rounds.")] = False,
    rules: PackName = None,
    options: Reading = READING,
) -> None:
    """A skirmish shot's number needed, its exact chance, and what a bare hit does through armour."""
    words = {"range": spelt(band, BANDS) or band, "cover": spelt(cover, get_args(Cover)) or cover}
    numbers = {"base": base, "ap": ap, "bd": bd, "bar": bar, "recoil": recoil}
    given = from_flags(_Figures, words | numbers | {"accuracy_rounds": accuracy_rounds})
    pack = options.rules(SYSTEM, rules)
    if accuracy_rounds and not pack.house.burst_for_accuracy:
        output.warn(f"Burst for accuracy is off in the {pack.name} rules, so the rounds earn no bonus.")
    check = bare_check(base, given.range, given.cover, recoil, accuracy_rounds, pack)
    chance = chance_to_pass(check, pack)
    gun = Weapon(ap=ap, kind="B", bd=bd)
    gun = with_piercing_rounds(gun, pack) if piercing else gun
    harm, working = through_armour(shot_damage(gun.bd, 0, 1, pack)[0], gun.ap, bar, pack)
    output.reply(
        options.json,
        {"needed": check.needed, "hit": float(chance), **harm._asdict()},
        output.text(
            f"It {check.headline(pack)}, and hits {float(chance):.1%} of the time ({chance})", "bold"
        ),
        output.indented(check.working(pack), 2, "dim"),
        f"A bare hit deals {harm.standard} damage and {harm.fatigue} fatigue",
        output.indented(working, 2, "dim"),
    )


def odds_armour(
    *,
    weapon: Annotated[list[str] | None, Parameter(help="Every weapon, if none is named.")] = None,
    armour: Annotated[list[str] | None, Parameter(help="Every armour, if none is named.")] = None,
    piercing: Annotated[bool, Parameter(help="Guns that fire bullets use armour-piercing rounds.")] = False,
    rules: PackName = None,
    options: Reading = READING,
) -> None:
    """Compare skirmish weapons against armour on a bare hit, the book's rule beside the house rule."""
    matches = compare(options.rules(SYSTEM, rules), weapon or (), armour or (), piercing=piercing)
    tables = [
        output.table(
            f"{name}, {rating}",
            ["Armour", "BAR>", "Book", "House"],
            ((match.armour, match.bar, _bar(match.book), _bar(match.house)) for match in its),
        )
        for (name, rating), its in groupby(matches, lambda match: (match.weapon, match.rating))
    ]
    data = {"matches": [match.as_data() for match in matches]}
    output.reply(options.json, data, *tables, "█ standard damage, ░ fatigue")


def _bar(harm: Harm) -> str:
    return f"{harm.standard:>2}/{harm.fatigue} {'█' * harm.standard}{'░' * harm.fatigue}"

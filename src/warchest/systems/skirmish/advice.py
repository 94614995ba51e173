"""What the table is waiting for, so that nobody has to remember it."""

from collections.abc import Iterator

from warchest.base.exact import counted
from warchest.systems.skirmish import fuses
from warchest.systems.skirmish.activations import actions_left
from warchest.systems.skirmish.offers import gain
from warchest.systems.skirmish.rules import SkirmishRules
from warchest.systems.skirmish.state import Figure, Offer, Skirmish
from warchest.systems.skirmish.turns import ending, is_paused, may_go_next


def offered(offer: Offer, skirmish: Skirmish) -> str:
    return f"{skirmish.name_of(offer.figure)} can spend {offer.points} Edge {gain(offer, skirmish)}."


def searched(figure: Figure, skirmish: Skirmish) -> str:
    looker = skirmish.name_of(figure.searches[0].looker)
    return f"{figure.name} may have been spotted by {looker}: give the range and cover."


def swept(figure: Figure) -> str:
    return f"Was {figure.name} hiding in {figure.sweeps[0].place} when it came under fire?"


def in_doubt(skirmish: Skirmish) -> list[Figure]:
    """Those whose sides have yet to say whether suppression fire caught them."""
    return (
        []
        if skirmish.phase == "over"
        else [it for it in skirmish.figures.values() if it.sweeps and it.on_table]
    )


def questions(skirmish: Skirmish) -> Iterator[str]:
    yield from (offered(offer, skirmish) for offer in skirmish.offers)
    yield from (searched(figure, skirmish) for figure in skirmish.active if figure.searches)
    yield from map(swept, in_doubt(skirmish))


def next_step(skirmish: Skirmish, rules: SkirmishRules) -> str:
    if skirmish.phase == "over":
        return f"{ending(skirmish)}."
    if grenade := skirmish.going_off:
        return f"{fuses.described(grenade, skirmish)} is going off: the GM says who is in the blast."
    if skirmish.phase == "setup":
        return "The GM adds troopers, then rolls initiative."
    if skirmish.phase == "between-turns":
        return f"Turn {skirmish.turn} is over: the GM rolls initiative."
    up = skirmish.up
    if up is None or not up.active:
        return (
            "Play waits for a decision on Edge." if is_paused(skirmish) else "Play waits for someone unseen."
        )
    simple, incidental = actions_left(up, rules)
    who = " or ".join(figure.name for figure in may_go_next(skirmish))
    left = f"{counted(simple, 'simple action')} and {incidental} incidental"
    return f"Turn {skirmish.turn}: {who} is up, with {left}."

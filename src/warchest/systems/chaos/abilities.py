"""Which abilities a pilot may hold together."""

from collections.abc import Iterable

from warchest.base.errors import Impossible
from warchest.base.names import folded
from warchest.battletech.abilities import HeldAbility, read_ability
from warchest.systems.chaos.orders import Ref


def with_ability(held: Iterable[str], new: HeldAbility, pilot: str, ref: Ref) -> tuple[str, ...]:
    others = [read_ability(text, ref.rules) for text in held]
    if folded(str(new)) in (folded(str(other)) for other in others):
        raise Impossible(f"{pilot} already has {new}.")
    for other in others:
        if new.rule and new.rule.group and other.rule and other.rule.group == new.rule.group:
            ref.refuse("One specialism", f"{pilot} has {other}, and may hold only one of its kind.")
    return (*map(str, others), str(new))


def checked_abilities(texts: Iterable[str], pilot: str, ref: Ref) -> tuple[str, ...]:
    held: tuple[str, ...] = ()
    for text in filter(None, texts):
        held = with_ability(held, read_ability(text, ref.rules), pilot, ref)
    return held

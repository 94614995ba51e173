"""What goes with a unit or a pilot to another force. The book has no trades, so all of it is a [ruling]."""

from collections.abc import Collection
from typing import Any

from warchest.journal import Decision, Line
from warchest.systems.chaos.contracts import careers
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.effects import CompanyChanged, without
from warchest.systems.chaos.contracts.rules import ContractRef
from warchest.systems.chaos.contracts.training import points_key
from warchest.systems.chaos.state import Force

# A company's fields. The limits among them move too, or a trade would be a way round them.
_TABLES = ("careers", "command_abilities", "ability_points", "healed", "healed_since_track", "paid_for")
_LISTS = ("trained", "doubtful")


def follow(id_: str, holder: Force, to: Force, ref: ContractRef) -> Decision:
    pilot = to.pilots.get(id_)
    if pilot and id_ in company_of(holder).careers:
        careers.require_room(to, ref)
        yield Line(text=f"{pilot.name} is still a named pilot, with all that is in their columns")
    keys = {id_, *(points_key(id_, ability) for ability in (pilot.abilities if pilot else ()))}
    left, arrived = _moved(keys, vars(company_of(holder)), vars(company_of(to)))
    for force, fields in ((holder, left), (to, arrived)) if left else ():
        yield CompanyChanged(force=force.id, **fields)


def _moved(
    keys: Collection[str], old: dict[str, Any], new: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The fields that change, in the old company and in the new."""
    left: dict[str, Any] = {}
    arrived: dict[str, Any] = {}
    for name in _TABLES:
        if rows := {key: row for key, row in old[name].items() if key in keys}:
            left[name], arrived[name] = without(old[name], *rows), {**new[name], **rows}
    for name in _LISTS:
        if ids := [it for it in old[name] if it in keys]:
            left[name], arrived[name] = tuple(it for it in old[name] if it not in keys), (*new[name], *ids)
    return left, arrived

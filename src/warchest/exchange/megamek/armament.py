"""What a unit has left to shoot with, and whether it has used ammunition."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from warchest.battletech.designs import UnitType
from warchest.battletech.record_sheets import SYSTEM_SLOT, Location, RecordSheet
from warchest.battletech.rules import Crippling
from warchest.exchange.megamek.equipment import Weapon, full_bin, might_be_a_weapon, plain_name, weapon
from warchest.exchange.megamek.unit_files import Blueprint

_CENTRE_TORSO, _RIGHT_TORSO, _HEAVIEST_ASSAULT = 1, 2, 100
_LOADED_BY_THE_SHOT = ("protomech", "battle-armor", "infantry")  # a bin of theirs is not a ton


class Piece(NamedTuple):
    """A weapon, or what may be one."""

    part: str
    figures: Weapon | None
    works: bool


def is_out(location: Location) -> bool:
    """Flooding or vacuum silences a location as surely as losing it."""
    return location.gone or location.breached


def weapons_left(
    blueprint: Blueprint, sheet: RecordSheet, rules: Crippling
) -> tuple[dict[str, int], list[str]]:
    """The checklist's entries, and the parts left that may be weapons but are not known.

    The test is for weapons lost to damage, so a unit that has lost none is not put to it [ruling].
    """
    mounted = _pieces(blueprint, sheet)
    if all(piece.works for piece in mounted):
        return {}, []
    built = [piece.figures for piece in mounted if piece.figures]
    left = [piece.figures for piece in mounted if piece.figures and piece.works]
    was_feeble = _reach(built) <= rules.weapon_range and _damage(built) <= rules.weapon_damage
    return (
        {
            "longest_range": _reach(left),
            "weapon_damage": _damage(left),
            "built_that_way": bool(left) and was_feeble,
        },
        list(dict.fromkeys(piece.part for piece in mounted if piece.works and not piece.figures)),
    )


def _reach(weapons: list[Weapon]) -> int:
    return max((weapon.range for weapon in weapons), default=0)


def _damage(weapons: list[Weapon]) -> int:
    return sum(weapon.damage for weapon in weapons)


def _pieces(blueprint: Blueprint, sheet: RecordSheet) -> list[Piece]:
    mounted = (_by_slot if blueprint.type == "mech" else _by_name)(blueprint, sheet)
    return [Piece(part, weapon(part), works) for part, works in mounted if might_be_a_weapon(part)]


def _by_slot(blueprint: Blueprint, sheet: RecordSheet) -> Iterator[tuple[str, bool]]:
    """One hit silences a weapon, however many slots it fills, and though it is split over two locations."""
    split: dict[tuple[str, bool], bool] = {}
    for number, parts in blueprint.parts.items():
        location = sheet.at(number)
        hit = {slot.number for slot in location.slots if slot.damaged}
        for part, run in groupby(enumerate(parts, 1), key=lambda slot: slot[1]):
            slots, size = [slot for slot, _part in run], _slots_for(part, blueprint)
            for start in range(0, len(slots), size):
                works = hit.isdisjoint(slots[start : start + size]) and not is_out(location)
                if start + size <= len(slots):
                    yield part, works
                else:
                    key = part, _is_on_the_right(part, number, blueprint)
                    split[key] = works and split.get(key, True)
    yield from ((part, works) for (part, _side), works in split.items())


def _slots_for(part: str, blueprint: Blueprint) -> int:
    """A superheavy's slots each hold twice as much."""
    usual = figures.slots if (figures := weapon(part)) else 1
    return -(-usual // 2) if blueprint.tons > _HEAVIEST_ASSAULT else usual


def _is_on_the_right(part: str, number: int, blueprint: Blueprint) -> bool:
    """The right side's locations have even numbers. What is in the centre goes with its other half."""
    return part in blueprint.parts.get(_RIGHT_TORSO, ()) if number == _CENTRE_TORSO else number % 2 == 0


def _by_name(blueprint: Blueprint, sheet: RecordSheet) -> Iterator[tuple[str, bool]]:
    for number, parts in blueprint.parts.items():
        location = sheet.at(number)
        hit = [plain_name(slot.part) for slot in location.slots if slot.damaged]
        for part in parts:
            if is_hit := plain_name(part) in hit:
                hit.remove(plain_name(part))
            yield part, not is_hit and not is_out(location)


def may_have_lost_weapons(sheet: RecordSheet) -> bool:
    return any(
        is_out(location)
        or any(s.damaged and s.part != SYSTEM_SLOT and might_be_a_weapon(s.part) for s in location.slots)
        for location in sheet.locations
    )


def used_ammunition(sheet: RecordSheet, before: RecordSheet, type_: UnitType) -> bool | None:
    """None where a bin's size is not known. The file gives only the shots that are left."""
    verdicts: set[bool | None] = set()
    for location in sheet.locations:
        earlier = {(slot.number, slot.part): slot.shots for slot in before.at(location.number).slots}
        for slot in location.slots:
            if slot.shots is not None and not slot.damaged:
                usual = 0 if type_ in _LOADED_BY_THE_SHOT else full_bin(slot.part) or 0
                full = max(usual, earlier.get((slot.number, slot.part)) or 0)
                is_known = slot.shots <= full > 0  # old files pool several bins in one
                verdicts.add(slot.shots < full if is_known else slot.shots == 0 or None)
    return True in verdicts or (None if None in verdicts else False)

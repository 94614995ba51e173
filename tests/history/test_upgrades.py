"""Stored records are upgraded as they are read."""

import json

import pytest

from warchest import BadInput
from warchest.journal import Stored


def renamed(fields):
    return {"tons": fields.pop("weight"), **fields}


def in_kilograms(fields):
    return {"kilograms": fields.pop("tons") * 1000, **fields}


class Crate(Stored):
    weight: int
    label: str = ""


class ReshapedCrate(Stored):
    upgrades = (renamed, in_kilograms)

    kilograms: int
    label: str = ""


def test_a_version_is_stored_only_above_1():
    assert Crate(weight=2).as_stored() == {"weight": 2}
    assert ReshapedCrate(kilograms=5).as_stored() == {"_version": 3, "kilograms": 5}


@pytest.mark.parametrize(
    "stored", [{"weight": 2}, {"_version": 2, "tons": 2}, {"_version": 3, "kilograms": 2000}]
)
def test_every_version_is_read_as_the_newest(stored):
    before = json.dumps(stored)
    assert ReshapedCrate.from_stored(stored) == ReshapedCrate(kilograms=2000)
    assert json.dumps(stored) == before


@pytest.mark.parametrize(("version", "cause"), [(4, "newer Warchest"), (0, "damaged"), ("2", "damaged")])
def test_an_unknown_version_is_refused(version, cause):
    with pytest.raises(BadInput, match=cause):
        ReshapedCrate.from_stored({"_version": version, "kilograms": 1})

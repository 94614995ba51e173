"""Every type of unit has a drawing, and so has each weight class of the types that have them."""

from typing import get_args
from xml.etree import ElementTree

from warchest.battletech.designs import Design, UnitType
from warchest.systems.chaos import SYSTEM
from warchest.workflows.pictures import silhouettes


def test_each_type_and_weight_has_its_own_drawing():
    rules = SYSTEM.load_pack()

    def drawn(type, tons, motion=""):
        design = Design(chassis="Any", type=type, tons=tons, cost=1, bv=1, troopers=4, motion=motion)
        return silhouettes.name_for(design, rules)

    weights = [drawn("mech", tons) for tons in (35, 40, 75, 80)]
    assert weights == ["mech-light", "mech-medium", "mech-heavy", "mech-assault"]
    assert (drawn("mech", 50, "Quad"), drawn("fighter", 100)) == ("mech-quad", "fighter-heavy")
    names = {drawn(type, tons) for type in get_args(UnitType) for tons in (20, 50, 70, 100, 200)}
    names |= {"mech-quad", silhouettes.PILOT, silhouettes.FORCE}
    assert names == {symbol.get("id") for symbol in ElementTree.fromstring(silhouettes.sprite())}
    assert len({silhouettes.svg(name) for name in names}) == len(names)

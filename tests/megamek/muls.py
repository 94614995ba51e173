"""Small `.mul` and unit files, written for these tests."""

from pathlib import Path
from xml.sax.saxutils import quoteattr

HEAD, CENTRE, RIGHT_TORSO, LEFT_TORSO, RIGHT_ARM, LEFT_ARM, RIGHT_LEG, LEFT_LEG = range(8)


def tag(name, /, *inside, **attributes):
    written = "".join(
        f" {key}={quoteattr(str(value))}" for key, value in attributes.items() if value is not None
    )
    return f"<{name}{written}>{''.join(inside)}</{name}>\n"


def pilot(name, /, **attributes):
    return tag("pilot", **{"name": name, "gunnery": 4, "piloting": 5} | attributes)


def entity(design, *inside, type="Biped", id=None, **attributes):
    chassis, _, model = design.rpartition(" ")
    return tag("entity", *inside, chassis=chassis, model=model, type=type, externalId=id, **attributes)


def on_foot(name, *, carrier=None, **attributes):
    return tag(
        "entity",
        pilot(name, ejected="true", **attributes),
        chassis="Pilot",
        model=name,
        type="Leg",
        pickUpId=carrier,
    )


def at(index, *inside, armor=None, rear=None, structure=None):
    points = {None: armor, "Rear": rear, "Internal": structure}
    marks = (tag("armor", points=left, type=type_) for type_, left in points.items() if left is not None)
    return tag("location", *marks, *inside, index=index)


def gone(index):
    return tag("location", index=index, isDestroyed="true")


def hit(index, part="System"):
    return tag("slot", index=index, type=part, isHit="true", isDestroyed="true")


def bin_(index, part, shots):
    return tag("slot", index=index, type=part, shots=shots)


EJECTION = at(HEAD, tag("slot", index=3, type="System", isDestroyed="true"))
MOTIVE = tag("motive", damage=0, penalty=0)


def unit_list(*entities):
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tag("unit", "\n", *entities, version="0.49.19")


def record(kills=(), **sections):
    rows = (tag("kill", killed=killed, killer=killer) for killed, killer in kills)
    return tag("record", *(tag(name, *listed) for name, listed in sections.items()), tag("kills", *rows))


def saved(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def mtf(name="Tester T-1", tons=50, config="Biped", **slots):
    """Ten points of armour everywhere. `slots` go by location: `Right_Arm=["PPC"] * 3`."""
    chassis, _, model = name.rpartition(" ")
    layout = {
        "Head": ["Life Support", "Sensors", "Cockpit", "-Empty-", "Sensors", "Life Support"],
        "Center_Torso": [*["Fusion Engine"] * 3, *["Gyro"] * 4, *["Fusion Engine"] * 3],
    } | slots
    armour = [
        f"{code} armor:10" for code in ("HD", "CT", "LT", "RT", "LA", "RA", "LL", "RL", "RTC", "RTL", "RTR")
    ]
    blocks = ["\n".join(["", f"{where.replace('_', ' ')}:", *parts]) for where, parts in layout.items()]
    return "\n".join(
        [f"chassis:{chassis}", f"model:{model}", f"Config:{config}", f"mass:{tons}", *armour, *blocks]
    )


def blk(name, unit_type, **blocks):
    chassis, _, model = name.rpartition(" ")
    blocks = {"UnitType": unit_type, "Name": chassis, "Model": model} | blocks
    lines = []
    for key, values in blocks.items():
        listed = values if isinstance(values, list) else [values]
        lines += [f"<{key.replace('_E', ' E')}>", *map(str, listed), f"</{key.replace('_E', ' E')}>", ""]
    return "\n".join(lines)

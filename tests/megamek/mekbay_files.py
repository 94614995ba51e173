"""Files as MekBay writes them, for these tests."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tests.megamek.muls import entity, pilot, tag

CASES = Path(__file__).with_name("cases")


def place(name, *inside, index=0, armor=None, structure=None):
    points = {None: armor, "Internal": structure}
    marks = (
        tag("armor", points=left or "Destroyed", type=it) for it, left in points.items() if left is not None
    )
    return tag(
        "location", f" {name}", *marks, *inside, index=index, isDestroyed="true" if structure == 0 else None
    )


def unit(design, *inside, skills=(4, 5), type="Biped", id=None):
    return entity(design, pilot("", gunnery=skills[0], piloting=skills[1]), *inside, type=type, id=id)


def mul(*units):
    return tag("unit", *units, version="mekbay-1.0")


def row(design, skills=(4, 5), wounds=0, armor=0, internal=0, destroyed=False):
    chassis, _, model = design.rpartition(" ")
    cells = "Fire", chassis, model, "", *skills, wounds, 1000, armor, internal, str(destroyed).upper()
    return ",".join(map(str, cells))


def sheet(*rows):
    header = "group,chassis,model,pilot,gunnery,piloting,wounds,BV,armorDamage,internalDamage,destroyed"
    return "\n".join(["\ufeff" + header, *rows, ""])


def zipped(members):
    saved = BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()

"""Alpha Strike's figures, which add to the designs that other files gave."""

from typing import Any

from warchest.base.errors import BadInput
from warchest.base.sheets import Row, Worksheet
from warchest.battletech.designs import UnitType
from warchest.catalog.catalog import Catalog
from warchest.catalog.listings import Listing
from warchest.catalog.tables import Contents, Gathering, mul_id_of, name_of

# The rest are spacecraft and structures.
TYPE_CODES: dict[str, tuple[UnitType, ...]] = {
    "BM": ("mech",),
    "IM": ("mech",),
    "CV": ("vehicle", "vtol"),
    "SV": ("vehicle", "vtol", "fighter"),
    "AF": ("fighter",),
    "CF": ("fighter",),
    "PM": ("protomech",),
    "BA": ("battle-armor",),
    "CI": ("infantry",),
}
_RANGES = ("dmg_s", "dmg_m", "dmg_l", "dmg_e")


def card_of(row: Row) -> dict[str, Any] | None:
    if not row["pv"]:
        return None
    damage = [row[key].text or "0" for key in _RANGES if key in row.sheet]
    return {
        "pv": row["pv"].whole(),
        "type": row["tp"].text.upper(),
        "size": row["sz"].whole(),
        "move": row["mv"].text,
        "tmm": row["tmm"].whole(),
        "armor": row["arm"].whole(),
        "structure": row["str"].whole(),
        "threshold": max(row["th"].whole() or 0, 0) or None,
        "damage": "/".join(it if it.endswith("*") else it.split(".")[0].split(",")[0] for it in damage),
        "overheat": row["ov"].whole() or 0,
        "specials": row["specials"].listed(),
    }


def read_cards(sheet: Worksheet, known: Catalog) -> Contents:
    """An Alpha Strike sheet has no BV or tonnage, so it cannot bring a design of its own."""
    found = Gathering(sheet, "mekbay")
    found.require("chassis", "pv")
    matched = False
    for row in sheet.rows():
        for key in "chassis", "pv":
            if not row[key]:
                row[key].refuse("is missing")
        design, code = known.get(name_of(row)), row["tp"].text.upper()
        if code and code not in TYPE_CODES:
            found.leave_out(code)
        elif design is None or (code and design.type not in TYPE_CODES[code]):
            found.note("These are not in the catalogue, so their cards were left out", row)
        else:
            given = found.particulars(row, {"card": card_of, "mul_id": mul_id_of})
            listing = known.listing(design)
            amended = design.but(**{field: value for field, value in given.items() if value})
            found.keep(row, Listing.of(amended, listing.source, listing.unstated))
            matched = True
    if not matched and not sheet.problems:
        raise BadInput(
            sheet.source,
            "is an Alpha Strike sheet, which gives no BV or tonnage, and none of its designs is in the "
            "catalogue. Import a classic export or units.json first, or together with it.",
        )
    return found.contents("alpha-strike")

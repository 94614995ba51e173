"""Telling a sheet's units and pilots from its lance headings and totals."""

import re
from collections.abc import Callable

from warchest.base.sheets import Row
from warchest.exchange.roster_columns import SKILLS
from warchest.exchange.roster_layout import RowUse

_FORMATION = "lance|star|company|battalion|regiment|binary|trinary|cluster|level ii+|flight|squadron|wing"
_ORDINAL = r"#?\d+|[a-z]|[ivx]+|one|two|three|four|alpha|beta|bravo|charlie|gamma|delta"
# Lance Murdock and Star Colonel Ward are people.
_NAMES_A_FORMATION = re.compile(
    rf"(.*\W)?({_FORMATION})( ({_ORDINAL}))?( ?[(:\[].*| [-–—] .*|\W*)|\W*(reserves?|spares|spare pilots)\W*",
    re.IGNORECASE,
)
_NAMES_A_TOTAL = re.compile(r"\b((sub-?)?totals?|average)\b", re.IGNORECASE)
_SUMMED = ("tons", "bv", "pv", "cost", "xp", "kills")
_LONGEST_HEADING = 200


def lance_headed_by(row: Row) -> str:
    named = (row[key].text for key in ("lance", "design", "chassis", "pilot") if not row[key].is_merged)
    return next(filter(None, (*named, *row.texts)), "").strip("-–—=*: ")[:_LONGEST_HEADING]


def guessed_use(row: Row, is_design: Callable[[str], object]) -> tuple[RowUse, str]:
    """What a row seems to be and, if it is not a unit or a pilot, why."""
    sheet = row.sheet
    if row["extras"]:
        return ("skip", "repeats the headings") if row.texts == sheet.header else ("read", "")
    if list(filter(None, row.texts)) == list(filter(None, sheet.header)):
        return "skip", "repeats the headings"
    if row.is_total and not row.typed:
        return "skip", "is a total"
    filled = [key for key in {*sheet.columns, *row.typed} if row[key] and not row[key].is_merged]
    design = row["chassis"].text or row["design"].text
    labels = [key for key in filled if key not in _SUMMED]
    is_custom = design and len(filled) > len(labels)
    if len(labels) > 1 or row.typed or is_design(design) or SKILLS.fullmatch(row["skills"].text):
        return "read", ""
    label = row[labels[0]].text if labels else next(filter(None, row.texts), "")
    if _NAMES_A_TOTAL.search(label):
        return "skip", "is a total"
    if (labels == ["lance"] or _NAMES_A_FORMATION.fullmatch(label[:_LONGEST_HEADING])) and not is_custom:
        return "heading", "names a formation"
    return "read", ""

"""Importing and looking through unit designs. None of this needs a campaign."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter, validators

from warchest.base.errors import WarchestError
from warchest.base.exact import counted, plain, shown
from warchest.base.files import Document
from warchest.battletech.designs import NETWORK_NAMES, TYPE_NAMES, Design, TechBase, UnitType
from warchest.battletech.games import pv_of
from warchest.catalog import ImportReport, import_catalog, load_catalog
from warchest.catalog.listings import SOURCE_NAMES
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import READING, Encoding, Reading

TECH_BASE_NAMES = {"inner-sphere": "Inner Sphere", "clan": "Clan", "mixed": "Mixed"}
_CHANGES_LISTED = 20


def import_files(
    files: Annotated[
        list[Path],
        Parameter(
            help="MekBay's CSV, xlsx or units.json, classic or Alpha Strike; "
            "MegaMek's Units.csv, Units.txt or name_changes.txt."
        ),
    ],
    /,
    *,
    encoding: Encoding = None,
    dry_run: Annotated[
        bool, Parameter(help="List the designs that it would change, and save nothing.")
    ] = False,
    options: Reading = READING,
) -> None:
    """Add designs to the catalogue, which all your campaigns share."""
    _report_import(
        import_catalog([Document.read(path, encoding) for path in files], dry_run=dry_run), options, dry_run
    )


def download(
    *,
    accept_licence: Annotated[bool, Parameter(help="Without this, the licence is shown instead.")] = False,
    options: Reading = READING,
) -> None:
    """Download MekBay's list of every unit from the internet, and import it."""
    from warchest.catalog.fetching import LICENCE, fetch_mekbay

    if not accept_licence:
        raise WarchestError(f"{LICENCE}\nAdd --accept-licence to download it.")
    _report_import(import_catalog([fetch_mekbay()]), options)


def _report_import(report: ImportReport, options: Reading, dry_run: bool = False) -> None:
    if not dry_run:
        note_saved()
    changes = [
        output.text(f"Changed: {line}") for line in report.changed[: None if dry_run else _CHANGES_LISTED]
    ]
    if more := len(report.changed) - len(changes):
        changes.append(output.text(f"Changed: {counted(more, 'more design')}."))
    warnings = (output.text(f"Warning: {warning}", "yellow") for warning in report.warnings)
    output.reply(
        options.json, asdict(report), *changes, *warnings, "Nothing was saved." if dry_run else report.summary
    )


def search(
    *text: Annotated[str, Parameter(help="Any part of a name, in any order.")],
    type: Annotated[UnitType | None, Parameter(help="Only this type of unit.")] = None,
    tech_base: Annotated[TechBase | None, Parameter(help="Only this tech base.")] = None,
    limit: Annotated[
        int, Parameter(help="How many to list; 20 unless you say.", validator=validators.Number(gte=1))
    ] = 20,
    options: Reading = READING,
) -> None:
    """List the designs most like some text."""
    catalog = load_catalog()
    designs = catalog.search(" ".join(text), limit, type, tech_base)
    rows = (
        [
            it.name,
            TYPE_NAMES[it.type],
            TECH_BASE_NAMES[it.tech_base],
            *map(shown, (it.tons, it.bv)),
            pv_of(it) or "",
            shown(it.cost),
            it.year or "",
        ]
        for it in designs
    )
    table = output.table(
        "", ["Design", "Type", "Tech base", "Tons>", "BV>", "PV>", "C-bills>", "Year>"], rows
    )
    nothing = f"None of the {len(catalog):,} designs matches. Add more with `warchest catalog import`."
    output.reply(options.json, {"designs": list(map(_data, designs))}, table if designs else nothing)


def show(design: Annotated[list[str], Parameter(help="Its name.")], /, *, options: Reading = READING) -> None:
    """Show one design's figures, and where they came from."""
    catalog = load_catalog()
    found = catalog.find(" ".join(design))
    listing = catalog.listing(found)
    others = [
        variant.model or variant.name for variant in catalog.variants(found.chassis) if variant != found
    ]
    estimated = " (estimated)" if "troopers" in listing.unstated else ""
    facts = {
        "Type": TYPE_NAMES[found.type] + (", Omni" if found.omni else ""),
        "Tons": shown(found.tons),
        "Troopers": f"{found.troopers}{estimated}" if found.has_troopers else "",
        "BV": shown(found.bv),
        "Cost": f"{shown(found.cost)} C-bills",
        "Technology": f"{TECH_BASE_NAMES[found.tech_base]}, {found.tech_level}",
        "Year": found.year,
        "Availability": found.availability,
        "Role": found.role,
        "Motion": found.motion,
        "Movement": found.movement,
        "Armour": found.armor,
        "Weapons": found.weapons,
        "C3 equipment": NETWORK_NAMES[found.network] if found.network else "",
        "Alpha Strike PV": found.card.pv if found.card else "",
        "Master Unit List id": found.mul_id,
        "Quirks": ", ".join(found.quirks),
        "Source": SOURCE_NAMES[listing.source],
        "Other models": ", ".join(others),
    }
    table = output.table("", ["Design", found.name], (fact for fact in facts.items() if fact[1]))
    output.reply(options.json, _data(found) | {"source": listing.source}, table)


def _data(design: Design) -> dict[str, Any]:
    return {"name": design.name, **design.model_dump(mode="json"), "tons": plain(design.tons)}

"""What Warchest reads in any file that it takes, as plain data. Nothing is changed."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from warchest.base.errors import BadInput
from warchest.base.files import Document
from warchest.catalog import is_catalog, load_catalog, read_catalog
from warchest.exchange.archives import documents_in
from warchest.exchange.assignment_tables import read_tables
from warchest.exchange.megamek.blueprints import read_blueprints, remembered
from warchest.exchange.megamek.describing import describe_mul, describe_unit_file
from warchest.exchange.megamek.judging import Judge
from warchest.exchange.megamek.reading import is_mul, read_mul
from warchest.exchange.megamek.unit_files import SUFFIXES, read_unit_file
from warchest.exchange.mekbay.links import holds_link
from warchest.gate import SYSTEMS, Gate
from warchest.journal import System
from warchest.journal.restoring import restore
from warchest.packs import Pack, pack_from
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.rules import ChaosRules
from warchest.workflows.figure_files import read_figures
from warchest.workflows.inspection.lists import Found, describe_link, inspect_list
from warchest.workflows.rulebooks import find_pack
from warchest.workflows.tracks.track_files import loose_ends, read_tracks


def inspect_file(
    file: str | Path | Document,
    *,
    units: str | Path | None = None,
    encoding: str | None = None,
    rules: ChaosRules | None = None,
) -> Found:
    """Always `kind` and `warnings`. `units` holds unit files to grade by, besides those remembered."""
    blueprints = read_blueprints(units) if units else None
    if not isinstance(file, Document) and Path(file).is_dir():
        return _collection(Path(file))
    document = Document.of(file, encoding)
    rules = rules or SYSTEM.load_pack("")
    if not document.data.strip():
        raise BadInput(document.name, "is empty")
    if is_mul(document) and not _is_a_collection(document):
        known = remembered().plus(blueprints) if blueprints else remembered()
        found = describe_mul(read_mul(document), Judge(rules, load_catalog(), known))
        return found | {"warnings": [*known.skipped, *found["warnings"]]}
    if document.suffix == ".toml":
        return _toml(document, on_disk=document is not file)
    if reader := _BY_SUFFIX.get(document.suffix):
        return reader(document)
    if holds_link(document):
        return describe_link(document, rules)
    return _catalogue(document) if is_catalog(document) else inspect_list(document, rules)


def _is_a_collection(document: Document) -> bool:
    """A zip of unit files or of tables, whatever else is in it."""
    if document.suffix == ".zip":
        with suppress(BadInput):
            return bool(_collection(document))
    return False


def _collection(path: Path | Document) -> Found:
    """A folder or a zip, as MegaMek keeps its unit files and its tables."""
    if next(documents_in(path, SUFFIXES), None):
        found = read_blueprints(path)
        designs = [describe_unit_file(blueprint) for blueprint in found.all()]
        return {"kind": "unit-files", "designs": designs, "warnings": list(found.skipped)}
    tables, warnings = read_tables(path)
    listed = [{"path": table.path, "title": table.title, "rows": len(table.rows)} for table in tables]
    return {"kind": "tables", "tables": listed, "warnings": warnings}


def _unit_file(document: Document) -> Found:
    blueprint = read_unit_file(document)
    warnings = [] if blueprint.type else ["It is of a type that no campaign fields."]
    return {"kind": "unit-file", **describe_unit_file(blueprint), "warnings": warnings}


def _catalogue(document: Document) -> Found:
    contents = read_catalog(document, load_catalog())
    warnings = list(contents.warnings)
    if contents.kind == "name-changes":
        return {"kind": "name-changes", "renames": len(contents.renames), "warnings": warnings}
    return {
        "kind": "catalog",
        "source": contents.kind,
        "designs": len(contents.listings),
        "warnings": warnings,
    }


def _toml(document: Document, *, on_disk: bool) -> Found:
    table = document.toml()
    if "track" in table:
        tracks = read_tracks(document)
        listed = [
            {"name": it.name, "cost": it.cost, "objectives": len(it.objectives), "next": list(it.next)}
            for it in tracks
        ]
        return {"kind": "tracks", "tracks": listed, "warnings": loose_ends(tracks)}
    if "figure" in table:
        return _figures(document)
    if on_disk:  # so it may extend the packs beside it
        return _pack(*find_pack(document.name))
    games = (system for system in SYSTEMS.all() if str(table.get("extends")).lower() in system.packs)
    system = next(games, SYSTEM)
    return _pack(system, pack_from(system.rules, system.packs, document))


def _pack(system: System[Any, Any], pack: Pack) -> Found:
    own = ((key, value) for key, value in pack.figures().items() if pack.source(key).mark == "house")
    changed = [{"key": key, "value": str(value)} for key, value in own]
    return {"kind": "pack", "game": system.name, "name": pack.name, "house_rules": changed, "warnings": []}


def _figures(document: Document) -> Found:
    """They are checked against each built-in pack, since the file does not say which it is for."""
    skirmish, refusals = SYSTEMS["skirmish"], []
    for pack in dict.fromkeys((skirmish.default_pack, *skirmish.packs)):
        try:
            sheets = read_figures(document, skirmish.load_pack(pack))
        except BadInput as refusal:
            refusals.append(refusal)
        else:
            figures = [{"name": sheet.name, "side": sheet.side} for sheet in sheets]
            return {"kind": "figures", "rules": pack, "figures": figures, "warnings": []}
    raise refusals[0]


def _campaign(document: Document) -> Found:
    """Read from a copy, which also proves that an export would restore."""
    with TemporaryDirectory() as folder:
        if salvaged := restore(document, path := Path(folder, "copy.warchest"), SYSTEMS):
            sound = f"everything up to entry {salvaged.entries}"
            raise BadInput(document.name, f"is damaged. Restoring it gives back {sound}")
        with Gate.open(path) as campaign:
            systems = [SYSTEMS[game] for game in campaign.journal.world().adopted]
            holds = [
                {"name": name, "what": system.scope, "rules": campaign.rules(system).name}
                for system in systems
                for name in system.names(campaign.state(system), system.scope, "").values()
            ]
            kind = "campaign" if document.suffix == ".warchest" else "export"
            return {"kind": kind, "entries": campaign.head(), "holds": holds, "warnings": []}


_BY_SUFFIX: dict[str, Callable[[Document], Found]] = {
    **dict.fromkeys(SUFFIXES, _unit_file),
    ".zip": _collection,
    ".json": _catalogue,
    ".warchest": _campaign,
    ".jsonl": _campaign,
}

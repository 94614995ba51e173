"""From TOML files that extend one another to one flat, validated pack."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from warchest.base.errors import BadInput, Problem, UnknownName
from warchest.base.files import Document, parse_toml
from warchest.base.limits import EXTENDS_DEPTH
from warchest.base.names import nearest
from warchest.base.records import validated
from warchest.packs.model import Pack, leaves
from warchest.packs.trials import require_workable

Rules = TypeVar("Rules", bound=Pack)
Table = dict[str, Any]

_loaded: dict[Path, Pack] = {}  # the built-in ones, which never change


def built_in_packs(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def read_pack(model: type[Rules], flat: Table, source: object) -> Rules:
    """A flattened pack, as the model of its own edition."""
    return validated(model.model_for(flat), flat, source)


def saved_pack(model: type[Rules], flat: Table, source: str = "The saved rules") -> Rules:
    """A pack as a campaign keeps it. Campaigns with the same rules share one, and its memos."""
    return cast(Rules, _saved(model, json.dumps(flat), source))


@lru_cache(maxsize=32)
def _saved(model: type[Pack], text: str, source: str) -> Pack:
    return read_pack(model, json.loads(text), source)


def load_pack(model: type[Rules], built_in: Mapping[str, Path], name_or_path: str | Path) -> Rules:
    path = _locate(str(name_or_path), built_in, Path())
    if path not in built_in.values():
        return checked_pack(model, _flatten(model, built_in, _read(path, built_in), path, ()), path)
    if path not in _loaded:
        _loaded[path] = read_pack(model, _flatten(model, built_in, _read(path, built_in), path, ()), path)
    return cast(Rules, _loaded[path])


def pack_from(model: type[Rules], built_in: Mapping[str, Path], document: Document) -> Rules:
    """An uploaded pack. It has no folder, so it can extend only a built-in one."""
    table, path = document.toml(), Path(Path(document.name).name)
    if str(table.get("extends", "")).lower() not in ("", *built_in):
        raise BadInput(path, [Problem("extends", f"should be one of {', '.join(built_in)}")])
    return checked_pack(model, _flatten(model, built_in, table, path, ()), path)


def amended(pack: Rules, changes: Mapping[str, Any]) -> Rules:
    """`pack` with the figures at these dotted keys changed, and marked as house rules."""
    flat = pack.model_dump(mode="json")
    for key, value in changes.items():
        for part in reversed(key.split(".")):
            value = {part: value}
        flat = _extend(flat, value, "Changed by the GM")
    return checked_pack(type(pack), flat, "The changed rules", before=pack)


def checked_pack(model: type[Rules], flat: Table, source: object, *, before: Pack | None = None) -> Rules:
    """A pack that someone wrote or changed, with its formulas tried."""
    pack = _validated(model, flat, source)
    require_workable(pack, source, before=before)
    return pack


def _validated(model: type[Rules], flat: Table, source: object) -> Rules:
    """The pack, with any problem at the dotted key that its writer knows it by, which no face rewords."""
    try:
        return read_pack(model, flat, source)
    except BadInput as error:
        raise BadInput(source, (Problem(str(place), cause) for place, cause in error.problems)) from None


def _locate(name: str, built_in: Mapping[str, Path], folder: Path) -> Path:
    if name.lower() in built_in:
        return built_in[name.lower()]
    for path in (folder / name, folder / f"{name}.toml"):
        if path.is_file():
            return path
    raise UnknownName(f'No pack or file is called "{name}".', nearest(name, built_in) or built_in)


def built_in_table(path: Path) -> Table:
    """One of the product's own TOML files."""
    return parse_toml(path.read_text(encoding="utf-8"), path)


def _read(path: Path, built_in: Mapping[str, Path]) -> Table:
    if path in built_in.values():
        table = built_in_table(path)
        if shared := table.pop("includes", None):  # tables that several editions' packs have alike
            return _merge(built_in_table(path.parent / shared), table)
        return table
    return Document.read(path).toml()


def _flatten(
    model: type[Pack], built_in: Mapping[str, Path], table: Table, path: Path, heirs: tuple[Path, ...]
) -> Table:
    table = {"name": path.stem, "title": "", "description": "", **table}
    if (parent_name := table.pop("extends", None)) is None:
        if path not in built_in.values() and table.keys() < model.model_fields.keys() - {"sources"}:
            cause = f"is missing; a pack that states only some tables extends one of {', '.join(built_in)}"
            raise BadInput(path, [Problem("extends", cause)])
        return _extend({}, table, str(table["name"]))
    try:
        parent_path = _locate(str(parent_name), built_in, path.parent)
    except UnknownName as error:
        raise BadInput(path, [Problem("extends", str(error))]) from None
    heirs = (*heirs, path.resolve())
    if parent_path.resolve() in heirs:
        raise BadInput(path, [Problem("extends", f'"{parent_name}" leads back to this pack')])
    if len(heirs) > EXTENDS_DEPTH:
        raise BadInput(path, [Problem("extends", f"is over the limit of {EXTENDS_DEPTH} packs deep")])
    parent = _flatten(model, built_in, _read(parent_path, built_in), parent_path, heirs)
    if parent_path not in built_in.values():
        _validated(model, parent, parent_path)  # so that a problem is laid at the right file's door
    return _extend(parent, table, str(table["name"]))


def _extend(parent: Table, child: Table, author: str) -> Table:
    """Lay a pack over its parent.

    A figure that the child changes without giving a source is a house rule, never the parent's.
    """
    flat = _merge(parent, child)
    stated = child.get("sources", {})
    if not isinstance(stated, dict):
        return flat

    before = dict(leaves(parent))
    house = {
        key: {"mark": "house", "text": author}
        for key, value in leaves(child)
        if key.partition(".")[0] not in Pack.model_fields
        and not _under(key, stated)
        and str(before.get(key)) != str(value)
    }
    superseded = (*stated, *house)
    inherited = {
        key: source for key, source in parent.get("sources", {}).items() if not _under(key, superseded)
    }
    return flat | {"sources": inherited | house | stated}


def _under(key: str, prefixes: Iterable[str]) -> bool:
    return any(key == prefix or key.startswith(f"{prefix}.") for prefix in prefixes)


def _merge(parent: Table, child: Table) -> Table:
    merged = dict(parent)
    for key, value in child.items():
        both_tables = isinstance(value, dict) and isinstance(parent.get(key), dict)
        merged[key] = _merge(parent[key], value) if both_tables else value
    return merged

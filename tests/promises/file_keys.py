"""The keys that a GM may write in a pack, a track file or a figure file, and the names in each formula."""

from pathlib import Path
from tempfile import TemporaryDirectory

import warchest
from warchest.base.shapes import shapes_of
from warchest.campaign import SYSTEMS
from warchest.packs import Over
from warchest.systems.chaos.editions import Edition


def promises():
    commands = warchest.command_models()
    found = {
        *_value("track file", "track[]", shapes_of(commands["chaos.track-add"])["track"]),
        *_table("figure file", "figure[].", commands["skirmish.figure-add"], but="skirmish"),
    }
    for system in SYSTEMS.all():
        found.update(_table(f"{system.name} pack", "", system.rules.model_for({})), _extends(system))
    contracts = Edition.model_for({"edition": "contracts"})
    found.update(_table("contract pack", "", contracts))
    found.update(_table("contract track file", "track[].", contracts.written_track))
    return found


def _extends(system):
    """The loader reads this key, so no model has it."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "house.toml")
        path.write_text(f'name = "House"\nextends = "{system.default_pack}"', encoding="utf-8")
        if system.load_pack(path).figures() == system.load_pack().figures():
            yield f"{system.name} pack extends"


def _table(title, prefix, model, but=None):
    required = []
    for name, shape in shapes_of(model).items():
        if name != but:
            field = model.model_fields[name]
            key = field.alias or name
            required += [key] * field.is_required()
            yield from _value(title, prefix + key, shape)
    yield f"requires {title} {prefix}*: {' '.join(sorted(required))}"


def _value(title, key, shape):
    yield f"{title} {key}"
    yield from (f"{title} {key} may be {choice}" for choice in shape.choices)
    if formula := shape.tag(Over):
        yield f"{title} {key} is a formula"
        yield from (f"{title} {key} may use {name}" for name in formula.names)
    elif shape.is_model:
        yield from _table(title, f"{key}.", shape.type)
    elif shape.type is dict:
        keys, values = shape.parts
        for name in keys.choices or ["*"]:
            yield from _value(title, f"{key}.{name}", values)
    else:
        for part in shape.parts:
            yield from _value(title, f"{key}[]", part)

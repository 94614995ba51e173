"""A pack's table of figures that take the place of its usual ones, and can be taken off again."""

from collections.abc import Callable, Mapping
from typing import Any

from warchest.packs.model import Pack, leaves

Table = dict[str, Any]


def overlaid(pack: Pack, overlay: str, shelf: str, stays: Callable[[str], bool] = lambda key: False) -> Table:
    """The pack, flattened, with its table `overlay` laid over it, and what that displaces in `shelf`.

    Each figure takes its source with it. The figure at a dotted key that `stays` is not displaced.
    """
    flat = pack.model_dump(mode="json")
    laid, displaced = _swapped(flat, flat[overlay], stays)
    for key in (key for key, _figure in leaves(flat[overlay]) if not stays(key)):
        laid["sources"][key] = pack.source(f"{overlay}.{key}").model_dump()
        laid["sources"][f"{shelf}.{key}"] = pack.source(key).model_dump()
    return laid | {overlay: {}, shelf: displaced}


def _swapped(
    usual: Mapping[str, Any], overlay: Mapping[str, Any], stays: Callable[[str], bool], prefix: str = ""
) -> tuple[Table, Table]:
    """None stands for a figure that is not there."""
    laid, displaced = dict(usual), dict[str, Any]()
    for key, figure in overlay.items():
        if isinstance(figure, dict) and isinstance(usual.get(key), dict):
            laid[key], displaced[key] = _swapped(usual[key], figure, stays, f"{prefix}{key}.")
        elif stays(prefix + key):
            displaced[key] = usual.get(key)
        else:
            displaced[key] = laid.pop(key, None)
            laid |= {} if figure is None else {key: figure}
    return laid, displaced

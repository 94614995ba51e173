"""Is a search of the full catalogue quick enough for each keystroke, and a first look-up for each command?"""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from rapidfuzz import process, utils

from benchmarks.measure import SAMPLES, Result, best_of
from warchest.base.files import Document
from warchest.catalog import read_catalog
from warchest.catalog.store import Shelf, catalog_of, read_shelf, write_shelf

FILES = ["Units.csv", "mekbay_meks_2026-01.csv", "mekbay_units_json_customs_sample.json"]
TYPED = ["atlas as7-d", "timber wolf prime", "maruader 3r", "elemental laser", "MR-5M Cerberus"]


def run() -> list[Result]:
    shelf = Shelf()
    for name in FILES:
        shelf = shelf.plus(Shelf(read_catalog(Document.read(SAMPLES / "units" / name)).listings))
    return [_keystrokes(shelf), _first_look_up(shelf)]


def _keystrokes(shelf: Shelf) -> Result:
    """The baseline is the usual way: RapidFuzz scoring every name, prepared beforehand."""
    catalog = catalog_of(shelf)
    names = [utils.default_process(listing.name) for listing in shelf.listings.values()]
    keystrokes = [text[:length] for text in TYPED for length in range(1, len(text) + 1)]
    ours = [best_of(3, partial(catalog.search, text)) for text in keystrokes]
    theirs = [best_of(3, partial(process.extract, text.lower(), names, limit=20)) for text in keystrokes]
    mean, usual = (1000 * sum(times) / len(times) for times in (ours, theirs))
    return Result(
        "Search on each keystroke, against RapidFuzz over every name",
        mean / usual,
        at_most=1,
        detail=f"{len(catalog):,} designs, {len(ours)} keystrokes: mean {mean:.1f} ms "
        f"against {usual:.1f} ms; slowest {1000 * max(ours):.1f} ms",
    )


def _first_look_up(shelf: Shelf) -> Result:
    with TemporaryDirectory() as folder:
        path = Path(folder, "catalog.json")
        write_shelf(path, shelf)
        one = best_of(5, lambda: catalog_of(read_shelf(path)).find("Atlas AS7-D"))
        every = best_of(5, lambda: catalog_of(read_shelf(path)).designs())
    return Result(
        "Opening the catalogue for one design, against building them all",
        one / every,
        at_most=0.7,
        detail=f"{1000 * one:.0f} ms against {1000 * every:.0f} ms",
    )

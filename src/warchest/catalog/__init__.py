"""Unit designs: importing, storing and searching them."""

from warchest.catalog.catalog import Catalog
from warchest.catalog.importing import ImportReport, import_catalog, is_catalog, read_catalog
from warchest.catalog.store import load_catalog, starter_catalog

__all__ = [
    "Catalog",
    "ImportReport",
    "import_catalog",
    "is_catalog",
    "load_catalog",
    "read_catalog",
    "starter_catalog",
]

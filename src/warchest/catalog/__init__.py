"""Unit designs: importing, storing and searching them."""

from warchest.catalog.catalog import Catalog
from warchest.catalog.store import load_catalog

__all__ = ["Catalog", "load_catalog"]

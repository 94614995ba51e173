"""The commands that name a design can also have it typed in."""

from warchest.cli.design_flags import DesignFlags
from warchest.cli.registry import extra_flags

extra_flags("unit add", "buy", "market search")(DesignFlags)

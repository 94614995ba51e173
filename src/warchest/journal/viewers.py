"""Who is looking, or asking."""

from dataclasses import dataclass
from typing import Literal

from warchest.base.names import folded

Role = Literal["gm", "player", "spectator"]


@dataclass(frozen=True)
class Viewer:
    """A person's role, and the `seat` by which entries, units and figures know them."""

    role: Role
    seat: str

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def runs(self, *players: str) -> bool:
        """Whether this is the GM, or one of these players."""
        return self.is_gm or (self.role == "player" and folded(self.seat) in map(folded, players))


GM = Viewer("gm", "GM")
SPECTATOR = Viewer("spectator", "Spectator")

"""A 'Mech's internal structure, which follows from its tonnage."""

from typing import NamedTuple

HEAD = 3


class Structure(NamedTuple):
    centre_torso: int
    side_torso: int
    arm: int
    leg: int

    def total(self, legs: int) -> int:
        """A quad's forelegs stand in place of arms."""
        arms = 0 if legs == 4 else 2
        return HEAD + self.centre_torso + 2 * self.side_torso + arms * self.arm + legs * self.leg


STRUCTURE = {
    10: Structure(4, 3, 1, 2),
    15: Structure(5, 4, 2, 3),
    20: Structure(6, 5, 3, 4),
    25: Structure(8, 6, 4, 6),
    30: Structure(10, 7, 5, 7),
    35: Structure(11, 8, 6, 8),
    40: Structure(12, 10, 6, 10),
    45: Structure(14, 11, 7, 11),
    50: Structure(16, 12, 8, 12),
    55: Structure(18, 13, 9, 13),
    60: Structure(20, 14, 10, 14),
    65: Structure(21, 15, 10, 15),
    70: Structure(22, 15, 11, 15),
    75: Structure(23, 16, 12, 16),
    80: Structure(25, 17, 13, 17),
    85: Structure(27, 18, 14, 18),
    90: Structure(29, 19, 15, 19),
    95: Structure(30, 20, 16, 20),
    100: Structure(31, 21, 17, 21),
}
_LEGS = {"": 2, "biped": 2, "tripod": 3, "quad": 4}


def tons_with_structure(total: int | None, motion: str) -> int | None:
    legs = _LEGS.get(motion.casefold())
    return next((tons for tons, points in STRUCTURE.items() if legs and points.total(legs) == total), None)

"""Headings, and the 3×3 direction code that old-school creatures move by.

0 1 2      Z falls toward the top row, and X toward the left column.
3 4 5      4 means stay, and the opposite of a code is 8 minus it.
6 7 8
"""

import math

from brodilka.core.kernels import inlined

STAY = 4
ALIGNED = 0.12  # metres; a smaller offset counts as none, or a walker would zigzag along an axis
_SLANT = math.sqrt(0.5)  # keeps diagonals as slow as the axes
OFFSETS = (
    (-_SLANT, -_SLANT), (0.0, -1.0), (_SLANT, -_SLANT),
    (-1.0, 0.0), (0.0, 0.0), (1.0, 0.0),
    (-_SLANT, _SLANT), (0.0, 1.0), (_SLANT, _SLANT),
)  # fmt: skip


@inlined
def direction_code(offset_x: float, offset_z: float) -> int:
    column = 0 if offset_x < -ALIGNED else 2 if offset_x > ALIGNED else 1
    row = 0 if offset_z < -ALIGNED else 2 if offset_z > ALIGNED else 1
    return 3 * row + column


@inlined
def heading_of(x: float, z: float) -> float:
    return math.atan2(x, z) * (180 / math.pi)


@inlined
def facing(heading: float) -> tuple[float, float]:
    angle = heading * (math.pi / 180)
    return math.sin(angle), math.cos(angle)


@inlined
def length(x: float, z: float) -> float:
    """Not math.hypot, whose last bit differs between Python and compiled code."""
    return math.sqrt(x * x + z * z)


@inlined
def turn_between(heading: float, course: float) -> float:
    """The shorter way round, from -180 to 180."""
    turn = course - heading
    return turn - 360 * math.floor(turn / 360 + 0.5)

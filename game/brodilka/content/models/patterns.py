"""The patterns on shells, caps and coats, painted side by side on one strip."""

from functools import cache
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from brodilka.content.models.format import Pattern
from brodilka.core.arrays import Floats

PATTERNS: tuple[Pattern, ...] = get_args(Pattern)
TILE = 128  # pixels along the side of one pattern
MARGIN = 0.9  # a shape covers this much of its tile, so that neighbours do not bleed into it
CREAM = (1.0, 0.97, 0.88)


def strip_uvs(pattern: Pattern, uvs: Floats) -> Floats:
    """Where in the strip a shape's own 0..1 coordinates fall."""
    return ((uvs - 0.5) * MARGIN + (0.5 + PATTERNS.index(pattern), 0.5)) / (len(PATTERNS), 1)


@cache
def pattern_strip() -> NDArray[np.float32]:
    """(TILE, TILE × patterns, 2): how much of the marks' colour, and of cream, covers each pixel."""
    steps = ((np.arange(TILE) + 0.5) / TILE * 2 - 1) / MARGIN
    x, z = np.meshgrid(steps, steps)
    depths = [np.stack(np.broadcast_arrays(*_depths(name, x, z), x)[:2], axis=-1) for name in PATTERNS]
    return np.clip(0.5 + np.concatenate(depths, axis=1) * TILE / 2.5, 0, 1).astype(np.float32)


def _depths(pattern: Pattern, x: Floats, z: Floats) -> tuple[Floats | float, Floats | float]:
    """How far inside a mark, and inside cream, each point is. Both axes run from -1 to 1, seen from above."""
    side = np.abs(x)

    def discs(across: Floats, *circles: tuple[float, float, float]) -> Floats:
        return np.max([radius - np.hypot(across - a, z - b) for a, b, radius in circles], axis=0)

    def lines(along: Floats, period: float, width: float) -> Floats:
        return width / 2 - np.abs((along / period + 0.5) % 1 - 0.5) * period

    match pattern:
        case "spots":
            spots = (0.36, 0.38, 0.17), (0.3, -0.2, 0.2), (0.8, 0.05, 0.13), (0.24, -0.76, 0.13)
            return discs(side, *spots, (0.7, -0.52, 0.11), (0.66, 0.64, 0.09), (0, 0.84, 0.11)), -1
        case "stripes":
            return lines(x / np.sqrt(np.maximum(1 - 0.8 * z * z, 0.01)), 0.4, 0.17), -1
        case "bands":
            return lines(z + 0.2, 0.4, 0.17), -1
        case "veins":
            return np.maximum(0.04 - side, lines(z + 0.9 * side, 0.46, 0.075)), -1
        case "eyespots":
            eye = discs(side, (0.5, -0.05, 0.38))
            return eye, np.maximum(0.075 - np.abs(eye - 0.125), discs(side, (0.45, 0.02, 0.05)))
        case "diamonds":
            return np.sin(5.5 * (x + 0.7 * z)) * np.sin(5.5 * (x - 0.7 * z)) / 6, -1
        case "plates":
            bent = z + 0.3 * x * x
            return lines(bent, 0.45, 0.07), lines(bent + 0.07, 0.45, 0.06)
        case "patches":
            return discs(x, (0.5, 0.1, 0.42), (0.1, -0.2, 0.3), (-0.75, -0.5, 0.36), (-0.6, 0.45, 0.22)), -1
    return -1, -1

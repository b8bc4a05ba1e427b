"""Closed solids that fill the unit cube about the origin."""

from functools import cache

import numpy as np

from brodilka.core.arrays import Floats


def _prism(outline: list[tuple[float, float]]) -> Floats:
    """Extrude along X a (z, y) outline that runs clockwise and is all visible from its first point."""
    left = np.array([(-0.5, y, z) for z, y in outline])
    right = left * (-1, 1, 1)
    triangles = []
    for here in range(len(outline)):
        after = (here + 1) % len(outline)
        triangles += [(left[here], left[after], right[after]), (left[here], right[after], right[here])]
        if here and after:
            triangles += [(left[0], left[after], left[here]), (right[0], right[here], right[after])]
    return np.array(triangles)


@cache
def box() -> Floats:
    return _prism([(0.5, -0.5), (-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)])


@cache
def ramp() -> Floats:
    return _prism([(0.5, -0.5), (-0.5, -0.5), (0.5, 0.5)])


@cache
def stairs(steps: int) -> Floats:
    outline = [(0.5, -0.5)]
    for step in range(steps):
        outline += [(step / steps - 0.5, (step + up) / steps - 0.5) for up in (0, 1)]
    return _prism([*outline, (0.5, 0.5)])


@cache
def cylinder(sides: int) -> Floats:
    angles = -np.arange(sides) * 2 * np.pi / sides
    lying = _prism(list(zip(np.cos(angles) / 2, np.sin(angles) / 2, strict=True)))
    return lying[:, :, [2, 0, 1]]

"""Cuts flat polygons, convex or not, into triangles."""

import numpy as np

from brodilka.core.arrays import Floats, Ints, Mask

MAX_POLYGON_CORNERS = 4096


def are_convex(polygons: Floats) -> Mask:
    """For (n, corners, 3) polygons: which may be cut as a fan."""
    sides = np.roll(polygons, -1, axis=1) - polygons
    turns = np.cross(sides, np.roll(sides, -1, axis=1))
    return (np.einsum("nci,ni->nc", turns, _facing(polygons)) >= 0).all(axis=1)


def triangulate(polygon: Floats) -> Ints:
    """Corner numbers, three a triangle and wound as the (corners, 3) polygon is, by clipping ears."""
    facing = _facing(polygon[None])[0]
    axis = int(np.abs(facing).argmax())
    flat = polygon[:, (axis + 1) % 3] + 1j * polygon[:, (axis + 2) % 3] * np.sign(facing[axis])
    ring, triangles = list(range(len(polygon))), []
    at = misses = 0
    while len(ring) > 2:
        at %= len(ring)
        ear = [ring[at - 1], ring[at], ring[(at + 1) % len(ring)]]
        if misses >= len(ring) or _is_ear(flat[ear], flat[ring]):  # a self-crossing outline has no ears
            triangles.append(ear)
            del ring[at]
            misses = misses if misses > len(ring) else 0
        else:
            at, misses = at + 1, misses + 1
    return np.array(triangles)


def _facing(polygons: Floats) -> Floats:
    spokes = polygons - polygons[:, :1]
    return np.cross(spokes, np.roll(spokes, -1, axis=1)).sum(axis=1)


def _is_ear(ear: np.ndarray, outline: np.ndarray) -> bool:
    """Whether the corner turns left and covers no other. Points are complex numbers."""
    sides = ear[[1, 2, 0]] - ear
    if (sides[0].conjugate() * sides[1]).imag <= 0:
        return False
    offsets = outline[:, None] - ear
    return not (((sides.conjugate() * offsets).imag >= 0) & (offsets != 0)).all(axis=1).any()

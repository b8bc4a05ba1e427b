"""Finds the surfaces under a lattice of points, for what grows on the ground or laps against it."""

from typing import NamedTuple

import numpy as np

from brodilka.core.arrays import Floats, Ints


class SurfaceSamples(NamedTuple):
    """One row for each place where a triangle lies over or under a point, by point and then upward."""

    point: Ints  # index into the flattened lattice
    triangle: Ints
    weights: Floats  # (n, 3) of the triangle's corners
    height: Floats


def sample_surfaces(
    triangles: Floats, low: Floats, spacing: Floats | float, points: Floats
) -> SurfaceSamples:
    """`points` is (columns, rows, 2) of x and z. Each lies in its own cell of a lattice from `low`."""
    shape = np.array(points.shape[:2])
    a, b, c = triangles[:, 0, ::2], triangles[:, 1, ::2], triangles[:, 2, ::2]
    first = np.clip((np.minimum(np.minimum(a, b), c) - low) // spacing, 0, shape).astype(np.int64)
    last = np.clip((np.maximum(np.maximum(a, b), c) - low) // spacing + 1, 0, shape).astype(np.int64)
    area = _cross(b - a, c - a)
    counts = (last - first).prod(axis=1) * (np.abs(area) > 1e-9)
    triangle = np.repeat(np.arange(len(triangles)), counts)
    within = np.arange(len(triangle)) - np.repeat(counts.cumsum() - counts, counts)
    column, row = np.divmod(within, (last - first)[triangle, 1])
    point = (first[triangle, 0] + column) * shape[1] + first[triangle, 1] + row
    offset = points.reshape(-1, 2)[point] - a[triangle]
    toward_b = _cross(offset, (c - a)[triangle]) / area[triangle]
    toward_c = _cross((b - a)[triangle], offset) / area[triangle]
    inside = np.minimum(np.minimum(toward_b, toward_c), 1 - toward_b - toward_c) >= -1e-9
    weights = np.stack([1 - toward_b - toward_c, toward_b, toward_c], axis=1)[inside]
    triangle = triangle[inside]
    point, height = point[inside], (triangles[triangle, :, 1] * weights).sum(axis=1)
    order = np.lexsort((height, point))
    return SurfaceSamples(point[order], triangle[order], weights[order], height[order])


def lattice(shape: tuple[int, int]) -> Floats:
    """(columns, rows, 2): each cell's column and row."""
    return np.moveaxis(np.indices(shape, float), 0, -1)


def _cross(first: Floats, second: Floats) -> Floats:
    return first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]

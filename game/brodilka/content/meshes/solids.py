"""Finds which triangles of an imported mesh bound closed solids."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from brodilka.core.arrays import Floats, Ints, Mask

WELD = 1e-6  # of the mesh's extent; corners nearer than this are one vertex
_SCRAMBLE = np.array(
    [0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9, 0xD6E8FEB86659FD93], np.uint64
)


def label_solids(triangles: Floats, owners: Ints) -> Ints:
    """A number for each watertight, outward-wound piece, and -1 for every other triangle."""
    if not len(triangles):
        return owners
    vertices = _welded(triangles, owners)
    starts, ends = vertices.ravel(), np.roll(vertices, -1, axis=1).ravel()
    _, edges = np.unique(
        np.minimum(starts, ends) * len(starts) + np.maximum(starts, ends), return_inverse=True
    )
    count, faces = len(triangles), np.arange(len(edges)) // 3
    touching = coo_array(
        (np.ones(len(edges), bool), (faces, count + edges)), shape=(count + edges.max() + 1,) * 2
    )
    _, pieces = np.unique(connected_components(touching, directed=False)[1][:count], return_inverse=True)

    # On a closed surface that is wound one way, each edge is walked as often forward as back.
    is_rim = np.bincount(edges, np.sign(ends - starts))[edges] != 0
    closed = np.bincount(pieces[faces], is_rim) == 0
    low, high = np.full((len(closed), 3), np.inf), np.full((len(closed), 3), -np.inf)
    np.minimum.at(low, pieces, triangles.min(axis=1))
    np.maximum.at(high, pieces, triangles.max(axis=1))
    cones = np.linalg.det(triangles - low[pieces, None])
    volume, noise = np.bincount(pieces, cones), np.bincount(pieces, np.abs(cones)) * 1e-9
    solid = closed & (volume > noise)
    solid &= ~_hollow(solid, closed & (volume < -noise), low, high)
    return np.where(solid, np.cumsum(solid) - 1, -1)[pieces]


def _welded(triangles: Floats, owners: Ints) -> Ints:
    corners = triangles.reshape(-1, 3) - triangles.min(axis=(0, 1))
    cells = np.rint(corners / (corners.max() * WELD or 1))
    # One number sorts fastest.
    keys = np.column_stack([cells, owners.repeat(3)]).astype(np.uint64) @ _SCRAMBLE
    return np.unique(keys, return_inverse=True)[1].reshape(-1, 3)


def _hollow(solid: Mask, cavity: Mask, low: Floats, high: Floats) -> Mask:
    """The outer skin of a sealed room encloses an inward-wound one, and is not solid inside."""
    hollow = np.zeros_like(solid)
    cavity_low, cavity_high = low[cavity], high[cavity]
    for piece in np.flatnonzero(solid) if cavity.any() else ():
        hollow[piece] = ((low[piece] <= cavity_low) & (cavity_high <= high[piece])).all(axis=1).any()
    return hollow

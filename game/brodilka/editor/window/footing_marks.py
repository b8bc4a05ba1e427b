"""Turns a species' footing into coloured triangles that lie on the ground."""

import numpy as np

from brodilka.content.meshes.mesh import rgb
from brodilka.core.arrays import Floats, Ints
from brodilka.editor.footing import DROP, HOP, REFUSE, Footing
from brodilka.nav.spots import CELL
from brodilka.nav.survey import SIDES

LEGEND = {
    "walks": "#0fa39a",
    "cannot get to": "#7b4fc0",
    "hops up": "#ffffff",
    "drops down": "#ffd92e",
    "refuses": "#ff3b3b",
}
MAX_TILES = 24_000  # round the focus; the edges are drawn everywhere
LIFT = 0.05  # metres above the ground
# Triangles in cells from a spot: toward the side that they mark, then along it.
SQUARE = np.array([[[-1, -1], [1, -1], [1, 1]], [[-1, -1], [1, 1], [-1, 1]]])
TILE = SQUARE * 0.5
BAR = SQUARE * (0.2, 0.5) + (0.3, 0)
ARROW = np.array([[[-0.3, -0.42], [0.5, 0], [-0.3, 0.42]]])


def footing_marks(footing: Footing, focus: Floats, reachable_only: bool) -> tuple[Floats, Floats]:
    """Corners (n, 3, 3) and their colours (n, 3, 4), in the order to draw them."""
    distances = np.linalg.norm((footing.points - focus)[:, ::2], axis=1)
    farthest = np.partition(distances, MAX_TILES)[MAX_TILES] if len(distances) > MAX_TILES else np.inf
    near, marked = distances <= farthest, footing.reachable | (not reachable_only)
    cut_off = np.flatnonzero(near & marked & ~footing.reachable)
    marks = [
        _marks(footing, np.flatnonzero(near & footing.reachable), TILE, footing.sizes, "walks", 0.5),
        _marks(footing, cut_off, TILE, footing.sizes, "cannot get to", 0.6),
    ]
    for kind, shape, name in ((REFUSE, BAR, "refuses"), (HOP, ARROW, "hops up"), (DROP, ARROW, "drops down")):
        for side, (x, z) in enumerate(SIDES):
            spots = _one_to_a_cell(footing, np.flatnonzero(marked & (footing.sides[:, side] == kind)))
            marks.append(
                _marks(footing, spots, shape @ [[x, z], [-z, x]], np.full(len(near), CELL), name, 0.95)
            )
    corners, colors = zip(*marks, strict=True)
    return np.concatenate(corners), np.concatenate(colors)


def _one_to_a_cell(footing: Footing, spots: Ints) -> Ints:
    """Along an edge the spots are too close together for a mark each."""
    return spots[np.unique(footing.points[spots] // CELL, axis=0, return_index=True)[1]]


def _marks(
    footing: Footing, spots: Ints, shape: Floats, sizes: Floats, name: str, alpha: float
) -> tuple[Floats, Floats]:
    across = shape.reshape(-1, 2) * sizes[spots, None, None]
    corners = footing.points[spots, None] + np.insert(across, 1, LIFT, axis=2)
    corners[..., 1] += (footing.slopes[spots, None] * across).sum(axis=2)
    corners = corners.reshape(-1, 3, 3)
    return corners, np.broadcast_to([*rgb(LEGEND[name]), alpha], (len(corners), 3, 4))

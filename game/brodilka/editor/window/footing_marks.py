"""Turns a species' footing into coloured triangles that lie on the ground."""

import numpy as np

from brodilka.content.meshes.mesh import rgb
from brodilka.core.arrays import Floats, Mask
from brodilka.editor.footing import DROP, HOP, REFUSE, Footing
from brodilka.nav.spots import CELL, SIDES

LEGEND = {
    "walks": "#0fa39a",
    "cannot get to": "#7b4fc0",
    "hops up": "#ffffff",
    "drops down": "#ffd92e",
    "refuses": "#ff3b3b",
}
MAX_TILES = 16_000  # round the focus; the edges are drawn everywhere
LIFT = 0.05  # metres above the ground
# Triangles in cells from a spot: toward the side that they mark, then along it.
SQUARE = np.array([[[-1, -1], [1, -1], [1, 1]], [[-1, -1], [1, 1], [-1, 1]]])
TILE = SQUARE * 0.5
BAR = SQUARE * (0.2, 0.5) + (0.3, 0)
ARROW = np.array([[[-0.3, -0.42], [0.5, 0], [-0.3, 0.42]]])


def footing_marks(footing: Footing, focus: Floats, reachable_only: bool) -> tuple[Floats, Floats]:
    """Corners (n, 3, 3) and their colours (n, 3, 4), in the order to draw them."""
    distances = np.linalg.norm((footing.points - focus)[:, ::2], axis=1)
    near = distances <= (
        np.partition(distances, MAX_TILES)[MAX_TILES] if len(distances) > MAX_TILES else np.inf
    )
    marked = footing.reachable | (not reachable_only)
    marks = [
        _marks(footing, near & footing.reachable, TILE, "walks", 0.5),
        _marks(footing, near & marked & ~footing.reachable, TILE, "cannot get to", 0.6),
    ]
    for kind, shape, name in ((REFUSE, BAR, "refuses"), (HOP, ARROW, "hops up"), (DROP, ARROW, "drops down")):
        for side, (x, z) in enumerate(SIDES):
            marks.append(
                _marks(
                    footing, marked & (footing.sides[:, side] == kind), shape @ [[x, z], [-z, x]], name, 0.95
                )
            )
    corners, colors = zip(*marks, strict=True)
    return np.concatenate(corners), np.concatenate(colors)


def _marks(footing: Footing, spots: Mask, shape: Floats, name: str, alpha: float) -> tuple[Floats, Floats]:
    across = shape.reshape(-1, 2) * CELL
    corners = footing.points[spots, None] + np.insert(across, 1, LIFT, axis=1)
    corners[..., 1] += footing.slopes[spots] @ across.T
    corners = corners.reshape(-1, 3, 3)
    return corners, np.broadcast_to([*rgb(LEGEND[name]), alpha], (len(corners), 3, 4))

"""Chooses which creatures are drawn, and how finely, within a budget of triangles."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from brodilka.core.arrays import Ints
from brodilka.view.creatures.motion import Singles
from brodilka.view.engine import Quality

FARTHEST = 400  # body lengths; beyond this a creature is a pixel or two
CULLING_MARGIN = 1.5  # body lengths, for wings, shadows and a tick's movement


class Budget(NamedTuple):
    near_triangles: int
    mesh_triangles: int  # near and far together
    triangles: int  # with the specks too
    specks: int  # two triangles each
    near_range: float  # body lengths
    far_range: float
    rig_levels: tuple[int, int]  # which of a glTF model's levels of detail are near and far


BUDGETS: dict[Quality, Budget] = {
    "low": Budget(7_000, 28_000, 40_000, 12_000, 13, 60, (1, 3)),
    "medium": Budget(80_000, 260_000, 320_000, 50_000, 22, 80, (0, 2)),
    "high": Budget(250_000, 800_000, 1_000_000, 100_000, 34, 110, (0, 2)),
}


class Chosen(NamedTuple):
    rows: Ints  # the creatures in view, those that look largest first
    near: int  # so many of them are drawn in full,
    meshes: int  # up to here they are plain meshes, and the rest are specks


def choose_detail(
    position: Singles,
    bulk: Singles,
    triangles: Singles,
    drawn: NDArray[np.bool_],
    to_clip: Singles,
    budget: Budget,
) -> Chosen:
    """`position` is (3, n), `triangles` is (n, 2), and `to_clip` is Panda3D's view and lens matrix."""
    lens = to_clip[:, [0, 1, 3]]
    across, up, depth = np.einsum("ij,in->jn", lens[:3], position) + lens[3, :, None]
    zoom_x, zoom_y, perspective = np.linalg.norm(lens[:3], axis=0)
    margin = CULLING_MARGIN * bulk
    in_view = (np.abs(across) < depth + margin * np.hypot(zoom_x, perspective)) & drawn
    in_view &= np.abs(up) < depth + margin * np.hypot(zoom_y, perspective)
    rows = np.flatnonzero(in_view)
    lengths_away = depth[rows] / (np.maximum(bulk[rows], 1e-3) * (zoom_y / 1.5))  # 1.5 is a usual lens's zoom
    # NumPy sorts 16-bit keys in linear time.
    keys = (lengths_away.clip(0, FARTHEST) * 64).astype(np.uint16)
    order = np.argsort(keys, kind="stable")
    near, meshes, visible = np.searchsorted(
        keys[order], np.multiply((budget.near_range, budget.far_range, FARTHEST), 64).astype(np.uint16)
    )
    rows = rows[order[:visible]]
    near_cost = np.cumsum(triangles[rows[:near], 0])
    near = np.searchsorted(near_cost, budget.near_triangles)
    left = min(budget.mesh_triangles, budget.triangles - 2 * min(len(rows), budget.specks))
    left -= near_cost[near - 1] if near else 0
    far_cost = triangles[rows[near:meshes], 1] + 2  # with a shadow
    # The last one may overrun the budget, so that even the heaviest model is drawn when it is nearest.
    meshes = near + np.searchsorted(np.cumsum(far_cost) - far_cost, left)
    return Chosen(rows[: meshes + budget.specks], int(near), int(meshes))

"""Small pictures of each glTF creature from all round, for the cards that stand in for it far away."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from panda3d.core import Texture

from brodilka.content.meshes.mesh import Sampler, rotation_matrix
from brodilka.view.creatures.portrait import paint_view
from brodilka.view.creatures.rigs import Rigged, painted_figure, rig_figure
from brodilka.view.nodes import picture_texture

VIEWS, TILE = 12, 32  # as in speck.vert; and pixels along the side of each
LEVEL = 2  # of detail
TILT = 10  # degrees from above


def card_reach(shown: Rigged) -> float:
    """Half of the side of its card, in metres. The card's middle is at half of its height."""
    x, y, z = rig_figure(shown, LEVEL).points.T
    across = np.hypot(x, z)
    upward = np.abs(y - shown.height / 2) + across * np.sin(np.radians(TILT))
    return 1.04 * float(max(across.max(), upward.max()))


def impostor_texture(rigs: Sequence[Rigged]) -> Texture:
    """A row of views for each, from the bottom up."""
    rows = [_views(shown) for shown in reversed(rigs)] or [np.zeros((1, 1, 4), np.uint8)]
    return picture_texture(np.concatenate(rows), Sampler("clamp", "clamp"))


@lru_cache(maxsize=16)
def _views(shown: Rigged) -> NDArray[np.uint8]:
    """It starts facing away, and turns to its right."""
    figure, coat = painted_figure(shown, LEVEL)
    scale, tiles = TILE / 2 / card_reach(shown), []
    for view in range(VIEWS):
        turn = rotation_matrix((-TILT, 0, 0)) @ rotation_matrix((0, 360 * view / VIEWS, 0))
        corners = ((figure.points - (0, shown.height / 2, 0)) @ turn.T)[:, :2] * (scale, -scale) + TILE / 2
        paper = np.zeros((TILE, TILE, 4), np.uint8)
        paper[..., :3] = 255 * figure.colors[0, :3]  # so that its outline does not blend with black
        tiles.append(paint_view(figure, turn, corners, paper, coat))
    return np.concatenate(tiles, axis=1)

"""A water object's surface, which knows the depth beneath it and so where the shore is."""

import numpy as np
from panda3d.core import NodePath, TransparencyAttrib

from brodilka.content.level.objects import Water
from brodilka.view.nodes import triangle_node
from brodilka.view.scenery.chunks import Chunks
from brodilka.view.scenery.surface_samples import lattice, sample_surfaces
from brodilka.view.shaders import load_shader

SPACING = 0.5  # metres between soundings
MAX_SOUNDINGS = 600
BANK = 1.0  # metres; a surface higher than this over the water is a bridge or a cliff, not its bed


def water_node(water: Water, chunks: Chunks) -> NodePath:
    x, level, z = water.position
    size = np.array(water.size)
    cells = np.ceil(size / max(SPACING, np.sqrt(size.prod() / MAX_SOUNDINGS))).astype(int)
    low, spacing = (x, z) - size / 2, size / cells
    points = low + lattice((cells[0] + 1, cells[1] + 1)) * spacing
    beds = [np.empty((0, 3, 3)), *(mesh.triangles for mesh in chunks.colliders_over(low, low + size))]
    hits = sample_surfaces(np.concatenate(beds), low - spacing / 2, spacing, points)
    depth = np.full(points.size // 2, water.depth)
    is_bed = hits.height < level + BANK
    np.minimum.at(depth, hits.point[is_bed], level - hits.height[is_bed])

    number = np.arange(len(depth)).reshape(points.shape[:2])
    corners = number[:-1, :-1], number[:-1, 1:], number[1:, 1:], number[1:, :-1]
    quads = np.stack(corners, axis=-1).reshape(-1, 4)
    wet = quads[(depth[quads] > 0).any(axis=1)]
    vertices = np.insert(points, 1, level, axis=2)
    node = triangle_node({"vertex": vertices, "depth": depth[:, None]}, wet[:, [(0, 1, 2), (0, 2, 3)]])
    node.set_shader(load_shader("water"))
    node.set_two_sided(True)
    node.set_transparency(TransparencyAttrib.M_alpha)
    return node

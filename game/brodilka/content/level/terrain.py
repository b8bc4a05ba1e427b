"""A terrain object's heights and triangles."""

import numpy as np

from brodilka.content.level.objects import Terrain
from brodilka.content.meshes.mesh import Mesh, normals, rgb
from brodilka.core.arrays import Floats, Ints, Mask

GRASS, CLIFF, CLIFF_SEAM = "#82b456", "#d9b087", "#bb9a8c"
SEAM_SPACING = 7.0  # metres between the bands of rock in a cliff
FACETING = 0.4  # 0 blends paint smoothly, and 1 gives each triangle one colour
GENERATED_SPACING = 2.0  # metres between generated points
MAX_GENERATED_POINTS = 129


def terrain_heights(terrain: Terrain) -> Floats:
    """(rows along Z, columns along X), in metres above the terrain's position."""
    if terrain.heights:
        return np.array(terrain.heights, float)
    columns, rows = (min(int(side / GENERATED_SPACING) + 2, MAX_GENERATED_POINTS) for side in terrain.size)
    x, z = terrain_grid(terrain, (rows, columns))
    heights = np.zeros_like(x)
    dice = np.random.RandomState(terrain.seed)  # its stream is frozen, so a level keeps its hills
    for wavelength, share in ((47, 0.4), (31, 0.3), (19, 0.2), (11, 0.1)):
        angle, phase = dice.uniform(0, 2 * np.pi, 2)
        heights += share * np.sin((x * np.cos(angle) + z * np.sin(angle)) * 2 * np.pi / wavelength + phase)
    return heights * terrain.hills


def terrain_grid(terrain: Terrain, shape: tuple[int, ...]) -> tuple[Floats, Floats]:
    """The x and z of each height, relative to the terrain's centre."""
    width, depth = terrain.size
    x, z = np.meshgrid(np.linspace(-0.5, 0.5, shape[1]) * width, np.linspace(-0.5, 0.5, shape[0]) * depth)
    return x, z


def heights_at(terrain: Terrain, x: Floats, z: Floats) -> Floats:
    """On the terrain's own triangles, holes or not. All three are measured from its position."""
    heights = terrain_heights(terrain)
    cells = np.subtract(heights.shape, 1)
    along_z = np.clip(z / terrain.size[1] + 0.5, 0, 1) * cells[0]
    along_x = np.clip(x / terrain.size[0] + 0.5, 0, 1) * cells[1]
    row, column = np.minimum(along_z.astype(int), cells[0] - 1), np.minimum(along_x.astype(int), cells[1] - 1)
    far, right = along_z - row, along_x - column
    near_left, near_right = heights[row, column], heights[row, column + 1]
    far_left, far_right = heights[row + 1, column], heights[row + 1, column + 1]
    plane = near_left + (near_right - near_left) * right + (far_left - near_left) * far
    twist = near_left + far_right - near_right - far_left
    refolded = _is_refolded(near_left, far_left, far_right, near_right)
    fold = np.where(refolded, np.maximum(far + right - 1, 0), np.minimum(far, right))
    return plane + twist * fold


def terrain_mesh(terrain: Terrain) -> Mesh:
    heights = terrain_heights(terrain)
    x, z = terrain_grid(terrain, heights.shape)
    corners = _corners(heights)
    cells = np.stack([x, heights, z], axis=-1).reshape(-1, 3)[corners]

    def window(disc_x: float, disc_z: float, radius: float) -> tuple[slice, slice]:
        rows = np.searchsorted(z[:, 0], (disc_z - radius, disc_z + radius))
        columns = np.searchsorted(x[0], (disc_x - radius, disc_x + radius))
        return slice(max(rows[0] - 1, 0), rows[1]), slice(max(columns[0] - 1, 0), columns[1])

    paint = np.tile(rgb(terrain.color or GRASS), (*heights.shape, 1))
    for disc_x, disc_z, radius, color in terrain.paint:
        near = window(disc_x, disc_z, radius)
        reach = np.hypot(x[near] - disc_x, z[near] - disc_z) / radius
        paint[near] += (rgb(color) - paint[near]) * np.clip((1 - reach) * 3, 0, 1)[..., None]
    kept = np.ones(corners.shape[:3], bool)
    for disc_x, disc_z, radius in terrain.holes:
        near = window(disc_x, disc_z, radius)
        middles = cells[near].mean(axis=3)
        kept[near] &= np.hypot(middles[..., 0] - disc_x, middles[..., 2] - disc_z) > radius

    triangles = cells[kept]
    colors = paint.reshape(-1, 3)[corners[kept]]
    colors += (colors.mean(axis=1, keepdims=True) - colors) * FACETING
    colors = _bare_where_steep(triangles, colors)
    return Mesh(triangles + terrain.position, colors, np.full(len(triangles), -1))


def _corners(heights: Floats) -> Ints:
    """(rows, columns, 2, 3) point numbers."""
    points = np.arange(heights.size).reshape(heights.shape)
    clockwise = np.stack([points[:-1, :-1], points[1:, :-1], points[1:, 1:], points[:-1, 1:]], axis=-1)
    refolded = _is_refolded(*np.moveaxis(heights.ravel()[clockwise], -1, 0))
    clockwise[refolded] = np.roll(clockwise[refolded], 1, axis=-1)
    return clockwise[..., [(0, 1, 2), (0, 2, 3)]]


def _is_refolded(near_left: Floats, far_left: Floats, far_right: Floats, near_right: Floats) -> Mask:
    """Which cells fold from far left to near right. The more level diagonal keeps cliffs even."""
    return np.abs(far_left - near_right) < np.abs(near_left - far_right)


def _bare_where_steep(triangles: Floats, colors: Floats) -> Floats:
    """Rock shows where the ground is about too steep to walk."""
    seam = 0.5 + 0.5 * np.sin(triangles[..., 1].mean(axis=1) * 2 * np.pi / SEAM_SPACING)
    rock = rgb(CLIFF) + (rgb(CLIFF_SEAM) - rgb(CLIFF)) * seam[:, None]
    steepness = np.clip((0.76 - normals(triangles)[:, 1]) / 0.06, 0, 1)
    return colors + (rock[:, None] - colors) * steepness[:, None, None]

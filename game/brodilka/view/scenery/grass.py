"""Grass that sways: short on any green ground, and tall where it is food, until that is grazed down."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from panda3d.core import BoundingBox, GeomEnums, NodePath, Texture

from brodilka.content.level.objects import Food, Water
from brodilka.content.meshes.mesh import normals, rgb
from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.view.nodes import shown_within, triangle_node
from brodilka.view.scenery.chunks import Chunks
from brodilka.view.scenery.detail import Detail
from brodilka.view.scenery.surface_samples import SurfaceSamples, lattice, sample_surfaces
from brodilka.view.shaders import load_shader

TILE = 12.0  # metres along a side
TILES_A_FRAME = 1  # are sown once the first view is complete
FLAT_ENOUGH = 0.8  # the upward part of the ground's normal
HEADROOM = 0.7  # metres; nothing grows closer under another surface
PATCH_HEIGHT = 1.5  # metres above and below a food patch's position that belong to it
FOOD_ROOT, FOOD_TIP = "#4f9a45", "#b9dc5e"

Tile = tuple[int, int]


class Tuft(NamedTuple):
    blades: int
    height: float  # metres
    width: float
    spread: float


LAWN, FOOD = Tuft(3, 0.2, 0.035, 0.13), Tuft(3, 0.34, 0.06, 0.22)  # a bug must show above it


class Grass:
    def __init__(self, parent: NodePath, chunks: Chunks, detail: Detail) -> None:
        self._chunks, self._detail = chunks, detail
        self._root = parent.attach_new_node("grass")
        self._root.set_shader(load_shader("grass", "solid"))
        self._root.set_two_sided(True)
        self._tiles: dict[Tile, NodePath] = {}
        self._stale: set[Tile] = set()
        self._due: list[Tile] = []  # to be sown, the nearest last
        self._eye_tile: Tile | None = None
        self._patches, self._waters = np.empty((0, 4)), np.empty((0, 6))
        self._cells = np.empty((0, 3))
        self._grown = Texture("grown")
        self._root.set_shader_input("grown", self._grown)
        self.graze(np.empty(0))

    @property
    def settled(self) -> bool:
        return self._eye_tile is not None and not self._due

    def lay_out(self, foods: Sequence[Food], waters: Sequence[Water]) -> None:
        patches = np.array([(*food.position, food.radius) for food in foods]).reshape(-1, 4)
        pools = np.array([(*water.position, *water.size, water.depth) for water in waters]).reshape(-1, 6)
        if not (np.array_equal(patches, self._patches) and np.array_equal(pools, self._waters)):
            self._patches, self._waters = patches, pools
            self._sow_again(set(self._tiles))

    def use_cells(self, cells: Floats) -> None:
        """Say where the cells of food are, whose amounts `graze` will be given."""
        if not np.array_equal(cells, self._cells):
            self._cells = cells
            self._sow_again(set(self._tiles))

    def graze(self, amounts: Floats) -> None:
        if self._grown.get_x_size() != len(amounts) + 1 or not self._grown.has_ram_image():
            self._grown.setup_buffer_texture(
                len(amounts) + 1, Texture.T_float, Texture.F_r32, GeomEnums.UH_dynamic
            )
        self._grown.set_ram_image(np.concatenate([[1], amounts], dtype=np.float32))

    def disturb(self, bounds: Floats) -> None:
        """The ground has changed within these (n, 2, 3) boxes."""
        tiles = np.array(list(self._tiles)).reshape(-1, 1, 2)
        touched = ((bounds[:, 0, ::2] // TILE <= tiles) & (tiles <= bounds[:, 1, ::2] // TILE)).all(axis=2)
        self._sow_again({(x, z) for x, z in tiles[np.nonzero(touched)[0], 0].tolist()})

    def clear(self) -> None:
        """The next view is sown all at once, as the first is."""
        self._root.node().remove_all_children()
        self._tiles, self._stale, self._eye_tile = {}, set(), None

    def follow(self, eye: Floats) -> None:
        """Sow the tiles that have come near, and drop those left behind."""
        here = int(eye[0] // TILE), int(eye[2] // TILE)
        first_view = not self._tiles
        if here != self._eye_tile:
            self._eye_tile = here
            wanted = self._tiles_near(here)
            for tile in self._tiles.keys() - wanted:
                self._tiles.pop(tile).remove_node()
            self._due = [tile for tile in wanted if tile not in self._tiles or tile in self._stale]
        for _ in range(len(self._due) if first_view else min(TILES_A_FRAME, len(self._due))):
            tile = self._due.pop()
            if tile in self._tiles:
                self._tiles[tile].remove_node()
            self._tiles[tile] = self._sow(tile)
            self._stale.discard(tile)

    def _sow_again(self, tiles: set[Tile]) -> None:
        self._stale |= tiles
        self._eye_tile = None

    def _tiles_near(self, here: Tile) -> list[Tile]:
        """Those that may show grass from anywhere in this one, the farthest first."""
        count = int(self._detail.food_reach // TILE) + 1
        steps = lattice((2 * count + 1, 2 * count + 1)).reshape(-1, 2) - count
        steps = steps[np.argsort(-np.hypot(*steps.T))]
        gaps = np.hypot(*np.maximum(np.abs(steps) - 1, 0).T) * TILE
        to_patches = np.abs((steps[:, None] + here + 0.5) * TILE - self._patches[:, :3:2]).max(axis=2)
        has_food = (to_patches < self._patches[:, 3] + TILE / 2).any(axis=1)
        near = gaps < np.where(has_food, self._detail.food_reach, self._detail.lawn_reach)
        return [(int(x), int(z)) for x, z in steps[near] + here]

    def _sow(self, tile: Tile) -> NodePath:
        node, low = self._root.attach_new_node("tile"), np.array(tile) * TILE
        dice = np.random.default_rng(np.array(tile) % 2**16)
        roots, colors = self._open_ground(low, dice)
        offsets = roots[:, None] - self._patches[:, :3]
        in_patch = np.hypot(offsets[..., 0], offsets[..., 2]) < self._patches[:, 3]
        is_food = (in_patch & (np.abs(offsets[..., 1]) < PATCH_HEIGHT + self._patches[:, 3] / 2)).any(axis=1)
        is_green = colors[:, 1] > 1.08 * np.maximum(colors[:, 0], colors[:, 2])
        clumps = np.sin(roots[:, 0] * 0.9 + 2 * np.sin(roots[:, 2] * 0.5)) * np.sin(roots[:, 2] * 0.8)
        is_lawn = is_green & ~is_food & (dice.random(len(roots)) < 0.6 + 0.5 * clumps)
        if is_lawn.any():
            shades = colors[is_lawn, None] * np.array([[0.88, 0.93, 0.9], [1.16, 1.12, 1.08]])
            blades = _blades(roots[is_lawn], shades, np.zeros(is_lawn.sum()), LAWN, dice)
            _plant(node, blades, roots[is_lawn], self._detail.lawn_reach)
        if is_food.any():
            brightness = dice.uniform(0.9, 1.08, (is_food.sum(), 1, 1))
            shades = np.array([rgb(FOOD_ROOT), rgb(FOOD_TIP)]) * brightness
            blades = _blades(roots[is_food], shades, self._cells_of(roots[is_food]), FOOD, dice)
            _plant(node, blades, roots[is_food], self._detail.food_reach)
        return node

    def _open_ground(self, low: Floats, dice: np.random.Generator) -> tuple[Floats, Floats]:
        """Scattered points on level, dry, uncovered ground, and its colour at each."""
        meshes = list(self._chunks.colliders_over(low, low + TILE))
        if not meshes:
            return np.empty((0, 3)), np.empty((0, 3))
        across = self._detail.tufts_across
        points = low + (lattice((across, across)) + dice.random((across, across, 2))) * TILE / across
        triangles = np.concatenate([mesh.triangles for mesh in meshes])
        hits = sample_surfaces(triangles, low, TILE / across, points)
        x, z = points.reshape(-1, 2)[hits.point].T
        roots = np.stack([x, hits.height, z], axis=1)
        upward = normals(triangles[hits.triangle])[:, 1]
        usable = (upward > FLAT_ENOUGH) & _uncovered(hits) & ~self._submerged(roots)
        corners = np.concatenate([mesh.colors for mesh in meshes])[hits.triangle]
        return roots[usable], (corners * hits.weights[..., None]).sum(axis=1)[usable]

    def _submerged(self, roots: Floats) -> Mask:
        offsets = roots[:, None] - self._waters[:, :3]
        over = (np.abs(offsets[..., ::2]) < self._waters[:, 3:5] / 2).all(axis=2)
        return (over & (offsets[..., 1] < 0) & (offsets[..., 1] > -self._waters[:, 5])).sum(axis=1) > 0

    def _cells_of(self, roots: Floats) -> Ints:
        """Each root's nearest cell, counting from 1; 0 where there is none."""
        low, high = roots[:, ::2].min(axis=0) - 1, roots[:, ::2].max(axis=0) + 1
        near = np.flatnonzero(((self._cells[:, ::2] >= low) & (self._cells[:, ::2] <= high)).all(axis=1))
        if not len(near):
            return np.zeros(len(roots), np.int64)
        cells = self._cells[near]
        return near[((cells**2).sum(axis=1) - 2 * roots @ cells.T).argmin(axis=1)] + 1


def _uncovered(hits: SurfaceSamples) -> Mask:
    return (np.diff(hits.point, append=np.inf) > 0) | (np.diff(hits.height, append=np.inf) > HEADROOM)


def _blades(
    roots: Floats, shades: Floats, cells: Floats | Ints, tuft: Tuft, dice: np.random.Generator
) -> NodePath:
    """A triangle for each blade. `shades` is (n, 2, 3): each tuft's colour at the root and at the tip."""
    shape = (len(roots), tuft.blades)
    angles = np.arange(tuft.blades) * 2 * np.pi / tuft.blades + dice.uniform(0, 7, (len(roots), 1))
    outward = np.stack([np.cos(angles), np.zeros(shape), np.sin(angles)], axis=-1)
    sideways = outward[..., ::-1] * (-tuft.width, 0, tuft.width)
    foot = outward * tuft.spread * 0.35
    tip = (outward * tuft.spread + (0, tuft.height, 0)) * dice.uniform(0.6, 1.2, (*shape, 1))
    blade = np.empty((*shape, 3, 4))
    blade[..., :3] = np.stack([foot - sideways, foot + sideways, tip], axis=2)
    blade[..., 3] = cells[:, None, None]
    vertices = np.broadcast_to(roots[:, None, None], (*shape, 3, 3))
    colors = np.broadcast_to(shades[:, None, (0, 0, 1)], vertices.shape)
    return triangle_node({"vertex": vertices, "color": colors, "blade": blade})


def _plant(tile: NodePath, blades: NodePath, roots: Floats, reach: float) -> None:
    low, high = roots.min(axis=0) - FOOD.height * 2, roots.max(axis=0) + FOOD.height * 2
    blades.node().set_bounds(BoundingBox(tuple(low), tuple(high)))  # its vertices are only the roots
    blades.set_shader_input("reach", reach)
    shown_within(blades, (low + high) / 2, reach + float(np.linalg.norm(high - low)) / 3).reparent_to(tile)

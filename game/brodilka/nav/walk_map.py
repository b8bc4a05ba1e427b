"""The remembered answers of collision rays: where there is ground, and how much room there is on it.

Tiles are baked when somebody comes near, so a huge level costs only what is walked on. Each is made from
the scenery round it alone, so no answer depends on which others are baked, or in what order.
"""

from copy import copy
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from brodilka.core.arrays import Floats
from brodilka.core.tables import Table
from brodilka.nav.bake.area import Area
from brodilka.nav.bake.scenery import Scenery
from brodilka.nav.bake.tile import BakedTile, bake_open_ground, bake_tile, is_open_ground
from brodilka.nav.leaves import Leaves
from brodilka.nav.spot_table import Place, SpotTable, tiles_under
from brodilka.nav.spots import EVEN, OPEN, TILE, USUAL, Gate, Grid
from brodilka.nav.tile_cache import TileCache
from brodilka.physics.rays import Rays

WELL_BEGUN = 0.5  # the share of a level's tiles that may be left to bake
CROWD_A_TILE = 64
MOST_TILES = 100  # of a level that is ever baked whole
CORNERS = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])


class WalkMap:
    def __init__(self, rays: Rays, waters: Floats, fires: Floats, leaves: Leaves) -> None:
        """`waters` are boxes, as (n, 2, 3) corners, and `fires` are (n, 4) middles and radii."""
        self.rays, self.table = rays, SpotTable(rays.low, rays.high)
        self._scenery, self._cache = Scenery(rays, waters, fires, leaves.doorways), TileCache(rays.origin)
        self.leaves = leaves

    def with_leaves(self, leaves: Leaves) -> "WalkMap":
        """The same tiles, under another world's doors."""
        twin = copy(self)
        twin.leaves = leaves
        return twin

    @property
    def grid(self) -> Grid:
        """To plan by: each door is taken to be where it is going."""
        return self._under(self.leaves.planned)

    @property
    def solid_grid(self) -> Grid:
        """To look and to step by: each door is where it is now."""
        return self._under(self.leaves.solid)

    def prepare(self, layer: int, points_xz: ArrayLike, reach: float = TILE / 2) -> None:
        """Bake all within a reach of some points; at most half a tile."""
        corners = np.reshape(points_xz, (-1, 1, 2)) + CORNERS * reach
        tiles = tiles_under(corners.reshape(-1, 2))
        tiles = tiles[((tiles >= self.table.first) & (tiles <= self.table.last)).all(axis=1)]
        for tile in np.unique(tiles[~self.table.is_baked(layer, tiles)] @ (1, 1j)).tolist():
            self._bake((layer, int(tile.real), int(tile.imag)))

    def prepare_box(self, layer: int, low_xz: ArrayLike, high_xz: ArrayLike) -> list[Place]:
        """Bake all between two corners, and return the tiles."""
        first, last = tiles_under(np.array([low_xz, high_xz], float))
        places = _places(layer, np.maximum(first, self.table.first), np.minimum(last, self.table.last))
        for place in places:
            self._bake(place)
        return places

    def finish_for(self, creatures: int) -> None:
        """While loading: bake the rest of a level that is well begun, or that this many will soon overrun."""
        left = self._left_to_bake()
        if len(left) <= max(WELL_BEGUN * self._tile_count(), creatures / CROWD_A_TILE):
            for place in left:
                self._bake(place)

    def bake_ahead(self) -> None:
        """In a spare moment, bake one more tile, so that no creature has to wait for it later."""
        for place in self._left_to_bake()[:1]:
            self._bake(place)

    def _under(self, gates: Table[Gate]) -> Grid:
        baked = self.table.grid
        return Grid(baked.extent, baked.tiles, baked.columns, baked.spots, gates) if len(gates) else baked

    def _tile_count(self) -> int:
        return int(np.prod(self.table.last - self.table.first + 1))

    def _left_to_bake(self) -> list[Place]:
        every = _places(USUAL, self.table.first, self.table.last) if self._tile_count() <= MOST_TILES else []
        return [place for place in every if place not in self.table.baked]

    def _bake(self, place: Place) -> None:
        if place in self.table.baked:
            return
        layer, x, z = place
        area = self._scenery.area_round(USUAL if layer == EVEN else layer, x, z)
        if is_open_ground(area):
            self._add(place, area, bake_open_ground(self.rays, area, is_even=layer == EVEN))
        elif layer == EVEN:
            self._bake((USUAL, x, z))
            self.table.share(place, (USUAL, x, z))
        else:
            self._add(place, area, self._cached_or_baked(area))

    def _add(self, place: Place, area: Area, tile: BakedTile) -> None:
        spots, columns = self.leaves.doorways.mark(tile.spots, area.margin), tile.columns
        if spots is not tile.spots:  # ground by a door is never crossed unread
            flagged, columns = np.flatnonzero(columns >= OPEN), columns.copy()
            columns[flagged[~spots["is_open"][columns[flagged] - OPEN - 1]]] -= OPEN
        self.table.add(place, BakedTile(tile.shift, columns, spots))

    def _cached_or_baked(self, area: Area) -> BakedTile:
        if not (tile := self._cache.load(path := self._cache.path_of(area))):
            self._cache.store(path, tile := bake_tile(self.rays, area))
        return tile


def _places(layer: int, first: np.ndarray, last: np.ndarray) -> list[Place]:
    return [(layer, x, z) for z, x in product(range(first[1], last[1] + 1), range(first[0], last[0] + 1))]

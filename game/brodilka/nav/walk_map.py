"""The remembered answers of collision rays: where there is ground, and what lies between.

Tiles are baked when somebody comes near, so a huge level costs only what is walked on.
No answer depends on which tiles happen to be baked, or in what order.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.nav.bake.links import bake_links
from brodilka.nav.bake.spots import bake_spots
from brodilka.nav.bake.walls import Walls
from brodilka.nav.spot_table import SpotTable
from brodilka.nav.spots import LINKED, NOWHERE, PROBED, READY, STRIDE_OVER, TILE, TOLERANCE, Grid
from brodilka.physics.rays import Rays

CHUNK = 8  # tiles along the side of the area that is baked in one go
WELL_BEGUN = 0.5  # the share of a level's tiles that may be left to bake
CROWD_A_TILE = 4
MOST_TILES = 1100
SNAP = 3  # columns; how far a point may be from the spot that stands for it


@dataclass(frozen=True)
class Survey:
    """A copy of part of the walk map, for tools."""

    points: Floats  # (n, 3)
    links: Ints  # (n, 4) toward +X, +Z, -X and -Z; -1 for none
    ledges: Floats  # (n, 4) metres; up is positive
    gaps: Floats  # (n, 4) metres of height to pass through
    headroom: Floats

    def passable(self, max_jump: float, max_drop: float, height: float) -> Mask:
        """Which links a creature can take."""
        here, there = self.headroom[:, None], self.headroom[self.links]
        hop = np.where(np.abs(self.ledges) > STRIDE_OVER, np.abs(self.ledges), 0)
        has_room = (there >= height) & (np.where(self.ledges > 0, here, there) >= hop + height)
        within_limits = (self.ledges <= max_jump + TOLERANCE) & (self.ledges >= -max_drop - TOLERANCE)
        return (self.links >= 0) & (self.gaps >= height) & has_room & within_limits

    def nearest(self, point: ArrayLike, within: float = 2.0) -> int:
        distances = np.linalg.norm(self.points - np.asarray(point), axis=1)
        return int(distances.argmin()) if distances.min(initial=np.inf) <= within else -1


class WalkMap:
    def __init__(self, rays: Rays, is_flooded: Callable[[Floats], Mask]) -> None:
        self.rays, self._is_flooded = rays, is_flooded
        self.table = SpotTable(rays.low, rays.high)
        self._walls = Walls(rays, self.table)

    @property
    def grid(self) -> Grid:
        return self.table.grid

    def prepare(self, points: Floats) -> None:
        """Bake all that a creature at any of these points can ask about."""
        self._make_ready(self.table.tile_at(*self.table.column_at(points)))

    def finish_for(self, creatures: int) -> None:
        """While loading: bake the rest of a level that is well begun, or that this many will soon overrun."""
        left = np.count_nonzero(self.grid.tiles["stage"][self._level_tiles] < LINKED)
        if left <= max(WELL_BEGUN * len(self._level_tiles), creatures / CROWD_A_TILE):
            self._make_ready(self._level_tiles)

    def bake_ahead(self) -> None:
        """In a spare moment, bake one more tile, so that no creature has to wait for it later."""
        self._make_ready(self._before(READY, self._level_tiles)[:1])

    @cached_property
    def _level_tiles(self) -> Ints:
        """All the tiles under the level, or none if it is too large to bake whole."""
        column_x, column_z = self.table.column_at(np.array([self.rays.low, self.rays.high]))
        (first_x, last_x), (first_z, last_z) = column_x // TILE, column_z // TILE
        if (last_x - first_x + 1) * (last_z - first_z + 1) > MOST_TILES:
            return np.empty(0, int)
        tile_z, tile_x = np.mgrid[first_z : last_z + 1, first_x : last_x + 1]
        return (tile_z * self.table.tiles_x + tile_x).ravel()

    def spots_at(self, points: Floats) -> Ints:
        """In each point's column, the spot nearest in height, of whatever kind."""
        columns = self.table.column_at(points)
        self._probe(self.table.tile_at(*columns))
        return self.table.nearest(*columns, points[:, 1], good_only=False)

    def spots_round(self, point: Floats) -> Ints:
        """The good spots near a point and in sight of it, nearest first."""
        self.prepare(point[None])
        column_x, column_z = self.table.column_at(point[None])
        step_x, step_z = np.mgrid[-SNAP : SNAP + 1, -SNAP : SNAP + 1].reshape(2, -1)
        spots = self.table.nearest(
            column_x + step_x, column_z + step_z, np.full(len(step_x), point[1]), good_only=True
        )
        spots = spots[spots != NOWHERE]
        points, lift = self.table.points(spots), (0, STRIDE_OVER, 0)
        hidden = self.rays.cast(np.broadcast_to(point + lift, points.shape), points + lift) < 1
        return spots[~hidden][np.argsort(np.linalg.norm(points[~hidden] - point, axis=1), kind="stable")]

    def survey(self, low_xz: ArrayLike, high_xz: ArrayLike) -> Survey:
        corners = np.insert(np.array([low_xz, high_xz], float), 1, 0, axis=1)
        (first_x, last_x), (first_z, last_z) = self.table.column_at(corners)
        column_x, column_z = np.mgrid[first_x : last_x + 1, first_z : last_z + 1].reshape(2, -1)
        self._link(self.table.tile_at(column_x, column_z))
        found, spots = self.table.good_spots(column_x, column_z), self.grid.spots
        index = np.full(len(spots), -1)
        index[found] = np.arange(len(found))
        links = index[spots["links"][found]]
        return Survey(
            self.table.points(found),
            links,
            spots["ledges"][found],
            spots["gaps"][found],
            spots["headroom"][found],
        )

    def _make_ready(self, tiles: Ints) -> None:
        if len(tiles := self._before(READY, tiles)):
            self._link(self._around(tiles))
            self.grid.tiles["stage"][tiles] = READY

    def _probe(self, tiles: Ints) -> None:
        for chunk in self._chunks(self._before(PROBED, tiles)):
            bake_spots(self.rays, self._walls, self._is_flooded, self.table, chunk)
            self.grid.tiles["stage"][chunk] = PROBED

    def _link(self, tiles: Ints) -> None:
        tiles = self._before(LINKED, tiles)
        self._probe(self._around(tiles))
        for chunk in self._chunks(tiles):
            bake_links(self.rays, self._walls, self.table, chunk)
            self.grid.tiles["stage"][chunk] = LINKED

    def _before(self, stage: int, tiles: Ints) -> Ints:
        return np.unique(tiles[self.grid.tiles["stage"][tiles] < stage])

    def _around(self, tiles: Ints) -> Ints:
        steps = np.arange(-1, 2)
        return (tiles[:, None, None] + steps[:, None] * self.table.tiles_x + steps).ravel()

    def _chunks(self, tiles: Ints) -> Iterator[Ints]:
        tile_z, tile_x = np.divmod(tiles, self.table.tiles_x)
        chunks = tile_z // CHUNK * self.table.tiles_x + tile_x // CHUNK
        return (tiles[chunks == chunk] for chunk in np.unique(chunks))

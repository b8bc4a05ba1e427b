"""The walk map's growing arrays, read many columns at a time."""

from typing import Any

import numpy as np

from brodilka.core.arrays import Floats, Ints
from brodilka.core.tables import table, table_of
from brodilka.nav.spots import CELL, GOOD, NOWHERE, TILE, VOID, Extent, Grid, Spot, Tile

MARGIN = 4  # tiles round the level, so that no search for neighbours leaves the grid
SKEW = (0.0137, 0.0071)  # metres; keeps the columns off the round numbers where seams and vertices lie


class SpotTable:
    def __init__(self, low: Floats, high: Floats) -> None:
        side = TILE * CELL
        first, last = np.floor(low[::2] / side) - MARGIN, np.floor(high[::2] / side) + MARGIN
        self.corner = first * side + SKEW
        self.tiles_x, self.tiles_z = (last - first + 1).astype(int).tolist()
        extent = {"x": self.corner[0], "z": self.corner[1], "tiles_x": self.tiles_x, "tiles_z": self.tiles_z}
        self._columns, self._spots = TILE * TILE, 1
        tiles = table(Tile, self.tiles_x * self.tiles_z)
        self.grid = Grid(
            table_of(Extent, [extent]),
            tiles,
            np.zeros(self._columns, np.int32),
            np.zeros(self._columns, bool),
            table(Spot, 1),
        )
        self.grid.spots["kind"][NOWHERE] = VOID

    def column_at(self, points: Floats) -> tuple[Ints, Ints]:
        """Points beyond the grid fall in its empty margin."""
        columns = np.floor((points[:, ::2] - self.corner) / CELL)
        border = (MARGIN - 2) * TILE
        last = np.array([self.tiles_x, self.tiles_z]) * TILE - border - 1
        column_x, column_z = np.clip(columns, border, last).astype(int).T
        return column_x, column_z

    def tile_at(self, column_x: Ints, column_z: Ints) -> Ints:
        return column_z // TILE * self.tiles_x + column_x // TILE

    def columns_of(self, tiles: Ints) -> tuple[Ints, Ints]:
        within_z, within_x = np.divmod(np.arange(TILE * TILE), TILE)
        tile_z, tile_x = np.divmod(tiles[:, None], self.tiles_x)
        return (tile_x * TILE + within_x).ravel(), (tile_z * TILE + within_z).ravel()

    def centres(self, column_x: Ints, column_z: Ints, y: Floats | float) -> Floats:
        x, z = self.corner[0] + (column_x + 0.5) * CELL, self.corner[1] + (column_z + 0.5) * CELL
        return np.column_stack([x, np.broadcast_to(y, x.shape), z])

    def columns(self, spots: Ints) -> tuple[Ints, Ints]:
        return self.grid.spots["column_x"][spots], self.grid.spots["column_z"][spots]

    def points(self, spots: Ints) -> Floats:
        return self.centres(*self.columns(spots), self.grid.spots["y"][spots])

    def column_numbers(self, column_x: Ints, column_z: Ints) -> Ints:
        first = self.grid.tiles["first_column"][self.tile_at(column_x, column_z)]
        return first + column_z % TILE * TILE + column_x % TILE

    def tops(self, column_x: Ints, column_z: Ints) -> Ints:
        return self.grid.tops[self.column_numbers(column_x, column_z)]

    def good_spots(self, column_x: Ints, column_z: Ints) -> Ints:
        """Every spot in these columns that can be stood on."""
        layer = self.tops(column_x, column_z)
        found = [layer[:0]]
        while len(layer := layer[layer != NOWHERE]):
            found.append(layer[self.grid.spots["kind"][layer] == GOOD])
            layer = self.grid.spots["below"][layer]
        return np.concatenate(found)

    def nearest(self, column_x: Ints, column_z: Ints, y: Floats, *, good_only: bool) -> Ints:
        """In each column, the spot nearest to a height."""
        spots = self.grid.spots
        best, gap = np.full(len(y), NOWHERE), np.full(len(y), np.inf)
        asking, layer = np.arange(len(y)), self.tops(column_x, column_z)
        while (present := layer != NOWHERE).any():
            asking, layer = asking[present], layer[present]
            distance = np.abs(spots["y"][layer] - y[asking])
            better = distance < gap[asking]
            if good_only:
                better &= spots["kind"][layer] == GOOD
            best[asking[better]], gap[asking[better]] = layer[better], distance[better]
            layer = spots["below"][layer]
        return best

    def add(self, tiles: Ints, column: Ints) -> Ints:
        """Make room for spots in `column` of `columns_of(tiles)`, sorted by column and then from the top."""
        first_column, first_spot = self._columns, self._spots
        self._columns += len(tiles) * TILE * TILE
        self._spots += len(column)
        self.grid = self.grid._replace(
            tops=_grown(self.grid.tops, self._columns),
            open_air=_grown(self.grid.open_air, self._columns),
            spots=_grown(self.grid.spots, self._spots),
        )
        added = np.arange(first_spot, self._spots)
        is_top = np.diff(column, prepend=-1) != 0
        self.grid.tiles["first_column"][tiles] = first_column + np.arange(len(tiles)) * TILE * TILE
        self.grid.tops[first_column + column[is_top]] = added[is_top]
        self.grid.spots["below"][added[~is_top] - 1] = added[~is_top]
        for name, values in zip(("column_x", "column_z"), self.columns_of(tiles), strict=True):
            self.grid.spots[name][added] = values[column]
        return added


def _grown(array: Any, needed: int) -> Any:
    if needed <= len(array):
        return array
    larger = np.zeros(needed * 2, array.dtype)
    larger.view(np.uint8)[: array.nbytes] = array.view(np.uint8)
    return larger

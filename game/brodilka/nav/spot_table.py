"""The walk map's growing arrays, to which baked tiles are added."""

from typing import Any

import numpy as np

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.core.tables import enlarged, table, table_of
from brodilka.nav.bake.tile import BakedTile
from brodilka.nav.spots import (
    FINE_SHIFTS,
    NOWHERE,
    SKEW_X,
    SKEW_Z,
    SKY,
    TILE,
    TILE_SHIFT,
    UNITS,
    VOID,
    Extent,
    Gate,
    Grid,
    Spot,
    Tile,
)

Place = tuple[int, int, int]  # of a tile: its layer, x and z


def tiles_under(points_xz: Floats) -> Ints:
    return np.floor((points_xz - (SKEW_X, SKEW_Z)) / TILE).astype(int)


class SpotTable:
    def __init__(self, low: Floats, high: Floats) -> None:
        self.first, self.last = tiles_under(low[::2]), tiles_under(high[::2])
        tiles_x, tiles_z = (self.last - self.first + 3).tolist()
        first_x, first_z = (self.first - 1).tolist()
        extent = {"first_x": first_x, "first_z": first_z, "tiles_x": tiles_x, "tiles_z": tiles_z}
        tiles: Any = table(Tile, len(FINE_SHIFTS) * tiles_z * tiles_x)
        layers = tiles.reshape(-1, tiles_z, tiles_x)
        layers["shift"][:, [0, -1]] = layers["shift"][:, :, [0, -1]] = TILE_SHIFT
        self._tiles = layers[:, 1:-1, 1:-1]
        self.grid = Grid(
            table_of(Extent, [extent]), tiles, np.zeros(1, np.int32), table(Spot, 1), table(Gate, 0)
        )
        for name, value in {"kind": VOID, "is_lowest": True, "y": -SKY, "top": -SKY, "size": 1}.items():
            self.grid.spots[name][NOWHERE] = value
        self.spot_count = self._column_count = 1
        self.baked: dict[Place, range] = {}  # each one's spots

    def add(self, place: Place, baked: BakedTile) -> None:
        first_column, first_spot = self._column_count, self.spot_count
        self._column_count += len(baked.columns)
        self.spot_count += len(baked.spots)
        self.grid = self.grid._replace(
            columns=_grown(self.grid.columns, self._column_count),
            spots=_grown(self.grid.spots, self.spot_count),
        )
        self.grid.spots[first_spot : self.spot_count].view(np.uint8)[:] = baked.spots.view(np.uint8)
        moved = (baked.columns > 0) * (first_spot - 1) - (baked.columns < 0) * first_column
        self.grid.columns[first_column : self._column_count] = baked.columns + moved
        self._tiles[self._index(place)] = first_column, baked.shift
        self.baked[place] = range(first_spot, self.spot_count)

    def share(self, place: Place, other: Place) -> None:
        """Let a tile be another layer's."""
        self._tiles[self._index(place)] = self._tiles[self._index(other)]
        self.baked[place] = self.baked[other]

    def is_baked(self, layer: int, tiles: Ints) -> Mask:
        return self._tiles["shift"][layer, tiles[:, 1] - self.first[1], tiles[:, 0] - self.first[0]] != 0

    def centres(self, spots: Ints) -> Floats:
        every = self.grid.spots
        x, z, half = every["x"][spots], every["z"][spots], every["size"][spots] / 2
        return np.column_stack(
            [(x + half) / UNITS + SKEW_X, every["y"][spots] / 1000, (z + half) / UNITS + SKEW_Z]
        )

    def _index(self, place: Place) -> Place:
        layer, x, z = place
        return layer, z - self.first[1], x - self.first[0]


def _grown(array: Any, needed: int) -> Any:
    return array if needed <= len(array) else enlarged(array, 2 * needed)

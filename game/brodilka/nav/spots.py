"""The walk map's records, and how to find the spot under a point.

The map is a grid of square columns, which are smaller where the ground has an edge. A column holds a spot
for each solid in it with air above, from the highest down, so floors can lie above floors.
Places are whole units of the lattice, and heights and distances are whole millimetres.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from brodilka.core.kernels import inlined
from brodilka.core.prefetch import hint, prefetch
from brodilka.core.tables import Short, Table, Tiny

UNITS = 16  # of the lattice in a metre
SKEW_X, SKEW_Z = 0.01371, 0.00713  # metres; keeps the lattice off the round numbers where seams lie
TILE_SHIFT, OPEN_SHIFT, CELL_SHIFT = 9, 6, 3  # a side is 2 ** shift units: 32 m, 4 m and 0.5 m
TILE, CELL = 2**TILE_SHIFT / UNITS, 2**CELL_SHIFT / UNITS  # metres; a tile is the unit of baking
REACH = 6.0  # metres; the map is always baked for whatever a creature asks about within this distance

# Each size of body has its own layer of tiles, which is baked only where one of that size goes.
# EVEN is USUAL without its large columns, for tools that want a spot at every step.
USUAL, SMALL, LARGE, EVEN = range(4)
FINE_SHIFTS = (1, 0, 1, 1)  # of the columns along an edge
SMALLEST_USUAL, LARGEST_USUAL = 150, 1000  # mm of radius

# In millimetres.
STRIDE_OVER = 290  # a higher ledge takes a hop
STAIR = 520  # a higher ledge is a wall from below and a brink from above, and bodies keep clear of it
MIN_HEADROOM = 250
SKY = 2**29
BANDS = (MIN_HEADROOM, 500, 700, 1000, 1300, 1600, 2100, 3500)  # heights that clearance is measured for
NO_FIRE = 30_000

# A whole cell under the sky, with no ledge to any such cell beside it, and no wall or fire near. Its column
# carries this flag, so that open ground is crossed without reading its spots.
OPEN = 2**30
OPEN_CLEARANCE = 500  # mm

NOWHERE = 0  # the spot that stands for none

# What a spot is, or why a step to it is refused.
GOOD, VOID, INSIDE, STEEP, CRAMPED, WATER, BLOCKED, TOO_DEEP, TOO_HIGH, DETOUR, BURNING = range(11)
UNBAKED = -1


class Spot:
    """One line of the processor's cache."""

    x: int  # the column's corner
    z: int
    y: int  # of the floor, in the middle
    top: int  # of whatever stands on it in the column: a riser, a kerb or a stone
    ceiling: int
    base: int  # the underside of its solid
    slope_x: Short  # mm in a metre
    slope_z: Short
    edge_x: Short  # from the middle to the nearest wall or brink; both 0 if none is near
    edge_z: Short
    eave_x: Short  # to the nearest place where a higher floor begins to overhang this one
    eave_z: Short
    fire: Short  # to the rim of the nearest lasting fire
    clearance: Annotated[list[Short], len(BANDS)]  # the radius of the widest body of each height that fits
    size: Tiny
    kind: Tiny
    is_lowest: bool  # in its column
    is_pinched: bool  # in the middle of a passage
    is_open: bool  # see OPEN
    is_deck: bool  # there is ground here only while a door lies flat
    first_gate: Short  # those of the doors near it are among these
    end_gate: Short


class Gate:
    """The upright box round a door's leaf, in metres."""

    x: float
    z: float
    east: float  # the way that its length runs
    north: float
    half_length: float
    half_width: float
    bottom: float
    top: float
    is_deck: bool
    bars: bool


class Extent:
    first_x: int  # tiles
    first_z: int
    tiles_x: int
    tiles_z: int


class Tile:
    first_column: int
    shift: int  # of its columns; 0 until it is baked


class Grid(NamedTuple):
    extent: Table[Extent]
    tiles: Table[Tile]  # layer by layer, with an empty rim
    columns: np.ndarray  # each one's highest spot, or minus where the fine columns that it is cut into begin
    spots: Table[Spot]
    gates: Table[Gate]


@inlined
def unit_of(x: float, z: float) -> tuple[int, int]:
    return math.floor((x - SKEW_X) * UNITS), math.floor((z - SKEW_Z) * UNITS)


@inlined
def centre_of(spot: Spot) -> tuple[float, float]:
    return (spot.x + spot.size / 2) / UNITS + SKEW_X, (spot.z + spot.size / 2) / UNITS + SKEW_Z


@inlined
def height_at(spot: Spot, x: float, z: float) -> float:
    centre_x, centre_z = centre_of(spot)
    return (spot.y + spot.slope_x * (x - centre_x) + spot.slope_z * (z - centre_z)) / 1000


@inlined
def tile_at(grid: Grid, layer: int, unit_x: int, unit_z: int) -> Tile:
    extent = grid.extent[0]
    tile_x = min(max((unit_x >> TILE_SHIFT) - extent.first_x, 0), extent.tiles_x - 1)
    tile_z = min(max((unit_z >> TILE_SHIFT) - extent.first_z, 0), extent.tiles_z - 1)
    return grid.tiles[(layer * extent.tiles_z + tile_z) * extent.tiles_x + tile_x]


@inlined
def cell_at(grid: Grid, layer: int, unit_x: int, unit_z: int) -> int:
    """Its entry in the grid's columns."""
    tile = tile_at(grid, layer, unit_x, unit_z)
    if tile.shift == 0:
        return NOWHERE
    x, z = (unit_x & 2**TILE_SHIFT - 1) >> tile.shift, (unit_z & 2**TILE_SHIFT - 1) >> tile.shift
    return grid.columns[tile.first_column + (z << TILE_SHIFT - tile.shift) + x]


@inlined
def highest_spot(grid: Grid, layer: int, unit_x: int, unit_z: int) -> int:
    spot = cell_at(grid, layer, unit_x, unit_z)
    if spot < 0:
        shift = FINE_SHIFTS[layer]
        x, z = (unit_x & 2**CELL_SHIFT - 1) >> shift, (unit_z & 2**CELL_SHIFT - 1) >> shift
        spot = grid.columns[(z << CELL_SHIFT - shift) + x - spot]
    return spot & OPEN - 1


@hint
def fetch_spot(grid: Grid, layer: int, x: float, z: float) -> None:
    unit_x, unit_z = unit_of(x, z)
    prefetch(grid.spots, highest_spot(grid, layer, unit_x, unit_z))


@inlined
def spot_below(grid: Grid, spot: int) -> int:
    return NOWHERE if grid.spots[spot].is_lowest else spot + 1


@inlined
def spot_near(grid: Grid, layer: int, x: float, y: float, z: float) -> int:
    """The spot of a point's column that is nearest in height, of whatever kind."""
    unit_x, unit_z = unit_of(x, z)
    spot = highest_spot(grid, layer, unit_x, unit_z)
    while not grid.spots[spot].is_lowest and (
        height_at(grid.spots[spot], x, z) + height_at(grid.spots[spot + 1], x, z) > 2 * y
    ):
        spot += 1
    return spot


@inlined
def is_baked_round(grid: Grid, layer: int, x: float, z: float, reach: float) -> bool:
    """For a reach of at most half a tile."""
    west, south = unit_of(x - reach, z - reach)
    east, north = unit_of(x + reach, z + reach)
    return (
        tile_at(grid, layer, west, south).shift != 0
        and tile_at(grid, layer, east, south).shift != 0
        and tile_at(grid, layer, west, north).shift != 0
        and tile_at(grid, layer, east, north).shift != 0
    )

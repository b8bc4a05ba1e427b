"""The walk map's records, and how a creature reads them.

The map is a grid of columns. Each holds one spot for every surface that a downward ray met, so floors can
lie above floors. A spot links to its four neighbours, and a link knows the ledge that it crosses.
"""

import math
from typing import Annotated, NamedTuple, Protocol

import numpy as np

from brodilka.core.kernels import inlined, inner
from brodilka.core.tables import Table

CELL = 0.5  # metres between columns
TILE = 16  # columns along the side of a tile, the unit of baking
REACH = 6.0  # metres; the map is always baked this far round every creature, with room for a hop
STRIDE_OVER = 0.27  # metres; a higher ledge takes a hop
TOLERANCE = 0.02  # metres of error allowed in a ledge's height
OPEN_SKY = 1000.0  # metres; the headroom of a column's highest spot, and of no other
MAX_ELBOW = 0.8  # metres; walls are not looked for farther from a spot
ELBOW_OVERLAP = 0.2  # metres of its radius that a body may press into a wall

NOWHERE = 0  # the spot that stands for none
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))  # x and z of each link; the opposite of side s is s ^ 2

# What a spot is, or why a step to it is refused.
GOOD, VOID, INSIDE, STEEP, CRAMPED, WATER, BLOCKED, TOO_DEEP, TOO_HIGH = range(9)
UNBAKED, PROBED, LINKED, READY = range(4)  # a tile is ready when all round it are linked


class Spot:
    y: float
    column_x: int
    column_z: int
    links: Annotated[list[int], 4]
    below: int  # the next spot down the column
    kind: int
    is_brink: bool  # beside a void
    open_height: float  # whoever is shorter can step to all eight neighbours; 0 near any obstacle
    headroom: float
    elbow: float  # metres to the nearest wall
    slope_x: float
    slope_z: float
    ledges: Annotated[list[float], 4]  # metres; up is positive
    gaps: Annotated[list[float], 4]  # metres of height to pass through, under a rail


class Extent:
    x: float  # the grid's corner
    z: float
    tiles_x: int
    tiles_z: int


class Tile:
    first_column: int  # in Grid.tops; unbaked tiles share a block of empty columns
    stage: int


class Grid(NamedTuple):
    extent: Table[Extent]
    tiles: Table[Tile]
    tops: np.ndarray  # the highest spot of each column
    open_air: np.ndarray  # whether that spot is wide open to everyone; small enough to stay in the cache
    spots: Table[Spot]


class Build(Protocol):
    """What decides where a creature fits."""

    @property
    def max_jump(self) -> float: ...
    @property
    def max_drop(self) -> float: ...
    @property
    def height(self) -> float: ...
    @property
    def radius(self) -> float: ...


@inlined
def column_of(grid: Grid, x: float, z: float) -> tuple[int, int]:
    extent = grid.extent[0]
    return math.floor((x - extent.x) / CELL), math.floor((z - extent.z) / CELL)


@inlined
def centre_of(grid: Grid, spot: Spot) -> tuple[float, float]:
    extent = grid.extent[0]
    return extent.x + (spot.column_x + 0.5) * CELL, extent.z + (spot.column_z + 0.5) * CELL


@inlined
def tile_of(grid: Grid, column_x: int, column_z: int) -> Tile:
    return grid.tiles[column_z // TILE * grid.extent[0].tiles_x + column_x // TILE]


@inlined
def column_number(grid: Grid, column_x: int, column_z: int) -> int:
    return tile_of(grid, column_x, column_z).first_column + column_z % TILE * TILE + column_x % TILE


@inlined
def spot_near(grid: Grid, column_x: int, column_z: int, y: float) -> int:
    """The spot of a column that is nearest to a height, of whatever kind."""
    extent = grid.extent[0]
    if not (0 <= column_x < extent.tiles_x * TILE and 0 <= column_z < extent.tiles_z * TILE):
        return NOWHERE
    spot = grid.tops[column_number(grid, column_x, column_z)]
    while grid.spots[spot].y > y and grid.spots[spot].below != NOWHERE:
        below = grid.spots[spot].below
        if y - grid.spots[below].y > grid.spots[spot].y - y:
            break
        spot = below
    return spot


@inlined
def fits(spot: Spot, build: Build) -> bool:
    return spot.headroom >= build.height and spot.elbow >= build.radius - ELBOW_OVERLAP


@inlined
def crossing(spots: Table[Spot], spot: int, side: int, build: Build) -> int:
    """GOOD if this build can take the link, or else why not."""
    here = spots[spot]
    there, ledge = spots[here.links[side]], here.ledges[side]
    if here.links[side] == NOWHERE:
        return BLOCKED
    if ledge > build.max_jump + TOLERANCE:
        return TOO_HIGH
    if ledge < -build.max_drop - TOLERANCE:
        return TOO_DEEP
    if abs(ledge) > STRIDE_OVER and (here if ledge > 0 else there).headroom < abs(ledge) + build.height:
        return CRAMPED
    return GOOD if fits(there, build) and here.gaps[side] >= build.height else CRAMPED


@inlined
def stride_to(spots: Table[Spot], spot: int, side: int, build: Build) -> int:
    """The neighbour that is reached without a hop, or NOWHERE."""
    walks = abs(spots[spot].ledges[side]) <= STRIDE_OVER and crossing(spots, spot, side, build) == GOOD
    return spots[spot].links[side] if walks else NOWHERE


@inner
def corner_to(spots: Table[Spot], spot: int, side: int, build: Build) -> int:
    """The neighbour between `side` and the next side, if both ways round to it are open."""
    turn = (side + 1) % 4
    one_way = stride_to(spots, stride_to(spots, spot, side, build), turn, build)
    return (
        one_way if one_way == stride_to(spots, stride_to(spots, spot, turn, build), side, build) else NOWHERE
    )


@inner
def trace(
    grid: Grid, spot: int, x: float, z: float, to_x: float, to_z: float, build: Build
) -> tuple[int, int]:
    """Follow a straight line over the links. Returns GOOD or the first refusal, and the last spot reached."""
    goal_x, goal_z = column_of(grid, to_x, to_z)
    step_x, step_z = (1 if to_x > x else -1), (1 if to_z > z else -1)
    run_x, run_z = abs(to_x - x), abs(to_z - z)
    column_x, column_z = grid.spots[spot].column_x, grid.spots[spot].column_z
    centre_x, centre_z = centre_of(grid, grid.spots[spot])
    # From the start to the edges of a column that the line leaves it by.
    edge_x, edge_z = (centre_x - x) * step_x + CELL / 2, (centre_z - z) * step_z + CELL / 2
    is_on_top = grid.spots[spot].headroom == OPEN_SKY
    while True:
        left_x, left_z = (goal_x - column_x) * step_x, (goal_z - column_z) * step_z
        along_x = left_z <= 0 or (left_x > 0 and edge_x * run_z < edge_z * run_x)
        column = column_number(grid, column_x, column_z)
        has_arrived = left_x <= 0 and left_z <= 0
        if is_on_top and grid.open_air[column] and not has_arrived:  # then the spots need not be read at all
            moved_x, moved_z = int(along_x), 1 - int(along_x)
        else:
            spot = grid.tops[column] if is_on_top else spot
            if has_arrived:
                return (GOOD if left_x == 0 and left_z == 0 else CRAMPED), spot
            side = 1 - step_x if along_x else 2 - step_z
            verdict = crossing(grid.spots, spot, side, build)
            if verdict != GOOD:
                return verdict, spot
            spot = grid.spots[spot].links[side]
            there = grid.spots[spot]
            moved_x, moved_z = abs(there.column_x - column_x), abs(there.column_z - column_z)
            is_on_top = there.headroom == OPEN_SKY
        column_x, column_z = column_x + moved_x * step_x, column_z + moved_z * step_z
        edge_x, edge_z = edge_x + moved_x * CELL, edge_z + moved_z * CELL

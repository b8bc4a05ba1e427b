"""Where a body can stand, at or near a given point."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from brodilka.core.arrays import Floats, Vector
from brodilka.core.compass import length
from brodilka.core.kernels import inlined, inner, steady_kernel
from brodilka.core.tables import Table, columns, records, table
from brodilka.nav.gates import barred_by
from brodilka.nav.passability import Build, fits
from brodilka.nav.spots import (
    FINE_SHIFTS,
    STAIR,
    UNITS,
    Grid,
    Spot,
    centre_of,
    height_at,
    is_baked_round,
    spot_near,
)
from brodilka.nav.walk_map import WalkMap

# In metres.
SNAP = 0.6  # how far a point may be from where a body can stand, beyond what its width accounts for
SUNK, ALOFT = 0.5, 3.0  # how far below and above the ground a goal may be
KNEE = 0.3


class Foothold:
    x: float
    y: float
    z: float
    spot: int
    fits: bool


@inlined
def clear_of_the_edge(spot: Spot, build: Build, x: float, z: float) -> tuple[float, float]:
    """A point on a spot; or if that is nearer its edge than the body's radius, the spot's middle."""
    centre_x, centre_z = centre_of(spot)
    to_edge = length(spot.edge_x + (centre_x - x) * 1000, spot.edge_z + (centre_z - z) * 1000)
    is_too_near = to_edge < build.radius and (spot.edge_x != 0 or spot.edge_z != 0)
    return (centre_x, centre_z) if is_too_near else (x, z)


@inner
def put_down(grid: Grid, build: Build, x: float, y: float, z: float) -> tuple[float, float, float, int, bool]:
    """A foothold's fields. The point moves only if the body fits there."""
    number = spot_near(grid, build.layer, x, y, z)
    spot = grid.spots[number]
    if not fits(spot, build) or barred_by(grid, spot, build.radius, build.height) != 0:
        return x, y, z, number, False
    x, z = clear_of_the_edge(spot, build, x, z)
    return x, height_at(spot, x, z), z, number, True


@steady_kernel
def _put_all_down(grid: Grid, build: Build, holds: Table[Foothold]) -> bool:
    """Returns whether the map was baked under them all."""
    is_baked = True
    for index in range(len(holds)):
        hold = holds[index]
        is_baked &= is_baked_round(grid, build.layer, hold.x, hold.z, 0.0)
        hold.x, hold.y, hold.z, hold.spot, hold.fits = put_down(grid, build, hold.x, hold.y, hold.z)
    return is_baked


@steady_kernel
def spot_at(grid: Grid, layer: int, x: float, y: float, z: float) -> int:
    return spot_near(grid, layer, x, y, z)


def footholds(walk_map: WalkMap, build: Build, points: Floats) -> Table[Foothold]:
    """Each point put on the floor that is nearest in height, if the body fits there."""
    holds = table(Foothold, len(points))
    columns(holds, "x", 3)[:] = points
    if not _put_all_down(walk_map.grid, build, holds):
        walk_map.prepare(build.layer, points[:, ::2], 0)
        columns(holds, "x", 3)[:] = points
        _put_all_down(walk_map.grid, build, holds)
    return holds


def foothold_near(walk_map: WalkMap, build: Build, point: ArrayLike, snap: float = SNAP) -> Vector | None:
    """The nearest place that the body fits, on the level of a point on the ground and in sight of it."""
    centre, radius = np.asarray(point, float), build.radius / 1000
    # In a square corner, a body's middle is √2 radii from the point.
    for offsets in (np.zeros((1, 3)), _disc(build.layer, round(1.42 * radius + snap, 2))):
        holds = footholds(walk_map, build, centre + offsets)
        if not len(places := columns(holds, "x", 3)[holds["fits"]]):
            continue
        rises, runs = np.abs(places[:, 1] - centre[1]), np.hypot(*(places - centre).T[::2])
        order = np.argsort(runs + 2 * rises, kind="stable")
        for x, y, z in places[order[(rises <= STAIR / 1000 + runs / 2)[order]]].tolist():
            if walk_map.rays.hit((centre[0], centre[1] + KNEE, centre[2]), (x, y + KNEE, z))[0] == 1:
                return x, y, z
    return None


def foothold_under(walk_map: WalkMap, build: Build, goal: Vector) -> Vector | None:
    """Where a walk to a goal ends, or None if there is nowhere to stand near it."""
    x, y, z = goal
    hold = records(footholds(walk_map, build, np.array([goal], float)))[0]
    if hold.fits and abs(hold.y - y) < KNEE:  # a ray could slip down a crack here
        return hold.x, hold.y, hold.z
    for lift in (0.05, SUNK):
        floor = walk_map.rays.floor((x, y + lift, z), lift + ALOFT)[0]
        if place := not np.isnan(floor) and foothold_near(walk_map, build, (x, floor, z)):
            return place
    return foothold_near(walk_map, build, goal)


@cache
def _disc(layer: int, radius: float) -> Floats:
    spacing = (1 << FINE_SHIFTS[layer]) / UNITS
    steps = np.arange(-int(radius / spacing), int(radius / spacing) + 1) * spacing
    x, z = (axis.ravel() for axis in np.meshgrid(steps, steps))
    return np.column_stack([x, np.zeros(len(x)), z])[np.hypot(x, z) <= radius]

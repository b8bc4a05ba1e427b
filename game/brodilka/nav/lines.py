"""Following a straight line over the walk map, column by column."""

import math

from brodilka.core.kernels import inner
from brodilka.nav.passability import Build, stride
from brodilka.nav.spots import (
    GOOD,
    OPEN,
    OPEN_CLEARANCE,
    SKEW_X,
    SKEW_Z,
    UNBAKED,
    UNITS,
    VOID,
    Grid,
    cell_at,
    fetch_spot,
    tile_at,
    unit_of,
)

LEAD = 8  # units ahead, at which spots are fetched
INSET = 1e-4  # units; a refused line ends this far inside its last column


@inner
def trace(
    grid: Grid, spot: int, x: float, z: float, to_x: float, to_z: float, build: Build
) -> tuple[int, int, float, float]:
    """Walk from a point on a spot. Returns GOOD or the first refusal, and the last spot and point reached."""
    unit_x, unit_z = unit_of(x, z)
    goal_x, goal_z = unit_of(to_x, to_z)
    start_x, start_z = (x - SKEW_X) * UNITS, (z - SKEW_Z) * UNITS
    run_x, run_z = (to_x - x) * UNITS, (to_z - z) * UNITS
    lead = min(LEAD / (abs(run_x) + abs(run_z) + 1), 1.0)
    lead_x, lead_z = run_x * lead, run_z * lead
    is_slim, here = build.radius <= OPEN_CLEARANCE, grid.spots[spot]
    first_x, first_z, size, is_open = here.x, here.z, here.size, is_slim and here.is_open
    while True:
        last_x, last_z = first_x + size - 1, first_z + size - 1
        near_x, near_z = min(max(goal_x, first_x), last_x), min(max(goal_z, first_z), last_z)
        if near_x == goal_x and near_z == goal_z:
            return GOOD, spot, to_x, to_z
        # The share of the line at which it leaves the column, across X and across Z.
        share_x = share_z = 2.0
        if near_x != goal_x and run_x != 0:
            share_x = (near_x + (goal_x > near_x) - start_x) / run_x
        if near_z != goal_z and run_z != 0:
            share_z = (near_z + (goal_z > near_z) - start_z) / run_z
        share = min(share_x, share_z, 1.0)
        at_x, at_z = start_x + run_x * share, start_z + run_z * share
        # Rounding must never carry it backward or past the goal.
        if near_x != goal_x and (near_z == goal_z or share_x <= share_z):
            unit_x = near_x + (1 if goal_x > near_x else -1)
            unit_z = min(max(math.floor(at_z), min(unit_z, near_z), first_z), max(unit_z, near_z), last_z)
        else:
            unit_z = near_z + (1 if goal_z > near_z else -1)
            unit_x = min(max(math.floor(at_x), min(unit_x, near_x), first_x), max(unit_x, near_x), last_x)
        cell = cell_at(grid, build.layer, unit_x, unit_z) if is_open else 0
        if cell >= OPEN:
            spot, first_x, first_z = cell - OPEN, unit_x & -size, unit_z & -size
            continue
        fetch_spot(grid, build.layer, (at_x + lead_x) / UNITS + SKEW_X, (at_z + lead_z) / UNITS + SKEW_Z)
        verdict, beyond = stride(grid, grid.spots[spot], unit_x, unit_z, build)
        if verdict != GOOD:
            if verdict == VOID and tile_at(grid, build.layer, unit_x, unit_z).shift == 0:
                verdict = UNBAKED
            at_x = min(max(at_x, first_x + INSET), last_x + 1 - INSET)
            at_z = min(max(at_z, first_z + INSET), last_z + 1 - INSET)
            return verdict, spot, at_x / UNITS + SKEW_X, at_z / UNITS + SKEW_Z
        spot, here = beyond, grid.spots[beyond]
        first_x, first_z, size, is_open = here.x, here.z, here.size, is_slim and here.is_open

"""The second step of baking the walk map: rays find the way from each spot to its neighbours."""

import numpy as np

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.nav.bake.fences import HEIGHTS, comb
from brodilka.nav.bake.spots import AXES, KNEE, MIN_HEADROOM, footing
from brodilka.nav.bake.walls import Walls
from brodilka.nav.spot_table import SpotTable
from brodilka.nav.spots import CELL, MAX_ELBOW, NOWHERE, OPEN_SKY, SIDES, STRIDE_OVER, TOLERANCE, VOID
from brodilka.physics.rays import Rays

MAX_HOP = 3  # columns; the spots on a ledge's brink and at its foot are skipped
BUMP = 0.08  # metres; the most that wide open ground departs from a plane
PROBES = np.array([0.25, 0.5, 0.75])  # along a link


def bake_links(rays: Rays, walls: Walls, table: SpotTable, tiles: Ints) -> None:
    spots = table.grid.spots
    here = table.good_spots(*table.columns_of(tiles))
    column_x, column_z = table.columns(here)
    y = spots["y"][here]
    wall_bottom, wall_top = walls.all.at(column_x, column_z)
    fence_bottom, fence_top = walls.narrow.at(column_x, column_z)
    by_a_fence = (fence_top > y + HEIGHTS[0]) & (fence_bottom < y + HEIGHTS[-1])
    by_a_wall, by_a_rim = wall_top > y + KNEE / 2, (wall_top > y - KNEE) & (wall_bottom < y - KNEE)
    for side, (step_x, step_z) in enumerate(SIDES):
        open_ends = np.arange(len(here))
        ahead = y + (spots["slope_x"][here] * step_x + spots["slope_z"][here] * step_z) * CELL
        for span in range(1, MAX_HOP + 1):
            next_x, next_z = column_x[open_ends] + step_x * span, column_z[open_ends] + step_z * span
            there = table.nearest(next_x, next_z, ahead[open_ends], good_only=True)
            found = there != NOWHERE
            asking, there = open_ends[found], there[found]
            ledge = _ledges(rays, table, here[asking], there, side, span, by_a_wall[asking], by_a_rim[asking])
            gap = np.full(len(ledge), OPEN_SKY)
            combed = np.flatnonzero(by_a_fence[asking] & ~np.isnan(ledge))
            kerb, gap[combed] = comb(
                rays, table.points(here[asking[combed]]), table.points(there[combed]), side
            )
            ledge[combed] = np.where(kerb > np.abs(ledge[combed]), kerb, ledge[combed])
            linked = ~np.isnan(ledge) & (gap > 0)
            spots["gaps"][here[asking[linked]], side] = gap[linked]
            spots["links"][here[asking[linked]], side] = there[linked]
            spots["ledges"][here[asking[linked]], side] = ledge[linked]
            open_ends = open_ends[spots["links"][here[open_ends], side] == NOWHERE]
        beside = table.nearest(
            column_x[open_ends] + step_x, column_z[open_ends] + step_z, y[open_ends], good_only=False
        )
        spots["is_brink"][here[open_ends[spots["kind"][beside] == VOID]]] = True
    spots["open_height"][here] = open_height = _open_height(table, here) * ~(by_a_wall | by_a_fence)
    table.grid.open_air[table.column_numbers(column_x, column_z)[open_height == OPEN_SKY]] = True


def _ledges(
    rays: Rays,
    table: SpotTable,
    here: Ints,
    there: Ints,
    side: int,
    span: int,
    by_a_wall: Mask,
    by_a_rim: Mask,
) -> Floats:
    """The ledge that each link crosses; NaN where a wall, a ceiling or a void is in the way."""
    spots = table.grid.spots
    starts, ends = table.points(here), table.points(there)
    rise = ends[:, 1] - starts[:, 1]
    slopes = spots["slope_z" if side % 2 else "slope_x"][np.stack([here, there])] * (1 if side < 2 else -1)
    is_smooth = (rise >= slopes.min(axis=0) * CELL - TOLERANCE) & (
        rise <= slopes.max(axis=0) * CELL + TOLERANCE
    )

    if span == 1:
        ledge = np.zeros(len(here))
        may_be_cracked = is_smooth & by_a_rim
        middles = (starts[may_be_cracked] + ends[may_be_cracked]) / 2 + (0, KNEE, 0)
        ledge[may_be_cracked] = footing(rays, middles, 2 * KNEE, AXES[side]) * 0
        steps = np.diff(_profile(rays, starts[~is_smooth], ends[~is_smooth], side), axis=1)
        highest = np.take_along_axis(steps, np.abs(steps).argmax(axis=1)[:, None], axis=1)[:, 0]
        by_slope = np.abs(slopes[:, ~is_smooth]).max(axis=0) * CELL / (len(PROBES) + 1)
        ledge[~is_smooth] = np.sign(highest) * np.maximum(np.abs(highest) - by_slope, 0)
    else:
        ledge = np.where(np.abs(rise) > STRIDE_OVER, rise, np.nan)
        hops = ~np.isnan(ledge)
        ledge[hops] += _profile(rays, starts[hops], ends[hops], side).sum(axis=1) * 0

    is_hop = np.abs(ledge) > STRIDE_OVER
    lower = np.where(rise > 0, here, there)
    ledge[is_hop & (spots["headroom"][lower] < np.abs(rise) + MIN_HEADROOM)] = np.nan
    starts[is_hop, 1] = ends[is_hop, 1] = np.maximum(starts[is_hop, 1], ends[is_hop, 1])
    asked = np.flatnonzero((by_a_wall | ~is_smooth) & ~np.isnan(ledge))
    ledge[asked[rays.cast(starts[asked] + (0, KNEE, 0), ends[asked] + (0, KNEE, 0)) < 1]] = np.nan
    return ledge


def _profile(rays: Rays, starts: Floats, ends: Floats, side: int) -> Floats:
    """The ground's height at both ends of each link and at the probes between; NaN over a gap."""
    probes = starts[:, None] + (ends - starts)[:, None] * PROBES[:, None]
    probes[:, :, 1] = np.maximum(starts[:, 1], ends[:, 1])[:, None] + KNEE
    depth = np.repeat(np.abs(ends[:, 1] - starts[:, 1]) + 2 * KNEE, len(PROBES))
    return np.column_stack(
        [
            starts[:, 1],
            footing(rays, probes.reshape(-1, 3), depth, AXES[side]).reshape(-1, len(PROBES)),
            ends[:, 1],
        ]
    )


def _open_height(table: SpotTable, here: Ints) -> Floats:
    spots = table.grid.spots
    column_x, column_z = table.columns(here)
    y, links = spots["y"][here], spots["links"][here]
    is_open = ((links != NOWHERE) & (np.abs(spots["ledges"][here]) <= TOLERANCE)).all(axis=1)
    block = [here, *links.T]
    for x, z in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        on_the_plane = y + (spots["slope_x"][here] * x + spots["slope_z"][here] * z) * CELL
        block.append(table.nearest(column_x + x, column_z + z, on_the_plane, good_only=True))
        is_open &= (block[-1] != NOWHERE) & (np.abs(spots["y"][block[-1]] - on_the_plane) < BUMP)
    is_open &= (spots["elbow"][block] >= MAX_ELBOW).all(axis=0)
    return np.where(is_open, spots["headroom"][block].min(axis=0), 0)

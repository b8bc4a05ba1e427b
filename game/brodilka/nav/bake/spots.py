"""The first step of baking the walk map: rays find each column's surfaces, and which can be stood on."""

from collections.abc import Callable

import numpy as np

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.nav.bake.walls import Walls
from brodilka.nav.spot_table import SpotTable
from brodilka.nav.spots import (
    CRAMPED,
    GOOD,
    INSIDE,
    MAX_ELBOW,
    NOWHERE,
    OPEN_SKY,
    SIDES,
    STEEP,
    TILE,
    VOID,
    WATER,
)
from brodilka.physics.rays import WALKABLE, Rays

# All in metres.
KNEE, WAIST, CHEST = 0.3, 0.6, 0.9  # heights of the sideways rays
MIN_HEADROOM = 0.45
WALL_GAP, RISER_GAP, BRINK_GAP = 0.2, 0.06, 0.15  # the least distance to a wall, a step up and a drop
CRACK = 0.16  # a narrower gap in the ground is stepped over
BRINK_DROP = 0.5  # a lower neighbour than this may mean that a spot is on the brink
RAIL_GAP = 0.27  # a rail between two spots is at most this far from one of them
LAYER_GAP = 0.005  # the next ray down starts this far below a hit
MAX_LAYERS = 200

AXES = np.array([(x, 0, z) for x, z in SIDES], float)
COMPASS = np.vstack([AXES, (AXES + np.roll(AXES, 1, axis=0)) / np.sqrt(2)])


def bake_spots(
    rays: Rays, walls: Walls, is_flooded: Callable[[Floats], Mask], table: SpotTable, tiles: Ints
) -> None:
    tops = table.centres(*table.columns_of(tiles), rays.high[1] + 1)
    column, y, triangle, headroom, under_a_solid = _surfaces(rays, tops)
    added = table.add(tiles, column)
    spots = table.grid.spots
    spots["y"][added] = y
    points, normal = table.points(added), rays.normals[triangle]

    kind = np.full(len(added), GOOD)
    kind[np.abs(normal[:, 1]) < WALKABLE] = STEEP
    kind[headroom < MIN_HEADROOM] = CRAMPED
    kind[_is_underside(rays, triangle)] = INSIDE
    doubtful = np.flatnonzero(under_a_solid & (kind == GOOD))
    kind[doubtful[rays.inside(points[doubtful] + (0, MIN_HEADROOM / 2, 0))]] = INSIDE
    kind[(kind == GOOD) & is_flooded(points)] = WATER

    wall_top = walls.all.at(*table.columns(added))[1] - y
    at_knee = _wall_distance(rays, points, KNEE, (kind == GOOD) & (wall_top > KNEE))
    at_waist = _wall_distance(rays, points, WAIST, at_knee < WALL_GAP)
    kind[(at_knee < RISER_GAP) | (at_waist < WALL_GAP)] = CRAMPED  # high stairs have no room for more
    at_chest = _wall_distance(rays, points, CHEST, (kind == GOOD) & (wall_top > CHEST) & (headroom > CHEST))
    under_a_rail = (at_chest < RAIL_GAP) & (at_knee > at_chest + WALL_GAP)
    headroom[under_a_rail] = CHEST - 0.1
    kind[(kind == GOOD) & _on_the_brink(rays, table, added, points)] = VOID

    upward = np.where(kind == GOOD, normal[:, 1], np.inf)
    spots["kind"][added], spots["headroom"][added] = kind, headroom
    spots["elbow"][added] = np.where(at_chest < MAX_ELBOW, np.maximum(at_chest, WALL_GAP), OPEN_SKY)
    spots["slope_x"][added], spots["slope_z"][added] = -normal[:, 0] / upward, -normal[:, 2] / upward


def footing(rays: Rays, points: Floats, depth: float | Floats, along: Floats) -> Floats:
    """As `rays.floor`, but a crack that can be stepped over in that direction is no void."""
    depths = np.broadcast_to(depth, len(points))
    floor = rays.floor(points, depths)
    if (missed := np.isnan(floor)).any():
        banks = (rays.floor(points[missed] + along * way * CRACK / 2, depths[missed]) for way in (-1, 1))
        floor[missed] = np.minimum(*banks)
    return floor


def _is_underside(rays: Rays, triangle: Ints) -> Mask:
    return (rays.solids[triangle] >= 0) & (rays.normals[triangle, 1] < 0)


def _surfaces(rays: Rays, tops: Floats) -> tuple[Ints, Floats, Ints, Floats, Mask]:
    """Cast down each column again and again, until nothing is left below."""
    over_the_level = ((tops >= rays.low) & (tops <= rays.high))[:, ::2].all(axis=1)
    column = np.flatnonzero(over_the_level)
    starts, bottom = tops[column], rays.low[1] - 1
    ceiling, under_a_solid = np.full(len(column), np.inf), np.zeros(len(column), bool)
    layers: list[tuple[np.ndarray, ...]] = []
    for _ in range(MAX_LAYERS):
        ends = starts.copy()
        ends[:, 1] = bottom
        fraction, triangle = rays.hits(starts, ends)
        starts[:, 1] += (bottom - starts[:, 1]) * fraction
        hit = triangle >= 0
        y = starts[hit, 1]
        column, triangle, under_a_solid = column[hit], triangle[hit], under_a_solid[hit]
        headroom = np.minimum(ceiling[hit] - y, OPEN_SKY - 1 if layers else OPEN_SKY)
        layers.append((column, y, triangle, headroom, under_a_solid))
        more = y > rays.low[1] + LAYER_GAP
        if not more.any():
            break
        starts, ceiling = starts[hit][more] - (0, LAYER_GAP, 0), y[more]
        column, under_a_solid = column[more], (under_a_solid | (rays.solids[triangle] >= 0))[more]
    column, y, triangle, headroom, under_a_solid = (
        np.concatenate(parts) for parts in zip(*layers, strict=True)
    )
    order = np.argsort(column, kind="stable")
    is_lowest = np.diff(column[order], append=-1) != 0
    order = order[
        ~(is_lowest & _is_underside(rays, triangle[order]))
    ]  # the ground's own underside tells nothing
    return column[order], y[order], triangle[order], headroom[order], under_a_solid[order]


def _wall_distance(rays: Rays, points: Floats, height: float, asked: Mask) -> Floats:
    starts = np.repeat(points[asked] + (0, height, 0), len(COMPASS), axis=0)
    fraction, triangle = rays.hits(starts, starts + np.tile(COMPASS * MAX_ELBOW, (asked.sum(), 1)))
    hit = np.flatnonzero(triangle >= 0)
    fraction[hit[np.abs(rays.normals[triangle[hit], 1]) >= WALKABLE]] = 1  # rising ground is no wall
    distance = np.full(len(points), MAX_ELBOW)
    distance[asked] *= fraction.reshape(-1, len(COMPASS)).min(axis=1)
    return distance


def _on_the_brink(rays: Rays, table: SpotTable, spots: Ints, points: Floats) -> Mask:
    column_x, column_z = table.columns(spots)
    brink = np.zeros(len(spots), bool)
    for (step_x, step_z), axis in zip(SIDES, AXES, strict=True):
        next_x, next_z = column_x + step_x, column_z + step_z
        beside = table.nearest(next_x, next_z, points[:, 1], good_only=False)
        falls_away = (beside == NOWHERE) | (np.abs(table.grid.spots["y"][beside] - points[:, 1]) > BRINK_DROP)
        # Another tile may not be baked yet, and the result must not depend on that.
        doubtful = falls_away | (next_x // TILE != column_x // TILE) | (next_z // TILE != column_z // TILE)
        probes = points[doubtful] + axis * BRINK_GAP + (0, KNEE, 0)
        brink[doubtful] |= np.isnan(footing(rays, probes, KNEE + BRINK_DROP, axis))
    return brink

"""Standing creatures on the walk map, and keeping it baked round them."""

import numpy as np

from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.foothold import build_for
from brodilka.ai.records.movement import Locomotion
from brodilka.ai.records.scene import Scene
from brodilka.core.arrays import Ints, Mask
from brodilka.core.compass import length
from brodilka.core.kernels import inlined, kernel
from brodilka.core.tables import columns
from brodilka.nav.passability import fits
from brodilka.nav.spots import (
    NOWHERE,
    OPEN_CLEARANCE,
    REACH,
    UNITS,
    Grid,
    Spot,
    centre_of,
    height_at,
    is_baked_round,
    spot_near,
)
from brodilka.nav.standing import foothold_near
from brodilka.nav.walk_map import WalkMap

# In metres.
BAKED_ROUND = (REACH + 3, REACH + 3, REACH + 6)  # by layer: room for the body, and to run until it thinks
BY_AN_EDGE = 0.4
SAME_FLOOR = 0.6
FARTHEST_MOVED = 2.0


@inlined
def stand_on(motion: Locomotion, spot: Spot, radius: float) -> None:
    """Remember a spot, so that a step within it need not read the map."""
    motion.centre_x, motion.centre_z = centre_of(spot)
    motion.floor_y, motion.half_side = spot.y / 1000, spot.size / (2 * UNITS)
    motion.slope_x, motion.slope_z = spot.slope_x / 1000, spot.slope_z / 1000
    is_by_an_eave = spot.clearance[motion.band] < spot.clearance[0] and (spot.eave_x != 0 or spot.eave_z != 0)
    edge_x, edge_z = (spot.eave_x, spot.eave_z) if is_by_an_eave else (spot.edge_x, spot.edge_z)
    motion.edge_x, motion.edge_z = edge_x / 1000, edge_z / 1000
    motion.by_an_edge = 0 < length(motion.edge_x, motion.edge_z) < radius + BY_AN_EDGE
    motion.in_the_open = spot.is_open and radius < OPEN_CLEARANCE / 1000 - 0.02


@inlined
def floor_at(motion: Locomotion, x: float, z: float) -> float:
    return motion.floor_y + motion.slope_x * (x - motion.centre_x) + motion.slope_z * (z - motion.centre_z)


@inlined
def check_map(grid: Grid, scene: Scene, motion: Locomotion) -> None:
    if not is_baked_round(grid, motion.layer, motion.centre_x, motion.centre_z, BAKED_ROUND[motion.layer]):
        scene.now[0].needs_map = True


def prepare_map(creatures: Creatures, walk_map: WalkMap, rows: Ints | slice = slice(None)) -> None:
    places = columns(creatures.crowd.motions, "centre_x", 2)[rows]
    layers = creatures.crowd.motions["layer"][rows]
    for layer, reach in enumerate(BAKED_ROUND):
        walk_map.prepare(layer, places[layers == layer], reach)


def put_on_the_map(creatures: Creatures, walk_map: WalkMap, rows: Ints) -> None:
    """After birth, loading or a change of size. One that does not fit moves to the nearest room."""
    crowd, rows = creatures.crowd, rows.astype(np.int64)
    _aim_down(crowd, rows)
    prepare_map(creatures, walk_map, rows)
    has_room = np.zeros(len(rows), bool)
    _settle(crowd, walk_map.grid, rows, has_room)
    for row in rows[~has_room].tolist():
        body, motion = creatures.rows.bodies[row], creatures.rows.motions[row]
        point = (
            (motion.centre_x, motion.floor_y, motion.centre_z)
            if motion.airborne
            else (body.x, body.y, body.z)
        )
        if place := foothold_near(walk_map, build_for(creatures.rows.traits[row]), point, FARTHEST_MOVED):
            (body.x, body.y, body.z), motion.airborne, motion.will_jump = place, False, False
    if not has_room.all():
        _aim_down(crowd, rows)
        _settle(crowd, walk_map.grid, rows, has_room)
    prepare_map(creatures, walk_map, rows)


@kernel
def _aim_down(crowd: Crowd, rows: Ints) -> None:
    for row in rows:
        body, motion = crowd.bodies[row], crowd.motions[row]
        build = build_for(crowd.traits[row])
        motion.layer, motion.band = build.layer, build.band
        if not motion.airborne:
            motion.centre_x, motion.floor_y, motion.centre_z = body.x, body.y, body.z


@kernel
def _settle(crowd: Crowd, grid: Grid, rows: Ints, has_room: Mask) -> None:
    for index in range(len(rows)):
        body, motion = crowd.bodies[rows[index]], crowd.motions[rows[index]]
        build = build_for(crowd.traits[rows[index]])
        x = motion.centre_x
        y = motion.floor_y
        z = motion.centre_z
        spot = spot_near(grid, build.layer, x, y, z)
        is_there = spot != NOWHERE and abs(height_at(grid.spots[spot], x, z) - y) < SAME_FLOOR
        has_room[index] = is_there and fits(grid.spots[spot], build)
        if is_there:
            stand_on(motion, grid.spots[spot], body.radius)
            body.y = body.y if motion.airborne else floor_at(motion, x, z)

"""One tick of one creature's walking. It can leave a spot only by a link, so it never falls or clips."""

import math

from brodilka.ai.movement.avoidance import avoid
from brodilka.ai.records.body import TraitsRow
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.foothold import spot_under
from brodilka.ai.records.movement import ALL_OPEN
from brodilka.ai.records.scene import Scene
from brodilka.core.clock import TICK, TICKS_PER_SECOND
from brodilka.core.compass import OFFSETS, direction_code, heading_of, length, turn_between
from brodilka.core.kernels import inlined, inner
from brodilka.core.tables import Table
from brodilka.nav.spots import (
    CELL,
    GOOD,
    NOWHERE,
    READY,
    STRIDE_OVER,
    Grid,
    Spot,
    centre_of,
    column_of,
    corner_to,
    crossing,
    spot_near,
    stride_to,
    tile_of,
)

TURN = 20.0  # degrees in a tick
SLACK = 0.04  # metres past a spot's centre, toward a closed side
HOP_ARC = 0.25  # metres above the straight line, and more for a higher ledge


@inlined
def stand_on(grid: Grid, crowd: Crowd, row: int, spot: int) -> bool:
    """Remember the spot's ground and openings. Returns whether the map round it is baked."""
    traits, motion = crowd.traits[row], crowd.motions[row]
    here = grid.spots[spot]
    motion.centre_x, motion.centre_z = centre_of(grid, here)
    motion.floor_y, motion.slope_x, motion.slope_z = here.y, here.slope_x, here.slope_z
    motion.openings = ALL_OPEN if here.open_height > traits.height else _openings(grid.spots, spot, traits)
    return tile_of(grid, here.column_x, here.column_z).stage == READY


@inner
def _openings(spots: Table[Spot], spot: int, traits: TraitsRow) -> int:
    openings = 0
    for side in range(4):
        if stride_to(spots, spot, side, traits) != NOWHERE:
            openings |= 1 << side | (16 << side if corner_to(spots, spot, side, traits) != NOWHERE else 0)
    return openings


@inlined
def walk(crowd: Crowd, grid: Grid, scene: Scene, row: int) -> None:
    body, motion, avoidance = crowd.bodies[row], crowd.motions[row], crowd.avoidances[row]
    if motion.airborne:
        _fly(crowd, row)
        return
    want_x, want_z = _wish(crowd, row)
    move_x, move_z = avoid(crowd, scene, row, want_x, want_z) if avoidance.is_pushed else (want_x, want_z)
    if move_x == 0 and move_z == 0:
        body.velocity_x = body.velocity_z = 0.0
        return
    start_x, start_z = body.x, body.z
    x, z = start_x + move_x * TICK, start_z + move_z * TICK
    is_on_its_spot = max(abs(x - motion.centre_x), abs(z - motion.centre_z)) <= CELL / 2
    if motion.openings == ALL_OPEN and (is_on_its_spot or _step_in_the_open(grid, scene, crowd, row, x, z)):
        body.x, body.z = x, z
    else:
        mostly_x = abs(move_x) >= abs(move_z)
        _advance(grid, scene, crowd, row, 0, move_x * TICK, want_x, mostly_x)
        if not motion.airborne:
            _advance(grid, scene, crowd, row, 1, move_z * TICK, want_z, not mostly_x)
    if not motion.airborne:
        body.y = (
            motion.floor_y
            + motion.slope_x * (body.x - motion.centre_x)
            + motion.slope_z * (body.z - motion.centre_z)
        )
    body.velocity_x = (body.x - start_x) * TICKS_PER_SECOND
    body.velocity_z = (body.z - start_z) * TICKS_PER_SECOND
    motion.stride += length(body.x - start_x, body.z - start_z)


@inlined
def _step_in_the_open(grid: Grid, scene: Scene, crowd: Crowd, row: int, x: float, z: float) -> bool:
    """From one wide open spot to the next, with no need to read the links."""
    traits, motion = crowd.traits[row], crowd.motions[row]
    column_x, column_z = column_of(grid, x, z)
    spot = spot_near(grid, column_x, column_z, motion.floor_y)
    if (
        grid.spots[spot].open_height <= traits.height
        or abs(grid.spots[spot].y - motion.floor_y) > STRIDE_OVER
    ):
        return False
    scene.now[0].needs_map |= not stand_on(grid, crowd, row, spot)
    return True


@inlined
def _wish(crowd: Crowd, row: int) -> tuple[float, float]:
    """Turn toward the course, and return the velocity that it would have if it were alone."""
    body, playhead, motion = crowd.bodies[row], crowd.playheads[row], crowd.motions[row]
    avoidance = crowd.avoidances[row]
    way_x = way_z = speed = 0.0
    if motion.pace > 0 and not playhead.busy:
        way_x, way_z = motion.way_x - body.x, motion.way_z - body.z
        distance = length(way_x, way_z)
        if distance <= motion.halt:
            motion.pace = 0.0
        elif motion.compass and not avoidance.near_fire:
            way_x, way_z = OFFSETS[direction_code(way_x, way_z)]
            speed, motion.course = motion.pace, heading_of(way_x, way_z)
        else:
            speed = motion.pace / distance
    if body.heading != motion.course:
        turn = turn_between(body.heading, motion.course)
        body.heading = (
            motion.course
            if abs(turn) <= TURN
            else turn_between(0.0, body.heading + math.copysign(TURN, turn))
        )
        speed *= 1.0 if motion.compass else min(max(1.4 - abs(turn) / 90, 0.0), 1.0)
    return way_x * speed, way_z * speed


@inlined
def _advance(
    grid: Grid, scene: Scene, crowd: Crowd, row: int, axis: int, step: float, wanted: float, leads: bool
) -> None:
    """Move along X (axis 0) or Z (axis 1), as far as the spot's openings allow."""
    body, motion = crowd.bodies[row], crowd.motions[row]
    along, across = (
        (body.x - motion.centre_x, body.z - motion.centre_z)
        if axis == 0
        else (body.z - motion.centre_z, body.x - motion.centre_x)
    )
    sign, side = (1.0, axis) if step > 0 else (-1.0, axis + 2)
    reached, sidestep = (along + step) * sign, 0.0
    if motion.openings != ALL_OPEN and reached > SLACK:
        is_turning_left = (across > 0) == (side in (0, 3))
        corner = side if is_turning_left else (side + 3) % 4
        if not motion.openings >> side & 1:
            if wanted * sign > 0 and _hop(grid, scene, crowd, row, side):
                return
            reached = max(SLACK, along * sign)
        elif abs(across) > SLACK + 1e-6 and not motion.openings >> (4 + corner) & 1:
            reached = max(SLACK, along * sign)
            if leads:  # only one axis rounds the corner, or the two would undo each other
                sidestep = -math.copysign(min(abs(step) * 1.5, abs(across)), across)
    if axis == 0:
        body.x, body.z = motion.centre_x + reached * sign, body.z + sidestep
    else:
        body.x, body.z = body.x + sidestep, motion.centre_z + reached * sign
    if reached > CELL / 2 and motion.openings >> side & 1:
        scene.now[0].needs_map |= not stand_on(
            grid, crowd, row, grid.spots[spot_under(grid, motion)].links[side]
        )


@inner
def _hop(grid: Grid, scene: Scene, crowd: Crowd, row: int, side: int) -> bool:
    """Start a hop, if there is one on this side that it can make and that leads its way."""
    body, traits, motion = crowd.bodies[row], crowd.traits[row], crowd.motions[row]
    spot = spot_under(grid, motion)
    ledge = abs(grid.spots[spot].ledges[side])
    beyond = (motion.way_x - motion.centre_x if side % 2 == 0 else motion.way_z - motion.centre_z) * (
        1 if side < 2 else -1
    )
    if ledge <= STRIDE_OVER or beyond < CELL / 2 or crossing(grid.spots, spot, side, traits) != GOOD:
        return False
    motion.airborne, motion.hop_tick, motion.hop_ticks = True, 0, int(6 + 9 * math.sqrt(ledge))
    motion.hop_x, motion.hop_y, motion.hop_z = body.x, body.y, body.z
    scene.now[0].needs_map |= not stand_on(grid, crowd, row, grid.spots[spot].links[side])
    return True


@inner
def _fly(crowd: Crowd, row: int) -> None:
    """Up first and then across, or across and then down, so as to clear the edge."""
    body, motion = crowd.bodies[row], crowd.motions[row]
    motion.hop_tick += 1
    time, rise = motion.hop_tick / motion.hop_ticks, motion.floor_y - motion.hop_y
    early, late = time * (2 - time), time * time
    across, up = (late, early) if rise > 0 else (early, late)
    body.x = motion.hop_x + (motion.centre_x - motion.hop_x) * across
    body.z = motion.hop_z + (motion.centre_z - motion.hop_z) * across
    body.y = motion.hop_y + rise * up + 4 * time * (1 - time) * (HOP_ARC + 0.15 * min(abs(rise), 4.0))
    motion.airborne = motion.hop_tick < motion.hop_ticks
    if not motion.airborne:
        motion.course = (
            heading_of(motion.way_x - body.x, motion.way_z - body.z) if motion.pace > 0 else motion.course
        )

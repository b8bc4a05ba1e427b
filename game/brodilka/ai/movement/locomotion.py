"""One tick of one creature's walking. It can leave a spot only by a link, so it never falls or clips."""

import math

from brodilka.ai.movement.avoidance import jostle
from brodilka.ai.records.crowd import ALL_OPEN, Body, Crowd, Nature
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
def spot_under(grid: Grid, body: Body) -> int:
    column_x, column_z = column_of(grid, body.centre_x, body.centre_z)
    return spot_near(grid, column_x, column_z, body.floor_y)


@inlined
def stand_on(grid: Grid, body: Body, nature: Nature, spot: int) -> bool:
    """Remember the spot's ground and openings. Returns whether the map round it is baked."""
    here = grid.spots[spot]
    body.centre_x, body.centre_z = centre_of(grid, here)
    body.floor_y, body.slope_x, body.slope_z = here.y, here.slope_x, here.slope_z
    body.openings = ALL_OPEN if here.open_height > nature.height else _openings(grid.spots, spot, nature)
    return tile_of(grid, here.column_x, here.column_z).stage == READY


@inner
def _openings(spots: Table[Spot], spot: int, nature: Nature) -> int:
    openings = 0
    for side in range(4):
        if stride_to(spots, spot, side, nature) != NOWHERE:
            openings |= 1 << side | (16 << side if corner_to(spots, spot, side, nature) != NOWHERE else 0)
    return openings


@inlined
def walk(crowd: Crowd, grid: Grid, scene: Scene, row: int) -> None:
    body = crowd.bodies[row]
    if body.airborne:
        _fly(body)
        return
    want_x, want_z = _wish(body)
    move_x, move_z = jostle(crowd, scene, row, want_x, want_z) if body.is_pushed else (want_x, want_z)
    if move_x == 0 and move_z == 0:
        body.velocity_x = body.velocity_z = 0.0
        return
    start_x, start_z = body.x, body.z
    x, z = start_x + move_x * TICK, start_z + move_z * TICK
    is_on_its_spot = max(abs(x - body.centre_x), abs(z - body.centre_z)) <= CELL / 2
    if body.openings == ALL_OPEN and (
        is_on_its_spot or _step_in_the_open(grid, scene, body, crowd.traits[row], x, z)
    ):
        body.x, body.z = x, z
    else:
        mostly_x = abs(move_x) >= abs(move_z)
        _advance(grid, scene, body, crowd.traits[row], 0, move_x * TICK, want_x, mostly_x)
        if not body.airborne:
            _advance(grid, scene, body, crowd.traits[row], 1, move_z * TICK, want_z, not mostly_x)
    if not body.airborne:
        body.y = (
            body.floor_y + body.slope_x * (body.x - body.centre_x) + body.slope_z * (body.z - body.centre_z)
        )
    body.velocity_x = (body.x - start_x) * TICKS_PER_SECOND
    body.velocity_z = (body.z - start_z) * TICKS_PER_SECOND
    body.stride += length(body.x - start_x, body.z - start_z)


@inlined
def _step_in_the_open(grid: Grid, scene: Scene, body: Body, nature: Nature, x: float, z: float) -> bool:
    """From one wide open spot to the next, with no need to read the links."""
    column_x, column_z = column_of(grid, x, z)
    spot = spot_near(grid, column_x, column_z, body.floor_y)
    if grid.spots[spot].open_height <= nature.height or abs(grid.spots[spot].y - body.floor_y) > STRIDE_OVER:
        return False
    scene.now[0].needs_map |= not stand_on(grid, body, nature, spot)
    return True


@inlined
def _wish(body: Body) -> tuple[float, float]:
    """Turn toward the course, and return the velocity that it would have if it were alone."""
    way_x = way_z = speed = 0.0
    if body.pace > 0 and not body.busy:
        way_x, way_z = body.way_x - body.x, body.way_z - body.z
        distance = length(way_x, way_z)
        if distance <= body.halt:
            body.pace = 0.0
        elif body.compass and not body.near_fire:
            way_x, way_z = OFFSETS[direction_code(way_x, way_z)]
            speed, body.course = body.pace, heading_of(way_x, way_z)
        else:
            speed = body.pace / distance
    if body.heading != body.course:
        turn = turn_between(body.heading, body.course)
        body.heading = (
            body.course if abs(turn) <= TURN else turn_between(0.0, body.heading + math.copysign(TURN, turn))
        )
        speed *= 1.0 if body.compass else min(max(1.4 - abs(turn) / 90, 0.0), 1.0)
    return way_x * speed, way_z * speed


@inlined
def _advance(
    grid: Grid, scene: Scene, body: Body, nature: Nature, axis: int, step: float, wanted: float, leads: bool
) -> None:
    """Move along X (axis 0) or Z (axis 1), as far as the spot's openings allow."""
    along, across = (
        (body.x - body.centre_x, body.z - body.centre_z)
        if axis == 0
        else (body.z - body.centre_z, body.x - body.centre_x)
    )
    sign, side = (1.0, axis) if step > 0 else (-1.0, axis + 2)
    reached, sidestep = (along + step) * sign, 0.0
    if body.openings != ALL_OPEN and reached > SLACK:
        is_turning_left = (across > 0) == (side in (0, 3))
        corner = side if is_turning_left else (side + 3) % 4
        if not body.openings >> side & 1:
            if wanted * sign > 0 and _hop(grid, scene, body, nature, side):
                return
            reached = max(SLACK, along * sign)
        elif abs(across) > SLACK + 1e-6 and not body.openings >> (4 + corner) & 1:
            reached = max(SLACK, along * sign)
            if leads:  # only one axis rounds the corner, or the two would undo each other
                sidestep = -math.copysign(min(abs(step) * 1.5, abs(across)), across)
    if axis == 0:
        body.x, body.z = body.centre_x + reached * sign, body.z + sidestep
    else:
        body.x, body.z = body.x + sidestep, body.centre_z + reached * sign
    if reached > CELL / 2 and body.openings >> side & 1:
        scene.now[0].needs_map |= not stand_on(
            grid, body, nature, grid.spots[spot_under(grid, body)].links[side]
        )


@inner
def _hop(grid: Grid, scene: Scene, body: Body, nature: Nature, side: int) -> bool:
    """Start a hop, if there is one on this side that it can make and that leads its way."""
    spot = spot_under(grid, body)
    ledge = abs(grid.spots[spot].ledges[side])
    beyond = (body.way_x - body.centre_x if side % 2 == 0 else body.way_z - body.centre_z) * (
        1 if side < 2 else -1
    )
    if ledge <= STRIDE_OVER or beyond < CELL / 2 or crossing(grid.spots, spot, side, nature) != GOOD:
        return False
    body.airborne, body.hop_tick, body.hop_ticks = True, 0, int(6 + 9 * math.sqrt(ledge))
    body.hop_x, body.hop_y, body.hop_z = body.x, body.y, body.z
    scene.now[0].needs_map |= not stand_on(grid, body, nature, grid.spots[spot].links[side])
    return True


@inner
def _fly(body: Body) -> None:
    """Up first and then across, or across and then down, so as to clear the edge."""
    body.hop_tick += 1
    time, rise = body.hop_tick / body.hop_ticks, body.floor_y - body.hop_y
    early, late = time * (2 - time), time * time
    across, up = (late, early) if rise > 0 else (early, late)
    body.x = body.hop_x + (body.centre_x - body.hop_x) * across
    body.z = body.hop_z + (body.centre_z - body.hop_z) * across
    body.y = body.hop_y + rise * up + 4 * time * (1 - time) * (HOP_ARC + 0.15 * min(abs(rise), 4.0))
    body.airborne = body.hop_tick < body.hop_ticks
    if not body.airborne:
        body.course = heading_of(body.way_x - body.x, body.way_z - body.z) if body.pace > 0 else body.course

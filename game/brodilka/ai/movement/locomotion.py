"""One tick of one creature's walking. It leaves a spot only as the map allows, so it never falls."""

import math

from brodilka.ai.movement.avoidance import avoid
from brodilka.ai.movement.footing import check_map, floor_at, stand_on
from brodilka.ai.perception.census import Neighbourhood
from brodilka.ai.records.body import Body, TraitsRow
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.foothold import build_for, spot_under
from brodilka.ai.records.movement import Jump, Locomotion
from brodilka.ai.records.scene import Scene
from brodilka.core.clock import TICK, TICKS_PER_SECOND
from brodilka.core.compass import OFFSETS, direction_code, heading_of, length, turn_between
from brodilka.core.kernels import inlined, inner
from brodilka.nav.gates import bars_a_jump
from brodilka.nav.lines import trace
from brodilka.nav.passability import fireproof, fits
from brodilka.nav.spots import GOOD, NOWHERE, OPEN, Grid, cell_at, spot_near, unit_of

TURN = 20.0  # degrees in a tick
EASING_OUT = 0.4  # the share of a step that may go into getting clear of an edge
HOP_ARC, ARC_GAIN = 0.25, 0.15  # metres above the straight line, and more for each of height and length
LEAP_SPEED = 5.0  # m/s


@inlined
def walk(crowd: Crowd, grid: Grid, scene: Scene, hood: Neighbourhood, row: int) -> int:
    """Returns the open spot that it has stepped onto, if any. Then `step_onto` must follow."""
    body, motion, avoidance = crowd.bodies[row], crowd.motions[row], crowd.avoidances[row]
    start_x, start_z, entered = body.x, body.z, NOWHERE
    if motion.will_jump and not motion.airborne:
        _take_off(crowd, grid, scene, row)
    if motion.airborne:
        _fly(body, motion, crowd.jumps[row])
    else:
        want_x, want_z = _wish(crowd, row)
        move_x, move_z = (
            avoid(crowd, scene, hood, row, want_x, want_z) if avoidance.is_pushed else (want_x, want_z)
        )
        if move_x == 0 and move_z == 0:
            body.velocity_x = body.velocity_z = 0.0
            return NOWHERE
        x, z = start_x + move_x * TICK, start_z + move_z * TICK
        if motion.by_an_edge and not motion.is_squeezing:
            x, z = _round_the_edge(body, motion, x, z)
        east, north, within = abs(x - motion.centre_x), abs(z - motion.centre_z), motion.half_side - 1e-6
        if max(east, north) >= within:
            unit_x, unit_z = unit_of(x, z)
            is_next = motion.in_the_open and min(east, north) < within
            cell = cell_at(grid, motion.layer, unit_x, unit_z) if is_next else 0
            if cell >= OPEN:
                entered = cell - OPEN
            else:
                x, z = _slide(grid, body, motion, crowd.traits[row], x, z)
        body.x, body.y, body.z = x, floor_at(motion, x, z), z
        motion.stride += length(x - start_x, z - start_z)
    body.velocity_x = (body.x - start_x) * TICKS_PER_SECOND
    body.velocity_z = (body.z - start_z) * TICKS_PER_SECOND
    return entered


@inlined
def step_onto(crowd: Crowd, grid: Grid, row: int, spot: int) -> None:
    if spot != NOWHERE:
        body, motion = crowd.bodies[row], crowd.motions[row]
        stand_on(motion, grid.spots[spot], body.radius)
        body.y = floor_at(motion, body.x, body.z)


@inlined
def _wish(crowd: Crowd, row: int) -> tuple[float, float]:
    """Turn toward the course, and return the velocity that it would have if it were alone."""
    body, playhead, motion = crowd.bodies[row], crowd.playheads[row], crowd.motions[row]
    way_x = way_z = speed = 0.0
    keeps_to_compass = motion.compass and not (
        motion.by_an_edge or motion.is_led or crowd.avoidances[row].near_fire
    )
    if motion.pace > 0 and not playhead.busy:
        way_x, way_z = motion.way_x - body.x, motion.way_z - body.z
        distance = length(way_x, way_z)
        if distance <= motion.halt:
            motion.pace = 0.0
        elif keeps_to_compass:
            way_x, way_z = OFFSETS[direction_code(way_x, way_z)]
            speed, motion.course = motion.pace, heading_of(way_x, way_z)
        else:
            speed = min(motion.pace / distance, TICKS_PER_SECOND)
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
def _round_the_edge(body: Body, motion: Locomotion, x: float, z: float) -> tuple[float, float]:
    """The map says only which spots it may be on. This keeps its whole body off the wall or the brink."""
    edge_x, edge_z = motion.centre_x + motion.edge_x, motion.centre_z + motion.edge_z
    eased = length(body.x - edge_x, body.z - edge_z) + EASING_OUT * length(x - body.x, z - body.z)
    wanted = min(body.radius, length(motion.edge_x, motion.edge_z), eased)
    distance = length(x - edge_x, z - edge_z)
    if not 0 < distance < wanted:
        return x, z
    return edge_x + (x - edge_x) * wanted / distance, edge_z + (z - edge_z) * wanted / distance


@inner
def _slide(
    grid: Grid, body: Body, motion: Locomotion, traits: TraitsRow, to_x: float, to_z: float
) -> tuple[float, float]:
    """Go straight as far as it may, and then along each axis."""
    build = fireproof(build_for(traits))
    verdict, spot, x, z = trace(grid, spot_under(grid, motion), body.x, body.z, to_x, to_z, build)
    if verdict != GOOD:
        _, spot, x, z = trace(grid, spot, x, z, to_x, z, build)
        _, spot, x, z = trace(grid, spot, x, z, x, to_z, build)
    stand_on(motion, grid.spots[spot], body.radius)
    return x, z


@inner
def _take_off(crowd: Crowd, grid: Grid, scene: Scene, row: int) -> None:
    """Jump, once it has come to the point that its path jumps from."""
    body, motion, build = crowd.bodies[row], crowd.motions[row], build_for(crowd.traits[row])
    if (
        not body.alive
        or crowd.playheads[row].busy
        or length(motion.way_x - body.x, motion.way_z - body.z) > motion.halt
    ):
        return
    jump, motion.will_jump, motion.pace = crowd.jumps[row], False, 0.0
    landing = grid.spots[spot_near(grid, build.layer, jump.landing_x, jump.landing_y, jump.landing_z)]
    if not fits(landing, build):  # it has grown since
        return
    if bars_a_jump(grid, grid.spots[spot_under(grid, motion)], landing, build.radius, build.height):
        return
    stand_on(motion, landing, body.radius)
    check_map(grid, scene, motion)
    east, north = motion.centre_x - body.x, motion.centre_z - body.z
    ticks = max(6 + 9 * math.sqrt(abs(motion.floor_y - body.y)), length(east, north) / LEAP_SPEED / TICK)
    motion.airborne, jump.hop_tick, jump.hop_ticks = True, 0, int(ticks)
    jump.hop_x, jump.hop_y, jump.hop_z = body.x, body.y, body.z
    motion.course = heading_of(east, north)


@inner
def _fly(body: Body, motion: Locomotion, jump: Jump) -> None:
    jump.hop_tick += 1
    motion.airborne = jump.hop_tick < jump.hop_ticks
    body.x, body.y, body.z = arc_point(
        (jump.hop_x, jump.hop_y, jump.hop_z),
        (motion.centre_x, motion.floor_y, motion.centre_z),
        jump.hop_tick / jump.hop_ticks,
    )
    turn = turn_between(body.heading, motion.course)
    body.heading = turn_between(0.0, body.heading + min(max(turn, -2 * TURN), 2 * TURN))


@inlined
def arc_point(
    start: tuple[float, float, float], end: tuple[float, float, float], time: float
) -> tuple[float, float, float]:
    """A parabola over a gap. At a ledge it goes up first and then across, or across and then down."""
    if time >= 1:
        return end
    east, rise, north = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    run, bulge = length(east, north), time * (1 - time)
    lead = min(max(2 * rise / max(run, 1e-6), -1.0), 1.0) * bulge
    height = HOP_ARC + ARC_GAIN * min(abs(rise) + max(run - 1, 0.0), 4.0)
    return (
        start[0] + east * (time - lead),
        start[1] + rise * (time + lead) + 4 * bulge * height,
        start[2] + north * (time - lead),
    )

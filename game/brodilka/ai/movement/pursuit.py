"""Going to a given point: straight where the way is open, and by a path where it is not."""

from brodilka.ai.movement.sidestep import NOTICED, sidestep
from brodilka.ai.movement.waypoint import (
    ARRIVED,
    GIVE_UP,
    JAMMED,
    ON_THE_POINT,
    STUCK,
    follow_path,
    stop,
    walk_to,
)
from brodilka.ai.perception.senses import BAFFLED_FOR
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.dice import roll
from brodilka.ai.records.fields import LONG_AGO, PLAYER
from brodilka.ai.records.foothold import build_for, spot_under
from brodilka.ai.records.percepts import percept_of
from brodilka.ai.records.scene import IS_LOST, Scene, request
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.compass import heading_of, length
from brodilka.core.kernels import inner
from brodilka.nav.lines import trace
from brodilka.nav.paths import NEAR
from brodilka.nav.spots import GOOD, REACH, Grid, height_at
from brodilka.nav.ways import NO_SQUARE

LAST_STEP = 0.9  # metres; a target may stand this near a wall, where it does not fit
FAR = 8.0  # metres; it heads for a farther point by eye for as long as that works
STOOP, STRETCH = 1.2, 0.3  # metres below its feet, and above its head, that it can get at


@inner
def pursue(
    crowd: Crowd, grid: Grid, scene: Scene, row: int, x: float, y: float, z: float, halt: float, commits: bool
) -> None:
    """`commits` says that the point is worth a drop that there may be no way back from."""
    body, memory, decision = crowd.bodies[row], crowd.memories[row], crowd.decisions[row]
    route, order, motion = crowd.routes[row], crowd.orders[row], crowd.motions[row]
    avoidance = crowd.avoidances[row]
    distance = max(length(x - body.x, z - body.z), 1e-6)
    share = min(1.0, (REACH - 0.5) / distance)
    ahead_x, ahead_z = body.x + (x - body.x) * share, body.z + (z - body.z) * share
    build, route.is_committed = build_for(crowd.traits[row]), commits
    start = spot_under(grid, motion)
    verdict, spot, end_x, end_z = trace(grid, start, body.x, body.z, ahead_x, ahead_z, build)
    rise = y - height_at(grid.spots[spot], end_x, end_z)
    if order.has_order:  # on stairs, a hand short of the point is a step below it
        is_in_reach, halt = share == 1 and verdict == GOOD and abs(rise) < ARRIVED, ON_THE_POINT
    else:
        is_close = length(x - end_x, z - end_z) < max(LAST_STEP, halt) and crowd.facts[row].target_visible > 0
        is_level = -STOOP < rise < min(crowd.traits[row].height + STRETCH, STOOP)
        is_in_reach = share == 1 and (verdict == GOOD or is_close) and is_level
    # Once it has met an obstacle it keeps to the path, or it would walk back into the same trap.
    goes_by_eye, way_x, way_z, way_halt = share < 1 and not (route.is_routed or order.has_order), x, z, halt
    free = length(end_x - body.x, end_z - body.z)
    looks_open = goes_by_eye and (verdict == GOOD or (distance > FAR and free > NOTICED))
    if goes_by_eye and not looks_open and distance > FAR:
        east, north, way_halt = (x - body.x) / distance, (z - body.z) / distance, ARRIVED
        looks_open, way_x, way_z = sidestep(grid, start, body.x, body.z, east, north, free, build)
    is_baffled = scene.now[0].tick - route.baffled_at < BAFFLED_FOR
    is_jammed = scene.now[0].tick - route.held_since >= JAMMED or (is_baffled and route.stalls >= STUCK)

    if distance <= halt and (is_in_reach or share < 1):
        stop(crowd, row)
        motion.course = heading_of(x - body.x, z - body.z)
    elif is_jammed or scene.now[0].tick < route.wait_until:
        route.jams += is_jammed and avoidance.contact_count == 0 and not is_baffled
        if route.jams >= GIVE_UP:
            route.goal_x, route.goal_y, route.goal_z, route.jams = x, y, z, 0
            request(scene, IS_LOST, row)
        if is_jammed:
            route.wait_until = scene.now[0].tick + int(TICKS_PER_SECOND * (0.3 + roll(crowd, row)))
        motion.pace, route.stalls = 0.0, 0
    elif is_baffled and not is_in_reach:
        walk_to(crowd, row, x, z, halt)
        route.is_routed = False
    elif (is_in_reach or looks_open) and route.stalls < (
        GIVE_UP + STUCK if avoidance.contact_count > 0 else STUCK
    ):
        route.has_goal = route.is_routed = False
        if is_in_reach:
            route.baffled_at = LONG_AGO
        walk_to(crowd, row, way_x, way_z, way_halt)
        motion.is_led = order.has_order
    else:
        percept = percept_of(crowd, row, max(decision.aim, 0))
        if (
            decision.target == PLAYER
            and (x, z) == (percept.x, percept.z)
            and length(memory.shared_goal_x - body.x, memory.shared_goal_z - body.z) > 2
        ):
            x, y, z = memory.shared_goal_x, memory.shared_goal_y, memory.shared_goal_z
        has_moved = length(x - route.goal_x, z - route.goal_z) + abs(y - route.goal_y) > 0.25 * distance
        if has_moved or not route.is_routed:
            # Once it has found that a far goal needs a whole path, short legs would lead it back astray.
            route.goes_far, route.has_leg = route.goes_far and route.is_routed and distance > NEAR, False
            route.goal_x, route.goal_y, route.goal_z, route.is_routed, motion.pace = x, y, z, True, 0.0
            route.has_goal = motion.is_led = motion.will_jump = False
            route.origin_half = route.origin_half if order.has_order else NO_SQUARE
        follow_path(crowd, scene, row)

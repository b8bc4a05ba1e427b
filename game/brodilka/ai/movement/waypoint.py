"""The point that a creature walks straight at, and whether it is getting there."""

from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.scene import WANTS_PATH, Scene, request
from brodilka.core.clock import THINK, THINK_EVERY
from brodilka.core.compass import heading_of, length
from brodilka.core.kernels import inlined

# In metres.
ARRIVED, ON_THE_POINT = 0.2, 0.02
PROGRESS = 0.1  # nearer than it has yet been
HEADWAY = 0.5  # or half a second of a slower pace

JAMMED = 7 * THINK_EVERY  # ticks without headway, however its waypoints have changed
STUCK, GIVE_UP = 2, 4  # thoughts without progress


@inlined
def walk_to(crowd: Crowd, row: int, x: float, z: float, halt: float) -> None:
    body, route, motion = crowd.bodies[row], crowd.routes[row], crowd.motions[row]
    if x != motion.way_x or z != motion.way_z or motion.pace == 0:
        route.way_left = length(x - body.x, z - body.z)
    motion.way_x, motion.way_z, motion.halt, motion.pace = x, z, halt, route.speed
    motion.is_led = motion.will_jump = False
    motion.course = heading_of(x - body.x, z - body.z)


@inlined
def stop(crowd: Crowd, row: int) -> None:
    route, motion = crowd.routes[row], crowd.motions[row]
    motion.pace, route.has_goal, route.is_routed, route.stalls = 0.0, False, False, 0
    motion.is_led = motion.will_jump = motion.is_squeezing = False


@inlined
def follow_path(crowd: Crowd, scene: Scene, row: int) -> None:
    body, route, motion = crowd.bodies[row], crowd.routes[row], crowd.motions[row]
    left = length(motion.way_x - body.x, motion.way_z - body.z)
    is_nearly_there = left < ARRIVED + 1.5 * THINK * motion.pace and not motion.will_jump
    if motion.pace == 0 or route.stalls > 0 or is_nearly_there or route.is_outdated:
        request(scene, WANTS_PATH, row)


@inlined
def note_progress(crowd: Crowd, row: int, tick: int) -> None:
    body, route, motion = crowd.bodies[row], crowd.routes[row], crowd.motions[row]
    left = length(motion.way_x - body.x, motion.way_z - body.z)
    is_trying = motion.pace > 0 or (route.has_goal and route.speed == 0)
    if is_trying and route.way_left - left < min(PROGRESS, max(route.speed, 0.01) * THINK / 2):
        route.stalls += 1
    else:
        route.stalls, route.way_left = 0, left
    motion.is_squeezing = motion.is_led and route.stalls > 0 and crowd.avoidances[row].contact_count == 0
    has_made_headway = length(body.x - route.held_x, body.z - route.held_z) > min(HEADWAY, route.speed / 2)
    route.jams = 0 if has_made_headway else route.jams
    if has_made_headway or not is_trying:
        route.held_x, route.held_z, route.held_since = body.x, body.z, tick

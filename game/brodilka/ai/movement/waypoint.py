"""The point that a creature walks straight at, and whether it is getting there."""

from brodilka.ai.records.crowd import Body, Mind
from brodilka.ai.records.scene import WANTS_PATH, Scene, request
from brodilka.core.clock import THINK, THINK_EVERY
from brodilka.core.compass import heading_of, length
from brodilka.core.kernels import inlined

# In metres.
ARRIVED = 0.2
PROGRESS = 0.1  # nearer than it has yet been
HEADWAY = 0.5  # or half a second of a slower pace

JAMMED = 7 * THINK_EVERY  # ticks without headway, however its waypoints have changed
STUCK, GIVE_UP = 2, 4  # thoughts without progress


@inlined
def walk_to(body: Body, mind: Mind, x: float, z: float, halt: float) -> None:
    if x != body.way_x or z != body.way_z or body.pace == 0:
        mind.way_left = length(x - body.x, z - body.z)
    body.way_x, body.way_z, body.halt, body.pace = x, z, halt, mind.pace
    body.course = heading_of(x - body.x, z - body.z)


@inlined
def stop(body: Body, mind: Mind) -> None:
    body.pace, mind.has_goal, mind.is_routed, mind.stalls = 0.0, False, False, 0


@inlined
def follow_path(body: Body, mind: Mind, scene: Scene, row: int) -> None:
    left = length(body.way_x - body.x, body.way_z - body.z)
    if body.pace == 0 or mind.stalls > 0 or left < ARRIVED + 1.5 * THINK * body.pace:
        request(scene, WANTS_PATH, row)


@inlined
def note_progress(body: Body, mind: Mind, tick: int) -> None:
    left = length(body.way_x - body.x, body.way_z - body.z)
    is_trying = body.pace > 0 or (mind.has_goal and mind.pace == 0)
    if is_trying and mind.way_left - left < PROGRESS:
        mind.stalls += 1
    else:
        mind.stalls, mind.way_left = 0, left
    has_made_headway = length(body.x - mind.held_x, body.z - mind.held_z) > min(HEADWAY, mind.pace / 2)
    mind.jams = 0 if has_made_headway else mind.jams
    if has_made_headway or not is_trying:
        mind.held_x, mind.held_z, mind.held_since = body.x, body.z, tick

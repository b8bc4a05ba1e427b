"""How those sent by `move_to` get through a crowd, and when they have arrived."""

from brodilka.ai.movement.waypoint import ARRIVED, STUCK, stop
from brodilka.ai.records.crowd import Crowd, Mind
from brodilka.ai.records.dice import roll
from brodilka.ai.records.scene import HAS_ARRIVED, IS_LOST, Scene, request
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.compass import length
from brodilka.core.kernels import inlined, inner
from brodilka.physics.walker import RADIUS

REST_AFTER_ORDER = 20 * TICKS_PER_SECOND
SQUEEZE_CHANCE = 0.4


@inner
def check_arrival(crowd: Crowd, scene: Scene, row: int) -> None:
    """It is there when it is on the point, or is held up by those who got there first."""
    body, mind = crowd.bodies[row], crowd.minds[row]
    distance = length(mind.order_x - body.x, mind.order_z - body.z) + abs(mind.order_y - body.y)
    is_there = distance <= 2 * ARRIVED + (2 * body.radius + RADIUS if mind.stalls >= STUCK else 0.0)
    for index in range(body.contact_count if mind.stalls > 0 and distance <= mind.order_crowd else 0):
        is_there |= _came_first(mind, crowd.minds[body.contacts[index]])
    if is_there:
        mind.has_order, mind.rest_until = False, scene.now[0].tick + REST_AFTER_ORDER
        stop(body, mind)
        request(scene, HAS_ARRIVED, row)
    elif scene.now[0].tick >= mind.order_until:
        mind.goal_x = mind.order_x
        mind.goal_y = mind.order_y
        mind.goal_z = mind.order_z
        mind.has_order = False
        request(scene, IS_LOST, row)


@inner
def press_on(crowd: Crowd, row: int) -> None:
    """One that was sent somewhere stops minding some neighbours, who are then pushed aside."""
    body, mind = crowd.bodies[row], crowd.minds[row]
    if mind.stalls >= STUCK and roll(mind) < SQUEEZE_CHANCE:
        body.contact_count = 0  # a crowd can lock into an arch at a door, until somebody squeezes through
    if length(mind.order_x - body.x, mind.order_z - body.z) > mind.order_crowd:
        kept = 0  # or those who have arrived would grow into a long tail
        for index in range(body.contact_count):
            body.contacts[kept] = body.contacts[index]
            kept += not _came_first(mind, crowd.minds[body.contacts[index]])
        body.contact_count = kept


@inlined
def _came_first(mind: Mind, other: Mind) -> bool:
    return not other.has_order and other.order_x == mind.order_x and other.order_z == mind.order_z

"""How those sent by `move_to` get through a crowd, and when they have arrived."""

from brodilka.ai.movement.waypoint import ARRIVED, STUCK, stop
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.dice import roll
from brodilka.ai.records.movement import Order
from brodilka.ai.records.scene import HAS_ARRIVED, IS_LOST, Scene, request
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.compass import length
from brodilka.core.kernels import inlined, inner
from brodilka.physics.walker import RADIUS

REST_AFTER_ORDER = 20 * TICKS_PER_SECOND
SQUEEZE_CHANCE = 0.4
SAME_GOAL = 0.8  # metres


@inner
def check_arrival(crowd: Crowd, scene: Scene, row: int) -> bool:
    """It is there when it is on the point, or is held up by those who got there first.

    Returns whether its order is over. Neighbours read the order, so that ends only after the pass.
    """
    body, route, order = crowd.bodies[row], crowd.routes[row], crowd.orders[row]
    avoidance = crowd.avoidances[row]
    distance = length(order.order_x - body.x, order.order_z - body.z) + abs(order.order_y - body.y)
    is_there = distance <= 2 * ARRIVED + (2 * body.radius + RADIUS if route.stalls >= STUCK else 0.0)
    for index in range(avoidance.contact_count if route.stalls > 0 and distance <= order.order_crowd else 0):
        is_there |= _came_first(order, crowd.orders[avoidance.contacts[index]])
    if is_there:
        route.rest_until = scene.now[0].tick + REST_AFTER_ORDER
        stop(crowd, row)
        request(scene, HAS_ARRIVED, row)
    elif scene.now[0].tick >= order.order_until:
        route.goal_x = order.order_x
        route.goal_y = order.order_y
        route.goal_z = order.order_z
        request(scene, IS_LOST, row)
    return is_there or scene.now[0].tick >= order.order_until


@inner
def press_on(crowd: Crowd, row: int) -> None:
    """One that was sent somewhere stops minding some neighbours, who are then pushed aside."""
    body, order, avoidance = crowd.bodies[row], crowd.orders[row], crowd.avoidances[row]
    squeeze_through(crowd, row)
    if length(order.order_x - body.x, order.order_z - body.z) > order.order_crowd:
        kept = 0  # or those who have arrived would grow into a long tail
        for index in range(avoidance.contact_count):
            avoidance.contacts[kept] = avoidance.contacts[index]
            kept += not _came_first(order, crowd.orders[avoidance.contacts[index]])
        avoidance.contact_count = kept


@inlined
def squeeze_through(crowd: Crowd, row: int) -> None:
    """A crowd can lock into an arch at a door, until somebody stops minding the others."""
    if crowd.routes[row].stalls >= STUCK and roll(crowd, row) < SQUEEZE_CHANCE:
        crowd.avoidances[row].contact_count = 0


@inlined
def _came_first(order: Order, other: Order) -> bool:
    """By a wall, bodies of different widths that are sent to one point end a little apart."""
    is_same_goal = length(other.order_x - order.order_x, other.order_z - order.order_z) < SAME_GOAL
    return is_same_goal and not other.has_order and other.order_until > 0

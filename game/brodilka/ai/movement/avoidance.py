"""Keeping apart from neighbours, the player and fire."""

import math

from brodilka.ai.perception.census import Neighbourhood
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import NOBODY
from brodilka.ai.records.outcomes import ROWS_A_CHUNK
from brodilka.ai.records.scene import Scene
from brodilka.core.clock import TICK
from brodilka.core.compass import length
from brodilka.core.kernels import inlined
from brodilka.nav.passability import FIRE_MARGIN
from brodilka.physics.walker import HEIGHT, RADIUS

MAX_SPEED = 8.5  # m/s
MAX_PUSH = 3.0  # m/s
FIRMNESS = 0.8  # the share of an overlap that is undone in a tick
SIDESTEP = 0.4  # the share of blocked speed that goes into stepping round
PRESSED = 0.01  # m/s; an overlap only ever dwindles, so the last of a push must not count
SHOVE_KEPT = 0.8  # from one tick to the next

Steering = tuple[float, float, float, float]  # x and z of the velocity that it wants, and of the push on it


@inlined
def avoid(
    crowd: Crowd, scene: Scene, hood: Neighbourhood, row: int, want_x: float, want_z: float
) -> tuple[float, float]:
    """The velocity that is left after making way."""
    avoidance = crowd.avoidances[row]
    new_x, new_z, push_x, push_z = want_x, want_z, 0.0, 0.0
    # Stepping round one may lead into another, so a walker that was turned aside looks once more.
    for sidestep in (SIDESTEP, 0.0):
        new_x, new_z, push_x, push_z = _make_way(crowd, scene, hood, row, sidestep, (new_x, new_z, 0.0, 0.0))
        if new_x == want_x and new_z == want_z:
            break
    if push_x == 0 and push_z == 0 and avoidance.shove_x == 0 and avoidance.shove_z == 0:
        return new_x, new_z
    push = MAX_PUSH / max(length(push_x, push_z), MAX_PUSH)
    move_x, move_z = new_x + push_x * push + avoidance.shove_x, new_z + push_z * push + avoidance.shove_z
    kept = SHOVE_KEPT if abs(avoidance.shove_x) + abs(avoidance.shove_z) > 0.1 else 0.0
    avoidance.shove_x, avoidance.shove_z = avoidance.shove_x * kept, avoidance.shove_z * kept
    limit = MAX_SPEED / max(length(move_x, move_z), MAX_SPEED)
    return move_x * limit, move_z * limit


@inlined
def _make_way(
    crowd: Crowd, scene: Scene, hood: Neighbourhood, row: int, sidestep: float, steering: Steering
) -> Steering:
    body, motion, avoidance, now = crowd.bodies[row], crowd.motions[row], crowd.avoidances[row], scene.now[0]
    for index in range(avoidance.contact_count - 1, -1, -1):  # the nearest has the last word
        contact = avoidance.contacts[index]
        if contact // ROWS_A_CHUNK == row // ROWS_A_CHUNK:
            x, z, radius = crowd.bodies[contact].x, crowd.bodies[contact].z, crowd.bodies[contact].radius
        else:  # another thread may be moving it
            seen = hood.sightings[contact]
            x, z, radius = seen.x, seen.z, seen.radius
        steering = _keep_off(crowd, row, x, z, radius, 0.5, sidestep, steering)
    # Beside a wall there is no sliding past, so a chaser that is pressed against another queues.
    is_pressed = motion.by_an_edge and abs(steering[2]) + abs(steering[3]) > PRESSED
    if (
        is_pressed
        and crowd.decisions[row].target != NOBODY
        and body.alarm == 0
        and not crowd.orders[row].has_order
        and crowd.facts[row].companion == 0
    ):
        steering = 0.0, 0.0, steering[2], steering[3]
    if avoidance.by_the_player:
        actor = scene.actors[crowd.memories[row].actor]
        if -HEIGHT < actor.y - body.y < crowd.traits[row].height:
            steering = _keep_off(crowd, row, actor.x, actor.z, RADIUS, 1.0, sidestep, steering)
    for index in range(now.fire_count if avoidance.near_fire else 0):
        fire = scene.fires[index]
        if abs(fire.y - body.y) < fire.radius + 1:
            # A path may thread a narrow way past a lasting fire.
            rim = fire.radius + body.radius * (FIRE_MARGIN - 1 if motion.is_led else 1.0)
            steering = _keep_off(crowd, row, fire.x, fire.z, rim, 1.0, sidestep, steering)
    return steering


@inlined
def _keep_off(
    crowd: Crowd,
    row: int,
    x: float,
    z: float,
    radius: float,
    share: float,
    sidestep: float,
    steering: Steering,
) -> Steering:
    body, motion = crowd.bodies[row], crowd.motions[row]
    want_x, want_z, push_x, push_z = steering
    out_x, out_z, touching = body.x - x, body.z - z, body.radius + radius
    minded = touching + motion.pace * TICK
    squared = out_x * out_x + out_z * out_z
    if squared >= minded * minded:
        return steering
    distance = math.sqrt(squared)
    if distance > 1e-6:
        out_x, out_z = out_x / distance, out_z / distance
    else:  # two on the very same spot part in directions of their own
        out_x, out_z = (row * 37 % 61 - 30) / 40, (row * 23 % 59 - 29) / 40
    inward = -(want_x * out_x + want_z * out_z) - max(distance - touching, 0.0) / TICK
    if inward > 0:
        aside = math.copysign(sidestep * inward, want_x * out_z - want_z * out_x)
        want_x, want_z = want_x + inward * out_x + aside * out_z, want_z + inward * out_z - aside * out_x
    push = max(touching - distance - 0.005, 0.0) * share * FIRMNESS / TICK
    return want_x, want_z, push_x + out_x * push, push_z + out_z * push

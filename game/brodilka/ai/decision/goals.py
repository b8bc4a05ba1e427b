"""Turns an activity's goal into a pursuit, an errand or a halt."""

from brodilka.ai.movement.orders import check_arrival
from brodilka.ai.movement.pursuit import pursue
from brodilka.ai.movement.roaming import run_errand
from brodilka.ai.movement.waypoint import ARRIVED, STUCK, note_progress, stop
from brodilka.ai.perception.neighbours import Glance
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import NOBODY, PLAYER
from brodilka.ai.records.perception import Memory
from brodilka.ai.records.scene import Scene
from brodilka.ai.species.tables import (
    AWAY,
    CORPSE,
    COVER,
    FOLLOW,
    FOOD,
    MELEE,
    ORDER,
    PREY,
    ROAM,
    SHADOW,
    TARGET,
    SpeciesTables,
)
from brodilka.core.compass import length
from brodilka.core.kernels import inlined
from brodilka.nav.spots import Grid
from brodilka.physics.walker import RADIUS

COMFORT = 1.0  # metres either side of the distance that a shadower keeps


@inlined
def steer(crowd: Crowd, tables: SpeciesTables, grid: Grid, scene: Scene, row: int, glance: Glance) -> None:
    body, memory, facts = crowd.bodies[row], crowd.memories[row], crowd.facts[row]
    decision, playhead, route = crowd.decisions[row], crowd.playheads[row], crowd.routes[row]
    order, motion = crowd.orders[row], crowd.motions[row]
    option = tables.activities[decision.activity]
    goal = option.goal
    route.speed = (
        option.walk_share * crowd.traits[row].walk_speed + option.run_share * crowd.traits[row].run_speed
    )
    decision.target = _target(memory, glance, goal, facts.aware > 0)
    body.hunting = goal == PREY and decision.target != NOBODY
    if playhead.busy or motion.airborne:
        return
    note_progress(crowd, row, scene.now[0].tick)

    if goal == SHADOW and facts.distance < option.keep_distance - COMFORT:
        goal = AWAY
    if goal == ORDER and order.has_order:
        check_arrival(crowd, scene, row)
    x, y, z, halt = _destination(crowd, tables, scene, row, goal)
    if halt >= 0:
        pursue(crowd, grid, scene, row, x, y, z, halt, goal != FOOD)
    elif goal in (ROAM, AWAY, COVER) or (goal == FOOD and memory.patch != NOBODY):
        run_errand(crowd, tables, grid, scene, row, glance, goal)
    else:
        stop(crowd, row)


@inlined
def _target(memory: Memory, glance: Glance, goal: int, knows_of_player: bool) -> int:
    if goal == PREY:
        return glance.prey
    if goal == CORPSE:
        return glance.corpse
    return memory.foe if memory.foe != NOBODY else PLAYER if knows_of_player else NOBODY


@inlined
def _destination(
    crowd: Crowd, tables: SpeciesTables, scene: Scene, row: int, goal: int
) -> tuple[float, float, float, float]:
    """The point that this goal pursues, and how far from it to stop; a negative distance if there is none."""
    body, memory, decision = crowd.bodies[row], crowd.memories[row], crowd.decisions[row]
    route, order, avoidance = crowd.routes[row], crowd.orders[row], crowd.avoidances[row]
    species = tables.species[body.species]
    if goal == ORDER and order.has_order:
        return order.order_x, order.order_y, order.order_z, ARRIVED
    steps_round = route.has_goal or (
        route.stalls >= STUCK and avoidance.contact_count > 0
    )  # those already grazing
    if goal == FOOD and memory.patch != NOBODY and not steps_round:
        patch = scene.patches[memory.patch]
        if (
            length(patch.x - body.x, patch.z - body.z) > patch.radius
            or abs(patch.y - body.y) > 1 + patch.radius / 2
        ):
            return patch.x, patch.y, patch.z, ARRIVED
    if goal in (SHADOW, FOLLOW) and crowd.facts[row].aware > 0:
        return (
            memory.known_x,
            memory.known_y,
            memory.known_z,
            tables.activities[decision.activity].keep_distance,
        )
    if goal in (TARGET, PREY, CORPSE) and decision.target != NOBODY:
        halt = (
            body.radius
            + 0.6 * species.reach
            + (0.0 if species.entries[MELEE] >= 0 or goal == CORPSE else COMFORT)
        )
        if decision.target == PLAYER:
            return memory.known_x, memory.known_y, memory.known_z, halt + RADIUS
        other = crowd.bodies[decision.target]
        return other.x, other.y, other.z, halt + other.radius
    return 0.0, 0.0, 0.0, -1.0

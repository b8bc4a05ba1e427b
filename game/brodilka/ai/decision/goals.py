"""Turns an activity's goal into a pursuit, an errand or a halt."""

from brodilka.ai.movement.orders import check_arrival
from brodilka.ai.movement.pursuit import pursue
from brodilka.ai.movement.roaming import run_errand
from brodilka.ai.movement.waypoint import ARRIVED, STUCK, note_progress, stop
from brodilka.ai.perception.neighbours import Glance
from brodilka.ai.records.crowd import NOBODY, PLAYER, Crowd, Mind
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
    Rules,
)
from brodilka.core.compass import length
from brodilka.core.kernels import inlined
from brodilka.nav.spots import Grid
from brodilka.physics.walker import RADIUS

COMFORT = 1.0  # metres either side of the distance that a shadower keeps


@inlined
def steer(crowd: Crowd, rules: Rules, grid: Grid, scene: Scene, row: int, glance: Glance) -> None:
    body, mind, facts = crowd.bodies[row], crowd.minds[row], crowd.facts[row]
    option = rules.options[mind.activity]
    goal = option.goal
    mind.pace = (
        option.walk_share * crowd.traits[row].walk_speed + option.run_share * crowd.traits[row].run_speed
    )
    mind.target = _target(mind, glance, goal, facts.aware > 0)
    body.hunting = goal == PREY and mind.target != NOBODY
    if body.busy or body.airborne:
        return
    note_progress(body, mind, scene.now[0].tick)

    if goal == SHADOW and facts.distance < option.keep_distance - COMFORT:
        goal = AWAY
    if goal == ORDER and mind.has_order:
        check_arrival(crowd, scene, row)
    x, y, z, halt = _destination(crowd, rules, scene, row, goal)
    if halt >= 0:
        pursue(crowd, grid, scene, row, x, y, z, halt)
    elif goal in (ROAM, AWAY, COVER) or (goal == FOOD and mind.patch != NOBODY):
        run_errand(crowd, rules, grid, scene, row, glance, goal)
    else:
        stop(body, mind)


@inlined
def _target(mind: Mind, glance: Glance, goal: int, knows_of_player: bool) -> int:
    if goal == PREY:
        return glance.prey
    if goal == CORPSE:
        return glance.corpse
    return mind.foe if mind.foe != NOBODY else PLAYER if knows_of_player else NOBODY


@inlined
def _destination(
    crowd: Crowd, rules: Rules, scene: Scene, row: int, goal: int
) -> tuple[float, float, float, float]:
    """The point that this goal pursues, and how far from it to stop; a negative distance if there is none."""
    body, mind = crowd.bodies[row], crowd.minds[row]
    kind = rules.kinds[body.species]
    if goal == ORDER and mind.has_order:
        return mind.order_x, mind.order_y, mind.order_z, ARRIVED
    steps_round = mind.has_goal or (mind.stalls >= STUCK and body.contact_count > 0)  # those already grazing
    if goal == FOOD and mind.patch != NOBODY and not steps_round:
        patch = scene.patches[mind.patch]
        if (
            length(patch.x - body.x, patch.z - body.z) > patch.radius
            or abs(patch.y - body.y) > 1 + patch.radius / 2
        ):
            return patch.x, patch.y, patch.z, ARRIVED
    if goal in (SHADOW, FOLLOW) and crowd.facts[row].aware > 0:
        return mind.known_x, mind.known_y, mind.known_z, rules.options[mind.activity].keep_distance
    if goal in (TARGET, PREY, CORPSE) and mind.target != NOBODY:
        halt = (
            body.radius + 0.6 * kind.reach + (0.0 if kind.entries[MELEE] >= 0 or goal == CORPSE else COMFORT)
        )
        if mind.target == PLAYER:
            return mind.known_x, mind.known_y, mind.known_z, halt + RADIUS
        other = crowd.bodies[mind.target]
        return other.x, other.y, other.z, halt + other.radius
    return 0.0, 0.0, 0.0, -1.0

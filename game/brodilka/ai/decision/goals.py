"""Turns an activity's goal into a pursuit, an errand or a halt."""

from brodilka.ai.decision.tactics import CIRCLING, circle, drive, flank
from brodilka.ai.movement.orders import check_arrival
from brodilka.ai.movement.pursuit import pursue
from brodilka.ai.movement.roaming import run_errand
from brodilka.ai.movement.waypoint import ARRIVED, STUCK, note_progress, stop
from brodilka.ai.perception.census import Neighbourhood
from brodilka.ai.perception.squares import survey
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import LONG_AGO, NOBODY, PLAYER
from brodilka.ai.records.glance import Glance
from brodilka.ai.records.perception import REMEMBERED
from brodilka.ai.records.percepts import percept_of
from brodilka.ai.records.scene import DROPS, NIBBLES, TAKES, Scene, request
from brodilka.ai.records.turns import is_due
from brodilka.ai.species.tables import (
    AWAY,
    BERRY,
    CARRION,
    CARRY,
    CORPSE,
    COVER,
    DRIVE,
    FIRST_REGISTERED_GOAL,
    FLANK,
    FOLLOW,
    FOOD,
    HOME,
    INVESTIGATE,
    LEADER,
    MELEE,
    ORDER,
    PATROL,
    PREY,
    ROAM,
    SENT,
    SHADOW,
    STAY,
    TARGET,
    ActivityRow,
    SpeciesTables,
)
from brodilka.core.clock import THINK, THINK_EVERY, TICKS_PER_SECOND
from brodilka.core.compass import facing, length
from brodilka.core.kernels import inlined, inner
from brodilka.nav.spots import Grid
from brodilka.physics.walker import RADIUS

COMFORT = 1.0  # metres either side of the distance that a shadower keeps
HERD_WITHIN = 8.0  # metres
LEAD = 1.5 * THINK  # seconds ahead of its prey that a hunter aims, or it would pull up short of every runner
FRAIL = 0.6  # of its pace is left to one that is starving
AT_A_WAYPOINT, NIBBLE_REACH = 0.5, 0.2  # metres
NIBBLE_EVERY = 7 * THINK_EVERY  # ticks
CORNERS, CORNER_PAUSE = 4, 2 * TICKS_PER_SECOND  # of the rounds of one that has no route

Destination = tuple[float, float, float, float]  # and how far from it to stop; negative if there is none
NOWHERE_TO_GO = (0.0, 0.0, 0.0, -1.0)


@inlined
def steer(
    crowd: Crowd,
    tables: SpeciesTables,
    grid: Grid,
    scene: Scene,
    hood: Neighbourhood,
    row: int,
    glance: Glance,
) -> None:
    traits = crowd.traits[row]
    facts = crowd.facts[row]
    decision = crowd.decisions[row]
    route = crowd.routes[row]
    activity = tables.activities[decision.activity]
    vigour = min(FRAIL + 2 * (1 - FRAIL) * facts.strength, 1.0)
    route.speed = (activity.walk_share * traits.walk_speed + activity.run_share * traits.run_speed) * vigour
    facts.in_position = 0.0
    if crowd.playheads[row].busy or crowd.motions[row].airborne:
        return
    note_progress(crowd, row, scene.now[0].tick)
    goal = activity.goal
    if goal not in (STAY, ROAM, AWAY, COVER):
        goal = _go_for(crowd, tables, grid, scene, row, glance, activity)
    elif goal == STAY and _is_resting(crowd, row, activity) and circle(crowd, grid, row, facts.distance):
        goal = NOBODY
    if goal == STAY:
        stop(crowd, row)
    elif goal != NOBODY:
        if goal == AWAY or not route.has_goal:
            _find_bearings(crowd, tables, hood, row, glance)
        run_errand(crowd, tables, grid, scene, row, glance, goal)


@inner
def _go_for(
    crowd: Crowd,
    tables: SpeciesTables,
    grid: Grid,
    scene: Scene,
    row: int,
    glance: Glance,
    activity: ActivityRow,
) -> int:
    """Sets off after the goal's point and returns NOBODY, or returns the errand to run instead."""
    body, facts, decision, goal = crowd.bodies[row], crowd.facts[row], crowd.decisions[row], activity.goal
    if goal == FLANK and decision.aim >= 0:
        flank(crowd, grid, scene, row, glance, activity)
        return NOBODY
    if goal == DRIVE:
        drive(crowd, grid, scene, row, glance, activity)
        return NOBODY
    is_resting = _is_resting(crowd, row, activity) and facts.distance < 2 * CIRCLING
    if is_resting and circle(crowd, grid, row, CIRCLING + body.radius):
        return NOBODY
    if goal == CARRY and facts.carrying == 0:
        if facts.on_food > 0:
            request(scene, TAKES, row)
            return STAY
        goal = FOOD

    x, y, z, halt = NOWHERE_TO_GO
    if goal == ORDER:
        x, y, z, halt = _ordered_point(crowd, scene, row)
    elif goal >= FIRST_REGISTERED_GOAL:
        if glance.sent_by == goal:
            x, y, z, halt = glance.sent_to[0], glance.sent_to[1], glance.sent_to[2], ARRIVED
    elif goal == FOOD:
        x, y, z, halt = _food_patch(crowd, scene, row)
    elif goal == SENT:
        places = crowd.places[row]
        x, y, z, halt = places.sent_x, places.sent_y, places.sent_z, activity.within if facts.sent else -1.0
    elif goal == BERRY:
        x, y, z, halt = _berry(crowd, scene, row)
    elif goal == PATROL:
        x, y, z, halt = _waypoint(crowd, scene, row, activity)
    elif goal in (HOME, CARRY):
        x, y, z, halt = _place(crowd, scene, row, activity)
    elif decision.aim >= 0:
        x, y, z, halt = _aim_point(crowd, tables, row, activity)
        distance = length(x - body.x, z - body.z)
        if goal == SHADOW and distance < halt - COMFORT:
            return AWAY
        if goal == INVESTIGATE:
            memory = crowd.memories[row]
            memory.is_searching |= (distance <= halt + ARRIVED and abs(y - body.y) < 2) or facts.baffled > 0.5
            if memory.is_searching:
                return ROAM
    if halt >= 0:
        commits = goal in (ORDER, TARGET, FOLLOW, SHADOW, PATROL, HOME, SENT) or goal >= FIRST_REGISTERED_GOAL
        pursue(crowd, grid, scene, row, x, y, z, halt, commits)
        return NOBODY
    return FOOD if goal == FOOD and crowd.memories[row].patch != NOBODY else STAY


@inlined
def _is_resting(crowd: Crowd, row: int, activity: ActivityRow) -> bool:
    """It would attack the player, but for the GameMaster's lull."""
    facts = crowd.facts[row]
    is_on_them = crowd.decisions[row].target == PLAYER and facts.target_visible > 0
    return facts.lull > 0 and activity.attacks and is_on_them


@inlined
def _berry(crowd: Crowd, scene: Scene, row: int) -> Destination:
    facts, berry = crowd.facts[row], scene.berries[crowd.places[row].berry]
    reach = crowd.bodies[row].radius + NIBBLE_REACH
    if facts.berry_distance <= 2 * reach and is_due(row, scene.now[0].tick, NIBBLE_EVERY):
        request(scene, NIBBLES, row)
    return berry.x, berry.y, berry.z, reach if facts.berry else -1.0


@inlined
def _find_bearings(
    crowd: Crowd, tables: SpeciesTables, hood: Neighbourhood, row: int, glance: Glance
) -> None:
    """What ranks its next candidates: its herd, and the ground that it keeps to."""
    body, traits, decision = crowd.bodies[row], crowd.traits[row], crowd.decisions[row]
    species, activity = tables.species[body.species], tables.activities[decision.activity]
    glance.kin = 0
    if species.herding > 0:
        count, _, glance.kin_x, glance.kin_z, _, _ = survey(hood.squares, body, HERD_WITHIN)
        glance.kin = count - 1
    if activity.goal == INVESTIGATE:
        noise = percept_of(crowd, row, max(decision.aim, 0))
        glance.ground_x, glance.ground_z, glance.ground_radius = noise.x, noise.z, activity.within
    else:
        glance.ground_x, glance.ground_z = traits.home_x, traits.home_z
        glance.ground_radius = traits.home_radius + species.leash


@inlined
def _ordered_point(crowd: Crowd, scene: Scene, row: int) -> Destination:
    order, traits = crowd.orders[row], crowd.traits[row]
    if order.has_order:
        traits.home_x, traits.home_z = crowd.bodies[row].x, crowd.bodies[row].z  # it stays where it is sent
        if not check_arrival(crowd, scene, row):
            return order.order_x, order.order_y, order.order_z, ARRIVED
    return NOWHERE_TO_GO


@inlined
def _food_patch(crowd: Crowd, scene: Scene, row: int) -> Destination:
    body, route, number = crowd.bodies[row], crowd.routes[row], crowd.memories[row].patch
    # Held up by those already grazing, it steps round them.
    if (
        number == NOBODY
        or route.has_goal
        or (route.stalls >= STUCK and crowd.avoidances[row].contact_count > 0)
    ):
        return NOWHERE_TO_GO
    patch = scene.patches[number]
    is_on_it = (
        length(patch.x - body.x, patch.z - body.z) <= patch.radius
        and abs(patch.y - body.y) <= 1 + patch.radius / 2
    )
    return patch.x, patch.y, patch.z, -1.0 if is_on_it else ARRIVED


@inlined
def _place(crowd: Crowd, scene: Scene, row: int, activity: ActivityRow) -> Destination:
    body, places, at = crowd.bodies[row], crowd.places[row], activity.place
    x, y, z = places.place_x[at], places.place_y[at], places.place_z[at]
    is_there = length(x - body.x, z - body.z) <= activity.within and abs(y - body.y) < 2
    if is_there and places.is_known[at] and activity.goal == CARRY:
        request(scene, DROPS, row)
    return x, y, z, ARRIVED if places.is_known[at] and not is_there else -1.0


@inlined
def _waypoint(crowd: Crowd, scene: Scene, row: int, activity: ActivityRow) -> Destination:
    """Of its route; without one, it walks a square round its place."""
    body, places, route, tick = crowd.bodies[row], crowd.places[row], crowd.routes[row], scene.now[0].tick
    if places.route != NOBODY:
        rounds = scene.routes[places.route]
        point = scene.waypoints[rounds.first + places.leg % rounds.count]
        x, y, z, pause = point.x, point.y, point.z, point.pause + 0
    else:
        east, north = facing(places.leg % CORNERS * 360 / CORNERS)
        x = places.place_x[activity.place] + east * activity.keep_distance
        z = places.place_z[activity.place] + north * activity.keep_distance
        y, pause = places.place_y[activity.place], CORNER_PAUSE
    if tick < places.paused_until or not places.is_known[activity.place]:
        return NOWHERE_TO_GO
    near = AT_A_WAYPOINT + (4 * body.radius if route.stalls >= STUCK else 0.0)
    is_there = length(x - body.x, z - body.z) < near and abs(y - body.y) < 2
    if is_there or crowd.facts[row].baffled > 0:
        places.leg, route.baffled_at = places.leg + 1, LONG_AGO
        places.paused_until = tick + (pause if is_there else CORNER_PAUSE)
        return NOWHERE_TO_GO
    return x, y, z, ARRIVED


@inlined
def _aim_point(crowd: Crowd, tables: SpeciesTables, row: int, activity: ActivityRow) -> Destination:
    body, percept = crowd.bodies[row], percept_of(crowd, row, crowd.decisions[row].aim)
    species, goal = tables.species[body.species], activity.goal
    if goal in (SHADOW, FOLLOW, LEADER, INVESTIGATE):
        return (
            percept.x,
            percept.y,
            percept.z,
            activity.within if goal == INVESTIGATE else activity.keep_distance,
        )
    closes_in = species.entries[MELEE] >= 0 or goal in (CORPSE, CARRION)
    halt = body.radius + 0.6 * species.reach + (0.0 if closes_in else COMFORT)
    if percept.who < 0:
        return percept.x, percept.y, percept.z, halt + RADIUS
    other, lead = crowd.bodies[percept.who], LEAD * (goal == PREY and percept.sense != REMEMBERED)
    x, z = percept.x + lead * other.velocity_x, percept.z + lead * other.velocity_z
    return x, percept.y, z, halt + other.radius

"""Walks to a point that the creature picks itself: a stroll, a flight, a bite of grass or a hiding place."""

from brodilka.ai.movement.candidates import draw_candidates, judge_the_rest
from brodilka.ai.movement.verdicts import BY_A_JUMP
from brodilka.ai.movement.waypoint import ARRIVED, GIVE_UP, JAMMED, follow_path, stop, walk_to
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.dice import roll
from brodilka.ai.records.glance import Glance
from brodilka.ai.records.scene import WANTS_COVER, WANTS_PATH, Scene, request
from brodilka.ai.species.tables import AWAY, COVER, FOOD, ROAM, SpeciesTables
from brodilka.core.clock import THINK, TICKS_PER_SECOND
from brodilka.core.compass import length
from brodilka.core.kernels import inlined
from brodilka.nav.spots import DETOUR, Grid

CORNERED_WITHIN = 5.0  # metres of the danger
REST = (1 * TICKS_PER_SECOND, 3 * TICKS_PER_SECOND)


@inlined
def run_errand(
    crowd: Crowd, tables: SpeciesTables, grid: Grid, scene: Scene, row: int, glance: Glance, goal: int
) -> None:
    body, memory, route = crowd.bodies[row], crowd.memories[row], crowd.routes[row]
    motion, tick = crowd.motions[row], scene.now[0].tick
    if route.has_goal:
        east, north = route.goal_x - body.x, route.goal_z - body.z
        # A runner picks its next point before it gets to this one, so that it never stops.
        is_there = length(east, north) <= ARRIVED + (1.5 * THINK * motion.pace if goal == AWAY else 0.0)
        is_headed_off = (
            goal == AWAY and east * (memory.danger_x - body.x) + north * (memory.danger_z - body.z) > 0
        )
        is_stuck = route.stalls >= GIVE_UP or tick - route.held_since >= JAMMED
        if not (is_there or is_stuck or (is_headed_off and tick - route.drawn_at > REST[0])):
            if route.is_routed:
                follow_path(crowd, scene, row)
            else:
                walk_to(crowd, row, route.goal_x, route.goal_z, ARRIVED)
            return
        stop(crowd, row)
        route.held_since = tick
        if goal == ROAM:
            route.rest_until = tick + int(REST[0] + (REST[1] - REST[0]) * roll(crowd, row))
        if goal in (ROAM, FOOD):
            return
    if goal == COVER and route.is_hidden and crowd.facts[row].target_visible == 0:
        return

    best = draw_candidates(crowd, tables, grid, scene, row, glance, goal)
    is_trapped = goal == AWAY and (best < 0 or crowd.candidates[best].rank < 0.3)
    if (
        is_trapped
        and route.misses > 0
        and length(memory.danger_x - body.x, memory.danger_z - body.z) < CORNERED_WITHIN
    ):
        route.cornered_at = tick
    route.misses = route.misses + 1 if best < 0 or is_trapped else 0
    if best < 0 or (is_trapped and crowd.candidates[best].rank < -0.5):
        stop(crowd, row)
        if goal == ROAM and route.misses > GIVE_UP:
            route.rest_until = tick + REST[1]
        return
    set_goal(crowd, row, best)
    if goal == COVER:
        judge_the_rest(crowd, grid, scene, row)
        request(scene, WANTS_COVER, row)
    elif route.is_routed:
        request(scene, WANTS_PATH, row)


@inlined
def set_goal(crowd: Crowd, row: int, candidate: int) -> None:
    route, motion, chosen = crowd.routes[row], crowd.motions[row], crowd.candidates[candidate]
    route.goal_x, route.goal_y, route.goal_z = chosen.x, chosen.y, chosen.z
    route.has_goal, route.is_routed, motion.pace = True, chosen.verdict in (DETOUR, BY_A_JUMP), 0.0
    motion.will_jump = False
    if not route.is_routed:
        walk_to(crowd, row, chosen.x, chosen.z, ARRIVED)

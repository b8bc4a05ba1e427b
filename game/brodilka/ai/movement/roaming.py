"""Walks to a point that the creature picks itself: a stroll, a flight, a bite of grass or a hiding place."""

from brodilka.ai.movement.candidates import DETOUR, draw_candidates, judge_the_rest
from brodilka.ai.movement.waypoint import ARRIVED, GIVE_UP, JAMMED, follow_path, stop, walk_to
from brodilka.ai.perception.neighbours import Glance
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.dice import roll
from brodilka.ai.records.scene import WANTS_COVER, WANTS_PATH, Scene, request
from brodilka.ai.species.tables import AWAY, COVER, FOOD, ROAM, Rules
from brodilka.core.clock import THINK, TICKS_PER_SECOND
from brodilka.core.compass import length
from brodilka.core.kernels import inlined
from brodilka.nav.spots import Grid

CORNERED_WITHIN = 5.0  # metres of the danger
REST = (1 * TICKS_PER_SECOND, 3 * TICKS_PER_SECOND)


@inlined
def run_errand(
    crowd: Crowd, rules: Rules, grid: Grid, scene: Scene, row: int, glance: Glance, goal: int
) -> None:
    body, mind, tick = crowd.bodies[row], crowd.minds[row], scene.now[0].tick
    if mind.has_goal:
        east, north = mind.goal_x - body.x, mind.goal_z - body.z
        # A runner picks its next point before it gets to this one, so that it never stops.
        is_there = length(east, north) <= ARRIVED + (1.5 * THINK * body.pace if goal == AWAY else 0.0)
        is_headed_off = (
            goal == AWAY and east * (mind.danger_x - body.x) + north * (mind.danger_z - body.z) > 0
        )
        is_stuck = mind.stalls >= GIVE_UP or tick - mind.held_since >= JAMMED
        if not (is_there or is_stuck or (is_headed_off and tick - mind.drawn_at > REST[0])):
            if mind.is_routed:
                follow_path(body, mind, scene, row)
            else:
                walk_to(body, mind, mind.goal_x, mind.goal_z, ARRIVED)
            return
        stop(body, mind)
        mind.held_since = tick
        if goal == ROAM:
            mind.rest_until = tick + int(REST[0] + (REST[1] - REST[0]) * roll(mind))
        if goal in (ROAM, FOOD):
            return
    if goal == COVER and mind.is_hidden and crowd.facts[row].target_visible == 0:
        return

    best = draw_candidates(crowd, rules, grid, scene, row, glance, goal)
    is_trapped = goal == AWAY and (best < 0 or crowd.candidates[best].rank < 0.3)
    if (
        is_trapped
        and mind.misses > 0
        and length(mind.danger_x - body.x, mind.danger_z - body.z) < CORNERED_WITHIN
    ):
        mind.cornered_at = tick
    mind.misses = mind.misses + 1 if best < 0 or is_trapped else 0
    if best < 0 or (is_trapped and crowd.candidates[best].rank < -0.5):
        stop(body, mind)
        if goal == ROAM and mind.misses > GIVE_UP:
            mind.rest_until = tick + REST[1]
        return
    set_goal(crowd, row, best)
    if goal == COVER:
        judge_the_rest(crowd, grid, scene, row)
        request(scene, WANTS_COVER, row)
    elif mind.is_routed:
        request(scene, WANTS_PATH, row)


@inlined
def set_goal(crowd: Crowd, row: int, candidate: int) -> None:
    body, mind, chosen = crowd.bodies[row], crowd.minds[row], crowd.candidates[candidate]
    mind.goal_x, mind.goal_y, mind.goal_z = chosen.x, chosen.y, chosen.z
    mind.has_goal, mind.is_routed, body.pace = True, chosen.verdict == DETOUR, 0.0
    if not mind.is_routed:
        walk_to(body, mind, chosen.x, chosen.z, ARRIVED)

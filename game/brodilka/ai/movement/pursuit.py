"""Going to a given point: straight where the way is open, and by a path where it is not."""

from brodilka.ai.movement.locomotion import spot_under
from brodilka.ai.movement.waypoint import GIVE_UP, JAMMED, STUCK, follow_path, stop, walk_to
from brodilka.ai.perception.senses import BAFFLED_FOR
from brodilka.ai.records.crowd import LONG_AGO, PLAYER, Crowd
from brodilka.ai.records.dice import roll
from brodilka.ai.records.scene import IS_LOST, Scene, request
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.compass import heading_of, length
from brodilka.core.kernels import inner
from brodilka.nav.spots import GOOD, REACH, Grid, centre_of, trace

LAST_STEP = 0.9  # metres; a target may stand this near a wall, where no spot is
STOOP, STRETCH = 1.2, 0.3  # metres below its feet, and above its head, that it can get at


@inner
def pursue(
    crowd: Crowd, grid: Grid, scene: Scene, row: int, x: float, y: float, z: float, halt: float
) -> None:
    body, mind = crowd.bodies[row], crowd.minds[row]
    distance = max(length(x - body.x, z - body.z), 1e-6)
    share = min(1.0, (REACH - 0.5) / distance)
    ahead_x, ahead_z = body.x + (x - body.x) * share, body.z + (z - body.z) * share
    verdict, spot = trace(grid, spot_under(grid, body), body.x, body.z, ahead_x, ahead_z, crowd.traits[row])
    end_x, end_z = centre_of(grid, grid.spots[spot])
    is_beside = verdict == GOOD or (
        length(x - end_x, z - end_z) < LAST_STEP and crowd.facts[row].target_visible > 0
    )
    is_level = -STOOP < y - grid.spots[spot].y < min(crowd.traits[row].height + STRETCH, STOOP)
    is_in_reach = share == 1 and is_beside and is_level
    # Once it has met an obstacle it keeps to the path, or it would walk back into the same trap.
    looks_open = share < 1 and verdict == GOOD and not (mind.is_routed or mind.has_order)
    is_baffled = scene.now[0].tick - mind.baffled_at < BAFFLED_FOR
    is_jammed = scene.now[0].tick - mind.held_since >= JAMMED or (is_baffled and mind.stalls >= STUCK)

    if distance <= halt and (is_in_reach or share < 1):
        stop(body, mind)
        body.course = heading_of(x - body.x, z - body.z)
    elif is_jammed or scene.now[0].tick < mind.wait_until:
        mind.jams += is_jammed and body.contact_count == 0 and not is_baffled
        if mind.jams >= GIVE_UP:
            mind.goal_x, mind.goal_y, mind.goal_z, mind.jams = x, y, z, 0
            request(scene, IS_LOST, row)
        if is_jammed:
            mind.wait_until = scene.now[0].tick + int(TICKS_PER_SECOND * (0.3 + roll(mind)))
        body.pace, mind.stalls = 0.0, 0
    elif is_baffled and not is_in_reach:
        walk_to(body, mind, x, z, halt)
        mind.is_routed = False
    elif (is_in_reach or looks_open) and mind.stalls < (GIVE_UP + STUCK if body.contact_count > 0 else STUCK):
        mind.has_goal = mind.is_routed = False
        if is_in_reach:
            mind.baffled_at = LONG_AGO
        walk_to(body, mind, x, z, halt)
    else:
        if (
            mind.target == PLAYER
            and x == mind.known_x
            and length(mind.lure_x - body.x, mind.lure_z - body.z) > 2
        ):
            x, y, z = mind.lure_x, mind.lure_y, mind.lure_z
        has_moved = length(x - mind.goal_x, z - mind.goal_z) + abs(y - mind.goal_y) > 0.25 * distance
        if has_moved or not mind.is_routed:
            mind.goal_x, mind.goal_y, mind.goal_z, mind.is_routed, body.pace = x, y, z, True, 0.0
        follow_path(body, mind, scene, row)

"""Goals that go round somebody rather than at them: flanking, driving a herd, and circling in a lull."""

from brodilka.ai.movement.pursuit import pursue
from brodilka.ai.movement.waypoint import ARRIVED, STUCK, stop, walk_to
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import NOBODY
from brodilka.ai.records.foothold import is_open_toward
from brodilka.ai.records.glance import Glance
from brodilka.ai.records.percepts import percept_of
from brodilka.ai.records.scene import Scene
from brodilka.ai.species.tables import ActivityRow
from brodilka.core.compass import facing, heading_of, length, turn_between
from brodilka.core.kernels import inlined, inner
from brodilka.nav.spots import Grid

ARC = 35.0  # degrees of the way round that it aims at a time
IN_POSITION = 20.0  # degrees
RING_WIDTH = 1.5  # metres
LOOSE = 5.0  # metres from the middle of its herd; one farther off is fetched first
SWERVES = (0.0, 25.0, -25.0, 50.0, 75.0, 100.0, 125.0, 150.0)  # degrees, in the order that they are tried
CIRCLING = 3.0  # metres from the player


@inner
def flank(crowd: Crowd, grid: Grid, scene: Scene, row: int, glance: Glance, activity: ActivityRow) -> None:
    """Each makes for the middle of the gap between its packmates, so together they spread evenly round."""
    body, target = crowd.bodies[row], percept_of(crowd, row, crowd.decisions[row].aim)
    distance = length(body.x - target.x, body.z - target.z)
    is_on_the_ring = distance < activity.keep_distance + RING_WIDTH
    crowd.facts[row].in_position = is_on_the_ring and abs(glance.turn) < IN_POSITION
    if not _go_round(crowd, grid, row, target.x, target.z, glance.turn, activity.keep_distance):
        crowd.facts[row].in_position = is_on_the_ring
        pursue(crowd, grid, scene, row, target.x, target.y, target.z, activity.keep_distance, False)


@inner
def drive(crowd: Crowd, grid: Grid, scene: Scene, row: int, glance: Glance, activity: ActivityRow) -> None:
    """Behind a stray to send it to the herd, or else behind the herd to send it to the place."""
    if glance.stray == NOBODY:
        stop(crowd, row)
        return
    body, stray, places = crowd.bodies[row], crowd.bodies[glance.stray], crowd.places[row]
    to_x, to_z = places.place_x[activity.place], places.place_z[activity.place]
    is_behind = length(stray.x - to_x, stray.z - to_z) > length(glance.herd_x - to_x, glance.herd_z - to_z)
    if glance.herd_spread > LOOSE and is_behind:
        driven, x, z, radius = glance.stray, stray.x, stray.z, activity.keep_distance
        to_x, to_z = (to_x + glance.herd_x) / 2, (to_z + glance.herd_z) / 2
    else:
        driven, x, z = glance.central, glance.herd_x, glance.herd_z
        radius = min(glance.herd_spread, LOOSE) / 2 + activity.keep_distance
    way = _open_way(crowd, grid, driven, heading_of(to_x - x, to_z - z), length(to_x - x, to_z - z))
    turn = turn_between(heading_of(body.x - x, body.z - z), way + 180)
    radius *= 1 + min(abs(turn) / 90, 1.0)  # it swings wide on its way round
    if not _go_round(crowd, grid, row, x, z, turn, radius):
        pursue(crowd, grid, scene, row, stray.x, stray.y, stray.z, activity.keep_distance / 2, False)


@inner
def _open_way(crowd: Crowd, grid: Grid, driven: int, heading: float, distance: float) -> float:
    """The heading to drive it on. At a fence it is mostly turned the same way, so that it gets round."""
    body = crowd.bodies[driven]
    for turn in SWERVES:
        east, north = facing(heading + turn)
        if is_open_toward(crowd, grid, driven, body.x + east * distance, body.z + north * distance):
            return heading + turn
    return heading


@inner
def circle(crowd: Crowd, grid: Grid, row: int, radius: float) -> bool:
    """Round the player while it may not attack. Returns whether there is room to."""
    target, route = percept_of(crowd, row, crowd.decisions[row].aim), crowd.routes[row]
    route.speed = min(route.speed, max(crowd.traits[row].walk_speed, 1.0))
    turn = ARC if crowd.lives[row].id % 2 else -ARC
    return _go_round(crowd, grid, row, target.x, target.z, turn, radius) or _go_round(
        crowd, grid, row, target.x, target.z, -turn, radius
    )


@inlined
def _go_round(crowd: Crowd, grid: Grid, row: int, x: float, z: float, turn: float, radius: float) -> bool:
    """Toward the point of a ring that lies `turn` degrees on. False if something is in the way."""
    body, route = crowd.bodies[row], crowd.routes[row]
    east, north = facing(heading_of(body.x - x, body.z - z) + min(max(turn, -ARC), ARC))
    to_x, to_z = x + east * radius, z + north * radius
    if route.stalls > 2 * STUCK or not is_open_toward(crowd, grid, row, to_x, to_z):
        return False
    route.has_goal = route.is_routed = False
    if length(to_x - body.x, to_z - body.z) > 3 * ARRIVED:
        walk_to(crowd, row, to_x, to_z, ARRIVED)
    else:
        stop(crowd, row)
        crowd.motions[row].course = heading_of(x - body.x, z - body.z)
    return True

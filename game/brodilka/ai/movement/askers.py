"""A creature's request for a path, as the searches take it, and their answer as it walks by it."""

from brodilka.ai.movement.waypoint import ARRIVED, ON_THE_POINT, walk_to
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.foothold import build_for, spot_under
from brodilka.core.arrays import Ints
from brodilka.core.compass import length
from brodilka.core.kernels import inlined, inner, steady_kernel
from brodilka.core.tables import Table
from brodilka.nav.passability import Build, two_way
from brodilka.nav.paths import ANY_LENGTH
from brodilka.nav.spots import Grid
from brodilka.nav.ways import ASKING, HAS_NO_WAY, HAS_WAY, Asker

AT_THE_TAKE_OFF = 0.15  # metres


@inlined
def route_build(crowd: Crowd, row: int) -> Build:
    """Only an order or a chase takes it down a drop that it cannot climb."""
    build, route = build_for(crowd.traits[row]), crowd.routes[row]
    return build if route.is_committed and not route.has_goal else two_way(build)


@inner
def fill_asker(crowd: Crowd, grid: Grid, row: int, asker: Asker) -> None:
    body, route, motion = crowd.bodies[row], crowd.routes[row], crowd.motions[row]
    asker.spot, asker.limit, asker.status, asker.jumps = spot_under(grid, motion), ANY_LENGTH, ASKING, False
    asker.x, asker.z = (motion.centre_x, motion.centre_z) if motion.airborne else (body.x, body.z)
    asker.origin_x, asker.origin_z, asker.origin_half = route.origin_x, route.origin_z, route.origin_half
    asker.has_set_out = (motion.is_led and not route.has_leg) or crowd.orders[row].has_order
    asker.searched, asker.landing_x, asker.landing_y, asker.landing_z = 0, 0.0, 0.0, 0.0


@steady_kernel
def fill_askers(crowd: Crowd, grid: Grid, rows: Ints, askers: Table[Asker]) -> None:
    for index in range(len(rows)):
        fill_asker(crowd, grid, rows[index], askers[index])


@inner
def take_way(crowd: Crowd, row: int, asker: Asker) -> None:
    route, motion, jump = crowd.routes[row], crowd.motions[row], crowd.jumps[row]
    route.origin_x, route.origin_z, route.origin_half = asker.origin_x, asker.origin_z, asker.origin_half
    if asker.status != HAS_WAY:
        return
    # A chaser at the end of its path, and still short of its goal, can get no nearer.
    if asker.cost <= ON_THE_POINT and length(route.goal_x - asker.x, route.goal_z - asker.z) > ARRIVED:
        asker.status = HAS_NO_WAY
        return
    walk_to(crowd, row, asker.way_x, asker.way_z, AT_THE_TAKE_OFF if asker.jumps else ON_THE_POINT)
    motion.is_led, motion.will_jump, route.is_outdated = True, asker.jumps, False
    jump.landing_x, jump.landing_y, jump.landing_z = asker.landing_x, asker.landing_y, asker.landing_z


@steady_kernel
def take_ways(crowd: Crowd, rows: Ints, askers: Table[Asker]) -> None:
    for index in range(len(rows)):
        take_way(crowd, rows[index], askers[index])

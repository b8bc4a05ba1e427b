"""Answers thinkers' requests for a path: those of one build with one goal share a search."""

from collections import defaultdict

import numpy as np

from brodilka.ai.movement.waypoint import ARRIVED, ON_THE_POINT, stop, walk_to
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import LONG_AGO, NEVER
from brodilka.ai.records.foothold import build_for, spot_under
from brodilka.core.arrays import Ints, Mask, Vector
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.compass import length
from brodilka.core.kernels import inlined, kernel
from brodilka.core.tables import Table, columns, table
from brodilka.nav.ground import Ground
from brodilka.nav.passability import Build, build_of, two_way
from brodilka.nav.paths import ANY_LENGTH
from brodilka.nav.search import Progress, empty_search
from brodilka.nav.spots import Grid
from brodilka.nav.ways import HAS_NO_WAY, HAS_WAY, NO_SQUARE, Asker, answer

PATIENCE = 20  # seconds, beyond twice the walk and one for each who was sent, before an order is given up
SEARCHES_A_TICK = 24  # the rest ask again at their next thought

# In metres.
LONGEST_ERRAND = 12.0
AT_THE_TAKE_OFF = 0.15


@inlined
def route_build(crowd: Crowd, row: int) -> Build:
    """Only an order or a chase takes it down a drop that it cannot climb."""
    build, route = build_for(crowd.traits[row]), crowd.routes[row]
    return build if route.is_committed and not route.has_goal else two_way(build)


def find_paths(creatures: Creatures, ground: Ground, rows: list[int], tick: int) -> list[int]:
    """Send each one to the next point of its path. Returns those whose goal cannot be reached."""
    if not rows:
        return []
    asking, keys = np.array(rows), np.zeros((len(rows), 3 + len(Build._fields)))
    _list_wishes(creatures.crowd, asking, keys.reshape(-1))
    sharing: dict[tuple[float, ...], list[int]] = defaultdict(list)
    for row, key in zip(rows, keys.tolist(), strict=True):
        sharing[tuple(key)].append(row)
    groups, lost = list(sharing.items()), []
    first = tick % len(groups) if len(groups) > SEARCHES_A_TICK else 0  # so that nobody waits for ever
    for (x, y, z, *build), group in (groups[first:] + groups[:first])[:SEARCHES_A_TICK]:
        members = np.array(group)
        askers = _askers(creatures, ground, members)
        ground.paths.ask((x, y, z), Build(*map(int, build)), askers)
        if _take_ways(creatures.crowd, members, askers) == len(members):
            continue
        for row in members[askers["status"] != HAS_WAY].tolist():
            if not creatures.rows.routes[row].has_goal:  # a stroll that finds no way is simply dropped
                lost.append(row)
            stop(creatures.rows, row)
    return lost


def plan_again(creatures: Creatures, ground: Ground, tick: int) -> list[int]:
    """After a door has changed. Returns those whose goal can no longer be reached."""
    routes, motions = creatures.crowd.routes, creatures.crowd.motions
    routes["baffled_at"] = LONG_AGO
    is_on_its_way = creatures.alive & routes["is_routed"] & ~routes["has_goal"] & (motions["pace"] > 0)
    give_up(
        creatures, lost := find_paths(creatures, ground, np.flatnonzero(is_on_its_way).tolist(), tick), tick
    )
    return lost


def give_up(creatures: Creatures, rows: list[int], tick: int) -> None:
    for row in rows:
        creatures.rows.routes[row].baffled_in = creatures.rows.decisions[row].activity
        creatures.rows.routes[row].baffled_at, creatures.rows.orders[row].has_order = tick, False


def give_order(creatures: Creatures, ground: Ground, rows: list[int], point: Vector, tick: int) -> Mask:
    """Send creatures to a point. Returns which of them can get there; the others go on as they were."""
    sharing: dict[Build, list[int]] = defaultdict(list)
    for row in rows:
        if creatures.alive[row]:
            sharing[build_for(creatures.rows.traits[row])].append(row)
    orders, routes, can_go = creatures.crowd.orders, creatures.crowd.routes, np.zeros(len(creatures), bool)
    for build, group in sharing.items():
        if end := ground.paths.end_of(point, build):
            askers = _askers(creatures, ground, np.array(group))
            askers["limit"], askers["has_set_out"], askers["origin_half"] = ANY_LENGTH, False, NO_SQUARE
            ground.paths.ask(end, build, askers)
            columns(routes, "origin_x", 3)[group] = columns(askers, "origin_x", 3)
            can_go[group] = askers["status"] == HAS_WAY
            seconds = askers["cost"] / np.maximum(creatures.traits["walk_speed"][group], 0.01)
            until = tick + (2 * seconds + PATIENCE + len(rows)) * TICKS_PER_SECOND
            orders["order_until"][group] = np.minimum(until, NEVER)
            orders["order_x"][group], orders["order_y"][group], orders["order_z"][group] = end
    orders["has_order"][rows] = can_go[rows]
    orders["order_crowd"][can_go] = 1.3 * np.sqrt(np.square(creatures.radius[can_go]).sum()) + 2 * ARRIVED
    routes["is_routed"][can_go] = routes["has_goal"][can_go] = False
    creatures.crowd.motions["will_jump"][can_go] = False  # it could jump to where there is no way from
    routes["baffled_at"][can_go] = LONG_AGO
    return can_go[rows]


def load_kernels(creatures: Creatures, ground: Ground) -> None:
    """Ask for nobody's path, so that the first real search does not stall a tick on the compiler."""
    nobody = np.empty(0, int)
    askers = _askers(creatures, ground, nobody)
    _list_wishes(creatures.crowd, nobody, np.empty(0))
    answer(ground.walk_map.grid, empty_search(table(Progress, 1), 4), build_of(0, 0, 0, 0, 0), askers, 0)
    _take_ways(creatures.crowd, nobody, askers)


def _askers(creatures: Creatures, ground: Ground, rows: Ints) -> Table[Asker]:
    askers = table(Asker, len(rows))
    _fill_askers(creatures.crowd, ground.walk_map.grid, rows, askers)
    return askers


@kernel
def _list_wishes(crowd: Crowd, rows: Ints, keys: np.ndarray) -> None:
    """Each one's goal and build, one after another."""
    at = 0
    for row in rows:
        route = crowd.routes[row]
        keys[at], keys[at + 1], keys[at + 2] = route.goal_x, route.goal_y, route.goal_z
        at += 3
        for value in route_build(crowd, row):
            keys[at] = value
            at += 1


@kernel
def _fill_askers(crowd: Crowd, grid: Grid, rows: Ints, askers: Table[Asker]) -> None:
    for index in range(len(rows)):
        row, asker = rows[index], askers[index]
        body, route, motion = crowd.bodies[row], crowd.routes[row], crowd.motions[row]
        asker.spot = spot_under(grid, motion)
        asker.x, asker.z = (motion.centre_x, motion.centre_z) if motion.airborne else (body.x, body.z)
        asker.limit = LONGEST_ERRAND if route.has_goal else ANY_LENGTH
        asker.origin_x, asker.origin_z = route.origin_x, route.origin_z
        asker.origin_half = NO_SQUARE if route.has_goal else route.origin_half
        asker.has_set_out = motion.is_led or crowd.orders[row].has_order


@kernel
def _take_ways(crowd: Crowd, rows: Ints, askers: Table[Asker]) -> int:
    taken = 0
    for index in range(len(rows)):
        row, asker = rows[index], askers[index]
        route, motion = crowd.routes[row], crowd.motions[row]
        # A chaser at the end of its path, and still short of its goal, can get no nearer.
        if asker.cost <= ON_THE_POINT and length(route.goal_x - asker.x, route.goal_z - asker.z) > ARRIVED:
            asker.status = HAS_NO_WAY
        if asker.status == HAS_WAY:
            walk_to(crowd, row, asker.way_x, asker.way_z, AT_THE_TAKE_OFF if asker.jumps else ON_THE_POINT)
            motion.is_led, motion.will_jump = True, asker.jumps
            motion.landing_x, motion.landing_y, motion.landing_z = (
                asker.landing_x,
                asker.landing_y,
                asker.landing_z,
            )
            route.origin_x, route.origin_z, route.origin_half = (
                asker.origin_x,
                asker.origin_z,
                asker.origin_half,
            )
            taken += 1
    return taken

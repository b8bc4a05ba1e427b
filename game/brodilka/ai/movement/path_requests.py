"""Answers thinkers' requests for a path: those of one build with one goal share a search."""

import math
from collections import defaultdict

import numpy as np

from brodilka.ai.movement.waypoint import ARRIVED, STUCK, stop, walk_to
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.body import TraitsRow
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import LONG_AGO
from brodilka.ai.records.foothold import spot_under
from brodilka.core.arrays import Mask, Vector
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.kernels import kernel
from brodilka.core.tables import Table, table
from brodilka.nav.ground import Ground
from brodilka.nav.paths import Physique, empty_search
from brodilka.nav.search import Asker, answer
from brodilka.nav.spots import ELBOW_OVERLAP, NOWHERE, Grid

# Spots that a search may settle before its goal counts as unreachable; four make a square metre.
ERRAND_LIMIT, CHASE_LIMIT, ORDER_LIMIT = 1_500, 16_000, 600_000
PATIENCE = 20  # seconds, beyond twice the walk and one for each who was sent, before an order is given up
SEARCHES_A_TICK = 24  # the rest ask again at their next thought


def physique_of(traits: TraitsRow) -> Physique:
    """Rounded toward caution, so that creatures that differ a little still share a search."""
    return Physique(
        math.floor(traits.max_jump * 20 + 1e-6) / 20,
        math.floor(traits.max_drop * 20 + 1e-6) / 20,
        math.ceil(traits.height * 4) / 4,
        max(math.ceil(traits.radius * 20 - 1e-6) / 20, 2 * ELBOW_OVERLAP),
    )


def find_paths(creatures: Creatures, ground: Ground, rows: list[int], tick: int) -> list[int]:
    """Send each one to the next point of its path. Returns those whose goal cannot be reached."""
    crowd = creatures.rows
    sharing: dict[tuple[Vector, Physique], list[int]] = defaultdict(list)
    for row in rows:
        route = crowd.routes[row]
        sharing[(route.goal_x, route.goal_y, route.goal_z), physique_of(crowd.traits[row])].append(row)
    groups, lost = list(sharing.items()), []
    first = tick % len(groups) if len(groups) > SEARCHES_A_TICK else 0  # so that nobody waits for ever
    for (goal, physique), group in (groups[first:] + groups[:first])[:SEARCHES_A_TICK]:
        members = np.array(group)
        askers = _ask(creatures, ground, goal, physique, members)
        if _take_ways(creatures.crowd, members, askers) == len(members):
            continue
        for row in members[~askers["has_way"]].tolist():
            if not crowd.routes[row].has_goal:  # a stroll that finds no way is simply dropped
                lost.append(row)
            stop(crowd, row)
    return lost


def give_up(creatures: Creatures, rows: list[int], tick: int) -> None:
    for row in rows:
        creatures.rows.routes[row].baffled_at, creatures.rows.orders[row].has_order = tick, False


def give_order(creatures: Creatures, ground: Ground, rows: list[int], point: Vector, tick: int) -> Mask:
    """Send creatures to a point. Returns which of them can get there; the others go on as they were."""
    sharing: dict[Physique, list[int]] = defaultdict(list)
    for row in rows:
        if creatures.alive[row]:
            sharing[physique_of(creatures.rows.traits[row])].append(row)
    orders, routes, can_go = creatures.crowd.orders, creatures.crowd.routes, np.zeros(len(creatures), bool)
    orders["has_order"][rows] = True
    for physique, group in sharing.items():
        if end := ground.paths.end_of(point, physique):
            askers = _ask(creatures, ground, end, physique, np.array(group))
            can_go[group] = askers["has_way"]
            seconds = askers["cost"] / np.maximum(creatures.traits["walk_speed"][group], 0.1)
            orders["order_until"][group] = tick + (2 * seconds + PATIENCE + len(rows)) * TICKS_PER_SECOND
            orders["order_x"][group], orders["order_y"][group], orders["order_z"][group] = end
    orders["has_order"][rows] = can_go[rows]
    orders["order_crowd"][can_go] = 1.3 * np.sqrt(np.square(creatures.radius[can_go]).sum()) + 2 * ARRIVED
    routes["is_routed"][can_go] = routes["has_goal"][can_go] = False
    routes["baffled_at"][can_go] = LONG_AGO
    return can_go[rows]


def load_kernels(creatures: Creatures, ground: Ground) -> None:
    """Ask for nobody's path, so that the first real search does not stall a tick on the compiler."""
    nobody, askers = np.empty(0, int), table(Asker, 0)
    _fill_askers(creatures.crowd, ground.walk_map.grid, nobody, askers)
    answer(ground.walk_map.grid, empty_search(NOWHERE, Physique(0, 0, 0, 0), 4), askers)
    _take_ways(creatures.crowd, nobody, askers)


def _ask(
    creatures: Creatures, ground: Ground, goal: Vector, physique: Physique, rows: np.ndarray
) -> Table[Asker]:
    askers = table(Asker, len(rows))
    _fill_askers(creatures.crowd, ground.walk_map.grid, rows, askers)
    ground.paths.ask(goal, physique, askers)
    return askers


@kernel
def _fill_askers(crowd: Crowd, grid: Grid, rows: np.ndarray, askers: Table[Asker]) -> None:
    for index in range(len(rows)):
        row, asker = rows[index], askers[index]
        body, route, order = crowd.bodies[row], crowd.routes[row], crowd.orders[row]
        motion, avoidance = crowd.motions[row], crowd.avoidances[row]
        asker.spot, asker.x, asker.z = spot_under(grid, motion), body.x, body.z
        asker.is_stuck = (
            route.stalls >= STUCK and not avoidance.near_fire
        )  # the way round a fire looks far ahead
        asker.limit = ORDER_LIMIT if order.has_order else ERRAND_LIMIT if route.has_goal else CHASE_LIMIT


@kernel
def _take_ways(crowd: Crowd, rows: np.ndarray, askers: Table[Asker]) -> int:
    taken = 0
    for index in range(len(rows)):
        if askers[index].has_way:
            walk_to(crowd, rows[index], askers[index].way_x, askers[index].way_z, ARRIVED)
            taken += 1
    return taken

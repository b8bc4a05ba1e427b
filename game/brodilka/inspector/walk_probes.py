"""Where one creature may walk: the ledge probes toward each of its candidates, and its whole path."""

import math
from typing import NamedTuple

import numpy as np

from brodilka.ai.explain import Explanation
from brodilka.ai.movement.path_requests import ORDER_LIMIT, physique_of
from brodilka.core.arrays import Vector
from brodilka.core.tables import records, table
from brodilka.nav.paths import Paths
from brodilka.nav.search import Asker
from brodilka.nav.spots import CELL, GOOD, NOWHERE, STRIDE_OVER, Build, centre_of, column_of, spot_near, trace
from brodilka.sim.world import World

MOST_TURNS = 200  # of a path


class Probe(NamedTuple):
    """One spot of the walk map, which is the answer of one downward ray."""

    point: Vector
    ledge: float  # metres above the one before; NaN over a void
    is_refused: bool

    @property
    def is_hop(self) -> bool:
        return abs(self.ledge) > STRIDE_OVER


class Candidate(NamedTuple):
    point: Vector
    verdict: str
    is_accepted: bool
    is_taken: bool
    probes: list[Probe]


def candidates_of(world: World, row: int, explanation: Explanation) -> list[Candidate]:
    """The points that it last drew."""
    route, traits = world.creatures.rows.routes[row], world.creatures.rows.traits[row]
    candidates = []
    for point, verdict in explanation.candidates:
        probes = probe_line(world, explanation.drawn_from, point, traits)
        if verdict == "accepted":  # it has since been moved to its spot's centre, which can graze a corner
            probes = [probe for probe in probes if not probe.is_refused]
        is_accepted = verdict.startswith("accepted")
        is_taken = is_accepted and point == (route.goal_x, route.goal_y, route.goal_z)
        candidates.append(Candidate(point, verdict, is_accepted, is_taken, probes))
    return candidates


def probe_line(world: World, start: Vector, end: Vector, build: Build) -> list[Probe]:
    """The spots that a straight walk crosses after its first, up to and with the first that is refused."""
    world.ground.walk_map.prepare(np.array([start, end]))
    grid = records(world.ground.walk_map.grid)
    first = last = spot_near(grid, *column_of(grid, start[0], start[2]), start[1])
    if first == NOWHERE:
        return []
    from_x, from_z = centre_of(grid, grid.spots[first])
    steps, probes = math.ceil(2 * math.hypot(end[0] - from_x, end[2] - from_z) / CELL), []
    for step in range(1, steps + 1):
        x, z = from_x + (end[0] - from_x) * step / steps, from_z + (end[2] - from_z) * step / steps
        verdict, spot = trace(grid, first, from_x, from_z, x, z, build)
        if spot != last:
            spot_x, spot_z = centre_of(grid, grid.spots[spot])
            ledge = grid.spots[spot].y - grid.spots[last].y
            probes.append(Probe((spot_x, grid.spots[spot].y, spot_z), ledge, False))
        last, height = spot, grid.spots[spot].y
        if verdict != GOOD:
            beyond = spot_near(grid, *column_of(grid, x, z), height)
            if beyond == NOWHERE:
                return [*probes, Probe((x, height, z), math.nan, True)]
            return [*probes, Probe((x, grid.spots[beyond].y, z), grid.spots[beyond].y - height, True)]
    return probes


def path_of(world: World, row: int, paths: Paths) -> list[Vector]:
    """From its feet to where it is going; empty if it stands. `paths` should not be the world's own."""
    crowd = world.creatures.rows
    body, motion, route, traits = crowd.bodies[row], crowd.motions[row], crowd.routes[row], crowd.traits[row]
    if not body.alive or (motion.pace == 0 and not route.is_routed):
        return []
    path = [(body.x, body.y, body.z)]
    goal, physique = (route.goal_x, route.goal_y, route.goal_z), physique_of(traits)
    here = (motion.centre_x, motion.floor_y, motion.centre_z)
    way: tuple[float, float] | None = (motion.way_x, motion.way_z) if motion.pace > 0 else None
    for _ in range(MOST_TURNS):
        if way:
            leg = probe_line(world, here, (way[0], here[1], way[1]), traits)
            walked = [probe.point for probe in leg if not probe.is_refused]
            path += _straightened(path[-1], walked)
            here = walked[-1] if walked else here
        if not route.is_routed:
            break
        grid, askers = records(world.ground.walk_map.grid), table(Asker, 1)
        asker = records(askers)[0]
        asker.spot = spot_near(grid, *column_of(grid, here[0], here[2]), here[1])
        asker.x, asker.z, asker.limit = here[0], here[2], ORDER_LIMIT
        paths.ask(goal, physique, askers)
        if not asker.has_way or (asker.way_x, asker.way_z) in (way, here[::2]):
            break
        way = asker.way_x, asker.way_z
    return path


def _straightened(start: Vector, spots: list[Vector]) -> list[Vector]:
    """Spots zigzag over their grid; the creature keeps their heights but walks the line."""
    if not spots:
        return []
    xs, zs = (np.linspace(start[axis], spots[-1][axis], len(spots) + 1)[1:].tolist() for axis in (0, 2))
    return [(x, spot[1], z) for x, spot, z in zip(xs, spots, zs, strict=True)]

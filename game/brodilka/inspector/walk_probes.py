"""Where one creature may walk: the ledge probes toward each of its candidates, and its whole path."""

import math
from typing import NamedTuple

import numpy as np

from brodilka.ai.explain import Explanation
from brodilka.ai.movement.askers import route_build
from brodilka.ai.movement.locomotion import arc_point
from brodilka.ai.records.foothold import build_for
from brodilka.core.arrays import Vector
from brodilka.core.tables import records, table
from brodilka.nav.lines import trace
from brodilka.nav.links import can_jump
from brodilka.nav.passability import Build, two_way
from brodilka.nav.paths import ANY_LENGTH, Paths
from brodilka.nav.spots import CELL, GOOD, NOWHERE, STRIDE_OVER, Grid, height_at, spot_near
from brodilka.nav.ways import HAS_WAY, Asker
from brodilka.sim.world import World

MOST_TURNS = 200  # of a path
MOST_PROBES = 100  # along one line
ARC_POINTS = 12


class Probe(NamedTuple):
    """The ground at one point of a line, as the walk map has it from a downward ray."""

    point: Vector
    ledge: float  # metres above the one before, at a jump or an obstacle; NaN over a void
    is_refused: bool

    @property
    def is_hop(self) -> bool:
        return abs(self.ledge) > STRIDE_OVER / 1000


class Candidate(NamedTuple):
    point: Vector
    verdict: str
    is_accepted: bool
    is_taken: bool
    probes: list[Probe]


def candidates_of(world: World, row: int, explanation: Explanation) -> list[Candidate]:
    """The points that it last drew."""
    route, build = world.creatures.rows.routes[row], two_way(build_for(world.creatures.rows.traits[row]))
    candidates = []
    for point, verdict in explanation.candidates:
        probes = probe_line(world, explanation.drawn_from, point, build)
        if verdict == "accepted":  # it may since have been moved off a wall, onto a line that grazes a corner
            probes = [probe for probe in probes if not probe.is_refused]
        is_accepted = verdict.startswith("accepted")
        is_taken = is_accepted and point == (route.goal_x, route.goal_y, route.goal_z)
        candidates.append(Candidate(point, verdict, is_accepted, is_taken, probes))
    return candidates


def probe_line(world: World, start: Vector, end: Vector, build: Build) -> list[Probe]:
    """The ground along a straight walk, with its jumps, up to and with whatever stops the body."""
    (x, y, z), walk_map = start, world.ground.walk_map
    count = min(math.ceil(math.hypot(end[0] - x, end[2] - z) / CELL), MOST_PROBES)
    stops = np.linspace((x, z), end[::2], count + 1)
    walk_map.prepare(build.layer, stops)
    grid, probes, ahead = records(walk_map.grid), [], stops[1:].tolist()
    spot = spot_near(grid, build.layer, x, y, z)
    while ahead and spot != NOWHERE:
        to_x, to_z = ahead[0]
        verdict, spot, x, z = trace(grid, spot, x, z, to_x, to_z, build)
        probes.append(Probe((x, y := height_at(grid.spots[spot], x, z), z), 0.0, False))
        while verdict != GOOD and ahead:
            landing = spot_near(grid, build.layer, ahead[0][0], y, ahead[0][1])
            if can_jump(grid, grid.spots[spot], grid.spots[landing], build):
                (to_x, to_z), height = ahead[0], height_at(grid.spots[landing], ahead[0][0], ahead[0][1])
                probes.append(Probe(((x + to_x) / 2, height, (z + to_z) / 2), height - y, False))
                verdict, spot, x, z = GOOD, landing, to_x, to_z
            else:
                del ahead[0]
        if verdict != GOOD:
            return [*probes, _obstacle(grid, build, (x, y, z), start, end)]
        del ahead[0]
    return probes


def _obstacle(grid: Grid, build: Build, stopped: Vector, start: Vector, end: Vector) -> Probe:
    share = (build.radius / 1000 + CELL) / math.dist(start[::2], end[::2])
    x, y, z = stopped[0] + (end[0] - start[0]) * share, stopped[1], stopped[2] + (end[2] - start[2]) * share
    if (beyond := spot_near(grid, build.layer, x, y, z)) == NOWHERE:
        return Probe((x, y, z), math.nan, True)
    height = height_at(grid.spots[beyond], x, z)
    return Probe((x, height, z), height - y, True)


def path_of(world: World, row: int, paths: Paths) -> list[Vector]:
    """From its feet to where it is going; empty if it stands. `paths` should not be the world's own."""
    crowd, walk_map = world.creatures.rows, world.ground.walk_map
    body, motion, route = crowd.bodies[row], crowd.motions[row], crowd.routes[row]
    build = route_build(crowd, row)
    if not body.alive or (motion.pace == 0 and not route.is_routed):
        return []
    path = [(body.x, body.y, body.z)]

    def walk(x: float, z: float) -> None:
        path.extend(
            probe.point for probe in probe_line(world, path[-1], (x, 0, z), build) if not probe.is_refused
        )

    if motion.airborne:
        jump, landing = world.creatures.rows.jumps[row], (motion.centre_x, motion.floor_y, motion.centre_z)
        path += _arc((jump.hop_x, jump.hop_y, jump.hop_z), landing, jump.hop_tick / jump.hop_ticks)
    elif not route.is_routed:
        walk(motion.way_x, motion.way_z)
    origin = route.origin_x, route.origin_z, route.origin_half
    for _ in range(MOST_TURNS if route.is_routed else 0):
        here, askers = path[-1], table(Asker, 1)
        asker = records(askers)[0]
        asker.spot = spot_near(records(walk_map.grid), build.layer, *here)
        asker.x, asker.z, asker.limit = here[0], here[2], ANY_LENGTH
        asker.origin_x, asker.origin_z, asker.origin_half = origin
        paths.ask((route.goal_x, route.goal_y, route.goal_z), build, askers)
        origin = asker.origin_x, asker.origin_z, asker.origin_half
        if asker.status != HAS_WAY:
            break
        walk(asker.way_x, asker.way_z)
        if asker.jumps:
            path += _arc(path[-1], (asker.landing_x, asker.landing_y, asker.landing_z))
        if path[-1] == here:
            break
    return path


def _arc(start: Vector, end: Vector, time: float = 0.0) -> list[Vector]:
    return [arc_point(start, end, at) for at in np.linspace(time, 1, ARC_POINTS + 1)[1:].tolist()]

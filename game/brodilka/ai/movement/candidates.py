"""Where to walk: draw a few points, rank them by the goal, and let the rays' answers reject the bad ones."""

import math

from brodilka.ai.perception.neighbours import Glance
from brodilka.ai.records.body import TraitsRow
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.dice import roll
from brodilka.ai.records.foothold import spot_under
from brodilka.ai.records.grass import grass_at
from brodilka.ai.records.movement import CANDIDATES, Candidate
from brodilka.ai.records.scene import Scene
from brodilka.ai.species.tables import FOOD, ROAM, SpeciesTables
from brodilka.core.compass import length
from brodilka.core.kernels import inlined, inner
from brodilka.nav.spots import (
    BLOCKED,
    CRAMPED,
    GOOD,
    NOWHERE,
    REACH,
    TOLERANCE,
    TOO_DEEP,
    TOO_HIGH,
    VOID,
    Grid,
    centre_of,
    column_of,
    fits,
    spot_near,
    trace,
)

DETOUR, BURNING, EXPOSED, UNTRIED = range(TOO_HIGH + 1, TOO_HIGH + 5)
VERDICTS = (
    "accepted", "void", "inside geometry", "too steep", "no room", "under water", "behind an obstacle",
    "too deep a drop", "too high a rise", "accepted, by a detour", "in fire", "accepted, but in plain view",
    "untried",
)  # fmt: skip

# In metres.
STROLL, BOLT = (1.0, 4.0), (3.0, REACH - 0.5)  # the least and greatest distance to a candidate
LEASH = 10.0  # beyond its spawn's radius, it leans toward home
DETOUR_COST = 3.0  # when fleeing
FLIGHT_SPREAD = 0.9  # radians either side of straight away; it widens with every failed draw


@inner
def draw_candidates(
    crowd: Crowd, tables: SpeciesTables, grid: Grid, scene: Scene, row: int, glance: Glance, goal: int
) -> int:
    """Returns the best one's index in the candidates table, or -1."""
    body, memory, route = crowd.bodies[row], crowd.memories[row], crowd.routes[row]
    motion = crowd.motions[row]
    route.drawn_at = scene.now[0].tick
    route.drawn_x = motion.centre_x
    route.drawn_y = motion.floor_y
    route.drawn_z = motion.centre_z
    is_calm = goal in (ROAM, FOOD)
    near, far = STROLL if is_calm else BOLT
    shrink = 1 / (1 + 0.5 * min(route.misses, 4))  # in a tight place, try nearer
    spread = math.pi if is_calm else min(FLIGHT_SPREAD * (1 + route.misses), math.pi)
    away = math.atan2(body.x - memory.danger_x, body.z - memory.danger_z)
    first, start = row * CANDIDATES, spot_under(grid, motion)
    for index in range(CANDIDATES):
        candidate = crowd.candidates[first + index]
        angle = away + spread * (2 * (index + roll(crowd, row)) / CANDIDATES - 1)
        distance = (near + (far - near) * roll(crowd, row)) * shrink
        candidate.x = body.x + _sine(angle) * distance
        candidate.z = body.z + _sine(angle + math.pi / 2) * distance
        candidate.y, candidate.verdict = body.y, UNTRIED
        candidate.rank = _rank(crowd, tables, scene, row, glance, goal, candidate)
    # Judging costs more than ranking, so go from the best down until one passes.
    while True:
        best = -1
        for index in range(first, first + CANDIDATES):
            is_open = crowd.candidates[index].verdict in (UNTRIED, GOOD, DETOUR)
            if is_open and (best < 0 or crowd.candidates[index].rank > crowd.candidates[best].rank):
                best = index
        if best < 0 or crowd.candidates[best].verdict != UNTRIED:
            return best
        candidate = crowd.candidates[best]
        candidate.verdict = judge(grid, scene, crowd.traits[row], start, candidate)
        candidate.rank -= DETOUR_COST if candidate.verdict == DETOUR and not is_calm else 0.0


@inlined
def _sine(angle: float) -> float:
    """Two parabolas: good to 0.001, which is plenty for a random point, and several times quicker."""
    half_turns = angle / math.pi - 2 * math.floor(angle / (2 * math.pi) + 0.5)
    rough = 4 * half_turns * (1 - abs(half_turns))
    return rough * (0.775 + 0.225 * abs(rough))


@inner
def judge_the_rest(crowd: Crowd, grid: Grid, scene: Scene, row: int) -> None:
    start = spot_under(grid, crowd.motions[row])
    for index in range(row * CANDIDATES, (row + 1) * CANDIDATES):
        candidate = crowd.candidates[index]
        if candidate.verdict == UNTRIED:
            candidate.verdict = judge(grid, scene, crowd.traits[row], start, candidate)


@inner
def judge(grid: Grid, scene: Scene, traits: TraitsRow, start: int, candidate: Candidate) -> int:
    """The verdict on a point, seen from a spot. The point is moved onto the ground that was found there."""
    x, z = centre_of(grid, grid.spots[start])
    on_the_way, spot = trace(grid, start, x, z, candidate.x, candidate.z, traits)
    verdict = GOOD if spot != start or on_the_way != GOOD else CRAMPED
    if on_the_way != GOOD:
        last = grid.spots[spot]
        column_x, column_z = column_of(grid, candidate.x, candidate.z)
        spot = spot_near(grid, column_x, column_z, last.y)
        there = grid.spots[spot]
        if there.kind != GOOD:
            verdict = there.kind
        elif there.y - last.y > traits.max_jump + TOLERANCE:
            verdict = TOO_HIGH
        elif last.y - there.y > traits.max_drop + TOLERANCE:
            verdict = TOO_DEEP
        elif not fits(there, traits):
            verdict = CRAMPED
        elif traits.roams_anywhere:
            verdict = DETOUR
        else:
            verdict = VOID if on_the_way == BLOCKED and last.is_brink else on_the_way
    candidate.y = candidate.y if spot == NOWHERE else grid.spots[spot].y
    if verdict in (GOOD, DETOUR):
        candidate.x, candidate.z = centre_of(grid, grid.spots[spot])
        for index in range(scene.now[0].fire_count):
            fire = scene.fires[index]
            if (
                length(candidate.x - fire.x, candidate.z - fire.z) < fire.radius + 2 * traits.radius
                and abs(candidate.y - fire.y) < 2
            ):
                return BURNING
    return verdict


@inlined
def _rank(
    crowd: Crowd,
    tables: SpeciesTables,
    scene: Scene,
    row: int,
    glance: Glance,
    goal: int,
    candidate: Candidate,
) -> float:
    body, traits, memory = crowd.bodies[row], crowd.traits[row], crowd.memories[row]
    east, north = candidate.x - body.x, candidate.z - body.z
    if goal == FOOD:
        patch = scene.patches[memory.patch]
        grass = grass_at(patch, scene.blades, candidate.x, candidate.y, candidate.z, scene.now[0].tick)
        return (
            10 * grass
            - length(east, north)
            - max(length(candidate.x - patch.x, candidate.z - patch.z) - patch.radius, 0.0)
        )
    if goal == ROAM:
        astray = length(candidate.x - traits.home_x, candidate.z - traits.home_z) - traits.home_radius - LEASH
        from_herd = (
            length(east - glance.kin_x / glance.kin, north - glance.kin_z / glance.kin) if glance.kin else 0.0
        )
        return (
            2 * roll(crowd, row) - 0.4 * max(astray, 0.0) - tables.species[body.species].herding * from_herd
        )
    # How far it gets along the line from the danger; negative for a point that leads past the danger.
    from_x, from_z = body.x - memory.danger_x, body.z - memory.danger_z
    return (east * from_x + north * from_z) / max(length(from_x, from_z), 1e-6)

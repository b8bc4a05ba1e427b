"""Where to walk: draw a few points, rank them by the goal, and let the rays' answers reject the bad ones."""

import math

from brodilka.ai.movement.verdicts import UNTRIED, is_accepted, judge
from brodilka.ai.perception.neighbours import Glance
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.dice import roll
from brodilka.ai.records.grass import grass_at
from brodilka.ai.records.movement import CANDIDATES, Candidate
from brodilka.ai.records.scene import Scene
from brodilka.ai.species.tables import FOOD, ROAM, SpeciesTables
from brodilka.core.compass import length
from brodilka.core.kernels import inlined, inner
from brodilka.nav.spots import DETOUR, REACH, Grid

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
    route.drawn_at, route.drawn_x, route.drawn_y, route.drawn_z = scene.now[0].tick, body.x, body.y, body.z
    is_calm = goal in (ROAM, FOOD)
    near, far = STROLL if is_calm else BOLT
    shrink = 1 / (1 + 0.5 * min(route.misses, 4))  # in a tight place, try nearer
    spread = math.pi if is_calm else min(FLIGHT_SPREAD * (1 + route.misses), math.pi)
    away = math.atan2(body.x - memory.danger_x, body.z - memory.danger_z)
    first = row * CANDIDATES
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
            is_open = crowd.candidates[index].verdict == UNTRIED or is_accepted(
                crowd.candidates[index].verdict
            )
            if is_open and (best < 0 or crowd.candidates[index].rank > crowd.candidates[best].rank):
                best = index
        if best < 0 or crowd.candidates[best].verdict != UNTRIED:
            return best
        candidate = crowd.candidates[best]
        candidate.verdict = judge(grid, scene, crowd.traits[row], body.x, body.y, body.z, candidate)
        candidate.rank -= DETOUR_COST if candidate.verdict == DETOUR and not is_calm else 0.0


@inlined
def _sine(angle: float) -> float:
    """Two parabolas: good to 0.001, which is plenty for a random point, and several times quicker."""
    half_turns = angle / math.pi - 2 * math.floor(angle / (2 * math.pi) + 0.5)
    rough = 4 * half_turns * (1 - abs(half_turns))
    return rough * (0.775 + 0.225 * abs(rough))


@inner
def judge_the_rest(crowd: Crowd, grid: Grid, scene: Scene, row: int) -> None:
    body = crowd.bodies[row]
    for index in range(row * CANDIDATES, (row + 1) * CANDIDATES):
        candidate = crowd.candidates[index]
        if candidate.verdict == UNTRIED:
            candidate.verdict = judge(grid, scene, crowd.traits[row], body.x, body.y, body.z, candidate)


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

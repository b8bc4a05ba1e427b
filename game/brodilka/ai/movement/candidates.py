"""Where to walk: draw a few points, rank them by the goal, and let the rays' answers reject the bad ones."""

import math

from brodilka.ai.movement.verdicts import UNTRIED, is_accepted, judge
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.dice import roll
from brodilka.ai.records.glance import Glance
from brodilka.ai.records.grass import grass_at
from brodilka.ai.records.movement import CANDIDATES, Candidate
from brodilka.ai.records.scene import Scene
from brodilka.ai.species.tables import FOOD, ROAM, SpeciesTables
from brodilka.core.compass import length
from brodilka.core.kernels import inlined, inner
from brodilka.nav.spots import DETOUR, REACH, Grid, fetch_spot

# In metres.
STROLL, BOLT = (1.0, 4.0), (3.0, REACH - 0.5)  # the least and greatest distance to a candidate
DETOUR_COST = 3.0  # when fleeing
COHESION = 0.6  # for each metre that its herd is to one side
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
    fetch_spot(grid, crowd.motions[row].layer, body.x, body.z)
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
            verdict = crowd.candidates[index].verdict
            is_open = verdict == UNTRIED or is_accepted(verdict)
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
    body, memory = crowd.bodies[row], crowd.memories[row]
    east, north = candidate.x - body.x, candidate.z - body.z
    if goal == FOOD:
        patch = scene.patches[memory.patch]
        grass = grass_at(patch, scene.blades, candidate.x, candidate.y, candidate.z, scene.now[0].tick)
        return (
            10 * grass
            - length(east, north)
            - max(length(candidate.x - patch.x, candidate.z - patch.z) - patch.radius, 0.0)
        )
    herding = tables.species[body.species].herding * (glance.kin > 0)
    herd_x, herd_z = glance.kin_x / max(glance.kin, 1), glance.kin_z / max(glance.kin, 1)
    if goal == ROAM:
        astray = length(candidate.x - glance.ground_x, candidate.z - glance.ground_z) - glance.ground_radius
        return 2 * roll(crowd, row) - 0.4 * max(astray, 0.0) - herding * length(east - herd_x, north - herd_z)
    # How far it gets along the line from the danger; negative for a point that leads past the danger.
    distance = max(length(body.x - memory.danger_x, body.z - memory.danger_z), 1e-6)
    away_x, away_z = (body.x - memory.danger_x) / distance, (body.z - memory.danger_z) / distance
    # Across that line it leans toward its herd, which keeps a stampede from fanning out.
    lean = min(max(COHESION * herding * (herd_x * away_z - herd_z * away_x), -1.0), 1.0)
    return east * away_x + north * away_z + lean * (east * away_z - north * away_x)

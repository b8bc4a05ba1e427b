"""Whether a creature can walk to a candidate point and back, and if not, why."""

from brodilka.ai.records.body import TraitsRow
from brodilka.ai.records.foothold import build_for
from brodilka.ai.records.movement import Candidate
from brodilka.ai.records.scene import Scene
from brodilka.core.compass import length
from brodilka.core.kernels import inlined, inner
from brodilka.nav.lines import trace
from brodilka.nav.links import can_jump
from brodilka.nav.passability import Build, as_a_point, fits, two_way
from brodilka.nav.spots import (
    BURNING,
    CRAMPED,
    DETOUR,
    GOOD,
    INSIDE,
    NOWHERE,
    STAIR,
    TOO_DEEP,
    TOO_HIGH,
    VOID,
    Grid,
    fetch_spot,
    height_at,
    spot_near,
)
from brodilka.nav.standing import clear_of_the_edge

EXPOSED, UNTRIED, BY_A_JUMP = range(BURNING + 1, BURNING + 4)
VERDICTS = (
    "accepted", "void", "inside geometry", "too steep", "no room", "under water", "behind an obstacle",
    "too deep a drop", "too high a rise", "accepted, by a detour", "in fire", "accepted, but in plain view",
    "untried", "accepted",
)  # fmt: skip


@inlined
def is_accepted(verdict: int) -> bool:
    return verdict in (GOOD, DETOUR, BY_A_JUMP)


@inner
def judge(
    grid: Grid, scene: Scene, traits: TraitsRow, x: float, y: float, z: float, candidate: Candidate
) -> int:
    """The verdict on a point, seen from another. The point is moved onto the ground that was found there."""
    build = two_way(build_for(traits))
    fetch_spot(grid, build.layer, candidate.x, candidate.z)
    start = spot_near(grid, build.layer, x, y, z)
    verdict, spot, end_x, end_z = trace(grid, start, x, z, candidate.x, candidate.z, build)
    if verdict != GOOD:
        last, level = spot, height_at(grid.spots[spot], end_x, end_z)
        spot = spot_near(grid, build.layer, candidate.x, level, candidate.z)
        verdict = verdict if verdict == BURNING else _beyond(grid, last, spot, level, candidate, build)
        if verdict == DETOUR and not traits.roams_anywhere:
            # A body stops short of what is in its way. A point goes on, and finds out what that is.
            point = as_a_point(build.layer, build.max_jump)
            verdict = trace(grid, last, end_x, end_z, candidate.x, candidate.z, point)[0]
            verdict = CRAMPED if verdict == GOOD else verdict
    if is_accepted(verdict):
        candidate.x, candidate.z = clear_of_the_edge(grid.spots[spot], build, candidate.x, candidate.z)
    if spot != NOWHERE and verdict != INSIDE:
        candidate.y = height_at(grid.spots[spot], candidate.x, candidate.z)
    for index in range(scene.now[0].fire_count if is_accepted(verdict) else 0):
        fire = scene.fires[index]
        is_near = length(candidate.x - fire.x, candidate.z - fire.z) < fire.radius + 2 * traits.radius
        if is_near and abs(candidate.y - fire.y) < 2:
            return BURNING
    return verdict


@inlined
def _beyond(grid: Grid, last: int, spot: int, level: float, candidate: Candidate, build: Build) -> int:
    """The verdict on the spot that a straight walk failed to reach from the last one."""
    there = grid.spots[spot]
    rise = (height_at(there, candidate.x, candidate.z) - level) * 1000
    if spot == NOWHERE:
        return VOID
    if rise > max(build.max_jump, STAIR) and there.base < level * 1000 + STAIR:
        return INSIDE
    if there.kind != GOOD:
        return there.kind + 0
    if abs(rise) > build.max_jump:
        return TOO_HIGH if rise > 0 else TOO_DEEP
    if not fits(there, build):
        return CRAMPED
    return BY_A_JUMP if can_jump(grid, grid.spots[last], there, build) else DETOUR

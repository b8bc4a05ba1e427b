"""A creature's place on the walk map, and what may be asked of the map from there."""

from brodilka.ai.records.body import TraitsRow
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.movement import Locomotion
from brodilka.core.compass import length
from brodilka.core.kernels import inlined
from brodilka.nav.lines import trace
from brodilka.nav.passability import Build, as_a_point, build_of, fireproof
from brodilka.nav.spots import GOOD, REACH, Grid, height_at, spot_near

SAME_LEVEL = 0.3  # metres
LEVEL_LEDGE = 120  # mm


@inlined
def build_for(traits: TraitsRow) -> Build:
    build = build_of(traits.radius, traits.height, traits.max_jump, traits.max_drop, traits.max_leap)
    return build if traits.avoids_fire else fireproof(build)


@inlined
def spot_under(grid: Grid, motion: Locomotion) -> int:
    """In a jump, the one that it will land on."""
    return spot_near(grid, motion.layer, motion.centre_x, motion.floor_y, motion.centre_z)


@inlined
def is_level_ground_to(crowd: Crowd, grid: Grid, row: int, x: float, y: float, z: float) -> bool:
    """Whether open, level ground leads straight to a point nearby. If so, sight needs no ray."""
    body, motion = crowd.bodies[row], crowd.motions[row]
    if motion.airborne or abs(y - body.y) >= SAME_LEVEL or length(x - body.x, z - body.z) > REACH:
        return False
    gaze = as_a_point(motion.layer + 0, LEVEL_LEDGE)
    verdict, spot, _, _ = trace(grid, spot_under(grid, motion), body.x, body.z, x, z, gaze)
    return verdict == GOOD and abs(height_at(grid.spots[spot], x, z) - y) < SAME_LEVEL


@inlined
def is_open_toward(crowd: Crowd, grid: Grid, row: int, x: float, z: float) -> bool:
    """Whether it can walk straight at a point, for the next few metres."""
    body = crowd.bodies[row]
    share = min(1.0, (REACH - 2) / max(length(x - body.x, z - body.z), 1e-6))
    to_x = body.x + (x - body.x) * share
    to_z = body.z + (z - body.z) * share
    spot = spot_under(grid, crowd.motions[row])
    return trace(grid, spot, body.x, body.z, to_x, to_z, build_for(crowd.traits[row]))[0] == GOOD

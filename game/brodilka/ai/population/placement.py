"""Where on free ground a spawn's creatures stand."""

import numpy as np

from brodilka.content.level.objects import Spawn
from brodilka.core.arrays import Floats
from brodilka.core.errors import BadInput
from brodilka.core.tables import columns
from brodilka.nav.ground import Ground
from brodilka.nav.passability import Build, build_of
from brodilka.nav.standing import foothold_near, footholds

SCATTER_ROUNDS = 12

# In metres.
LIFT = 0.5  # a spawn sunk this far into the ground still finds it
FARTHEST_MOVED = 1.5
SQUEEZE, PERCH = 0.3, 0.1  # of its radius that one put in a tight place may lack, and the least that it needs
STRIP = 8.0


def scatter(spawn: Spawn, ground: Ground, height: float, radius: float, dice: np.random.Generator) -> Floats:
    """Positions for a spawn's creatures, of which the largest has this height and radius."""
    centre, build = np.array(spawn.position, float), build_of(radius, height, 0, 0, 0)
    lifted = centre + np.array([0, LIFT, 0])
    floor = ground.rays.floor(lifted, max(centre[1] - ground.low[1], 0) + 2 * LIFT)[0]
    is_buried = ground.rays.inside(lifted)[0]
    centre[1] = centre[1] if np.isnan(floor) or is_buried else floor

    if spawn.radius and len(chosen := _scattered(spawn, ground, build, centre, dice)):
        # Neighbours on the ground become neighbours in memory, which a big crowd runs much faster for.
        chosen = np.resize(chosen, (spawn.count, 3))
        return chosen[np.lexsort((chosen[:, 0], chosen[:, 2] // STRIP))]
    if is_buried or np.isnan(floor):
        problem = "inside a solid" if is_buried else "over the void"
        raise BadInput(f"this {spawn.species} spawn is {problem}; move it onto free ground")
    # A designer may put one on a pedestal or in a cage, where it can stand but not walk.
    for body in build, build_of(min(max(radius - SQUEEZE, PERCH), radius), height, 0, 0, 0):
        if place := foothold_near(ground.walk_map, body, centre, FARTHEST_MOVED):
            return np.tile(place, (spawn.count, 1))
    problem = "under water" if ground.water_depth(*centre) else "where it has no room"
    raise BadInput(f"this {spawn.species} spawn is {problem}; move it onto free ground")


def _scattered(
    spawn: Spawn, ground: Ground, build: Build, centre: Floats, dice: np.random.Generator
) -> Floats:
    chosen = np.empty((0, 3))
    for spare in range(SCATTER_ROUNDS):
        wanted = (spawn.count - len(chosen)) * (2 + min(spare, 2)) // 2 + 4
        distance, angle = spawn.radius * np.sqrt(dice.random(wanted)), dice.uniform(0, 2 * np.pi, wanted)
        points = (
            centre + np.column_stack([np.sin(angle), np.zeros(wanted), np.cos(angle)]) * distance[:, None]
        )
        holds = footholds(ground.walk_map, build, points)
        # Ground that falls away faster than a hillside belongs to another floor.
        is_near = np.abs(holds["y"] - centre[1]) <= LIFT + distance / 2
        chosen = np.concatenate([chosen, columns(holds, "x", 3)[holds["fits"] & is_near]])[: spawn.count]
        if len(chosen) == spawn.count:
            break
    return chosen

"""Where on free ground a spawn's creatures stand."""

import numpy as np

from brodilka.content.level.objects import Spawn
from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.core.errors import BadInput
from brodilka.nav.bake.spots import KNEE
from brodilka.nav.ground import Ground
from brodilka.nav.spots import ELBOW_OVERLAP, GOOD, TILE

SCATTER_ROUNDS = 12
LIFT = 0.5  # metres; a spawn sunk this far into the ground still finds it
KNEE_HIGH = np.array([0, KNEE, 0])


def scatter(
    spawn: Spawn, ground: Ground, height: float, radius: float, dice: np.random.Generator
) -> tuple[Floats, Ints]:
    """Positions and walk map spots for a spawn's creatures."""
    walk_map, centre = ground.walk_map, np.array(spawn.position, float)
    lifted = centre + np.array([0, LIFT, 0])
    floor = ground.rays.floor(lifted, max(centre[1] - ground.low[1], 0) + 2 * LIFT)[0]
    is_buried = ground.rays.inside(lifted)[0]
    centre[1] = centre[1] if np.isnan(floor) or is_buried else floor

    def has_room(spots: Ints) -> Mask:
        found = walk_map.grid.spots
        fits = (found["headroom"][spots] >= height) & (found["elbow"][spots] >= radius - ELBOW_OVERLAP)
        return fits & (found["kind"][spots] == GOOD)

    chosen = np.empty(0, np.int64)
    for _ in range(SCATTER_ROUNDS if spawn.radius else 0):
        wanted = (spawn.count - len(chosen)) * 3 // 2 + 4
        distance, angle = spawn.radius * np.sqrt(dice.random(wanted)), dice.uniform(0, 2 * np.pi, wanted)
        points = (
            centre + np.column_stack([np.sin(angle), np.zeros(wanted), np.cos(angle)]) * distance[:, None]
        )
        spots = walk_map.spots_at(
            points[((points >= ground.low) & (points <= ground.high))[:, ::2].all(axis=1)]
        )
        offsets = walk_map.table.points(spots) - centre
        distance = np.hypot(offsets[:, 0], offsets[:, 2])
        # Ground that falls away faster than a hillside belongs to another floor.
        is_near = (distance <= spawn.radius) & (np.abs(offsets[:, 1]) <= LIFT + distance / 2)
        chosen = np.concatenate([chosen, spots[has_room(spots) & is_near]])[: spawn.count]
        if len(chosen) == spawn.count:
            break
    if len(chosen):
        # Neighbours on the ground become neighbours in memory, which a big crowd runs much faster for.
        chosen = np.resize(chosen, spawn.count)
        column_x, column_z = walk_map.table.columns(chosen)
        chosen = chosen[np.lexsort((column_z, column_x, column_z // TILE))]
        return walk_map.table.points(chosen), chosen

    if is_buried or np.isnan(floor):
        problem = "inside a solid" if is_buried else "over the void"
        raise BadInput(f"this {spawn.species} spawn is {problem}; move it onto free ground")
    spot = walk_map.spots_at(centre[None])
    point = walk_map.table.points(spot)[0]
    if (
        has_room(spot)[0]
        and ground.rays.hit(tuple(centre + KNEE_HIGH), tuple(point + KNEE_HIGH))[0] == 1
        and abs(point[1] - floor) < LIFT
    ):
        return np.tile(centre, (spawn.count, 1)), spot.repeat(spawn.count)
    nearby = walk_map.spots_round(centre)
    if not len(spot := nearby[has_room(nearby)][:1]):
        problem = "under water" if ground.water_depth(*centre) else "where it has no room"
        raise BadInput(f"this {spawn.species} spawn is {problem}; move it onto free ground")
    return walk_map.table.points(spot).repeat(spawn.count, axis=0), spot.repeat(spawn.count)

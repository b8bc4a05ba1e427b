"""Which creature a ray meets. A body is the upright cylinder that missiles hit."""

import numpy as np

from brodilka.core.arrays import Floats
from brodilka.sim.world import World


def first_on_ray(world: World, origin: Floats, ahead: Floats, reach: float) -> tuple[int, float] | None:
    """The row of the nearest living one that no scenery hides, and how far it is. `ahead` is a unit long."""
    creatures = world.creatures
    east, up, north = (creatures.position - origin).T
    level = max(ahead[0] ** 2 + ahead[2] ** 2, 1e-18)
    middle = (east * ahead[0] + north * ahead[2]) / level
    spare = creatures.radius**2 - (east - middle * ahead[0]) ** 2 - (north - middle * ahead[2]) ** 2
    half = np.sqrt(np.maximum(spare, 0) / level)
    height = creatures.traits["height"] * creatures.column("growth")
    ends = np.array([up, up + height]) / (ahead[1] or 1e-18)
    enters = np.maximum(np.maximum(middle - half, ends.min(axis=0)), 0)
    leaves = np.minimum(np.minimum(middle + half, ends.max(axis=0)), reach)
    if not len(rows := np.flatnonzero(creatures.alive & (spare >= 0) & (enters <= leaves))):
        return None
    row = int(rows[enters[rows].argmin()])
    is_clear = world.ground.rays.cast(origin[None], (origin + ahead * enters[row])[None])[0] == 1
    return (row, float(enters[row])) if is_clear else None

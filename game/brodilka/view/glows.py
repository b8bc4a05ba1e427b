"""The light that creatures carry, as the shaders and the eye see it."""

import numpy as np

from brodilka.core.arrays import Floats
from brodilka.sim.world import World

CLOSE_BY = 0.3  # of its reach


def nearest_glows(world: World | None, eye: Floats, most: int) -> Floats:
    """Rows of x, y, z and reach. One that stands in the light of a nearer one is the first to be left out."""
    if not (world and world.lighting):
        return np.empty((0, 4))
    creatures = world.creatures
    rows = world.lighting.glow.rows(creatures, world.player.position)
    glows = np.column_stack([creatures.position[rows], creatures.facts["glow"][rows]])
    glows[:, 1] += 0.7 * creatures.traits["height"][rows] * creatures.column("growth")[rows]
    if len(glows) > most:
        glows = glows[np.argsort(np.linalg.norm(glows[:, :3] - eye, axis=1))]
        gaps = np.linalg.norm(glows[:, None, :3] - glows[:, :3], axis=2) / glows[:, 3]
        glows = glows[np.argsort(np.tril(gaps < CLOSE_BY, -1).any(axis=1), kind="stable")[:most]]
    return glows

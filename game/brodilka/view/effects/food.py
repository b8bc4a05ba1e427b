"""Where to draw the food that creatures carry, the piles that they make of it, and thrown berries."""

import numpy as np

from brodilka.core.arrays import Floats
from brodilka.sim.world import World

MOST_CARRIED, MOST_IN_A_PILE = 500, 200  # drawn
SPACING = 0.075  # metres
GOLDEN_ANGLE = 2.39996
CLUSTER = np.array([(0, 6, 6), (6, 6, -3), (-6, 6, -3), (0, 15, 0), (9, 6, 8)]) / 100  # metres


def berries_lying(world: World) -> Floats:
    """A bead for each bite that is left."""
    beads = [CLUSTER[: it["bites"]] + np.array([it["x"], it["y"], it["z"]]) for it in world.berries]
    return np.concatenate([np.empty((0, 3)), *beads])


def mouthfuls(world: World) -> Floats:
    creatures, points = world.creatures, []
    if len(rows := np.flatnonzero(creatures.facts["carrying"])[:MOST_CARRIED]):
        rows = rows[creatures.alive[rows]]
        heading, reach = np.radians(creatures.heading[rows]), 1.2 * creatures.radius[rows]
        height = 0.6 * creatures.traits["height"][rows] * creatures.column("growth")[rows]
        ahead = np.column_stack([np.sin(heading) * reach, height, np.cos(heading) * reach])
        points.append(creatures.position[rows] + ahead)
    for pile in world.piles:
        order = np.arange(min(pile["mouthfuls"], MOST_IN_A_PILE))
        out, turn = SPACING * np.sqrt(order), GOLDEN_ANGLE * order
        heap = np.column_stack([np.sin(turn) * out, SPACING + 0.6 * (out[-1] - out), np.cos(turn) * out])
        points.append(heap + np.array([pile["x"], pile["y"], pile["z"]]))
    return np.concatenate(points) if points else np.empty((0, 3))

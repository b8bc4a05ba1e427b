"""The light that creatures carry. It reaches only a few metres, and walls do not stop it."""

import numpy as np

from brodilka.ai.perception.light import nearest_glowing
from brodilka.ai.population.creatures import Creatures
from brodilka.core.arrays import Floats, Ints, Vector

MOST_GLOWING = 32  # those nearest to the player


class Glow:
    def __init__(self) -> None:
        self._revision, self._rows = -1, np.empty(0, np.int64)

    def rows(self, creatures: Creatures, player: Floats | Vector) -> Ints:
        """Of the living whose light counts, nearest first."""
        if self._revision != creatures.revision:
            self._revision, self._rows = creatures.revision, np.flatnonzero(creatures.facts["glow"])
        (x, y, z), nearest = map(float, player), np.empty(MOST_GLOWING, np.int64)
        count = nearest_glowing(creatures.crowd, self._rows, x, y, z, nearest, np.empty(MOST_GLOWING))
        return nearest[:count]

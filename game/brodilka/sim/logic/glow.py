"""The light that creatures carry. It reaches only a few metres, and walls do not stop it."""

import numpy as np

from brodilka.ai.population.creatures import Creatures
from brodilka.core.arrays import Floats, Ints

FULLY_LIT = 0.5  # of its reach
MOST_GLOWING = 32  # those nearest to the player


class Glow:
    def __init__(self) -> None:
        self._revision, self._rows = -1, np.empty(0, np.int64)

    def rows(self, creatures: Creatures, player: Floats) -> Ints:
        """Of the living whose light counts."""
        if self._revision != creatures.revision:
            self._revision, self._rows = creatures.revision, np.flatnonzero(creatures.facts["glow"])
        rows = self._rows[creatures.alive[self._rows]]
        if len(rows) > MOST_GLOWING:
            gaps = np.linalg.norm(creatures.position[rows] - player, axis=1)
            rows = rows[np.argsort(gaps, kind="stable")[:MOST_GLOWING]]
        return rows

    def darkness(self, creatures: Creatures, player: Floats, feet: Floats) -> Floats | float:
        if not len(rows := self.rows(creatures, player)):
            return 1.0
        gaps = (
            np.linalg.norm(feet[:, None] - creatures.position[rows], axis=2) / creatures.facts["glow"][rows]
        )
        return ((gaps.min(axis=1) - FULLY_LIT) / (1 - FULLY_LIT)).clip(0, 1)

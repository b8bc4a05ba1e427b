"""Notices creatures that begin to run away, and how far off the player then is."""

import numpy as np

from brodilka.ai.records.fields import PLAYER
from brodilka.ai.species.tables import AWAY
from brodilka.core.arrays import Ints
from brodilka.sim.world import World


class Flights:
    def __init__(self, world: World) -> None:
        self._world, creatures = world, world.creatures
        self.kinds: list[int] = []  # the species in each flight from the player
        self.distances: list[float] = []  # metres, likewise
        self._flees = creatures.compiled.tables.activities["goal"] == AWAY
        self._activity: Ints = creatures.column("activity").copy()

    def welcome(self, rows: Ints) -> None:
        """Newcomers have these rows."""
        creatures = self._world.creatures
        self._activity = np.pad(self._activity, (0, len(creatures) - len(self._activity)))
        first_activities = creatures.compiled.tables.species["first_activity"]
        self._activity[rows] = first_activities[creatures.species_index[rows]]

    def watch(self) -> Ints:
        """Call after each tick. Returns the rows that took flight in it, from whatever danger."""
        creatures = self._world.creatures
        activity = creatures.column("activity")
        if not len(changed := (activity != self._activity).nonzero()[0]):
            return changed
        rows = changed[self._flees[activity[changed]] & ~self._flees[self._activity[changed]]]
        self._activity[changed] = activity[changed]
        if len(rows):
            is_afraid = creatures.emotion("fear")[rows] >= creatures.emotion("panic")[rows]
            from_player = rows[is_afraid & (creatures.column("danger")[rows] == PLAYER)]
            self.kinds += creatures.species_index[from_player].tolist()
            offsets = creatures.position[from_player] - self._world.player.position
            self.distances += np.linalg.norm(offsets, axis=1).tolist()
        return rows

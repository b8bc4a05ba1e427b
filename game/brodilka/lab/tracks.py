"""Samples a run for its plot, in memory that does not grow with its length."""

from typing import NamedTuple

import numpy as np

from brodilka.core.arrays import Floats, Ints
from brodilka.core.clock import TICK
from brodilka.sim.world import World

MAX_TRACKS, MAX_SAMPLES = 600, 900


class Sample(NamedTuple):
    seconds: float
    positions: Floats  # of the tracked rows, as are the next three; NaN where nobody is
    ids: Ints
    kinds: Ints
    panic: Floats
    activities: Ints  # how many of all the living are at each
    threats: list[float]  # by species
    player: Floats
    health: float


class Tracks:
    def __init__(self, world: World, ticks: int) -> None:
        self.world, self.samples = world, list[Sample]()
        count = len(world.creatures)
        # Rows that do not exist yet are tracked once somebody is born into them.
        self.rows = np.linspace(0, max(count, MAX_TRACKS) - 1, MAX_TRACKS).round().astype(int)
        self._every = ticks // MAX_SAMPLES + 1
        self._sample()

    def watch(self) -> None:
        if self.world.tick % self._every == 0:
            self._sample()

    def paths(self) -> Floats:
        """By sample and tracked row. A path is broken with NaN where its row changes hands."""
        positions = np.array([sample.positions for sample in self.samples])
        ids = np.array([sample.ids for sample in self.samples])
        positions[:-1][ids[:-1] != ids[1:]] = np.nan
        return positions

    def _sample(self) -> None:
        world, creatures = self.world, self.world.creatures
        activities = creatures.column("activity")[creatures.alive]
        rows = self.rows[self.rows < len(creatures)]
        missing = (0, MAX_TRACKS - len(rows))
        positions = np.where(creatures.gone[rows, None], np.nan, creatures.position[rows])
        self.samples.append(
            Sample(
                world.tick * TICK,
                np.pad(positions, (missing, (0, 0)), constant_values=np.nan),
                np.pad(creatures.id[rows], missing, constant_values=-1),
                np.pad(creatures.species_index[rows], missing, constant_values=-1),
                np.pad(creatures.emotion("panic")[rows], missing),
                np.bincount(activities, minlength=len(creatures.compiled.activities)),
                [world.game_master.threat(name) for name in creatures.species_names],
                world.player.position,
                world.player.health,
            )
        )

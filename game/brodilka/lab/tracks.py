"""Samples a run for its plot, in memory that does not grow with its length."""

from typing import NamedTuple

import numpy as np

from brodilka.core.arrays import Floats, Ints
from brodilka.core.clock import TICK
from brodilka.sim.world import World

MAX_TRACKS, MAX_SAMPLES = 600, 900


class Sample(NamedTuple):
    seconds: float
    positions: Floats  # of the tracked creatures, as is the next
    panic: Floats
    activities: Ints  # how many of all the living are at each
    threats: list[float]  # by species
    player: Floats
    health: float


class Tracks:
    def __init__(self, world: World, ticks: int) -> None:
        self.world, self.samples = world, list[Sample]()
        count = len(world.creatures)
        self.rows = np.linspace(0, count - 1, min(count, MAX_TRACKS)).astype(int)
        self._every = ticks // MAX_SAMPLES + 1
        self._sample()

    def watch(self) -> None:
        if self.world.tick % self._every == 0:
            self._sample()

    def _sample(self) -> None:
        world, creatures = self.world, self.world.creatures
        activities = creatures.column("activity")[creatures.alive]
        self.samples.append(
            Sample(
                world.tick * TICK,
                creatures.position[self.rows],
                creatures.emotion("panic")[self.rows],
                np.bincount(activities, minlength=len(creatures.compiled.activities)),
                [world.game_master.threat(name) for name in creatures.species_names],
                world.player.position,
                world.player.health,
            )
        )

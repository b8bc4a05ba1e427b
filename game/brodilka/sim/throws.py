"""Berries and stones: their flight, and what they are once they land."""

import math
from dataclasses import dataclass, field

import numpy as np

from brodilka.ai.brain import Brain
from brodilka.ai.perception.opinion import judge_deed
from brodilka.ai.records.perception import FED
from brodilka.ai.stimuli import add_noise
from brodilka.core.arrays import Vector
from brodilka.core.clock import TICK, TICKS_PER_SECOND
from brodilka.physics.rays import WALKABLE
from brodilka.sim.command import Throwable
from brodilka.sim.events import Event

RANGE, STONE_CARRIES = 22.0, 13.0  # metres
SPEED, GRAVITY = 16.0, 16.0  # along the ground, m/s; m/s²
LONGEST_FLIGHT, BERRY_KEEPS = 4 * TICKS_PER_SECOND, 45 * TICKS_PER_SECOND
BITES = 5  # in a berry
KINDNESS = -0.12  # of a bite, as a deed's weight
FILLS, ENRICHES = 0.15, 0.2  # in a bite: of a belly, and of the way to its next litter


@dataclass
class Thrown:
    kind: Throwable
    position: Vector
    velocity: Vector
    age: int = 0


@dataclass
class Throws:
    flying: list[Thrown] = field(default_factory=list)

    def throw(self, kind: Throwable, start: Vector, target: Vector) -> None:
        """In an arc that ends at the target, or as far toward it as an arm can reach."""
        offset = np.subtract(target, start)
        east, up, north = (offset * RANGE / max(math.hypot(*offset), RANGE)).tolist()
        seconds = max(math.hypot(east, up, north) / SPEED, 0.25)
        self.flying.append(
            Thrown(kind, start, (east / seconds, up / seconds + GRAVITY * seconds / 2, north / seconds))
        )

    def fly(self, brain: Brain, events: list[Event]) -> None:
        if self.flying:
            self.flying = [thrown for thrown in self.flying if _fly(thrown, brain, events)]
        if brain.now.has_berries and brain.now.tick % TICKS_PER_SECOND == 0:
            berries = brain.scene.berries
            berries["bites"][berries["rots_at"] <= brain.now.tick] = 0
            brain.now.has_berries = bool(berries["bites"].any())


def nibble(brain: Brain, row: int) -> bool:
    """A bite of the berry that it went to, if one is left."""
    crowd = brain.creatures.rows
    berry, facts, life = brain.scene_rows.berries[crowd.places[row].berry], crowd.facts[row], crowd.lives[row]
    if not berry.bites:
        return False
    berry.bites -= 1
    facts.empty = max(facts.empty - FILLS, 0.0)
    life.fertility = min(life.fertility + ENRICHES * (facts.grown >= 1), 1.0)
    judge_deed(crowd, row, KINDNESS, FED, life.id)
    return True


def _fly(thrown: Thrown, brain: Brain, events: list[Event]) -> bool:
    """One tick of flight. Returns whether it flies on."""
    (x, y, z), (east, up, north) = thrown.position, thrown.velocity
    step = east * TICK, (up - GRAVITY * TICK / 2) * TICK, north * TICK
    fraction, normal = brain.ground.rays.hit(thrown.position, (x + step[0], y + step[1], z + step[2]))
    x, y, z = x + step[0] * fraction, y + step[1] * fraction, z + step[2] * fraction
    thrown.age += 1
    thrown.position, thrown.velocity = (x, y, z), (east, up - GRAVITY * TICK, north)
    if fraction == 1:
        return thrown.age < LONGEST_FLIGHT
    if normal[1] < WALKABLE:  # off a wall or a ceiling it drops to the ground
        thrown.position = x + 0.1 * normal[0], y + 0.1 * normal[1], z + 0.1 * normal[2]
        thrown.velocity = 1.5 * normal[0], min(up, 0.0), 1.5 * normal[2]
        return thrown.age < LONGEST_FLIGHT
    events.append(Event("landed", thrown.position, text=thrown.kind))
    if thrown.kind == "stone":
        add_noise(brain.scene_rows, brain.next_thought, thrown.position, STONE_CARRIES)
    elif not brain.ground.water_depth(x, y, z):
        berries = brain.scene.berries
        oldest = np.where(berries["bites"] > 0, berries["rots_at"], -1).argmin()
        berries[oldest], brain.now.has_berries = (x, y, z, BITES, brain.now.tick + BERRY_KEEPS), True
    return False

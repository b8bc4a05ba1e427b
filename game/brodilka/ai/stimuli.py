"""Puts noises and the player's deeds where everyone who thinks in the next moment may notice them."""

import math

from brodilka.ai.records.fields import NOBODY
from brodilka.ai.records.perception import KILLED, NO_DEED
from brodilka.ai.records.scene import MAX_STIMULI, Scene, Stimulus
from brodilka.core.arrays import Vector
from brodilka.core.clock import THINK_EVERY

TOGETHER = 1.5  # metres; alike stimuli of one tick that lie this close count as one


def add_noise(scene: Scene, first_tick: int, point: Vector, reach: float) -> None:
    noise = _place(scene, first_tick, point, NO_DEED, 0)
    if noise and reach > noise.reach:
        noise.reach, (noise.x, noise.y, noise.z) = reach, point


def add_deed(
    scene: Scene, first_tick: int, point: Vector, deed: int, species: int, victim: int, weights: Vector
) -> None:
    if stimulus := _place(scene, first_tick, point, deed, species):
        stimulus.weights[:] = [own + more for own, more in zip(stimulus.weights, weights, strict=True)]
        if stimulus.victim == NOBODY or deed == KILLED:
            stimulus.victim = victim


def expire_stimuli(scene: Scene) -> None:
    """They are in the order in which they end."""
    now, stimuli = scene.now[0], scene.stimuli
    ended = next((at for at in range(now.stimulus_count) if stimuli[at].until > now.tick), now.stimulus_count)
    now.stimulus_count -= ended
    for at in range(now.stimulus_count if ended else 0):
        stimuli[at] = stimuli[at + ended]


def _place(scene: Scene, first_tick: int, point: Vector, deed: int, species: int) -> Stimulus | None:
    """A new row, or one to join. Each tick has its share of the table, and past that joins the nearest."""
    now, until = scene.now[0], first_tick + THINK_EVERY
    fresh = [it for at in range(now.stimulus_count) if (it := scene.stimuli[at]).until == until]
    alike = [
        (math.dist(point, (it.x, it.y, it.z)), at)
        for at, it in enumerate(fresh)
        if (it.deed, it.species) == (deed, species)
    ]
    distance, nearest = min(alike, default=(math.inf, 0))
    if distance <= TOGETHER or len(fresh) >= MAX_STIMULI // (THINK_EVERY + 1):
        return fresh[nearest] if alike else None
    stimulus = scene.stimuli[now.stimulus_count]
    now.stimulus_count += 1
    stimulus.x, stimulus.y, stimulus.z = point
    stimulus.until, stimulus.deed, stimulus.species, stimulus.victim = until, deed, species, NOBODY
    stimulus.reach, stimulus.weights[:] = 0.0, [0.0] * 3
    return stimulus

"""Turns what the simulation says of each creature, tick by tick, into what the shader animates."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from brodilka.content.models.format import POSES
from brodilka.core.arrays import Floats, Ints, Mask, resized
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.view.creatures.pieces import CADENCE, CreaturePieces

Singles = NDArray[np.float32]

# The share of the way that the drawn value moves toward the simulated one in a tick.
TURNING, LOOKING, TILTING, PACING = 0.45, 0.22, 0.3, 0.35
WIDEST_LOOK = 65  # degrees
FASTEST_CLIP = 4  # playings a second; legs that went faster would blur
SHORTEST_STRIDE, LONGEST_STRIDE = 0.3, 1.8  # of the modelled length
SHUFFLE = 0.003  # metres that the feet step for each degree turned
HALF_BLENDED = 2  # ticks; a pose held for less is not blended from
LONG_AGO = -1000.0  # ticks
STARTLE = POSES.index("startle")


class Columns(Protocol):
    """The part of `world.creatures` that is drawn."""

    position: Floats
    heading: Floats
    attention: Floats
    stride: Floats
    slope: Floats
    airborne: Mask
    hurt_at: Ints

    @property
    def scale(self) -> Floats: ...
    @property
    def pose(self) -> Ints: ...


class Motion:
    """`rows` holds sixteen numbers for each creature, one array for each, in the order of crowd.glsl."""

    def __init__(self, creatures: Columns, assembled: CreaturePieces, clip_strides: Singles) -> None:
        self._clip_strides = clip_strides
        self.rows: Singles = np.zeros((16, 0), np.float32)
        self._walked, self._speed = np.zeros(0), np.zeros(0, np.float32)
        self.begin(creatures, assembled, np.arange(len(assembled.bulk)))

    def begin(self, creatures: Columns, assembled: CreaturePieces, new: Ints) -> None:
        """These rows have no past to move on from."""
        self._assembled, count = assembled, len(assembled.bulk)
        self.rows = np.ascontiguousarray(resized(self.rows.T, count).T)
        self._walked, self._speed = resized(self._walked, count), resized(self._speed, count)
        self.position = self.rows[:3]
        (
            self.heading, self.phase, self.vigour, self.look, self.changed_at, self.slope_x, self.slope_z,
            self.size, self.airborne, self.pose, self.last_pose, self.startled_at, self.hurt_at,
        ) = self.rows[3:]  # fmt: skip
        self.rows[:, new], self._walked[new], self._speed[new] = 0, creatures.stride[new], 0
        self.position[:, new], self.heading[new] = creatures.position[new].T, creatures.heading[new]
        self.pose[new] = self.last_pose[new] = assembled.first_pose[new] + creatures.pose[new]
        self.changed_at[new] = self.startled_at[new] = self.hurt_at[new] = LONG_AGO
        self.slope_x[new], self.slope_z[new] = creatures.slope[new].T
        self.size[new] = creatures.scale[new]

    def follow(self, creatures: Columns, tick: int) -> None:
        self.position[:] = creatures.position.T
        self.size[:] = creatures.scale
        self.hurt_at[:] = creatures.hurt_at
        turn = TURNING * _shortest(creatures.heading.astype(np.float32) - self.heading)
        self.heading += turn
        look = _shortest(creatures.attention.astype(np.float32) - self.heading)
        self.look += LOOKING * (look.clip(-WIDEST_LOOK, WIDEST_LOOK) - self.look)
        for drawn, slope in zip((self.slope_x, self.slope_z), creatures.slope.T, strict=True):
            drawn += TILTING * (slope.astype(np.float32) - drawn)
        self.airborne += 0.5 * (creatures.airborne.astype(np.float32) - self.airborne)
        self._step(np.array(creatures.stride), turn)
        self._change_pose(creatures.pose.astype(np.float32), tick)
        if tick % 32 == 0:  # a value that decays toward zero would end as a denormal, which is slow
            self.rows[np.abs(self.rows) < 1e-6] = 0
            self._speed[self._speed < 1e-6] = 0

    def _step(self, walked: Floats, turn: Singles) -> None:
        """Advance the legs by the ground covered, so that a planted foot stays where it is."""
        covered = (walked - self._walked).astype(np.float32) + SHUFFLE * np.abs(turn)
        self._walked = walked
        strides = covered / (self._assembled.stride * self.size)
        self._speed += PACING * (strides * (TICKS_PER_SECOND / CADENCE) - self._speed)
        np.sqrt(self._speed.clip(0, LONGEST_STRIDE**2), out=self.vigour)
        steps = strides / np.maximum(self.vigour, SHORTEST_STRIDE)
        if self._clip_strides.any():  # a clip's stride cannot lengthen, so only its rate follows the speed
            clip = self._clip_strides[self.pose.astype(int)] * self.size
            shortest = covered * (TICKS_PER_SECOND / FASTEST_CLIP)
            np.divide(covered, np.maximum(clip, shortest), steps, where=clip > 0)
        self.phase += steps
        self.phase -= np.floor(self.phase)

    def _change_pose(self, poses: Singles, tick: int) -> None:
        wanted = poses + self._assembled.first_pose
        changed = np.flatnonzero(wanted != self.pose)
        settled = changed[tick - self.changed_at[changed] >= HALF_BLENDED]
        self.last_pose[settled] = self.pose[settled]
        self.pose[changed], self.changed_at[changed] = wanted[changed], tick
        self.startled_at[changed[poses[changed] == STARTLE]] = tick


def _shortest(degrees: Singles) -> Singles:
    return degrees - 360 * np.rint(degrees * (1 / 360))

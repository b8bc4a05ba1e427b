"""Where a door's leaf is, at any point between shut and open."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from brodilka.content.level.objects import Door
from brodilka.content.meshes import shapes
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.core.arrays import Floats
from brodilka.core.clock import TICKS_PER_SECOND

# In metres.
LEAST_LIFT = 2.5  # of a portcullis, however low it is
PROUD = 0.03  # a lowered drawbridge lies this far above the ground that it stood on
MOST_A_TICK = 0.3  # that any part moves, or it could pass through somebody

LEVEL = math.cos(math.radians(45))
_BOX = shapes.box()


class Leaf(NamedTuple):
    centre: Floats
    axes: Floats  # its own X, Y and Z, as columns
    halves: Floats

    @property
    def triangles(self) -> Floats:
        return _BOX @ (self.axes * (2 * self.halves)).T + self.centre

    @property
    def is_deck(self) -> bool:
        """It lies flat, and is there to be walked on."""
        return bool(abs(self.axes[1, self.halves.argmin()]) > LEVEL)

    def distances(self, points: Floats) -> Floats:
        """From its surface; negative within."""
        beyond = np.abs((points - self.centre) @ self.axes) - self.halves
        return np.sqrt(np.square(np.maximum(beyond, 0)).sum(axis=-1)) + np.minimum(beyond.max(axis=-1), 0)


@lru_cache(maxsize=16384)
def leaf_of(door: Door, openness: float) -> Leaf:
    (width, height, depth), side = door.size, 1 if door.mirrored else -1
    sin, cos = math.sin(openness * math.pi / 2), math.cos(openness * math.pi / 2)
    turn, hinge, shift = np.eye(3), np.zeros(3), np.zeros(3)
    if door.kind == "portcullis":
        shift[1] = openness * max(height, LEAST_LIFT)
    elif door.kind == "slide":
        shift[0] = openness * side * width
    elif door.kind == "gate":
        turn, hinge[0] = np.array([(cos, 0, side * sin), (0, 1, 0), (-side * sin, 0, cos)]), side * width / 2
    else:
        turn = np.array([(1, 0, 0), (0, cos, -sin), (0, sin, cos)])
        hinge[1:], shift[1] = (-height / 2, -depth / 2), openness * PROUD
    frame = rotation_matrix(door.rotation)
    return Leaf(door.position + frame @ (hinge - turn @ hinge + shift), frame @ turn, np.array(door.size) / 2)


def travel_ticks(door: Door) -> int:
    width, height, _ = door.size
    longest = {"portcullis": max(height, LEAST_LIFT), "slide": width, "gate": width * math.pi / 2}
    metres = longest.get(door.kind, height * math.pi / 2)
    return max(round(door.seconds * TICKS_PER_SECOND), math.ceil(metres / MOST_A_TICK))

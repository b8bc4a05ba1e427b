"""An independent judge of where a round body can go: exact distances to rectangles, and a fine flood."""

import math
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

FINE = 0.04  # metres between its points
STEPS = [(x, z) for x in range(5) for z in range(-4, 5) if math.gcd(x, z) == 1 and (x, z) > (0, 0)]


class Rectangle(NamedTuple):
    x: float
    z: float
    width: float
    depth: float
    angle: float = 0  # degrees, as a level's rotation about Y

    def distance(self, x, z):
        sin, cos = math.sin(math.radians(self.angle)), math.cos(math.radians(self.angle))
        across, along = (x - self.x) * cos - (z - self.z) * sin, (x - self.x) * sin + (z - self.z) * cos
        return np.hypot((abs(across) - self.width / 2).clip(0), (abs(along) - self.depth / 2).clip(0))


class Judge:
    def __init__(self, obstacles, width, depth):
        """The floor runs from the origin to that width and depth."""
        self._obstacles, self._size = obstacles, (width, depth)
        self.x, self.z = np.mgrid[0:width:FINE, 0:depth:FINE]
        self._room = self.clearance(self.x, self.z)

    def clearance(self, x, z):
        room = np.minimum(np.minimum(x, self._size[0] - x), np.minimum(z, self._size[1] - z))
        for obstacle in self._obstacles:
            room = np.minimum(room, obstacle.distance(x, z))
        return room

    def free_points(self, radius):
        return np.column_stack([self.x[self._room >= radius], self.z[self._room >= radius]])

    def connects(self, start, goal, radius):
        pieces = ndimage.label(self._room >= radius, np.ones((3, 3)))[0]
        return pieces[_index(start)] == pieces[_index(goal)] != 0

    def shortest(self, start, goal, radius):
        """To within 0.7%, by steps in 48 directions. None is long enough to cross the thinnest wall."""
        is_free = self._room >= radius
        number = np.where(is_free, np.cumsum(is_free).reshape(is_free.shape) - 1, -1)
        padded, (width, depth) = np.pad(number, 4, constant_values=-1), number.shape
        sources, targets, lengths = [], [], []
        for x, z in STEPS:
            other = padded[4 + x : 4 + x + width, 4 + z : 4 + z + depth]
            both = is_free & (other >= 0)
            sources.append(number[both])
            targets.append(other[both])
            lengths.append(np.full(both.sum(), math.hypot(x, z) * FINE))
        ends = np.concatenate(sources).astype(np.int32), np.concatenate(targets).astype(np.int32)
        graph = csr_array((np.concatenate(lengths), ends), shape=(is_free.sum(),) * 2)
        return dijkstra(graph, directed=False, indices=number[_index(start)])[number[_index(goal)]]


def _index(point):
    return round(point[0] / FINE), round(point[1] / FINE)

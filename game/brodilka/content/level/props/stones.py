"""Props of bare stone."""

from collections.abc import Iterator

import numpy as np

from brodilka.content.level.props.carving import Dice, around, hard, repainted, rough, turned
from brodilka.content.meshes.mesh import Mesh, normals, rotation_matrix

MOSS = "#93b35c"


def rock(dice: Dice, color: str) -> Iterator[Mesh]:
    stone = rough(((0.7, -0.3), (0.62, 0.28), (0.3, 0.58)), 5, dice, 0.18)
    yield hard(stone * dice.uniform(0.8, 1.2, 3), color)


def boulder(dice: Dice, color: str) -> Iterator[Mesh]:
    shape = rough(((1.3, -0.8), (1.6, 0.6), (1.2, 1.7), (0.6, 2.1)), 6, dice, 0.15)
    stone = hard(shape * dice.uniform(0.8, 1.15, 3), color)
    yield repainted(stone, normals(stone.triangles)[:, 1] > 0.88, MOSS)


def crystal(dice: Dice, color: str) -> Iterator[Mesh]:
    shard = turned(((0.14, -0.3), (0.27, 1.25), (0, 1.75)), 5)
    yield hard(shard @ rotation_matrix(dice.uniform(-8, 8, 3).tolist()).T, color)
    for x, _, z in around(3, dice):
        lean = rotation_matrix((dice.uniform(22, 40), np.degrees(np.arctan2(x, z)), 0))
        yield hard(shard @ lean.T * dice.uniform(0.4, 0.7) + (x * 0.18, 0, z * 0.18), color)

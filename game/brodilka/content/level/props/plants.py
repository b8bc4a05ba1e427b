"""Props that grow. Trunks reach below the foot, so that they stand on slopes."""

from collections.abc import Iterator

import numpy as np

from brodilka.content.level.props.carving import (
    BALL,
    PEBBLE,
    Dice,
    around,
    hard,
    limb,
    repainted,
    rings,
    rough,
    sheet,
    skin,
    soft,
    turned,
)
from brodilka.content.meshes.mesh import Mesh, normals
from brodilka.core.arrays import Floats

BARK, HEARTWOOD, BIRCH_BARK, BIRCH_SCAR = "#8d6144", "#e8c48c", "#f3ecdc", "#5c5450"
STALK, CREAM, GILLS, POLLEN, CATTAIL = "#5da047", "#f6ead2", "#e9c2b8", "#ffd23f", "#8a5636"
UP = np.array([0.0, 1.0, 0.0])


def tree(dice: Dice, color: str) -> Iterator[Mesh]:
    fork = dice.uniform(2.0, 2.7)
    yield hard(turned(((0.52, -0.6), (0.27, 0.5), (0.19, fork + 1)), 5), BARK)
    yield soft(rough(BALL, 6, dice) * (1.9, 1.7, 1.9) + UP * (fork + 2.1), color)
    for side in around(dice.randint(2, 4), dice):
        bough = side * dice.uniform(1.4, 1.8) + UP * (fork + dice.uniform(0.7, 1.4))
        yield soft(limb(UP * (fork - 0.6), bough, 0.16, 0, 3), BARK)
        yield soft(rough(PEBBLE, 5, dice) * dice.uniform(1.1, 1.45) + bough, color)


def pine(dice: Dice, color: str) -> Iterator[Mesh]:
    yield hard(turned(((0.36, -1), (0.16, 2.6)), 4), BARK)
    tiers, foot = dice.randint(3, 5), dice.uniform(1.7, 2.1)
    for tier in range(tiers):
        radius = 1.9 * (1 - 0.8 * tier / tiers)
        yield soft(rough(((radius, 0), (0, 1.5 + radius * 0.65)), 5, dice, 0.1) + UP * foot, color)
        foot += 0.75 + radius * 0.3


def birch(dice: Dice, color: str) -> Iterator[Mesh]:
    height = dice.uniform(3.8, 4.8)
    bands = ((0.2, -0.5), (0.15, 0.9), (0.15, 1.02), (0.13, 1.9), (0.13, 2.0), (0, height + 1))
    trunk = hard(turned(bands, 4), BIRCH_BARK)
    narrow = np.ptp(trunk.triangles[..., 1], axis=1) < 0.2
    yield repainted(trunk, narrow & (dice.rand(len(narrow)) < 0.6), BIRCH_SCAR)
    yield soft(rough(BALL, 5, dice) * (1.15, 1.9, 1.15) + UP * height, color)
    yield soft(rough(PEBBLE, 5, dice) * (0.8, 1, 0.8) + around(1, dice)[0] * 0.8 + UP * (height - 1), color)


def dead_tree(dice: Dice, color: str) -> Iterator[Mesh]:
    trunk = rings(((0.5, -0.5), (0.25, 0.6), (0.18, 2.4), (0, dice.uniform(4, 5))), 5)
    trunk[-1] += around(1, dice)[0] * 0.6
    yield hard(skin(trunk), color)
    for side, height in zip(around(3, dice), (1.8, 2.1, 2.4), strict=True):
        elbow = side * dice.uniform(0.8, 1.2) + UP * (height + 0.6)
        yield soft(limb(UP * height, elbow, 0.14, 0.08, 3), color)
        yield soft(limb(elbow, elbow + side * 0.3 + UP * dice.uniform(0.8, 1.3), 0.09, 0, 3), color)


def bush(dice: Dice, color: str) -> Iterator[Mesh]:
    yield soft(rough(PEBBLE, 6, dice) * (0.8, 0.75, 0.8) + UP * 0.35, color)
    for side in around(2, dice):
        yield soft(rough(PEBBLE, 4, dice) * dice.uniform(0.45, 0.6) + side * 0.65 + UP * 0.2, color)


def flowers(dice: Dice, color: str) -> Iterator[Mesh]:
    feet = around(5, dice) * dice.uniform(0.15, 0.7, (5, 1))
    heads = feet * 1.15 + UP * dice.uniform(0.2, 0.38, (5, 1))
    across = around(5, dice) * 0.018
    yield sheet(np.stack([feet - across - UP * 0.1, feet + across - UP * 0.1, heads], axis=1), STALK)
    tips = rings(((0.11, 0.075),), 10)[0]
    petals = np.stack([0 * tips[::2], tips[::2], tips[1::2] * 0.7 + np.roll(tips[::2], -1, 0) * 0.4], axis=1)
    yield sheet(np.concatenate([petals + head for head in heads]), color)
    yield sheet(rings(((0.045, 0.04),), 3) + heads[:, None], POLLEN)


def reeds(dice: Dice, color: str) -> Iterator[Mesh]:
    feet = around(9, dice) * dice.uniform(0.1, 0.5, (9, 1)) - UP * 0.3
    tips = feet * 1.7 + UP * dice.uniform(1.4, 2.0, (9, 1))
    across = around(9, dice)[dice.permutation(9)] * 0.05
    yield sheet(np.stack([feet - across, feet + across, tips], axis=1), color)
    for foot, tip in zip(feet[::3], tips[::3], strict=True):
        yield soft(limb(foot * 0.25 + tip * 0.75, foot * 0.08 + tip * 0.92, 0.04, 0.04, 3), CATTAIL)


def toadstool(dice: Dice, color: str) -> Iterator[Mesh]:
    for side, size in zip(around(3, dice), (1, 0.7, 0.45), strict=True):
        yield soft(turned(((0.08, -0.2), (0, 0.5)), 3) * size + side * 0.22, CREAM)
        yield soft(turned(((0.24, 0.33), (0.16, 0.47), (0, 0.53)), 5) * size + side * 0.22, color)


def giant_toadstool(dice: Dice, color: str) -> Iterator[Mesh]:
    height, radius = dice.uniform(3.0, 4.0), dice.uniform(1.8, 2.3)
    top = around(1, dice)[0] * 0.45 + UP * height
    stalk = rings(((0.62, -0.5), (0.5, 0.5), (0.3, height * 0.6), (0.36, height + 0.2)), 6)
    stalk[-1, :, ::2] += top[::2]
    yield hard(skin(stalk), CREAM)
    dome = rough(((0, 0.1), (1, 0), (0.88, 0.26), (0.52, 0.52), (0, 0.62)), 10, dice, 0.04) * radius + top
    outward = normals(dome)
    beneath = outward[:, 1] < -0.5
    yield repainted(
        repainted(soft(dome, color), beneath, GILLS), beneath & (beneath.cumsum() % 2 == 0), CREAM
    )
    spotted = (outward[:, 1] > 0) & (dice.rand(len(dome)) < 0.28)
    yield sheet(_spots(dome[spotted]) + np.repeat(outward[spotted], 4, axis=0)[:, None] * 0.02, CREAM)


def _spots(faces: Floats) -> Floats:
    """A hexagon inside each face."""
    corners = np.array([(6, 3, 1), (3, 6, 1), (1, 6, 3), (1, 3, 6), (3, 1, 6), (6, 1, 3)]) / 10
    return (corners @ faces)[:, [(0, 1, 2), (0, 2, 3), (0, 3, 4), (0, 4, 5)]].reshape(-1, 3, 3)


def log(dice: Dice, color: str) -> Iterator[Mesh]:
    half = dice.uniform(1.2, 1.7)
    trunk = hard(limb((-half, 0.22, 0), (half, 0.2, 0), 0.38, 0.32, 7), color)
    yield repainted(trunk, np.abs(normals(trunk.triangles)[:, 0]) > 0.9, HEARTWOOD)
    yield soft(limb((0.3, 0.35, 0), (0.6, 0.9, dice.uniform(-0.4, 0.4)), 0.11, 0.07), color)


def stump(dice: Dice, color: str) -> Iterator[Mesh]:
    trunk = hard(rough(((0.7, -0.3), (0.44, 0.15), (0.38, dice.uniform(0.5, 0.7))), 7, dice, 0.04), color)
    yield repainted(trunk, normals(trunk.triangles)[:, 1] > 0.9, HEARTWOOD)

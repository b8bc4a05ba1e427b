"""Props that somebody built. The flat ones stretch along X and face Z."""

from collections.abc import Iterator

import numpy as np

from brodilka.content.level.props.carving import (
    PEBBLE,
    Dice,
    around,
    block,
    hard,
    limb,
    rings,
    rough,
    skin,
    soft,
    turned,
)
from brodilka.content.meshes.mesh import Mesh, rotation_matrix

IVY, POST, HUB = "#6da04c", "#8d6144", "#5f6a70"


def pillar(dice: Dice, color: str) -> Iterator[Mesh]:
    yield hard(block((0, 0, 0), (1.15, 0.9, 1.15)), color)
    yield hard(turned(((0.44, 0.4), (0.36, 3.5), (0.54, 3.8)), 8), color)
    yield hard(block((0, 3.92, 0), (1.15, 0.26, 1.15), (0, dice.uniform(-6, 6), 0)), color)
    yield _ivy(dice)


def broken_pillar(dice: Dice, color: str) -> Iterator[Mesh]:
    yield hard(block((0, 0, 0), (1.15, 0.9, 1.15)), color)
    shaft = rings(((0.44, 0.4), (0.4, dice.uniform(1.4, 2.4))), 8)
    shaft[1, :, 1] += shaft[1, :, 0] * dice.uniform(0.4, 0.9) + dice.uniform(-0.1, 0.1, 8)
    yield hard(skin(shaft), color)
    yield _ivy(dice)


def _ivy(dice: Dice) -> Mesh:
    return soft(rough(PEBBLE, 4, dice) * 0.42 + around(1, dice)[0] * 0.55 + (0, 0.3, 0), IVY)


def arch(dice: Dice, color: str) -> Iterator[Mesh]:
    for x in (-2, 2):
        yield hard(block((x, 1, 0), (0.85, 3.2, 0.9)), color)
        yield hard(block((x, 2.6, 0), (1.1, 0.25, 1.1)), color)
    for degrees in np.linspace(-77, 77, 7):
        x, y = 2 * np.sin(np.radians(degrees)), 2.65 + 2 * np.cos(np.radians(degrees))
        thickness = 1.1 if degrees == 0 else dice.uniform(0.68, 0.85)
        yield hard(block((x, y, 0), (1.04, thickness, thickness), (0, 0, degrees)), color)


def gear(dice: Dice, color: str) -> Iterator[Mesh]:
    """Half sunk in the ground, and leaning."""
    teeth = dice.randint(7, 10)
    parts = [hard(limb((0, 0, -0.18), (0, 0, 0.18), 1.25, 1.25, 2 * teeth), color)]
    parts.append(hard(limb((0, 0, -0.32), (0, 0, 0.32), 0.42, 0.42, 6), HUB))
    for angle in np.arange(teeth) * 2 * np.pi / teeth:
        centre = (1.38 * np.sin(angle), 1.38 * np.cos(angle), 0)
        parts.append(hard(block(centre, (0.44, 0.45, 0.3), (0, 0, np.degrees(angle))), color))
    lean = rotation_matrix((dice.uniform(-16, 16), 0, 0))
    for part in parts:
        yield part.transformed(lean, (0, 0.7, 0))


def fence(dice: Dice, color: str) -> Iterator[Mesh]:
    """Three metres long."""
    for x in (-1.42, 1.42):
        yield hard(block((x, 0.35, 0), (0.16, 1.5, 0.16), dice.uniform(-4, 4, 3).tolist()), POST)
    for y in (0.3, 0.8):
        yield hard(block((0, y, 0), (3, 0.15, 0.07), (0, 0, dice.uniform(-2, 2))), color)


def signpost(dice: Dice, color: str) -> Iterator[Mesh]:
    """Its upper board points along +X."""
    yield hard(block((0, 0.75, 0), (0.13, 2.3, 0.13)), POST)
    board = turned(((0.19, -0.4), (0.19, 0.45), (0, 0.72)), 4) @ rotation_matrix((0, 45, 0)).T * (1, 1, 0.25)
    for height, turn in ((1.65, 0), (1.28, dice.uniform(130, 200))):
        pointing = rotation_matrix((0, turn, 90 + dice.uniform(-5, 5)))
        yield soft(np.add(board, (0, 0, -0.09)) @ pointing.T + (0, height, 0), color)

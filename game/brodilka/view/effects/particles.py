"""A bounded pool of particles. Each is written once, at birth, and the shader works out its flight."""

from typing import get_args

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import ColorBlendAttrib, NodePath

from brodilka.content.meshes.mesh import rgb
from brodilka.core.arrays import Floats, Vector
from brodilka.physics.rays import WALKABLE, Rays
from brodilka.view.effects.sprays import Spray, Style
from brodilka.view.nodes import Instances, triangle_node
from brodilka.view.shaders import load_shader

STYLES = get_args(Style)
BORN, LIFE = 3, 7  # columns
NO_FLOOR = -1e6
HOOP_LIFT = 0.08  # metres
SHORTEST_LIFE = 0.65  # of the spray's


class Particles:
    def __init__(self, parent: NodePath, capacity: int, dice: np.random.Generator) -> None:
        angles = np.arange(6) * np.pi / 3
        hexagon = np.stack([np.sin(angles), np.cos(angles), 0 * angles], axis=1)
        self.node = triangle_node({"vertex": hexagon}, (0, 1, 2, 0, 2, 3, 0, 3, 5, 3, 4, 5))
        self.node.reparent_to(parent)
        self.node.set_shader(load_shader("particle"))
        self.node.set_two_sided(True)
        self.node.set_depth_write(False)
        self.node.set_bin("fixed", 10)
        # Colours are multiplied by their alpha beforehand, so one draw call can both cover and add light.
        blend = ColorBlendAttrib
        self.node.set_attrib(blend.make(blend.M_add, blend.O_one, blend.O_one_minus_incoming_alpha))
        self._instances, self._capacity, self._dice = Instances(self.node), capacity, dice
        self._rows: Floats = np.empty((0, 20))
        self._newborn: list[Floats] = []

    def __len__(self) -> int:
        return len(self._rows)

    def emit(
        self, spray: Spray, at: ArrayLike, count: int = 1, velocity: ArrayLike = 0, floor: float = NO_FLOOR
    ) -> None:
        """`count` particles at each point. They set out within this tick, so that a stream has no gaps."""
        points = np.repeat(np.reshape(at, (-1, 3)), count, axis=0)
        rows = particle_rows(spray, points, velocity, floor)
        thrown = self._dice.normal(size=points.shape)
        rows[:, 4:7] += thrown * (spray.scatter / 2) + (0, spray.rise, 0)
        chance = self._dice.random((3, len(rows)))
        rows[:, BORN] = (np.arange(len(rows)) + chance[0]) / max(len(rows), 1)
        rows[:, LIFE] *= 1 - (1 - SHORTEST_LIFE) * chance[1]
        rows[:, 17] = chance[2]
        self._newborn.append(rows)

    def lay(self, hoop: Floats) -> None:
        """Rows that chance must not alter."""
        self._newborn.append(hoop)

    def advance(self, seconds: float) -> None:
        """End a tick this long. Births are counted from its start, so that they never grow imprecise."""
        self._rows[:, BORN] -= seconds
        for rows in self._newborn:
            rows[:, BORN] *= seconds
        living = self._rows[self._rows[:, BORN] + self._rows[:, LIFE] > 0]
        self._rows = np.concatenate([living, *self._newborn])[-self._capacity :]
        self._newborn.clear()

    def draw(self, seconds_into_tick: float, passing: list[Floats]) -> None:
        """`passing` rows are shown in this frame only."""
        self.node.set_shader_input("clock", seconds_into_tick)
        self._instances.show(np.concatenate([self._rows, *passing]))


def hoop_rows(spray: Spray, point: Vector, rays: Rays) -> Floats:
    """A ring that lies along the ground there."""
    x, y, z = point
    fraction, normal = rays.hit((x, y + 0.5, z), (x, y - 0.5, z))
    rows = particle_rows(spray, np.array([[x, y + HOOP_LIFT, z]]), 0, 0)
    if fraction < 1 and normal[1] > WALKABLE:
        rows[:, 16:18] = -normal[0] / normal[1], -normal[2] / normal[1]
    return rows


def particle_rows(spray: Spray, points: Floats, velocity: ArrayLike, floor: float = NO_FLOOR) -> Floats:
    """Laid out as particle.vert says."""
    rows, style = np.zeros((len(points), 20)), STYLES.index(spray.style)
    rows[:, :3], rows[:, 4:7] = points, velocity
    rows[:, LIFE:17] = (
        spray.life, *spray.size, spray.gravity, spray.drag, *rgb(spray.color), style, floor,
    )  # fmt: skip
    return rows

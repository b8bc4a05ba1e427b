"""Triangles as arrays: the one form that both drawing and collision start from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from brodilka.core.arrays import Floats, Ints

MAX_TRIANGLES = 2_000_000  # in a mesh file, and in a level
MESH_SUFFIXES = (".obj", ".gltf", ".glb")
STONE = "#d8c7a8"  # of whatever has no colour of its own
DECIMALS = 4  # a tenth of a millimetre, which keeps files readable

Wrap = Literal["repeat", "clamp", "mirror"]


class Sampler(NamedTuple):
    """How a texture is looked up."""

    wrap_u: Wrap = "repeat"
    wrap_v: Wrap = "repeat"
    smooth: bool = True  # or each of its pixels shows as a square


@dataclass(frozen=True, eq=False)
class Mesh:
    """Unshared triangles. For corners a, b, c, `np.cross(b - a, c - a)` points outward."""

    triangles: Floats  # (n, 3, 3) metres
    colors: Floats  # (n, 3, 3) red, green and blue in 0..1, for each corner
    solids: Ints  # (n,) which closed, outward-wound solid a triangle bounds; -1 on an open surface
    uvs: Floats | None = None  # (n, 3, 2), with v running up the texture
    texture: NDArray[np.uint8] | None = None  # (height, width, 4), top row first
    collides: bool = True  # leaves and flowers are only drawn
    sampler: Sampler = Sampler()  # noqa: RUF009  # the same for all meshes that share one texture array

    def transformed(self, matrix: Floats, offset: ArrayLike = (0, 0, 0)) -> "Mesh":
        """Apply a 3×3 matrix that does not mirror, then an offset."""
        return Mesh(**vars(self) | {"triangles": self.triangles @ matrix.T + np.asarray(offset)})


def rgb(color: str) -> Floats:
    return np.frombuffer(bytes.fromhex(color[1:]), np.uint8) / 255


def painted(triangles: Floats, color: str, *, solid: bool) -> Mesh:
    count = len(triangles)
    return Mesh(triangles, np.broadcast_to(rgb(color), (count, 3, 3)), np.full(count, 0 if solid else -1))


def normals(triangles: Floats) -> Floats:
    """Unit normals; zero for a triangle with no area."""
    cross = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    return cross / np.maximum(np.linalg.norm(cross, axis=1, keepdims=True), 1e-30)


def rotation_matrix(degrees: Sequence[float]) -> Floats:
    """Ursina's rotation: Z rolls clockwise, then X pitches the nose down, then Y turns right."""
    if not any(degrees):  # as most of a large level is
        return np.eye(3)
    sin_x, sin_y, sin_z = np.sin(np.radians(degrees))
    cos_x, cos_y, cos_z = np.cos(np.radians(degrees))
    roll = np.array([[cos_z, sin_z, 0], [-sin_z, cos_z, 0], [0, 0, 1]])
    pitch = np.array([[1, 0, 0], [0, cos_x, -sin_x], [0, sin_x, cos_x]])
    turn = np.array([[cos_y, 0, sin_y], [0, 1, 0], [-sin_y, 0, cos_y]])
    return turn @ pitch @ roll


def rotation_angles(axes: Floats) -> Floats:
    """The inverse of `rotation_matrix`. Pointing straight up or down, a roll is a turn."""
    level = np.hypot(axes[1, 0], axes[1, 1])
    if level < 1e-6:
        return np.degrees(np.arctan2([-axes[1, 2], -axes[2, 0], 0], [level, axes[0, 0], 1]))
    return np.degrees(np.arctan2([-axes[1, 2], axes[0, 2], -axes[1, 0]], [level, axes[2, 2], axes[1, 1]]))


def rounded(values: ArrayLike) -> Any:
    """A position, size or rotation as the tuple that a level stores."""
    return tuple((np.round(np.asarray(values, float), DECIMALS) + 0.0).tolist())  # adding 0 clears -0

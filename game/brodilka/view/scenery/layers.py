"""Sorts objects' meshes into layers: by the square that they stand in, and by how they are drawn."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from brodilka.content.level.objects import LevelObject, MeshFile, Prop, Terrain
from brodilka.content.meshes.mesh import Mesh
from brodilka.core.arrays import Floats

CHUNK = 24.0  # metres along a side
MAX_CHUNKS_ACROSS = 12  # a wider mesh gets larger squares
FEW_TRIANGLES = 400  # a mesh with no more is kept whole
ORNAMENT_SIZE, CLUTTER_SIZE = 2.0, 3.5  # metres; smaller props are not drawn from afar

Role = Literal["built", "imported", "terrain", "prop", "clutter", "ornament"]


class Layer(NamedTuple):
    """What is drawn in one call."""

    x: float
    z: float
    role: Role
    two_sided: bool
    texture: int  # the id of its pixels, or 0


@dataclass(frozen=True, eq=False)
class LayerPiece:
    mesh: Mesh
    low: Floats
    high: Floats

    @property
    def extent(self) -> float:
        return max((self.high - self.low).tolist())


def layered(owner: LevelObject, meshes: tuple[Mesh, ...]) -> Iterator[tuple[Layer, LayerPiece]]:
    pieces = [_piece(mesh) for mesh in meshes if len(mesh.triangles)]
    role = _role(owner, pieces)
    for whole in pieces:
        mesh = whole.mesh
        texture = id(mesh.texture) if mesh.texture is not None and mesh.uvs is not None else 0
        two_sided = bool(isinstance(owner, Prop) and mesh.solids[0] < 0)
        for (x, z), piece in _by_square(whole):
            yield Layer(x, z, role, two_sided, texture), piece


def _role(owner: LevelObject, pieces: list[LayerPiece]) -> Role:
    if isinstance(owner, MeshFile):
        return "imported"
    if not isinstance(owner, Prop):
        return "terrain" if isinstance(owner, Terrain) else "built"
    size = max((piece.extent for piece in pieces), default=0)
    if size < ORNAMENT_SIZE and not any(piece.mesh.collides for piece in pieces):
        return "ornament"
    return "clutter" if size < CLUTTER_SIZE else "prop"


def _by_square(whole: LayerPiece) -> Iterator[tuple[list[float], LayerPiece]]:
    """The parts of a piece, each with the x and z of its square."""
    mesh = whole.mesh
    if len(mesh.triangles) <= FEW_TRIANGLES or whole.extent <= CHUNK:
        yield ((whole.low + whole.high)[::2] / 2 // CHUNK * CHUNK).tolist(), whole
        return
    side = max(CHUNK, whole.extent / MAX_CHUNKS_ACROSS)
    squares = mesh.triangles[:, 0, ::2] // side
    numbers = squares[:, 0] * 4 * MAX_CHUNKS_ACROSS + squares[:, 1]
    order = np.argsort(numbers, kind="stable")
    for rows in np.split(order, np.flatnonzero(np.diff(numbers[order])) + 1):
        part = replace(
            mesh,
            triangles=mesh.triangles[rows],
            colors=mesh.colors[rows],
            solids=mesh.solids[rows],
            uvs=None if mesh.uvs is None else mesh.uvs[rows],
        )
        yield (squares[rows[0]] * side).tolist(), _piece(part)


def look_alike(old: list[LayerPiece], new: list[LayerPiece]) -> bool:
    return len(old) == len(new) and all(
        np.array_equal(getattr(first.mesh, column), getattr(second.mesh, column))
        for first, second in zip(old, new, strict=True)
        for column in ("triangles", "colors", "uvs")
    )


def _piece(mesh: Mesh) -> LayerPiece:
    axes = mesh.triangles.reshape(-1, 3).T.copy()
    return LayerPiece(mesh, axes.min(axis=1), axes.max(axis=1))

"""The numbers that the land's shaders read. Each piece keeps its own, so a neighbour's edit redoes none."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath

from brodilka.content.meshes.mesh import normals
from brodilka.view.nodes import packed_node
from brodilka.view.scenery.layers import Layer, LayerPiece

SWAY = 0.025  # metres that a leaf moves, for each metre above the foot of its mesh
SMALL_SWAY = 0.1
COLUMNS = ("vertex", "normal", "color", "surface")  # a surface is u, v and sway

Corners = NDArray[np.float32]  # (triangles, 3, columns, 3), as the engine takes them


def corners_of(placed: Sequence[tuple[Layer, LayerPiece]]) -> list[Corners]:
    """All at once, since a NumPy call costs more than a small piece's arithmetic."""
    if not placed:
        return []
    meshes = [piece.mesh for _, piece in placed]
    counts = [len(mesh.triangles) for mesh in meshes]
    triangles = np.concatenate([mesh.triangles for mesh in meshes])
    feet = np.repeat([piece.low[1] for _, piece in placed], counts)
    sways = np.repeat([_sway(layer, piece) for layer, piece in placed], counts)
    packed = np.zeros((len(triangles), 3, len(COLUMNS), 3), np.float32)
    whole = packed[:, ::-1].transpose(2, 0, 1, 3)  # by column; Ursina's axes turn the winding round
    whole[0], whole[1] = triangles, normals(triangles)[:, None]
    np.concatenate([mesh.colors for mesh in meshes], out=whole[2])
    whole[3, ..., 2] = (triangles[..., 1] - feet[:, None]) * sways[:, None]
    ends = np.cumsum(counts).tolist()
    # Copies, or one piece that stays would keep all the others' memory.
    parts = [packed[end - count : end].copy() for end, count in zip(ends, counts, strict=True)]
    for mesh, part in zip(meshes, parts, strict=True):
        if mesh.uvs is not None:
            part[:, ::-1, 3, :2] = mesh.uvs
    return parts


def corners_node(parts: Iterable[Corners]) -> NodePath:
    return packed_node(dict.fromkeys(COLUMNS, 3), np.concatenate(list(parts)))


def _sway(layer: Layer, piece: LayerPiece) -> float:
    return 0 if piece.mesh.collides else SMALL_SWAY if layer.role == "ornament" else SWAY

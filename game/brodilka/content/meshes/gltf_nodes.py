"""Where a glTF file's nodes, instances and joints stand. Matrices are 4×4, and act on columns."""

import numpy as np
from numpy.typing import ArrayLike

from brodilka.content.meshes.gltf_file import INSTANCING, GltfFile, Json, extension
from brodilka.core.arrays import Floats


def hierarchy(file: GltfFile, roots: list[int]) -> dict[int, int | None]:
    """The roots and all under them, each with its parent, which comes before it."""
    parents: dict[int, int | None] = {}
    waiting: list[tuple[int, int | None]] = [(root, None) for root in reversed(roots)]
    while waiting:
        index, parent = waiting.pop()
        if index in parents:
            raise file.damaged(f"nodes[{index}] has two parents, or is its own ancestor")
        parents[index] = parent
        waiting += [(child, index) for child in reversed(file.item("nodes", index).get("children", ()))]
    return parents


def all_roots(file: GltfFile) -> list[int]:
    nodes = file.header.get("nodes", [])
    children = {child for node in nodes for child in node.get("children", ())}
    return [index for index in range(len(nodes)) if index not in children]


def scene_roots(file: GltfFile) -> list[int]:
    if not file.header.get("scenes"):
        return all_roots(file)
    return file.item("scenes", file.header.get("scene", 0)).get("nodes", [])


def world_matrices(file: GltfFile, parents: dict[int, int | None]) -> dict[int, Floats]:
    world: dict[int, Floats] = {}
    for index, parent in parents.items():
        local = local_matrix(file.item("nodes", index))
        world[index] = local if parent is None else world[parent] @ local
    return world


def local_matrix(node: Json) -> Floats:
    if "matrix" in node:
        return np.reshape(node["matrix"], (4, 4)).T.astype(float)
    return composed(**{key: node[key] for key in ("translation", "rotation", "scale") if key in node})


def composed(
    translation: ArrayLike = (0, 0, 0), rotation: ArrayLike = (0, 0, 0, 1), scale: ArrayLike = (1, 1, 1)
) -> Floats:
    """One matrix, or one for each row of the arguments."""
    move, turn, size = (np.asarray(part, float) for part in (translation, rotation, scale))
    x, y, z, w = (turn * np.sqrt(2 / np.maximum((turn**2).sum(axis=-1, keepdims=True), 1e-30))).T
    columns = np.array([
        [1 - y * y - z * z, x * y + z * w, x * z - y * w],
        [x * y - z * w, 1 - x * x - z * z, y * z + x * w],
        [x * z + y * w, y * z - x * w, 1 - x * x - y * y],
    ])  # fmt: skip
    matrix = np.zeros((*np.broadcast_shapes(move.shape[:-1], turn.shape[:-1], size.shape[:-1]), 4, 4))
    matrix[..., :3, :3], matrix[..., :3, 3], matrix[..., 3, 3] = columns.T * size[..., None, :], move, 1
    return matrix


def instance_count(file: GltfFile, node: Json) -> int:
    return max((file.item("accessors", index)["count"] for index in _instancing(node).values()), default=1)


def instance_matrices(file: GltfFile, node: Json) -> Floats:
    """(n, 4, 4), within the node."""
    parts = {name.lower(): file.accessor(index) for name, index in _instancing(node).items()}
    return composed(**parts).reshape(-1, 4, 4)


def joint_matrices(file: GltfFile, skin: Json, world: dict[int, Floats]) -> Floats:
    """(joints, 4, 4), or (joints, frames, 4, 4): from where the mesh was bound to where each holds it."""
    joints = np.array([world[joint] for joint in skin["joints"]])
    if "inverseBindMatrices" not in skin:
        return joints
    bound = file.accessor(skin["inverseBindMatrices"]).reshape(-1, 4, 4)[: len(joints)].swapaxes(1, 2)
    return joints @ (bound if joints.ndim == 3 else bound[:, None])


def _instancing(node: Json) -> dict[str, int]:
    attributes = extension(node, INSTANCING).get("attributes", {})
    return {name: attributes[name] for name in ("TRANSLATION", "ROTATION", "SCALE") if name in attributes}

"""Reads the scene of a glTF or GLB file as it stands before any animation."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

import numpy as np

from brodilka.content.meshes import gltf_nodes
from brodilka.content.meshes.gltf_file import TRIANGLES, GltfFile, Json
from brodilka.content.meshes.gltf_materials import Materials
from brodilka.content.meshes.surfaces import Companions, Surface, require_triangle_limit
from brodilka.core.arrays import Floats, Ints


def read_gltf(data: bytes, companions: Companions) -> list[Surface]:
    file = GltfFile(data, companions)
    scene = gltf_nodes.hierarchy(file, gltf_nodes.scene_roots(file))
    placed = placed_primitives(file, scene)
    counts = (gltf_nodes.instance_count(file, node) * file.triangle_count(it) for _, node, it in placed)
    require_triangle_limit(sum(counts), file.path)
    if file.header.get("animations"):
        companions.leave_out("animation: everything stands in its rest pose")
    world = gltf_nodes.world_matrices(file, scene)
    if any(joint not in world for skin in file.header.get("skins", ()) for joint in skin["joints"]):
        every_node = gltf_nodes.hierarchy(file, gltf_nodes.all_roots(file))
        world = gltf_nodes.world_matrices(file, every_node) | world

    materials, surfaces = Materials(file), []
    shaped: dict[tuple[int, ...], Surface] = {}
    for index, node, primitive in placed:
        weights = node.get("weights") or file.item("meshes", node["mesh"]).get("weights") or ()
        if (key := (id(primitive), *weights)) not in shaped:
            shaped[key] = primitive_surface(file, materials, primitive, weights)
        if "skin" in node and "JOINTS_0" in primitive["attributes"]:  # the node's own place is then ignored
            joints = gltf_nodes.joint_matrices(file, file.item("skins", node["skin"]), world)
            matrices = _skinning(file, primitive, joints)[None]
        else:
            matrices = (world[index] @ gltf_nodes.instance_matrices(file, node))[:, None, None]
        surfaces.append(_placed(shaped[key], matrices, index))
    return surfaces


def placed_primitives(file: GltfFile, nodes: Iterable[int]) -> list[tuple[int, Json, Json]]:
    """Each that has triangles, after the number of its node and the node."""
    return [
        (index, node, primitive)
        for index in nodes
        if "mesh" in (node := file.item("nodes", index))
        for primitive in file.item("meshes", node["mesh"])["primitives"]
        if _is_surface(file, primitive)
    ]


def primitive_surface(
    file: GltfFile, materials: Materials, primitive: Json, weights: Sequence[float] = ()
) -> Surface:
    """In the mesh's own space, with its morph targets mixed in by `weights`."""
    faces = file.faces(primitive)

    def corners(name: str) -> Floats | None:
        if (rows := file.attribute(primitive, name)) is None:
            return None
        values = _at_corners(file, rows, faces)
        for weight, target in zip(weights, primitive.get("targets", ()), strict=False):
            if weight and name in target:
                change = _at_corners(file, file.accessor(target[name]), faces)
                values[..., : change.shape[2]] += weight * change
        return values

    triangles = corners("POSITION")
    assert triangles is not None
    return materials.dress(
        primitive, triangles, corners("COLOR_0"), corners(materials.uv_attribute(primitive))
    )


def influences(file: GltfFile, primitive: Json) -> Iterator[tuple[Ints, Floats]]:
    """For each joint that a vertex may have: its number in the skin and its weight, at the (n, 3) corners."""
    faces = file.faces(primitive)
    for number in count():
        joints, weights = (file.attribute(primitive, f"{name}_{number}") for name in ("JOINTS", "WEIGHTS"))
        if joints is None or weights is None:
            return
        for joint, weight in zip(joints.T, weights.T, strict=True):
            yield _at_corners(file, joint * (weight > 0), faces).astype(int), _at_corners(file, weight, faces)


def _is_surface(file: GltfFile, primitive: Json) -> bool:
    if primitive.get("mode", TRIANGLES) < TRIANGLES:
        file.companions.leave_out("points and lines")
        return False
    return "POSITION" in primitive["attributes"] and file.triangle_count(primitive) > 0


def _at_corners(file: GltfFile, rows: Floats, faces: Ints) -> Floats:
    if faces.max(initial=0) >= len(rows):
        raise file.damaged("a triangle names a vertex that is not there")
    return rows[faces]


def _skinning(file: GltfFile, primitive: Json, joints: Floats) -> Floats:
    """(n, 3, 4, 4): a matrix for each corner. One that no joint holds stays where it is."""
    shares = (joints[at] * weight[..., None, None] for at, weight in influences(file, primitive))
    blend = np.asarray(sum(shares))
    total = blend[..., 3:, 3:]
    return np.where(total > 0, blend / total, np.eye(4))


def _placed(surface: Surface, matrices: Floats, node: int) -> Surface:
    """A copy for each of the (copies, n or 1, 3 or 1, 4, 4) matrices."""
    copies, size = len(matrices), len(surface.triangles)
    moved = (matrices[..., :3, :3] @ surface.triangles[..., None])[..., 0] + matrices[..., :3, 3]
    # A mirror turns faces inside out, which reversing the corners undoes.
    mirrored = np.linalg.det(matrices[:, :, :1, :3, :3])[..., None] < 0
    triangles, colors, uvs = (
        np.where(mirrored, corners[..., ::-1, :], corners).reshape(copies * size, 3, corners.shape[-1])
        for corners in (moved, surface.colors, surface.uvs)
    )
    owners = (node << 32) + np.arange(copies).repeat(size)
    return surface._replace(triangles=triangles, colors=colors, uvs=uvs, owner=owners)

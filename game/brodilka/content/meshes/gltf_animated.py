"""A glTF scene as one mesh whose vertices follow its skins, nodes and morph targets through any clip."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from brodilka.content.meshes import gltf_clips, gltf_nodes
from brodilka.content.meshes.gltf import influences, placed_primitives, primitive_surface
from brodilka.content.meshes.gltf_file import GltfFile, Json
from brodilka.content.meshes.gltf_materials import Materials, srgb
from brodilka.content.meshes.mesh import Sampler
from brodilka.content.meshes.surfaces import Texture
from brodilka.core.arrays import Floats, Ints
from brodilka.core.errors import BadInput

MAX_ANIMATED_TRIANGLES = 200_000
MAX_NODES = 2000  # and as many primitives
BLACK = (0, 0, 0)


class Finish(NamedTuple):
    texture: Texture | None
    sampler: Sampler
    two_sided: bool
    cutoff: float  # the texture has holes where its alpha is below this


class _Part(NamedTuple):
    node: int
    primitive: Json
    used: Ints  # the primitive's vertices that its triangles name
    holds: csr_array | None  # (vertices, joints + 1); the last is for a vertex that no joint holds


class AnimatedMesh:
    """In the file's own axes, wound anticlockwise from outside."""

    def __init__(self, file: GltfFile) -> None:
        self._file, self._parts, materials = file, list[_Part](), Materials(file)
        self._skinned: tuple[gltf_clips.Frames | None, int, Floats] = None, 0, np.empty(0)
        self.finishes: list[Finish] = []  # one for each part
        rest, faces, columns, first = gltf_clips.Frames({}, {}), [], [], 0
        for index, node, primitive in _visible_primitives(file):
            rest = rest if rest.world else gltf_clips.play(file, None, np.zeros(1))
            surface, material = primitive_surface(file, materials, primitive), file.material(primitive)
            used, corner, own = np.unique(file.faces(primitive), return_index=True, return_inverse=True)
            is_skinned = "skin" in node and "JOINTS_0" in primitive["attributes"]
            holds = _holds(file, node, primitive, corner) if is_skinned else None
            part = _Part(index, primitive, used, holds)
            own = own.reshape(-1, 3) + first
            mirrored = np.linalg.det(self._matrices(part, rest, own[:, 0] - first)[:, 0, :, :3]) < 0
            faces.append(np.where(mirrored[:, None], own[:, ::-1], own))
            colors = _with_glow(surface.colors.reshape(-1, 3)[corner], material)
            columns.append((colors, surface.uvs.reshape(-1, 2)[corner], np.full(len(used), len(self._parts))))
            two_sided = bool(material.get("doubleSided"))
            self.finishes.append(Finish(surface.texture, surface.sampler, two_sided, _cutoff(material)))
            self._parts.append(part)
            first += len(used)
        self.faces: Ints = np.concatenate(faces)
        # For each vertex: red, green, blue and glow; its place in the texture; and its part.
        self.colors, self.uvs, self.parts = map(np.concatenate, zip(*columns, strict=True))

    def posed(self, clip: int | None, shares: Floats, vertices: Ints) -> Floats:
        """(frames, vertices, 3) at these shares of the way through a clip. `vertices` must be in order."""
        frames, moved = gltf_clips.play(self._file, clip, shares), []
        firsts = np.searchsorted(self.parts, np.arange(len(self._parts) + 1))
        bounds = np.searchsorted(vertices, firsts)
        for part, first, start, end in zip(self._parts, firsts, bounds, bounds[1:], strict=False):
            own = vertices[start:end] - first
            matrices, points = self._matrices(part, frames, own), self._morphed(part, frames, own)
            moved.append(
                np.einsum("vfij,vfj->fvi", matrices[..., :3], points) + matrices[..., 3].swapaxes(0, 1)
            )
        return np.concatenate(moved, axis=1)

    def _matrices(self, part: _Part, frames: gltf_clips.Frames, vertices: Ints) -> Floats:
        """(vertices, frames, 3, 4)."""
        world = frames.world[part.node][:, :3]
        if part.holds is None:
            return np.broadcast_to(world, (len(vertices), *world.shape))
        skin = self._file.item("nodes", part.node)["skin"]
        if self._skinned[0] is not frames or self._skinned[1] != skin:  # most parts share one skin
            joints = gltf_nodes.joint_matrices(self._file, self._file.item("skins", skin), frames.world)
            joints = np.concatenate([joints[:, :, :3], np.broadcast_to(np.eye(3, 4), (1, *world.shape))])
            self._skinned = frames, skin, joints.reshape(len(joints), -1)
        return (part.holds[vertices] @ self._skinned[2]).reshape(len(vertices), *world.shape)

    def _morphed(self, part: _Part, frames: gltf_clips.Frames, vertices: Ints) -> Floats:
        """(vertices, frames or 1, 3)."""
        node, rows = self._file.item("nodes", part.node), part.used[vertices]
        points = np.asarray(self._file.attribute(part.primitive, "POSITION"))[rows, None]
        at_rest = node.get("weights") or self._file.item("meshes", node["mesh"]).get("weights") or ()
        weights = frames.morphs.get(part.node, np.array([at_rest], float))
        for weight, target in zip(weights.T, part.primitive.get("targets", ()), strict=False):
            if weight.any() and "POSITION" in target:
                points = points + weight[:, None] * self._file.accessor(target["POSITION"])[rows, None]
        return points


def _visible_primitives(file: GltfFile) -> list[tuple[int, Json, Json]]:
    def require_at_most(count: int, limit: int, what: str, fix: str) -> None:
        if count > limit:
            raise BadInput(f"{file.path}: has {count:,} {what}, and a creature may have {limit:,}; {fix}")

    require_at_most(len(file.header.get("nodes", ())), MAX_NODES, "nodes", "export only the creature")
    placed = placed_primitives(file, gltf_nodes.hierarchy(file, gltf_nodes.scene_roots(file)))
    require_at_most(len(placed), MAX_NODES, "primitives", "join its meshes")
    triangles = sum(file.triangle_count(primitive) for *_, primitive in placed)
    require_at_most(triangles, MAX_ANIMATED_TRIANGLES, "triangles", "decimate it")
    if any(gltf_nodes.instance_count(file, node) > 1 for _, node, _ in placed):
        raise BadInput(f"{file.path}: uses GPU instances, which a creature cannot; export it without them")
    if not placed:
        raise BadInput(f"{file.path}: has no triangles; export the mesh together with its skeleton and clips")
    if not (visible := [it for it in placed if not _is_clear(file.material(it[2]))]):
        raise BadInput(f"{file.path}: all its materials are see-through, and a creature is drawn solid")
    return visible


def _holds(file: GltfFile, node: Json, primitive: Json, corner: Ints) -> csr_array:
    count = len(file.item("skins", node["skin"])["joints"])
    held = [(joint.ravel()[corner], weight.ravel()[corner]) for joint, weight in influences(file, primitive)]
    if not held:
        raise file.damaged("a skinned mesh has joints but no weights")
    joints, weights = np.array([joint for joint, _ in held]), np.array([weight for _, weight in held])
    if joints.min() < 0 or joints.max() >= count:
        raise file.damaged(f"a vertex names joint {joints.max()}, and its skin has {count}")
    joints = np.vstack([joints, np.full(len(corner), count)])
    weights = np.vstack([weights, weights.sum(axis=0) <= 0])
    rows = np.broadcast_to(np.arange(len(corner)), joints.shape)
    shares = (weights / weights.sum(axis=0)).ravel()
    return csr_array((shares, (rows.ravel(), joints.ravel())), shape=(len(corner), count + 1))


def _cutoff(material: Json) -> float:
    """What would be blended is either there or not."""
    return float(
        {"MASK": material.get("alphaCutoff", 0.5), "BLEND": 0.3}.get(material.get("alphaMode", ""), 0)
    )


def _is_clear(material: Json) -> bool:
    return material.get("pbrMetallicRoughness", {}).get("baseColorFactor", (1,) * 4)[3] < _cutoff(material)


def _with_glow(colors: Floats, material: Json) -> Floats:
    """An emissive texture is mostly black, so its factor says nothing about the whole surface."""
    light = np.zeros(3) if "emissiveTexture" in material else np.array(material.get("emissiveFactor", BLACK))
    shown = np.column_stack([np.maximum(colors, srgb(light)), np.full(len(colors), light.max())])
    return np.nan_to_num(shown).clip(0, 1)

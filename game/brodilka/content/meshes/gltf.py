"""Reads glTF and GLB. trimesh decodes the primitives; the nodes are walked first, to count triangles."""

import io
import json
import struct
from base64 import b64decode
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

import numpy as np
from trimesh.exchange.gltf import load_gltf
from trimesh.transformations import quaternion_matrix

from brodilka.content.meshes.gltf_materials import Json, Materials
from brodilka.content.meshes.surfaces import Companions, Surface, require_triangle_limit
from brodilka.core.arrays import Floats
from brodilka.core.errors import BadInput

TRIANGLES, STRIP, FAN = 4, 5, 6
UNSUPPORTED = {
    "KHR_draco_mesh_compression": "Draco compression",
    "EXT_meshopt_compression": "meshopt compression",
    "KHR_meshopt_compression": "meshopt compression",
    "EXT_mesh_gpu_instancing": "GPU instancing",
}
# Extensions that only change the look, or that are handled here.
HARMLESS = ("KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_", "KHR_mesh_quantization")


def read_gltf(data: bytes, companions: Companions) -> list[Surface]:
    path = companions.path
    header, embedded = _unpack(data, path)
    _require_supported(header, path)
    placed = [
        (node, matrix, primitive)
        for node, matrix in _mesh_nodes(header, path)
        for primitive in header["meshes"][header["nodes"][node]["mesh"]]["primitives"]
        if _is_surface(primitive, companions)
    ]
    require_triangle_limit(sum(_triangle_count(primitive, header) for *_, primitive in placed), path)
    if header.get("animations") or header.get("skins"):
        companions.leave_out("animation: everything stands in its rest pose")
    if not placed:
        return []

    def fetch(uri: str) -> bytes:
        return b64decode(uri.partition(",")[2]) if uri.startswith("data:") else companions.read(unquote(uri))

    try:
        buffers = [fetch(buffer["uri"]) if "uri" in buffer else embedded for buffer in header["buffers"]]
    except BadInput as error:
        raise BadInput(f"{path}: buffers: {error}") from error
    primitives = {id(primitive): primitive for *_, primitive in placed}
    materials = Materials(header, buffers, fetch, companions)
    decoded = _decode(list(primitives.values()), header, buffers, materials, path)
    surfaces = dict(zip(primitives, decoded, strict=True))
    return [_place(surfaces[id(primitive)], matrix, node) for node, matrix, primitive in placed]


def _unpack(data: bytes, path: Path) -> tuple[Json, bytes]:
    """The JSON, and a GLB's binary chunk."""
    embedded = b""
    if data.startswith(b"glTF"):
        version, length, json_length = struct.unpack_from("<III", data.ljust(16, b"\xff"), 4)
        if length > len(data):
            raise BadInput(f"{path}: is cut short: only {len(data):,} of its bytes are here")
        if version != 2:
            raise BadInput(f"{path}: is glTF {version}; export it as glTF 2")
        data, embedded = data[20 : 20 + json_length], data[28 + json_length :]
    try:
        header = json.loads(data)
    except ValueError as error:
        raise BadInput(f"{path}: is not a glTF file, or is damaged: {error}") from error
    if not isinstance(header, dict) or "asset" not in header:
        raise BadInput(f'{path}: is not a glTF file: it has no "asset"')
    return header, embedded


def _require_supported(header: Json, path: Path) -> None:
    if not (version := str(header["asset"].get("version", "2"))).startswith("2"):
        raise BadInput(f"{path}: is glTF {version}; export it as glTF 2")
    instanced = [name for name in header.get("extensionsUsed", ()) if name == "EXT_mesh_gpu_instancing"]
    for name in (*header.get("extensionsRequired", ()), *instanced):
        if not name.startswith(HARMLESS):
            feature = f"{UNSUPPORTED[name]} ({name})" if name in UNSUPPORTED else f"the extension {name}"
            raise BadInput(f"{path}: uses {feature}, which is not supported; export it without that")


def _mesh_nodes(header: Json, path: Path) -> Iterator[tuple[int, Floats]]:
    """Each node of the scene that has a mesh, and its 4×4 matrix in the world."""
    nodes = header.get("nodes", [])
    children = {child for node in nodes for child in node.get("children", ())}
    roots = [index for index in range(len(nodes)) if index not in children]
    if header.get("scenes"):
        roots = header["scenes"][header.get("scene", 0)].get("nodes", [])
    waiting, seen = [(root, np.eye(4)) for root in reversed(roots)], set()
    while waiting:
        index, parent = waiting.pop()
        if index in seen:
            raise BadInput(f"{path}: is damaged: nodes[{index}] has two parents, or is its own ancestor")
        seen.add(index)
        node = nodes[index]
        matrix = parent @ _local_matrix(node)
        waiting += [(child, matrix) for child in reversed(node.get("children", ()))]
        if "mesh" in node:
            yield index, matrix


def _local_matrix(node: Json) -> Floats:
    if "matrix" in node:
        return np.reshape(node["matrix"], (4, 4)).T
    matrix = quaternion_matrix(np.roll(node.get("rotation", (0, 0, 0, 1)), 1))
    matrix[:3, :3] *= node.get("scale", 1)
    matrix[:3, 3] = node.get("translation", 0)
    return matrix


def _is_surface(primitive: Json, companions: Companions) -> bool:
    mode = primitive.get("mode", TRIANGLES)
    if mode == FAN:
        raise BadInput(f"{companions.path}: uses triangle fans, which are not supported; export triangles")
    if mode < TRIANGLES:
        companions.leave_out("points and lines")
    return mode >= TRIANGLES and "POSITION" in primitive["attributes"]


def _triangle_count(primitive: Json, header: Json) -> int:
    corners = header["accessors"][primitive.get("indices", primitive["attributes"]["POSITION"])]["count"]
    return corners - 2 if primitive.get("mode") == STRIP else corners // 3


def _decode(
    primitives: list[Json], header: Json, buffers: list[bytes], materials: Materials, path: Path
) -> Iterator[Surface]:
    """trimesh is handed only the accessors in use, and returns attributes named _* as they are stored."""
    accessors: list[Json] = []

    def keep(index: int) -> int:
        accessor = header["accessors"][index]
        if "sparse" in accessor or "bufferView" not in accessor:
            raise BadInput(
                f"{path}: accessors[{index}]: sparse data is not supported; export it without that"
            )
        accessors.append(accessor)
        return len(accessors) - 1

    meshes: list[Json] = []
    for number, primitive in enumerate(primitives):
        stored = primitive["attributes"]
        wanted = {"POSITION": "POSITION", "_COLOR": "COLOR_0", "_UV": materials.uv_attribute(primitive)}
        attributes = {name: keep(stored[source]) for name, source in wanted.items() if source in stored}
        bare = {"attributes": attributes, "mode": primitive.get("mode", TRIANGLES)}
        bare |= {"indices": keep(primitive["indices"])} if "indices" in primitive else {}
        meshes.append({"name": str(number), "primitives": [bare]})
    for view in header["bufferViews"]:
        if view.get("byteOffset", 0) + view["byteLength"] > len(buffers[view["buffer"]]):
            raise BadInput(f"{path}: is damaged: buffers[{view['buffer']}] is cut short")
    named = {str(number): buffer for number, buffer in enumerate(buffers)}
    plain = {"buffers": [{"uri": name} for name in named], "bufferViews": header["bufferViews"]}
    plain |= {"accessors": accessors, "meshes": meshes}
    loaded = load_gltf(io.BytesIO(json.dumps(plain).encode()), resolver=named)["geometry"]
    for primitive, mesh in zip(primitives, meshes, strict=True):
        geometry, attributes = loaded[mesh["name"]], mesh["primitives"][0]["attributes"]
        arrays = {"POSITION": geometry["vertices"], **geometry.get("vertex_attributes", {})}
        if geometry["faces"].max(initial=0) >= min(map(len, arrays.values())):
            raise BadInput(f"{path}: is damaged: a triangle names a vertex that is not there")
        corners = {
            name: array[geometry["faces"]]
            / (np.iinfo(array.dtype).max if accessors[attributes[name]].get("normalized") else 1.0)
            for name, array in arrays.items()
        }
        yield materials.dress(primitive, corners["POSITION"], corners.get("_COLOR"), corners.get("_UV"))


def _place(surface: Surface, matrix: Floats, node: int) -> Surface:
    """A node that mirrors turns its faces inside out, which reversing the corners undoes."""
    order = slice(None, None, -1 if np.linalg.det(matrix[:3, :3]) < 0 else 1)
    triangles = surface.triangles[:, order] @ matrix[:3, :3].T + matrix[:3, 3]
    return Surface(triangles, surface.colors[:, order], surface.uvs[:, order], surface.texture, node)

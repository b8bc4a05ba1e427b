"""A glTF or GLB file: its JSON, and its numbers as arrays, however they are packed."""

import json
import struct
from base64 import b64decode
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from brodilka.content.meshes.mesh import MAX_TRIANGLES
from brodilka.content.meshes.surfaces import Companions
from brodilka.core.arrays import Floats, Ints
from brodilka.core.errors import BadInput

Json = dict[str, Any]

TRIANGLES, STRIP, FAN = 4, 5, 6
COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
MAX_ELEMENTS = 3 * MAX_TRIANGLES  # of one accessor
DRACO, INSTANCING = "KHR_draco_mesh_compression", "EXT_mesh_gpu_instancing"
# Extensions that only change the look, and are read or passed over.
LOOKS = ("KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_")
SUPPORTED = (DRACO, INSTANCING, "KHR_mesh_quantization", *LOOKS)


class GltfFile:
    """Buffers are fetched, and arrays decoded, once and only when asked for."""

    def __init__(self, data: bytes, companions: Companions) -> None:
        self.companions, self.path = companions, companions.path
        self.header, self._embedded = _unpack(data, self.path)
        _require_supported(self.header, self.path)
        self.accessor = cache(self._accessor)
        self._buffer, self._draco = cache(self._read_buffer), cache(self._read_draco)

    def damaged(self, cause: str) -> BadInput:
        return BadInput(f"{self.path}: is damaged: {cause}")

    def item(self, kind: str, index: int) -> Json:
        """Such as `item("nodes", 3)`."""
        if not 0 <= index < len(self.header.get(kind, ())):
            raise self.damaged(f"it refers to {kind}[{index}], which is not there")
        return self.header[kind][index]

    def fetch(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return b64decode(uri.partition(",")[2])
        return self.companions.read(unquote(uri))

    def view(self, index: int) -> memoryview:
        view = self.item("bufferViews", index)
        data = memoryview(self._buffer(view["buffer"]))[view.get("byteOffset", 0) :][: view["byteLength"]]
        if len(data) != view["byteLength"]:
            raise self.damaged(f"buffers[{view['buffer']}] is cut short")
        return data

    def attribute(self, primitive: Json, name: str) -> Floats | None:
        """A row for each vertex."""
        if (index := primitive["attributes"].get(name)) is None:
            return None
        if name in (draco := extension(primitive, DRACO)).get("attributes", ()):
            stored = self._draco(draco["bufferView"]).get_attribute_by_unique_id(draco["attributes"][name])
            return _as_floats(stored["data"], self.item("accessors", index))
        return self.accessor(index)

    def material(self, primitive: Json) -> Json:
        return self.item("materials", primitive["material"]) if "material" in primitive else {}

    def triangle_count(self, primitive: Json) -> int:
        """As the JSON says, so that a limit is met before anything is decoded."""
        accessor = primitive.get("indices", primitive["attributes"]["POSITION"])
        corners = self.item("accessors", accessor)["count"]
        return max(0, corners // 3 if primitive.get("mode", TRIANGLES) == TRIANGLES else corners - 2)

    def faces(self, primitive: Json) -> Ints:
        """(n, 3) vertex numbers."""
        if draco := extension(primitive, DRACO):
            faces = np.reshape(self._draco(draco["bufferView"]).faces, (-1, 3)).astype(int)
            if len(faces) > self.triangle_count(primitive):
                raise self.damaged("its Draco data holds more triangles than it declares")
            return faces
        first = np.arange(self.triangle_count(primitive))[:, None]
        if primitive.get("mode") == STRIP:
            faces = first + np.where(first % 2, (0, 2, 1), (0, 1, 2))
        elif primitive.get("mode") == FAN:
            faces = first * (0, 1, 1) + (0, 1, 2)
        else:
            faces = first * 3 + (0, 1, 2)
        return self.accessor(primitive["indices"])[faces, 0].astype(int) if "indices" in primitive else faces

    def _accessor(self, index: int) -> Floats:
        """(count, width)."""
        accessor = self.item("accessors", index)
        count, width, component = accessor["count"], WIDTHS[accessor["type"]], accessor["componentType"]
        if count > MAX_ELEMENTS:
            raise BadInput(
                f"{self.path}: accessors[{index}]: has {count:,} rows; the limit is {MAX_ELEMENTS:,}"
            )
        if "bufferView" in accessor:
            rows = self._rows(accessor, count, width, component)
        else:
            rows = np.zeros((count, width), COMPONENTS[component])
        if sparse := accessor.get("sparse"):
            where = self._rows(sparse["indices"], sparse["count"], 1, sparse["indices"]["componentType"])
            rows = rows.copy()
            rows[where[:, 0]] = self._rows(sparse["values"], sparse["count"], width, component)
        return _as_floats(rows, accessor)

    def _rows(self, place: Json, count: int, width: int, component: int) -> np.ndarray:
        index, dtype = place["bufferView"], np.dtype(COMPONENTS[component])
        data, size = self.view(index)[place.get("byteOffset", 0) :], width * dtype.itemsize
        stride = self.item("bufferViews", index).get("byteStride") or size
        if stride < size or stride * (count - 1) + size > len(data):
            raise self.damaged(f"bufferViews[{index}] is cut short")
        return np.ndarray((count, width), dtype, data, strides=(stride, dtype.itemsize))

    def _read_buffer(self, index: int) -> bytes:
        buffer = self.item("buffers", index)
        try:
            return self.fetch(buffer["uri"]) if "uri" in buffer else self._embedded
        except BadInput as error:
            raise BadInput(f"{self.path}: buffers: {error}") from error

    def _read_draco(self, view: int) -> Any:
        import DracoPy

        return DracoPy.decode(bytes(self.view(view)))


def extension(owner: Json, name: str) -> Json:
    return owner.get("extensions", {}).get(name, {})


def _as_floats(rows: np.ndarray, accessor: Json) -> Floats:
    if accessor.get("normalized") and rows.dtype.kind != "f":
        return np.maximum(rows / np.iinfo(COMPONENTS[accessor["componentType"]]).max, -1)
    return rows.astype(float)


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
    for name in header.get("extensionsRequired", ()):
        if name.endswith("_meshopt_compression"):
            raise BadInput(
                f"{path}: uses meshopt compression, which is not supported; export it again uncompressed or "
                "with Draco, or unpack it with `gltfpack -i packed.glb -o plain.glb`"
            )
        if not name.startswith(SUPPORTED):
            raise BadInput(
                f"{path}: uses the extension {name}, which is not supported; export it without that"
            )

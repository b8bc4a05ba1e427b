"""Writes small mesh files for tests."""

import json
import struct
from base64 import b64encode

import numpy as np

from brodilka.content.meshes import shapes

CUBE = shapes.box()


def obj_text(triangles):
    vertices = "".join("v {} {} {}\n".format(*corner) for corner in np.reshape(triangles, (-1, 3)))
    return vertices + "".join(f"f {at + 1} {at + 2} {at + 3}\n" for at in range(0, len(triangles) * 3, 3))


def write_gltf(path, triangles=CUBE, nodes=({"mesh": 0},), attributes=None, **header):
    """A .gltf or .glb of one mesh. `attributes` holds an array with a row for each corner, by glTF name."""
    arrays = {"POSITION": np.reshape(triangles, (-1, 3)).astype("<f4"), **(attributes or {})}
    data, views, accessors = b"", [], []
    for array in arrays.values():
        accessor = {"bufferView": len(views), "count": len(array), "type": f"VEC{array.shape[1]}"}
        whole = {"componentType": 5123, "normalized": True}
        accessors.append(accessor | (whole if array.dtype == np.uint16 else {"componentType": 5126}))
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": array.nbytes})
        data += array.tobytes()
    primitive = {"attributes": {name: at for at, name in enumerate(arrays)}}
    primitive |= {"material": 0} if "materials" in header else {}
    buffer = {"byteLength": len(data)}
    if path.suffix == ".gltf":
        buffer["uri"] = "data:application/octet-stream;base64," + b64encode(data).decode()
    tree = {"asset": {"version": "2.0"}, "nodes": list(nodes), "meshes": [{"primitives": [primitive]}]}
    text = json.dumps(
        tree | {"buffers": [buffer], "bufferViews": views, "accessors": accessors} | header
    ).encode()
    if path.suffix == ".glb":
        text += b" " * (-len(text) % 4)
        chunks = (
            struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN\0") + data
        )
        text = struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
    path.write_bytes(text)
    return path

"""Writes small animated glTF files for tests."""

import io
import json
import struct

import numpy as np
from PIL import Image

from tests.meshes import CUBE

STRIDE, HEIGHT = 60, 100  # of `beast`, in its own units
ORANGE, WHITE, BLUE = (230, 110, 30), (250, 250, 245), (40, 60, 200)
HIPS = np.array([(14, 45, 30), (-14, 45, 30), (-14, 45, -30), (14, 45, -30)])


class Gltf:
    def __init__(self):
        self.header, self.data = {"asset": {"version": "2.0"}}, b""

    def add(self, kind, **item):
        self.header.setdefault(kind, []).append(item)
        return len(self.header[kind]) - 1

    def view(self, data):
        self.data += data + bytes(-len(data) % 4)
        start = len(self.data) - len(data) - -len(data) % 4
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data))

    def array(self, values, dtype="<f4"):
        rows = np.asarray(values, dtype).reshape(len(values), -1)
        kind = {1: "SCALAR", 16: "MAT4"}.get(rows.shape[1], f"VEC{rows.shape[1]}")
        component, view = {"<f4": 5126, "<u2": 5123}[dtype], self.view(rows.tobytes())
        return self.add("accessors", bufferView=view, count=len(rows), type=kind, componentType=component)

    def mesh(self, triangles, material=None, targets=(), **attributes):
        """Each attribute and morph target has a row for each corner."""
        arrays = {"POSITION": np.reshape(triangles, (-1, 3)), **attributes}
        named = {name: self.array(it, "<u2" if "JOINTS" in name else "<f4") for name, it in arrays.items()}
        primitive = {"attributes": named, "targets": [{"POSITION": self.array(it)} for it in targets]}
        return self.add(
            "meshes", primitives=[primitive | ({} if material is None else {"material": material})]
        )

    def textured(self, pixels, **material):
        png = io.BytesIO()
        Image.fromarray(np.asarray(pixels, np.uint8)).save(png, "PNG")
        image = self.add("images", bufferView=self.view(png.getvalue()))
        texture = self.add("textures", source=image, sampler=self.add("samplers", magFilter=9728))
        return self.add(
            "materials", pbrMetallicRoughness={"baseColorTexture": {"index": texture}}, **material
        )

    def clip(self, name, seconds, tracks, interpolation="LINEAR"):
        """`tracks` gives the values for each (node, property)."""
        keys = self.array(seconds)
        samplers = [
            {"input": keys, "output": self.array(values), "interpolation": interpolation}
            for values in tracks.values()
        ]
        channels = [
            {"sampler": at, "target": {"node": n, "path": path}} for at, (n, path) in enumerate(tracks)
        ]
        self.add("animations", name=name, samplers=samplers, channels=channels)

    def write(self, path):
        buffer = {"byteLength": len(self.data)}
        if path.suffix == ".gltf":
            path.with_suffix(".bin").write_bytes(self.data)
            path.write_text(json.dumps(self.header | {"buffers": [buffer | {"uri": f"{path.stem}.bin"}]}))
            return path
        text = json.dumps(self.header | {"buffers": [buffer]}).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.data), b"BIN\0") + self.data
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
        return path


def quaternion(axis, degrees):
    half = np.radians(np.asarray(degrees, float))[..., None] / 2
    return np.concatenate([np.sin(half) * axis, np.cos(half)], axis=-1).tolist()


def box(centre, size):
    return CUBE * size + np.asarray(centre)


def rounded(centre, size, splits):
    """A box, or with each split a ball of four times the triangles."""
    triangles = CUBE
    for _ in range(splits):
        a, b, c = triangles.swapaxes(0, 1)
        x, y, z = (a + b) / 2, (b + c) / 2, (c + a) / 2
        triangles = np.concatenate([np.stack(it, 1) for it in ((a, x, z), (x, b, y), (z, y, c), (x, y, z))])
    if splits:
        triangles = triangles / (2 * np.linalg.norm(triangles, axis=2, keepdims=True))
    return triangles * size + np.asarray(centre)


def beast(clips=("Idle", "Walk"), *, skinned=True, facing=0, splits=0, travels=False):
    """Four legs, an orange body, a white head with a blue patch on its own left, and a tail. It faces +Z.

    Its clips are chosen by name. Without a skin, each limb is a mesh on a node of its own.
    """
    file = Gltf()
    paint = file.textured([[ORANGE, WHITE, BLUE, (50, 35, 30)]])
    pivots = np.array([(0, 0, 0), (0, 70, 40), *HIPS])
    limbs = [  # each is a joint, a centre, a size and a colour
        (0, (0, 58, 0), (42, 40, 100), 0), (0, (0, 68, -68), (14, 14, 50), 0),
        (1, (0, 82, 58), (32, 36, 40), 1), (1, (15, 86, 62), (8, 12, 12), 2),
        *((2 + leg, hip - (0, 18, 0), (11, 54, 11), 3) for leg, hip in enumerate(HIPS)),
    ]  # fmt: skip
    for pivot in pivots:
        file.add("nodes", translation=pivot.tolist(), children=[])
    file.header["nodes"][0]["children"] += range(1, 6)
    root = file.add("nodes", children=[0], rotation=quaternion((0, 1, 0), facing))
    binds = np.tile(np.eye(4), (6, 1, 1))
    binds[:, 3, :3] = -pivots
    skin = file.add("skins", joints=list(range(6)), inverseBindMatrices=file.array(binds))
    for joint, centre, size, color in limbs:
        triangles = rounded(centre, size, splits)
        each = np.ones((3 * len(triangles), 1))
        uvs = each * ((color + 0.5) / 4, 0.5)
        if skinned:
            held = {"JOINTS_0": each * (joint, 0, 0, 0), "WEIGHTS_0": each * (1, 0, 0, 0)}
            node = file.add("nodes", mesh=file.mesh(triangles, paint, TEXCOORD_0=uvs, **held), skin=skin)
        else:
            node = file.add("nodes", mesh=file.mesh(triangles - pivots[joint], paint, TEXCOORD_0=uvs))
        file.header["nodes"][root if skinned else joint]["children"].append(node)
    across, along = (1, 0, 0), (0, 0, 1)
    for name in clips:
        seconds, tracks = {
            "Idle": ((0, 1, 2), {(1, "rotation"): quaternion((0, 1, 0), (-8, 8, -8))}),
            "Walk": _gait(1, STRIDE, travels),
            "Run": _gait(0.5, 2 * STRIDE, travels),
            "Eat": ((0, 0.5, 1), {(1, "rotation"): quaternion(across, (95, 110, 95))}),
            "Attack": ((0, 0.3, 0.5, 0.8), {(0, "translation"): np.outer((0, -25, 50, 0), along)}),
            "Death": (
                (0, 1),
                {(0, "rotation"): quaternion(along, (0, -90)), (0, "translation"): [(0, 0, 0), (-50, 21, 0)]},
            ),
        }[name]
        file.clip(name, seconds, tracks)
    return file


def _gait(seconds, stride, travels):
    """Each foot moves back for half of the time, and then lifts and comes forward."""
    shares = np.linspace(0, 1, 5)
    steps = np.array([(0, 0, 1), (0, 0, 0), (0, 0, -1), (0, 0.8, 0)]) * (0, 15, stride / 4)
    tracks = {
        (2 + leg, "translation"): hip + steps[(np.arange(5) + 2 * leg) % 4] for leg, hip in enumerate(HIPS)
    }
    if travels:
        tracks[0, "translation"] = np.outer(shares, (0, 0, stride))
    return shares * seconds, tracks

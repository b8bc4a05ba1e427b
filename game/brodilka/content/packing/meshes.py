"""Packs OBJ and glTF files. Exporters leave the author's paths in comments, names and pictures' metadata."""

import io
import json
import re
import struct
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from PIL import Image

from brodilka.content.meshes.gltf_file import GltfFile
from brodilka.content.meshes.mtl import Library, name_in, text_of
from brodilka.content.meshes.obj import libraries_in, statements
from brodilka.content.meshes.surfaces import MAX_MESH_MEGABYTES, Companions, Texture, reading
from brodilka.content.packing.contents import Contents, identity, seen_from
from brodilka.core.errors import BadInput
from brodilka.core.files import read_bytes

GEOMETRY = ("v", "vt", "vn", "f")
NAMED_AFTER_FILES = ("images", "textures", "buffers", "materials", "scenes", "nodes", "meshes", "skins")
PATH_LIKE = re.compile(r"[\\/]")


def add_mesh(contents: Contents, path: Path) -> str:
    def make(place: str) -> bytes:
        rewrite = _obj if path.suffix.casefold() == ".obj" else _gltf
        with reading(path):
            return rewrite(contents, read_bytes(path, MAX_MESH_MEGABYTES), Companions(path, []), place)

    return contents.add(identity(path), path.name, make)


def _obj(contents: Contents, data: bytes, companions: Companions, place: str) -> bytes:
    lines, libraries, numbers = [], [], dict[str, int]()
    for _, line in statements(text_of(data)):
        statement = line.partition("#")[0].strip()
        keyword = (statement.lower().split(maxsplit=1) or [""])[0]
        if keyword in GEOMETRY:
            lines.append(statement)
        elif keyword == "usemtl":
            lines.append(f"usemtl m{numbers.setdefault(name_in(line), len(numbers))}")
        elif keyword == "mtllib":
            libraries += libraries_in(line)
    library, written = Library(libraries, companions), []
    materials_place = contents.claim(f"materials{len(contents.files)}.mtl") if numbers else ""
    for name, number in numbers.items():
        material = library.find(name)
        written.append(f"newmtl m{number}")
        if material.color:
            written.append("Kd {!r} {!r} {!r}".format(*material.color))
        if (pixels := material.texture(companions)) is not None:
            options = "-s {!r} {!r} -o {!r} {!r}".format(*material.scale, *material.offset)
            options += " -clamp on" * (material.sampler.wrap_u == "clamp")
            written.append(f"map_Kd {options} {seen_from(materials_place, _add_picture(contents, pixels))}")
    if written:
        contents.put(materials_place, "\n".join([*written, ""]).encode())
        lines.insert(0, f"mtllib {seen_from(place, materials_place)}")
    return "\n".join([*lines, ""]).encode(errors="replace")


def _gltf(contents: Contents, data: bytes, companions: Companions, place: str) -> bytes:
    file = GltfFile(data, companions)
    header = _without_extras(file.header)
    header["asset"] = {
        key: value for key, value in header["asset"].items() if key in ("version", "copyright")
    }
    for entry in (entry for kind in NAMED_AFTER_FILES for entry in header.get(kind, ())):
        if PATH_LIKE.search(str(entry.get("name", ""))):
            del entry["name"]
    for kind, suffix in ("buffers", ".bin"), ("images", ".png"):
        for entry in header.get(kind, ()):
            if not (uri := entry.get("uri", "data:")).startswith("data:"):
                entry["uri"] = f"missing{suffix}"
                with suppress(BadInput):  # the mesh has loaded without it
                    target = _add_companion(contents, file.fetch(uri), suffix, companions)
                    entry["uri"] = quote(seen_from(place, target))
    text = json.dumps(header, separators=(",", ":")).encode()
    if not data.startswith(b"glTF"):
        return text
    text += b" " * (-len(text) % 4)
    rest = data[20 + struct.unpack_from("<I", data, 12)[0] :]
    return struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(rest), len(text), b"JSON") + text + rest


def _add_companion(contents: Contents, data: bytes, suffix: str, companions: Companions) -> str:
    if suffix == ".bin":
        return contents.add(data, f"buffer{len(contents.files)}.bin", lambda _: data)
    if (pixels := companions.texture("", data)) is None:
        raise BadInput("not a picture")
    return _add_picture(contents, pixels)


def _add_picture(contents: Contents, pixels: Texture) -> str:
    def make(_: str) -> bytes:
        image = Image.fromarray(pixels if pixels[..., 3].min() < 255 else pixels[..., :3])
        image.save(buffer := io.BytesIO(), "PNG", compress_level=3)
        return buffer.getvalue()

    return contents.add((pixels.shape, pixels.tobytes()), f"picture{len(contents.files)}.png", make)


def _without_extras(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_extras(item) for key, item in value.items() if key != "extras"}
    return list(map(_without_extras, value)) if isinstance(value, list) else value

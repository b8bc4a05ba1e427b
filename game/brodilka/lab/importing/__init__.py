"""Makes a playable level from another tool's file."""

import hashlib
import os
from pathlib import Path
from typing import Literal

import numpy as np

from brodilka.content.kit import Kit
from brodilka.content.level.files import decode_level, encode_level
from brodilka.content.level.geometry import object_meshes, upright
from brodilka.content.level.objects import MAX_COORDINATE, Level, LevelObject, MeshFile, Start
from brodilka.content.meshes.load import decode_mesh_file, load_mesh_file
from brodilka.content.meshes.mesh import MESH_SUFFIXES, Mesh
from brodilka.core.errors import BadInput
from brodilka.core.files import reference_to, require_writable, write_atomically
from brodilka.lab.importing.populate import populate
from brodilka.lab.importing.stock_scene import read_stock_scene

MIN_SCALE = 1e-6


def import_level(
    file: Path, output: Path, scale: float = 1, up: Literal["y", "z"] = "y", *, overwrite: bool = False
) -> tuple[Level, list[str]]:
    """Write the level to `output`. Returns it, and a sentence for each thing that was left out or added."""
    if not MIN_SCALE <= scale <= MAX_COORDINATE:
        raise BadInput(f"scale: {scale} is not between {MIN_SCALE:f} and {MAX_COORDINATE:,}")
    if file.suffix.casefold() not in (*MESH_SUFFIXES, ".csv"):
        raise BadInput(
            f"{file}: this kind of file is not supported; import takes OBJ, glTF, GLB and Ursina's CSV"
        )
    if output.resolve() == file.resolve():
        raise BadInput(f"{output}: is the file being imported; name another for the level")
    if os.path.lexists(output) and not overwrite:
        raise BadInput(f"{output}: exists already; name another file, or replace it with --force")
    require_writable(output)

    left_out: list[str] = []
    meshes: dict[str, tuple[Mesh, ...]] = {}
    sidecars: dict[str, bytes] = {}
    objects: list[LevelObject]
    if file.suffix.casefold() == ".csv":
        scene = read_stock_scene(file, upright(up) * scale)
        objects, left_out = scene.objects, scene.left_out()
        if scene.meshes:
            data = scene.meshes_as_obj()
            name = f"{output.stem}-{hashlib.sha256(data).hexdigest()[:8]}.obj"  # so it replaces no other file
            sidecars[name], meshes[name] = data, decode_mesh_file(data, output.with_name(name))
            objects.append(MeshFile(name="shapes", file=name))
        if not objects:
            raise BadInput(
                f"{file}: has nothing to build a level from{''.join(f'; left out {it}' for it in left_out)}"
            )
    else:
        reference = reference_to(file, output)
        meshes[reference] = load_mesh_file(file, left_out)
        objects = [MeshFile(file=reference, scale=(scale, scale, scale), up=up)]

    start = Start(position=(0, 0, 0))
    level = Level(name=file.stem[:200], player=start, objects=tuple(objects), life_cycle=True, path=file)
    _require_extent(Kit(level, {}, meshes))
    notes = [f"left out {what}" for what in left_out]
    encoded = encode_level(populate(Kit(level, {}, meshes), notes))
    level = decode_level(encoded, output)  # so that no file is written that would not open
    for name, data in sidecars.items():
        write_atomically(output.with_name(name), data)
    write_atomically(output, encoded)
    return level, notes


def _require_extent(kit: Kit) -> None:
    objects = kit.level.objects
    meshes = [mesh for it in objects if isinstance(it, MeshFile) for mesh in object_meshes(it, kit.meshes)]
    lengths = [(*thing.position, *getattr(thing, "size", ())) for thing in objects]
    reach = max(
        np.abs(np.asarray(numbers)).max() for numbers in (*lengths, *(mesh.triangles for mesh in meshes))
    )
    if reach > MAX_COORDINATE:
        raise BadInput(
            f"{kit.level.path}: reaches {reach:,.0f} m from the origin, and the limit is {MAX_COORDINATE:,}; "
            "give a smaller scale (0.01 for centimetres), or export it nearer to the origin"
        )

"""Reads OBJ, glTF and GLB files: the one importer behind both drawing and collision."""

from pathlib import Path

import numpy as np

from brodilka.content.meshes.gltf import read_gltf
from brodilka.content.meshes.mesh import MESH_SUFFIXES, Mesh, Sampler, normals
from brodilka.content.meshes.obj import read_obj
from brodilka.content.meshes.solids import label_solids
from brodilka.content.meshes.surfaces import MAX_MESH_MEGABYTES, Companions, Surface, reading
from brodilka.core.errors import BadInput
from brodilka.core.files import read_bytes

MAX_FILE_COORDINATE = 1e12  # in the file's own units, which a level may scale down


def load_mesh_file(path: Path, left_out: list[str] | None = None) -> tuple[Mesh, ...]:
    """One mesh for each texture, with the file's (x, y, z) at (x, y, -z).

    Whatever the file holds or names that could not be used is described in `left_out`.
    """
    if path.suffix.casefold() not in MESH_SUFFIXES:
        raise BadInput(f"{path}: this kind of file is not supported; export it as OBJ, glTF or GLB")
    return decode_mesh_file(read_bytes(path, MAX_MESH_MEGABYTES), path, left_out)


def decode_mesh_file(data: bytes, path: Path, left_out: list[str] | None = None) -> tuple[Mesh, ...]:
    companions = Companions(path, [] if left_out is None else left_out)
    read = read_obj if path.suffix.casefold() == ".obj" else read_gltf
    with reading(path):
        surfaces = read(data, companions)
    by_texture: dict[tuple[int, Sampler] | None, list[Surface]] = {}
    for surface in surfaces:
        if not (np.abs(surface.triangles) < MAX_FILE_COORDINATE).all():
            raise BadInput(f"{path}: is damaged: a vertex is not a number, or is endlessly far away")
        key = None if surface.texture is None else (id(surface.texture), surface.sampler)
        by_texture.setdefault(key, []).append(surface)
    meshes = tuple(mesh for group in by_texture.values() if len((mesh := _joined(group)).triangles))
    if not meshes:
        raise BadInput(f"{path}: has no triangles; points, lines and curves cannot be walked on")
    return meshes


def _joined(surfaces: list[Surface]) -> Mesh:
    """Mirroring Z turns faces inside out, so the corners are reversed too."""
    triangles = np.concatenate([surface.triangles for surface in surfaces])[:, ::-1] * (1, 1, -1)
    has_area = normals(triangles).any(axis=1)
    colors = np.concatenate([surface.colors for surface in surfaces])[has_area, ::-1]
    owners = np.concatenate([np.full(len(surface.triangles), surface.owner) for surface in surfaces])
    # A view, so that each sampler has an array of its own.
    texture = None if surfaces[0].texture is None else surfaces[0].texture.view()
    uvs = None if texture is None else np.concatenate([surface.uvs for surface in surfaces])[has_area, ::-1]
    solids = label_solids(triangles, owners)[has_area]
    colors = np.nan_to_num(colors).clip(0, 1)
    return Mesh(triangles[has_area], colors, solids, uvs, texture, sampler=surfaces[0].sampler)

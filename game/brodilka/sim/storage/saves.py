"""A world as plain data, with its level, meshes and species inside, and every default spelled out."""

import json
from pathlib import Path, PureWindowsPath
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from brodilka.ai.brain import Brain
from brodilka.ai.population.creatures import APART, TABLES
from brodilka.ai.population.genome import usual_trait
from brodilka.content.kit import Kit, require_known_spawns
from brodilka.content.level.files import decode_level
from brodilka.content.level.geometry import prop_key, prop_model
from brodilka.content.level.objects import (
    MAX_CREATURES,
    Level,
    LevelFile,
    LevelObject,
    MeshFile,
    Prop,
    Terrain,
)
from brodilka.content.level.packs import PACK_ID, pack_id, packs_folder
from brodilka.content.level.terrain import terrain_heights
from brodilka.content.meshes.mesh import Mesh, Sampler
from brodilka.content.schema import spelled_out
from brodilka.content.species.format import Species
from brodilka.content.species.traits import Traits
from brodilka.core.fields import fields
from brodilka.core.tables import layout, table
from brodilka.sim.storage.checks import require_sane_state
from brodilka.sim.storage.snapshot import SAVED_TABLES, Objects, Snapshot, restore_objects, resume, tables_of


class StoredArray(NamedTuple):
    dtype: str
    shape: list[int]
    data: bytes


class StoredMesh(msgspec.Struct):
    triangles: StoredArray
    colors: StoredArray
    solids: StoredArray
    uvs: StoredArray | None
    texture: int | None  # in StoredWorld.textures
    collides: bool = True
    sampler: Sampler = Sampler()


class StoredWorld(msgspec.Struct):
    level_name: str
    level: bytes
    species: dict[str, Species]
    meshes: dict[str, list[StoredMesh]]  # of the level's mesh files and props
    textures: list[StoredArray]
    seed: int
    count: Annotated[int, Meta(ge=0, le=MAX_CREATURES)]
    objects: bytes
    tables: dict[str, dict[str, StoredArray]]  # by column; one that is missing starts at its default
    pack: Annotated[str, Meta(pattern=PACK_ID)] | None = None  # that it was played from, for the next level


def pack_world(kit: Kit, seed: int, snapshot: Snapshot) -> StoredWorld:
    files = [thing.file for thing in kit.level.objects if isinstance(thing, MeshFile)]
    names = {file: f"{at}/{PureWindowsPath(file).name}" for at, file in enumerate(dict.fromkeys(files))}
    models = {name: kit.meshes[file] for file, name in names.items()}
    models |= {prop_key(it): prop_model(it, kit.meshes) for it in kit.level.objects if isinstance(it, Prop)}
    pictures = {id(mesh.texture): mesh.texture for meshes in models.values() for mesh in meshes}
    textures = {key: picture for key, picture in pictures.items() if picture is not None}

    def pack_mesh(mesh: Mesh) -> StoredMesh:
        uvs = None if mesh.uvs is None else _pack(mesh.uvs)
        texture = None if mesh.texture is None else list(textures).index(id(mesh.texture))
        triangles, colors, solids = map(_pack, (mesh.triangles, mesh.colors, mesh.solids))
        return StoredMesh(triangles, colors, solids, uvs, texture, mesh.collides, mesh.sampler)

    tables: dict[str, dict[str, StoredArray]] = {}
    for name, record in SAVED_TABLES.items():
        rows = np.frombuffer(snapshot.tables[name], layout(record))
        saved = {column: _pack(rows[column]) for column, declared in fields(record).items() if declared.saved}
        tables.setdefault(_group(name), {}).update(saved)
    return StoredWorld(
        level_name=kit.level.path.name.encode(errors="replace").decode(),
        level=_pack_level(kit.level, names),
        species={name: _with_every_trait(species) for name, species in snapshot.species.items()},
        meshes={name: list(map(pack_mesh, meshes)) for name, meshes in models.items()},
        textures=list(map(_pack, textures.values())),
        seed=seed % 2**64,
        count=snapshot.count,
        objects=snapshot.objects,
        tables=tables,
        pack=pack_id(kit.level.path),
    )


def unpack_kit(stored: StoredWorld, path: Path) -> Kit:
    textures = [
        _unpack(texture).astype(np.uint8).reshape(*texture.shape[:2], 4) for texture in stored.textures
    ]

    def unpack_mesh(mesh: StoredMesh) -> Mesh:
        triangles = _unpack(mesh.triangles).astype(float).reshape(-1, 3, 3)
        count = len(triangles)
        return Mesh(
            triangles,
            _unpack(mesh.colors).reshape(count, 3, 3),
            _unpack(mesh.solids).astype(int).reshape(count),
            None if mesh.uvs is None else _unpack(mesh.uvs).reshape(count, 3, 2),
            None if mesh.texture is None else textures[mesh.texture],
            mesh.collides,
            mesh.sampler,
        )

    folder = packs_folder() / stored.pack if stored.pack else path.parent
    level = decode_level(stored.level, folder / (Path(stored.level_name).name or "untitled.json"))
    require_known_spawns(level, stored.species)
    meshes = {file: tuple(map(unpack_mesh, meshes)) for file, meshes in stored.meshes.items()}
    return Kit(level, stored.species, meshes)


def unpack_state(stored: StoredWorld, level: Level, brain: Brain, objects: Objects) -> None:
    brain.creatures.resize(stored.count)
    for name, rows in tables_of(brain).items():
        record, columns = SAVED_TABLES[name], stored.tables.get(_group(name), {})
        rows[:] = table(record, 1)
        for column, declared in fields(record).items():
            if declared.saved and column in columns:
                _fill(rows[column], _unpack(columns[column]), column)
    brain.now.life_cycle = level.life_cycle
    restore_objects(brain, objects, stored.objects)
    require_sane_state(level, brain, objects)
    resume(brain)
    brain.refit(np.arange(stored.count))
    brain.ground.walk_map.finish_for(stored.count)


def _group(name: str) -> str:
    return "creatures" if name in TABLES and name not in APART else name


def _fill(column: np.ndarray, values: np.ndarray, name: str) -> None:
    """A field that holds a list may have grown since it was saved."""
    if len(values) != len(column) or values.ndim != column.ndim:
        raise ValueError(f"{name} has the wrong length")
    column[tuple(map(slice, values.shape))] = values


def _pack_level(level: Level, mesh_names: dict[str, str]) -> bytes:
    """Paths would tell whoever gets the file about the sender's folders, and all that they name is inside."""

    def settled(thing: LevelObject) -> LevelObject:
        if isinstance(thing, Terrain):
            return replace(thing, heights=tuple(map(tuple, terrain_heights(thing).tolist())))
        return replace(thing, file=mesh_names[thing.file]) if isinstance(thing, MeshFile) else thing

    def discreet(reference: str) -> str:
        path = PureWindowsPath(reference)
        return path.name if path.anchor or ".." in path.parts else path.as_posix()

    whole = {name: getattr(level, name) for name in LevelFile.__struct_fields__}
    whole |= {"species": list(map(discreet, level.species)), "objects": list(map(settled, level.objects))}
    whole["next"] = level.next and discreet(level.next)
    return json.dumps(spelled_out(whole)).encode()


def _with_every_trait(species: Species) -> Species:
    return replace(
        species, traits=Traits(**{it: usual_trait(species, it) for it in Traits.__struct_fields__})
    )


def _pack(array: np.ndarray) -> StoredArray:
    return StoredArray(array.dtype.str, list(array.shape), array.tobytes())


def _unpack(stored: StoredArray) -> np.ndarray:
    array = np.frombuffer(stored.data, np.dtype(stored.dtype)).reshape(stored.shape)
    if not np.isfinite(array).all():
        raise ValueError("it holds a number that is not finite")
    return array

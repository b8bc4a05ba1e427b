"""Saves and replays on disk: MessagePack, compressed, with the level, its meshes and its species inside."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, TypeVar

import msgspec
import numpy as np
from msgspec.structs import replace

from brodilka.content.kit import Kit, require_known_names
from brodilka.content.level.files import decode_level, encode_level
from brodilka.content.level.objects import Level, MeshFile, Spawn
from brodilka.content.meshes.mesh import Mesh, Sampler
from brodilka.content.species.format import Species
from brodilka.core.errors import BadInput
from brodilka.core.files import MEGABYTE, read_bytes, write_atomically
from brodilka.sim.storage.checks import require_sane_state
from brodilka.sim.storage.snapshot import Snapshot, restore_actors, tables_of

if TYPE_CHECKING:
    from brodilka.sim.world import World

T = TypeVar("T")
SAVE_VERSION = 1  # of saves and replays alike
MAX_MEGABYTES = 1024  # once unpacked


class Envelope(msgspec.Struct):
    brodilka: str  # "save" or "replay"
    version: int
    body: bytes


class StoredArray(msgspec.Struct, array_like=True):
    dtype: str
    shape: list[int]
    data: bytes


class StoredMesh(msgspec.Struct):
    triangles: StoredArray
    colors: StoredArray
    solids: StoredArray
    uvs: StoredArray | None
    texture: int | None  # in StoredWorld.textures
    sampler: Sampler = Sampler()


class StoredWorld(msgspec.Struct):
    level_name: str
    level: bytes
    species: dict[str, Species]
    meshes: dict[str, list[StoredMesh]]
    textures: list[StoredArray]
    seed: int
    actors: bytes
    tables: dict[str, dict[str, StoredArray]]  # by column, so that a later version can add and drop some


def write(path: Path, kind: str, stored: object) -> None:
    body = zlib.compress(msgspec.msgpack.encode(stored), level=1)
    write_atomically(path, msgspec.msgpack.encode(Envelope(kind, SAVE_VERSION, body)))


def read(path: Path, kind: str, schema: type[T]) -> T:
    try:
        envelope = msgspec.msgpack.decode(read_bytes(path, MAX_MEGABYTES), type=Envelope)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(f"{path}: is not a Brodilka {kind}, or is damaged: {error}") from error
    if envelope.brodilka != kind:
        raise BadInput(f"{path}: is a {envelope.brodilka}, not a {kind}")
    if envelope.version > SAVE_VERSION:
        raise BadInput(
            f"{path}: is version {envelope.version}, from a newer Brodilka; "
            f"this one reads up to version {SAVE_VERSION}"
        )
    with blaming(path):
        unpacker = zlib.decompressobj()
        body = unpacker.decompress(envelope.body, MAX_MEGABYTES * MEGABYTE)
        if not unpacker.eof:
            raise ValueError(f"it is cut short, or larger than {MAX_MEGABYTES} MB")
        return msgspec.msgpack.decode(body, type=schema)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Whatever goes wrong in unpacking a file is that file's fault."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error
    except (ValueError, LookupError, TypeError, zlib.error, msgspec.MsgspecError) as error:
        raise BadInput(f"{path}: is damaged: {error}") from error


def pack_world(world: "World", snapshot: Snapshot) -> StoredWorld:
    pictures = {id(mesh.texture): mesh.texture for meshes in world.kit.meshes.values() for mesh in meshes}
    textures = {key: picture for key, picture in pictures.items() if picture is not None}

    def pack_mesh(mesh: Mesh) -> StoredMesh:
        uvs = None if mesh.uvs is None else _pack(mesh.uvs)
        texture = None if mesh.texture is None else list(textures).index(id(mesh.texture))
        return StoredMesh(
            _pack(mesh.triangles), _pack(mesh.colors), _pack(mesh.solids), uvs, texture, mesh.sampler
        )

    tables = {
        name: np.frombuffer(snapshot.tables[name], table.dtype) for name, table in tables_of(world).items()
    }
    names = {file: f"{at}/{PureWindowsPath(file).name}" for at, file in enumerate(world.kit.meshes)}
    return StoredWorld(
        level_name=world.kit.level.path.name.encode(errors="replace").decode(),
        level=encode_level(_without_folders(world.kit.level, names)),
        species=snapshot.species,
        meshes={names[file]: list(map(pack_mesh, meshes)) for file, meshes in world.kit.meshes.items()},
        textures=list(map(_pack, textures.values())),
        seed=world.seed % 2**64,
        actors=snapshot.actors,
        tables={
            name: {column: _pack(table[column]) for column in table.dtype.names or ()}
            for name, table in tables.items()
        },
    )


def _without_folders(level: Level, mesh_names: dict[str, str]) -> Level:
    """Paths would tell whoever gets the file about the sender's folders, and all they name is inside."""
    objects = (
        replace(thing, file=mesh_names[thing.file]) if isinstance(thing, MeshFile) else thing
        for thing in level.objects
    )
    paths = map(PureWindowsPath, level.species)
    species = (path.name if path.anchor or ".." in path.parts else path.as_posix() for path in paths)
    return replace(level, objects=tuple(objects), species=tuple(species))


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
            sampler=mesh.sampler,
        )

    level = decode_level(stored.level, path.with_name(Path(stored.level_name).name or "untitled.json"))
    for index, thing in enumerate(level.objects):
        if isinstance(thing, Spawn):
            require_known_names(thing, stored.species, f"objects[{index}]")
    return Kit(
        level,
        stored.species,
        {file: tuple(map(unpack_mesh, meshes)) for file, meshes in stored.meshes.items()},
    )


def unpack_state(world: "World", stored: StoredWorld) -> None:
    for name, table in tables_of(world).items():
        for column in table.dtype.names or ():
            table[column] = _unpack(stored.tables[name][column]).reshape(table[column].shape)
    restore_actors(world, stored.actors)
    require_sane_state(world)
    world.brain.prepare_map()
    world.ground.walk_map.finish_for(len(world.creatures))


def _pack(array: np.ndarray) -> StoredArray:
    return StoredArray(array.dtype.str, list(array.shape), array.tobytes())


def _unpack(stored: StoredArray) -> np.ndarray:
    array = np.frombuffer(stored.data, np.dtype(stored.dtype)).reshape(stored.shape)
    if not np.isfinite(array).all():
        raise ValueError("it holds a number that is not finite")
    return array

"""Gathers everything that a level refers to, so that a world needs no further files."""

import hashlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec
import numpy as np

from brodilka.content.level.files import checked_level, encode_level
from brodilka.content.level.geometry import MeshFiles, object_meshes
from brodilka.content.level.objects import MAX_COORDINATE, Door, Level, MeshFile, Spawn
from brodilka.content.meshes.mesh import MAX_TRIANGLES, Mesh
from brodilka.content.schema import checked
from brodilka.content.species.files import bundled, load_species
from brodilka.content.species.format import Species
from brodilka.content.species.parts import SLOTS, Parts
from brodilka.content.species.traits import TRAIT_RANGES
from brodilka.core.errors import BadInput, suggest
from brodilka.core.files import locate


@dataclass(frozen=True, eq=False)
class Kit:
    level: Level
    species: dict[str, Species]  # all that are bundled or brought, spawned or not
    meshes: MeshFiles
    sources: dict[str, list[Path]] = field(default_factory=dict)  # a species' own file, then those it needs

    def colliders(self) -> Iterator[Mesh]:
        """All that stands still, which is all but the doors."""
        triangles = 0
        for index, thing in enumerate(self.level.objects):
            for mesh in object_meshes(thing, self.meshes):
                triangles += len(mesh.triangles)
                if triangles > MAX_TRIANGLES:
                    raise BadInput(
                        f"{self.level.path}: objects[{index}]: more than {MAX_TRIANGLES:,} triangles"
                    )
                if isinstance(thing, MeshFile) and np.abs(mesh.triangles).max(initial=0) > MAX_COORDINATE:
                    raise BadInput(
                        f"{self.level.path}: objects[{index}].scale: the mesh reaches more than "
                        f"{MAX_COORDINATE:,} m from the origin; scale it down"
                    )
                if mesh.collides and not isinstance(thing, Door):
                    yield mesh

    def digest(self, settings: object) -> str:
        """Of the level, the shapes of its meshes, and whatever other plain data matters to the caller."""
        digest = hashlib.sha256(encode_level(self.level) + msgspec.msgpack.encode(settings))
        for mesh in itertools.chain.from_iterable(self.meshes.values()):
            digest.update(mesh.triangles.tobytes())
        return digest.hexdigest()


def checked_kit(kit: Kit) -> Kit:
    """A kit that a program made or changed, put through the checks that files get."""
    level = checked_level(kit.level)
    species = {name: checked(one, Species, name) for name, one in kit.species.items()}
    require_known_spawns(level, species)
    return replace(kit, level=level, species=species)


def gather(level: Level) -> Kit:
    level = checked_level(level)
    species, sources = gather_species(level)
    return Kit(level, species, gather_meshes(level), sources)


def gather_species(level: Level) -> tuple[dict[str, Species], dict[str, list[Path]]]:
    """A species is named after its file. One that the level brings replaces a bundled one of that name."""
    brought: dict[str, Path] = {}
    for index, reference in enumerate(level.species):
        path = locate(level.path.parent, reference)
        if brought.setdefault(path.stem.casefold(), path) != path:
            raise BadInput(f'{level.path}: species[{index}]: two files are both named "{path.stem}"')
    paths = bundled("species") | brought
    sources: dict[str, list[Path]] = {name: [] for name in paths}
    species = {name: load_species(path, sources[name]) for name, path in paths.items()}
    require_known_spawns(level, species)
    return species, sources


def require_known_spawns(level: Level, species: dict[str, Species]) -> None:
    for index, thing in enumerate(level.objects):
        if isinstance(thing, Spawn):
            require_known_names(thing, species, f"{level.path}: objects[{index}]")


def require_known_names(spawn: Spawn, species: dict[str, Species], where: str) -> None:
    if spawn.species not in species:
        raise BadInput(
            f'{where}.species: unknown species "{spawn.species}"; {suggest(spawn.species, species)}'
        )
    declared = species[spawn.species].own_traits
    for name, value in spawn.own_traits:
        if name not in declared:
            raise BadInput(f'{where}: unknown trait "{name}"; {suggest(name, [*TRAIT_RANGES, *declared])}')
        if not (trait := declared[name]).low <= value <= trait.high:
            raise BadInput(f"{where}.own_traits.{name}: must be from {trait.low:g} to {trait.high:g}")
    parts = species[spawn.species].parts
    for slot in SLOTS:
        known = getattr(parts, slot) if isinstance(parts, Parts) else {}
        if (name := getattr(spawn, slot)) is not None and name not in known:
            raise BadInput(
                f'{where}.{slot}: a {spawn.species} has no {slot} "{name}"; {suggest(name, known)}'
            )


def gather_meshes(level: Level) -> MeshFiles:
    meshes: dict[str, tuple[Mesh, ...]] = {}
    for index, thing in enumerate(level.objects):
        if isinstance(thing, MeshFile) and thing.file not in meshes:
            from brodilka.content.meshes.load import load_mesh_file  # SciPy and Pillow are slow to import

            try:
                meshes[thing.file] = load_mesh_file(locate(level.path.parent, thing.file))
            except BadInput as error:
                raise BadInput(f"{level.path}: objects[{index}].file: {error}") from error
    return meshes

"""The species and meshes that a level names, read once, and forgiving of a level that is half made."""

from pathlib import Path

import numpy as np
from msgspec.structs import replace

from brodilka.ai.population.genome import roll_creatures
from brodilka.content.kit import Kit, gather_species, require_known_names
from brodilka.content.level.objects import Level, MeshFile, Spawn
from brodilka.content.meshes.mesh import Mesh
from brodilka.content.species.format import Species
from brodilka.content.species.traits import TRAIT_RANGES
from brodilka.core.errors import BadInput
from brodilka.core.files import locate
from brodilka.editor.edits import of_type

SAMPLE = 63  # creatures rolled to find a typical one


class AssetCache:
    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self._folder: Path | None = None
        self._brought: tuple[str, ...] | None = None
        self._species: dict[str, Species] = {}
        self._sources: dict[str, list[Path]] = {}
        self._meshes: dict[str, tuple[Mesh, ...]] = {}
        self._faults: dict[str | None, BadInput] = {}  # by mesh reference; None for the species
        self._stamps: dict[Path, int | None] = {}
        self._typical: dict[Spawn, dict[str, float]] = {}

    def kit(self, level: Level) -> Kit:
        """A mesh that cannot be read is empty, and broken species files leave the bundled species."""
        if level.path.parent != self._folder:
            self._forget()
            self._folder = level.path.parent
        if level.species != self._brought:
            self._read_species(level)
        for file in {it.file for it in of_type(level, MeshFile).values()} - self._meshes.keys():
            self._read_mesh(level, file)
        return Kit(level, self._species, self._meshes, self._sources)

    def whole_kit(self, level: Level) -> Kit:
        """What a world needs. Raises BadInput as loading the level for play would."""
        kit = self.kit(level)
        for needed in (None, *(it.file for it in of_type(level, MeshFile).values())):
            if needed in self._faults:
                raise self._faults[needed]
        for index, spawn in of_type(level, Spawn).items():
            require_known_names(spawn, kit.species, f"objects[{index}]")
        return kit

    def refresh(self) -> bool:
        """Read everything anew if another program has changed any of the files."""
        stale = any(_stamp(path) != stamp for path, stamp in self._stamps.items())
        if stale:
            self._forget()
        return stale

    def typical_traits(self, spawn: Spawn) -> dict[str, float]:
        """Of the middle creature among those that the spawn could give; empty if it names an unknown one."""
        sample = replace(spawn, position=(0, 0, 0), heading=None, radius=0, name="", count=SAMPLE)
        if sample not in self._typical:
            try:
                require_known_names(sample, self._species, "")
            except BadInput:
                return {}
            traits, _ = roll_creatures(self._species[sample.species], sample, np.random.default_rng(0))
            numbers = {name: values for name, values in traits.items() if name in TRAIT_RANGES}
            self._typical[sample] = {name: float(np.median(values)) for name, values in numbers.items()}
        return self._typical[sample]

    def _read_species(self, level: Level) -> None:
        self._brought, self._typical = level.species, {}
        self._faults.pop(None, None)
        self._watch([locate(level.path.parent, reference) for reference in level.species])
        try:
            self._species, self._sources = gather_species(replace(level, objects=()))
        except BadInput as error:
            self._faults[None] = error
            self._species, self._sources = gather_species(replace(level, objects=(), species=()))
        self._watch([path for paths in self._sources.values() for path in paths])

    def _read_mesh(self, level: Level, file: str) -> None:
        from brodilka.content.meshes.load import load_mesh_file  # SciPy and Pillow are slow to import

        path = locate(level.path.parent, file)
        meshes: tuple[Mesh, ...] = ()
        self._watch([path])
        try:
            meshes = load_mesh_file(path)
        except BadInput as error:
            self._faults[file] = error
        self._meshes = self._meshes | {file: meshes}

    def _watch(self, paths: list[Path]) -> None:
        self._stamps |= {path: _stamp(path) for path in paths}


def _stamp(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except (OSError, ValueError):
        return None

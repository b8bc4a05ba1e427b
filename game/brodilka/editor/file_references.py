"""Keeps a level's meshes, species and next level found when the level moves."""

from pathlib import Path

from msgspec.structs import replace

from brodilka.content.level.objects import Level, MeshFile
from brodilka.core.files import locate, reference_to


def moved_to(level: Level, path: Path) -> Level:
    """The same level as it must be written at `path`."""
    if path.parent == level.path.parent:
        return replace(level, path=path)

    def follow(reference: str) -> str:
        if Path(reference).is_absolute():
            return reference
        return reference_to(locate(level.path.parent, reference), path)

    files = {file: follow(file) for file in {it.file for it in level.objects if isinstance(it, MeshFile)}}
    objects = (replace(it, file=files[it.file]) if isinstance(it, MeshFile) else it for it in level.objects)
    species, onward = tuple(map(follow, level.species)), level.next and follow(level.next)
    return replace(level, path=path, species=species, objects=tuple(objects), next=onward)

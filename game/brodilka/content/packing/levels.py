"""Packs a level and those that follow it."""

import itertools
from pathlib import Path

from msgspec.structs import replace

from brodilka.content.kit import gather
from brodilka.content.level.files import encode_level, load_level
from brodilka.content.level.objects import Level, MeshFile
from brodilka.content.level.packs import PACK_SUFFIX, UNSAFE, Pack, encode_pack, is_pack
from brodilka.content.level.references import rule_mistakes
from brodilka.content.packing.contents import Contents, identity
from brodilka.content.packing.meshes import add_mesh
from brodilka.content.packing.species import add_toml
from brodilka.core.errors import BadInput
from brodilka.core.files import locate, require_writable, write_atomically
from brodilka.core.words import folded_name


def write_pack(level: Level, output: Path) -> list[str]:
    """Returns the names of the levels in it. One that would not open is refused here, not at a friend's."""
    if not is_pack(output):
        raise BadInput(f"{output}: end a pack's name with {PACK_SUFFIX}")
    require_writable(output)
    levels, contents = _chain(level), Contents(output)
    names = _names([level for level, _ in levels])
    for (level, onward), name in zip(levels, names, strict=True):
        packed = replace(_with_files_packed(level, contents), next="" if onward is None else names[onward])
        contents.put(name, encode_level(packed))
    write_atomically(output, encode_pack(Pack(names[0], contents.files), output))
    return names


def _chain(level: Level) -> list[tuple[Level, int | None]]:
    """Each level, with the number of the one that follows it. They may go round."""
    levels, numbers = list[tuple[Level, int | None]](), {identity(level.path): 0}
    while level.next:
        try:
            onward = load_level(locate(level.path.parent, level.next))
        except BadInput as error:
            raise type(error)(f"{level.path}: next: {error}") from error
        levels.append((level, number := numbers.setdefault(identity(onward.path), len(numbers))))
        if number < len(levels):
            return levels
        level = onward
    return [*levels, (level, None)]


def _names(levels: list[Level]) -> list[str]:
    names: dict[str, str] = {}
    for level in levels:
        stem = UNSAFE.sub("_", level.path.stem)
        choices = (f"{stem}{f' {number}' * (number > 1)}.json" for number in itertools.count(1))
        name = next(name for name in choices if folded_name(name) not in names)
        names[folded_name(name)] = name
    return list(names.values())


def _with_files_packed(level: Level, contents: Contents) -> Level:
    kit, folder = gather(level), level.path.parent
    if mistake := next(rule_mistakes(kit.level, kit.species), None):
        raise BadInput(f"{level.path}: {mistake}")
    species = [locate(folder, reference) for reference in level.species]
    if odd := next((path for path in species if UNSAFE.search(f"{path.stem}.toml")), None):
        raise BadInput(f"{odd}: not every system can store a file of this name; rename the species")
    files = {file: add_mesh(contents, locate(folder, file)) for file in kit.meshes}
    objects = (replace(it, file=files[it.file]) if isinstance(it, MeshFile) else it for it in level.objects)
    return replace(level, species=tuple(add_toml(contents, path) for path in species), objects=tuple(objects))

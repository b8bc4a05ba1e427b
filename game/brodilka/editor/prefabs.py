"""Prefabs: some objects and the rules among them, kept as a small level file for use in any level."""

from pathlib import Path

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from brodilka.content.level.files import levels_folder, save_level
from brodilka.content.level.objects import Level, Spawn, Start
from brodilka.content.level.references import folded
from brodilka.editor import edits
from brodilka.editor.edits import START, Selection
from brodilka.editor.file_references import moved_to
from brodilka.editor.picking import Shapes
from brodilka.editor.rule_edits import Vocabulary
from brodilka.editor.transforms import moved, snapped


def prefabs_folder() -> Path:
    return levels_folder().with_name("prefabs")


def list_prefabs() -> list[Path]:
    found = (path for path in prefabs_folder().glob("[!.]*") if path.suffix.casefold() == ".json")
    return sorted(found, key=lambda path: path.name.casefold())


def save_prefab(words: Vocabulary, shapes: Shapes, selection: Selection, grid: float, path: Path) -> None:
    """With the middle of its base at the origin. A rule comes along if all that it names does."""
    level, indices = words.kit.level, tuple(sorted(set(selection) - {START}))
    base = snapped(np.mean(shapes.extent(indices), axis=0), grid)
    base[1] = min(shapes[index].foot for index in indices)
    objects = tuple(replace(moved(level.objects[at], -base), hidden=False, locked=False) for at in indices)
    rules = tuple(
        level.rules[at]
        for at in words.rules_naming(indices)
        if set(indices).issuperset(words.links[at].causes + words.links[at].effects)
    )
    species = level.species if any(isinstance(thing, Spawn) for thing in objects) else ()
    start = Start(position=(0, 0, 0))
    prefab = Level(player=start, objects=objects, rules=rules, species=species, path=level.path)
    save_level(moved_to(prefab, path), path)


def with_prefab(level: Level, prefab: Level, point: ArrayLike) -> tuple[Level, Selection]:
    """The copy is one group. Names that are taken get a number, so that each copy's rules are its own."""
    group = edits.unused(prefab.path.stem[:100], {folded(thing.group) for thing in level.objects})
    prefab = moved_to(prefab, level.path)
    ours = {folded(thing.name): thing.name for thing in prefab.objects if thing.name}
    theirs = {folded(thing.name) for thing in level.objects}
    for name in sorted(ours.keys() & theirs):
        indices = [at for at, thing in enumerate(prefab.objects) if folded(thing.name) == name]
        fresh = edits.unused(ours[name], theirs | {folded(thing.name) for thing in prefab.objects})
        prefab = edits.rename(prefab, indices, fresh)
    species = tuple(dict.fromkeys(level.species + prefab.species))
    level = replace(level, rules=level.rules + prefab.rules, species=species)
    return edits.add(level, [replace(moved(thing, point), group=group) for thing in prefab.objects])

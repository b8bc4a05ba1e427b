"""The open document, and all that a menu or a key can do to its selection."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from brodilka.content.kit import Kit
from brodilka.content.level.objects import Level, MeshFile
from brodilka.content.level.references import folded
from brodilka.core.arrays import Floats
from brodilka.core.errors import BadInput
from brodilka.editor import edits
from brodilka.editor.asset_cache import AssetCache
from brodilka.editor.document import Document
from brodilka.editor.edits import START, Selection
from brodilka.editor.file_references import moved_to
from brodilka.editor.picking import Shapes
from brodilka.editor.rule_edits import Vocabulary
from brodilka.editor.transforms import moved, snapped, turned

GRID_STEPS = (0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0)  # metres
ANGLE_STEPS = (1.0, 5.0, 15.0, 30.0, 45.0, 90.0)  # degrees


@dataclass
class Snap:
    on: bool = True
    grid: float = 0.5  # metres
    angle: float = 15.0  # degrees

    def steps(self, inverted: bool = False) -> tuple[float, float]:
        """Of distance and of angle; 0 where nothing snaps."""
        return (self.grid, self.angle) if self.on != inverted else (0, 0)


class Notice(NamedTuple):
    text: str
    is_error: bool = False


class Workbench:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.assets = AssetCache()
        self.snap = Snap()
        self.notice = Notice("")
        self._copied: tuple[Level, Floats] | None = None  # the objects, and the middle of their base
        self._renamed: tuple[Level, Level, Selection] | None = None  # before, after, and what
        self._kit = self.assets.kit(self.level)
        self._shapes, self._shaped = Shapes(self._kit), self._kit
        self._words: Vocabulary | None = None
        self._movable: tuple[Level, Selection, Selection] = self.level, (), ()

    @property
    def level(self) -> Level:
        return self.document.level

    @property
    def selection(self) -> Selection:
        return self.document.selection

    @property
    def movable(self) -> Selection:
        """The selected things that are not locked."""
        level, selection = self.level, self.selection
        if self._movable[0] is not level or self._movable[1] is not selection:  # a frame asks many times
            pairs = zip(selection, self.document.selected, strict=True)
            self._movable = level, selection, tuple(at for at, it in pairs if not edits.is_locked(it))
        return self._movable[2]

    @property
    def kit(self) -> Kit:
        if self._kit.level is not self.level:
            self._kit = self.assets.kit(self.level)
        return self._kit

    @property
    def shapes(self) -> Shapes:
        if self._shaped is not self.kit:
            self._shapes, self._shaped = Shapes(self.kit, self._shapes), self.kit
        return self._shapes

    @property
    def words(self) -> Vocabulary:
        if not self._words or self._words.kit is not self.kit:
            self._words = Vocabulary(self.kit)
        return self._words

    def notice_changed_files(self) -> bool:
        if changed := self.assets.refresh():
            self._kit = self.assets.kit(self.level)
            self.notice = Notice("Reloaded the level's species and meshes")
        return changed

    def edit(
        self, name: str, level: Level, selection: Selection | None = None, gesture: Hashable = None
    ) -> bool:
        return self.attempt(name, lambda: level, gesture, selection)

    def attempt(
        self,
        name: str,
        make: Callable[[], Level],
        gesture: Hashable = None,
        selection: Selection | None = None,
    ) -> bool:
        """An edit that would break a limit is not made, and the notice says why."""
        try:
            self.document.edit(name, make(), selection, gesture)
        except (BadInput, ValueError) as error:  # the format's own checks raise the second
            self.notice = Notice(str(error), is_error=True)
            return False
        return True

    def change(self, name: str, how: Callable[[Any], Any], gesture: Hashable = None) -> None:
        self.attempt(name, lambda: edits.change(self.level, self.selection, how), gesture)

    def rename(self, name: str, gesture: Hashable = None) -> None:
        """Each letter starts again from the first name, since a half-typed one may be another object's."""
        if not (self._renamed and self._renamed[1] is self.level and self._renamed[2] == self.selection):
            self._renamed = self.level, self.level, self.selection
        before = self._renamed[0]
        sites = {place.at for one in self.kit.species.values() for place in one.places.values() if place.at}
        self.edit("Rename", edits.rename(before, self.selection, name, sites), gesture=gesture)
        self._renamed = before, self.level, self.selection

    def select(self, indices: Iterable[int]) -> None:
        self.document.selection = tuple(dict.fromkeys(map(int, indices)))

    def toggle(self, index: int) -> None:
        others = [other for other in self.selection if other != index]
        self.select(others if index in self.selection else [*others, index])

    def pick(self, index: int, *, adds: bool = False) -> None:
        """A click takes a thing's whole group, and a second click the thing alone."""
        group = list(filter(self.shapes.can_pick, edits.group_of(self.level, index)))
        members = set(group)
        others = [other for other in self.selection if other not in members]
        if adds:
            self.select(others if index in self.selection else [*others, *group])
        else:
            self.select([index] if self.selection and not others else group)

    def group(self) -> None:
        self.edit("Group", edits.grouped(self.level, self.selection))

    def ungroup(self) -> None:
        self.change("Ungroup", lambda thing: replace(thing, group="") if hasattr(thing, "group") else thing)

    def select_all(self) -> None:
        self.select(filter(self.shapes.can_pick, range(len(self.level.objects))))

    def pivot(self) -> Floats:
        """A lone thing's own position, or the middle of the selection."""
        things = self.movable or self.selection
        if len(things) == 1 and not isinstance(self.shapes[things[0]].thing, MeshFile):
            return np.array(self.shapes[things[0]].thing.position, float)
        return np.mean(self.shapes.extent(things), axis=0)

    def delete(self) -> None:
        if self.selection and not set(self.movable) - {START}:
            self.notice = Notice("Locked objects and the player's start cannot be deleted")
        else:
            self.edit("Delete", edits.remove(self.level, self.selection), ())

    def duplicate(self) -> None:
        """The copies lie a step aside, where they can be seen."""
        step = max(self.snap.grid, 1)
        self._add_copies("Duplicate", self._selected_objects(), (step, 0, -step))

    def copy(self) -> None:
        if (copied := self._selected_objects()).objects:
            indices = tuple(index for index in self.selection if index != START)
            x, _, z = np.mean(self.shapes.extent(indices), axis=0)
            self._copied = copied, np.array([x, min(self.shapes[index].foot for index in indices), z])
            self.notice = Notice(f"Copied {len(indices)}")

    def cut(self) -> None:
        self.copy()
        self.delete()

    @property
    def can_paste(self) -> bool:
        return self._copied is not None

    def paste(self, point: Floats | None = None) -> None:
        """Stand the copies at the point, or where they were copied from. They may be from another level."""
        if self._copied:
            copied, base = self._copied
            offset = np.zeros(3) if point is None else point - base
            offset[[0, 2]] = snapped(offset[[0, 2]], self.snap.steps()[0])
            self._add_copies("Paste", moved_to(copied, self.level.path), offset)

    def set_flag(self, flag: str, value: bool, indices: Iterable[int]) -> None:
        """What is hidden or locked leaves the selection."""
        name = {"hidden": ("Show", "Hide"), "locked": ("Unlock", "Lock")}[flag][value]
        flagged = set(indices) - {START}
        selection = tuple(index for index in self.selection if not value or index not in flagged)
        self.edit(name, edits.set_flag(self.level, flagged, flag, value), selection)

    def nudge(self, direction: ArrayLike) -> None:
        offset = np.multiply(direction, self.snap.grid)
        self.change("Move", lambda thing: moved(thing, offset))

    def turn(self, degrees: float) -> None:
        pivot = self.pivot()
        self.change("Rotate", lambda thing: turned(thing, 1, degrees, pivot))

    def drop(self) -> None:
        """Rest each selected thing on the ground."""
        shapes, falling = self.shapes, set(self.movable)
        grounds = {index: shapes.ground_under(index, falling) for index in falling}
        landed = {
            index: moved(shapes[index].thing, (0, ground - shapes[index].foot, 0))
            for index, ground in grounds.items()
            if ground is not None
        }
        if len(landed) < len(falling):
            self.notice = Notice(f"No ground under {len(falling) - len(landed)} of the selection")
        self.edit("Drop to ground", edits.put(self.level, landed))

    def _selected_objects(self) -> Level:
        objects = tuple(self.level.objects[index] for index in sorted(self.selection) if index != START)
        return replace(self.level, objects=objects)

    def _add_copies(self, name: str, source: Level, offset: ArrayLike) -> None:
        taken, groups = {folded(thing.group) for thing in self.level.objects}, {"": ""}
        for group in dict.fromkeys(thing.group for thing in source.objects if thing.group):
            groups[group] = edits.unused(group, taken)  # a copy of a group is a group of its own
            taken.add(folded(groups[group]))
        copies = [
            replace(moved(thing, offset), hidden=False, locked=False, group=groups[thing.group])
            for thing in source.objects
        ]
        if copies:
            self.edit(name, *edits.add(self.level, copies))

"""A level being edited: its history, its file, and whether the two agree."""

import os
from collections.abc import Hashable
from pathlib import Path

from msgspec.structs import replace

from brodilka.content.level.files import (
    MAX_LEVEL_MEGABYTES,
    decode_level,
    encode_level,
    find_level,
    levels_folder,
)
from brodilka.content.level.objects import Level, Start, Terrain
from brodilka.content.level.packs import is_pack, packs_folder, unpack_to_edit
from brodilka.core.errors import BadInput
from brodilka.core.files import ASSETS, LEVELS, MEGABYTE, read_bytes, write_atomically
from brodilka.editor.edits import Selection, Thing, require_loadable, things_at
from brodilka.editor.file_references import moved_to
from brodilka.editor.history import History


def is_bundled(path: Path) -> bool:
    return any(path.resolve().is_relative_to(folder) for folder in (LEVELS, ASSETS, packs_folder().resolve()))


def refuse_bundled(path: Path) -> None:
    if is_bundled(path):
        raise BadInput(f"{path}: is part of Brodilka itself; save a copy in a folder of your own")


class Document:
    def __init__(self, level: Level, stored: bytes | None = None, *, unsaved: bool = False) -> None:
        """`stored` is the file that holds the level, if one does."""
        self.history = History(level)
        self.has_file = stored is not None
        self._stored = stored
        self._saved = None if unsaved else level

    @classmethod
    def new(cls, path: Path) -> "Document":
        ground = Terrain(name="ground", position=(0, 0, 0), size=(64, 64))
        return cls(
            Level(player=Start(position=(0, 0, -8)), objects=(ground,), life_cycle=True, path=path.absolute())
        )

    @classmethod
    def open(cls, path_or_name: str | Path) -> "Document":
        """A pack is unpacked into My levels."""
        path = find_level(path_or_name)
        path = unpack_to_edit(path, levels_folder()) if is_pack(path) else path
        stored = read_bytes(path, MAX_LEVEL_MEGABYTES)
        return cls(decode_level(stored, path), stored)

    @property
    def level(self) -> Level:
        return self.history.state

    @property
    def state(self) -> Level:
        return self.level

    @staticmethod
    def encoded(level: Level) -> bytes:
        return encode_level(level)

    @classmethod
    def decoded(cls, path: Path, data: bytes, source: str) -> "Document":
        """From what `encoded` gave."""
        return cls(replace(decode_level(data, Path(source)), path=path), unsaved=True)

    @property
    def path(self) -> Path:
        return self.level.path

    @property
    def selection(self) -> Selection:
        return self.history.selection

    @selection.setter
    def selection(self, indices: Selection) -> None:
        self.history.selection = indices

    @property
    def selected(self) -> list[Thing]:
        return things_at(self.level, self.selection)

    @property
    def unsaved(self) -> bool:
        return self.level != self._saved

    @property
    def needs_a_name(self) -> bool:
        return not self.has_file or is_bundled(self.path)

    def edit(
        self, name: str, level: Level, selection: Selection | None = None, gesture: Hashable = None
    ) -> None:
        require_loadable(level, self.level)
        self.history.record(name, level, self.selection if selection is None else selection, gesture)

    def undo(self) -> None:
        path = self.path
        self.history.undo()
        self._stay_at(path)

    def redo(self) -> None:
        path = self.path
        self.history.redo()
        self._stay_at(path)

    def changed_on_disk(self) -> bool:
        """Whether saving would overwrite what another program wrote since this one read or saved."""
        try:
            return read_bytes(self.path, MAX_LEVEL_MEGABYTES) != self._stored
        except BadInput:
            return os.path.lexists(self.path)

    def save(self, path: Path | None = None) -> None:
        """A failure changes nothing, on disk or here."""
        path = (path or self.path).absolute()
        refuse_bundled(path)
        level = moved_to(self.level, path)
        untouched = (
            not self.unsaved
            and level.objects == self.level.objects
            and (level.species, level.next) == (self.level.species, self.level.next)
        )
        data = self._stored if untouched and self._stored else encode_level(level)
        if len(data) > MAX_LEVEL_MEGABYTES * MEGABYTE:
            raise BadInput(f"{path}: was not saved: a level holds at most {MAX_LEVEL_MEGABYTES} MB")
        write_atomically(path, data)
        self.history.end_gesture()
        self.history.state = self._saved = level
        self._stored, self.has_file = data, True

    def _stay_at(self, path: Path) -> None:
        """Steps from before a Save As still name their files from the old folder."""
        if self.path != path:
            self.history.state = moved_to(self.level, path)

"""A species being edited: the texts of its files, their history, and whether they agree with the disk."""

import codecs
import json
import os
import tomllib
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from brodilka.content.models.files import is_mesh_file
from brodilka.content.models.format import Model
from brodilka.content.schema import MAX_TOML_MEGABYTES, convert, parse_json, parse_toml, read_toml, toml_text
from brodilka.content.species.format import Species
from brodilka.content.species.parts import Parts
from brodilka.core.errors import BadInput
from brodilka.core.files import MEGABYTE, read_bytes, require_writable, write_atomically
from brodilka.editor.document import is_bundled, refuse_bundled
from brodilka.editor.history import History
from brodilka.editor.workshop import starter, toml_edits
from brodilka.editor.workshop.species_files import (
    Texts,
    Written,
    files_named,
    given,
    load_texts,
    moved_text,
    normal,
    read_written,
)
from brodilka.editor.workshop.statements import Keys

Looks = Model | Parts


class Reading(NamedTuple):
    """What the forms show."""

    texts: Texts  # of the species, and of its looks if they are a file of its own
    written: Written
    looks: Looks
    looks_file: Path | None  # None while they are bundled, a base's, or in the species' own file


class Draft:
    """An edit that breaks the format is refused. One that the loader would refuse is kept, to be mended."""

    def __init__(self, path: Path, texts: Texts, stored: dict[Path, bytes] | None = None) -> None:
        """`stored` is each file as it was last read or saved; one that is not in it should not exist."""
        self.path, self.name = normal(path), path.stem.casefold()
        self.history: History[Texts] = History({normal(file): text for file, text in texts.items()})
        self._stored = stored or {}
        self._originals: dict[Path, str] = {}  # for the steps from before a file's first edit
        self._reading = self.history.state, self._read(self.history.state)

    @classmethod
    def open(cls, path: Path) -> "Draft":
        refuse_bundled(path)
        read_toml(path)
        return cls(path, {path: toml_text(path)}, {normal(path): _bytes_of(path)})

    @classmethod
    def new(cls, path: Path) -> "Draft":
        model = free_file(path, "model")
        return cls(
            path, {path: toml_edits.with_value(starter.SPECIES, ("model",), model.name), model: starter.MODEL}
        )

    @classmethod
    def copy(cls, original: Path, path: Path) -> "Draft":
        """Looks in a file are copied too, so that changing them leaves the original as it is."""
        read_toml(original)
        text = toml_text(original)
        texts = {path: moved_text(text, original, path)}
        for (key, *_), file in files_named(text, original):
            if key in ("model", "parts") and not is_mesh_file(file.name):
                read_toml(file)
                twin = free_file(path, str(key))
                texts[twin] = moved_text(toml_text(file), file, twin)
                texts[path] = toml_edits.with_value(texts[path], (key,), twin.name)
        return cls(path, texts)

    @classmethod
    def variant(cls, base: str, path: Path) -> "Draft":
        """It says only how it differs from a bundled species, or from a file named from its folder."""
        return cls(path, {path: toml_edits.with_value("version = 1\n", ("base",), base)})

    @classmethod
    def decoded(cls, path: Path, data: bytes, source: str) -> "Draft":
        """From what `encoded` gave. Saving it asks before it replaces any file."""
        pairs = convert(parse_json(data, source), list[tuple[str, str]], source)
        if str(path) not in dict(pairs):
            raise BadInput(f"{source}: does not hold {path}")
        try:
            return cls(path, {Path(file): text for file, text in pairs})
        except tomllib.TOMLDecodeError as error:
            raise BadInput(f"{source}: is not valid TOML: {error}") from error

    @staticmethod
    def encoded(texts: Texts) -> bytes:
        return json.dumps([[str(file), text] for file, text in texts.items()]).encode()

    @property
    def reading(self) -> Reading:
        if self._reading[0] is not self.history.state:
            with suppress(BadInput):  # a drag was abandoned, and a base has broken meanwhile
                self._reading = self.history.state, self._read(self.history.state)
            self.history.state = self._reading[0]
        return self._reading[1]

    @property
    def text(self) -> str:
        return self.reading.texts[self.path]

    @property
    def species(self) -> Species:
        return self.reading.written.species

    @property
    def state(self) -> Texts:
        """The same object until the next edit."""
        return self.reading.texts

    @property
    def unsaved(self) -> bool:
        return bool(self._changed())

    def load(self, texts: Texts | None = None) -> Species:
        """Raises what loading the saved files would. Given a `state`, it can run in another thread."""
        return load_texts(texts or self.state, self.path)

    def edit(self, name: str, changed: Texts, gesture: Hashable = None) -> None:
        for file, text in changed.items():
            if len(text.encode()) > MAX_TOML_MEGABYTES * MEGABYTE:
                raise BadInput(f"{file}: larger than the limit of {MAX_TOML_MEGABYTES} MB")
        state = {**self.history.state, **changed}
        if any(text != self.reading.texts.get(file) for file, text in changed.items()):
            reading = self._read(state, self._reusable(state))
            self.history.record(name, state, (), gesture)
            self._reading = self.history.state, reading

    def undo(self) -> None:
        self._step(self.history.undo, self.history.redo)

    def redo(self) -> None:
        self._step(self.history.redo, self.history.undo)

    def conflicts(self) -> list[Path]:
        """The files in which saving would overwrite what another program wrote."""
        return [file for file in self._changed() if self._differs_on_disk(file)]

    def take_in_changes(self) -> bool:
        """With nothing unsaved, what a text editor has saved meanwhile becomes a step of the history."""
        if self.unsaved or not (files := list(filter(self._differs_on_disk, self.reading.texts))):
            return False
        for file in files:
            read_toml(file)
        self.edit("Reload", {file: toml_text(file) for file in files})
        self._stored |= {file: _bytes_of(file) for file in files}
        return True

    def save(self) -> None:
        """A file keeps its byte order mark and its line ends. The species goes last, as it names the rest."""
        changed = [it for it in self.reading.texts if it in self._changed() or not os.path.lexists(it)]
        for file in changed:
            refuse_bundled(file)
            require_writable(file)
        for file in reversed(changed):
            before, data = self._stored.get(file, b""), self.reading.texts[file].encode()
            data = data.replace(b"\n", b"\r\n") if b"\r\n" in before else data
            data = codecs.BOM_UTF8 * before.startswith(codecs.BOM_UTF8) + data
            write_atomically(file, data)
            self._stored[file] = data
        self.history.end_gesture()

    def _step(self, go: Callable[[], None], come_back: Callable[[], None]) -> None:
        """A step may name a file that has since gone."""
        go()
        try:
            self._reading = self.history.state, self._read(self.history.state)
        except BadInput:
            come_back()
            raise

    def _changed(self) -> list[Path]:
        texts, stored = self.reading.texts, self._stored
        return [file for file in texts if file not in stored or texts[file] != _decoded(stored[file])]

    def _differs_on_disk(self, file: Path) -> bool:
        try:
            return _bytes_of(file) != self._stored.get(file)
        except BadInput:
            return os.path.lexists(file)

    def _reusable(self, state: Texts) -> Written | None:
        """The species as last read, if its text is the same and it has no base, which might have changed."""
        written = self.reading.written
        return written if state[self.path] == self.text and len(written.layers) == 1 else None

    def _read(self, state: Texts, written: Written | None = None) -> Reading:
        texts = {self.path: state[self.path]}
        written = written or read_written(texts, self.path)
        key = "model" if written.species.parts is None else "parts"
        source, own = getattr(written.species, key), dict(files_named(texts[self.path], self.path))
        if not isinstance(source, str) or is_mesh_file(source):
            looks = Model(file=Path(source).name) if isinstance(source, str) else source or Model()
            return Reading(texts, written, looks, None)
        file = normal(own[key,]) if (key,) in own else Path(source)
        if (key,) not in own or is_bundled(file):
            read_toml(file)
            return Reading(texts, written, _looks(toml_text(file), key, file), None)
        if file not in state and file not in self._originals:
            read_toml(file)
            self._originals[file], self._stored[file] = toml_text(file), _bytes_of(file)
        texts[file] = state[file] if file in state else self._originals[file]
        return Reading(texts, written, _looks(texts[file], key, file), file)


def free_file(species: Path, kind: str) -> Path:
    """For a species' "model" or "parts", beside it."""
    names = (f"{species.stem}_{kind}{f'_{number}' * (number > 1)}.toml" for number in range(1, 10_000))
    return normal(next(file for name in names if not os.path.lexists(file := species.with_name(name))))


def is_given(written: Written, keys: Keys, *, by_base: bool = False) -> bool:
    layers = written.layers[1:] if by_base else written.layers[:1]
    return any(given(layer.data, keys) is not None for layer in layers)


@lru_cache(maxsize=8)
def _looks(text: str, key: str, file: Path) -> Looks:
    if key == "parts":
        return convert(parse_toml(text), Parts, str(file))
    return convert(parse_toml(text), Model, str(file))


def _bytes_of(file: Path) -> bytes:
    return read_bytes(file, MAX_TOML_MEGABYTES)


@lru_cache(maxsize=8)
def _decoded(data: bytes) -> str:
    return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")

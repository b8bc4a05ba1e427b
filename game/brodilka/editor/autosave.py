"""Keeps unsaved work where the next start finds it, if this editor crashes or is killed."""

import json
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Protocol
from uuid import uuid4

from filelock import FileLock, Timeout
from platformdirs import user_state_path

from brodilka.content.level.files import MAX_LEVEL_MEGABYTES
from brodilka.content.schema import Schema, convert, parse_json, require_version
from brodilka.core.errors import BadInput
from brodilka.core.files import read_bytes, write_atomically
from brodilka.editor.document import Document

AUTOSAVE_VERSION = 1
AUTOSAVE_SECONDS = 2.0  # the most work that a kill can cost
LEVEL_SUFFIX, SPECIES_SUFFIX = ".autosave", ".species-autosave"


class Header(Schema, frozen=True, kw_only=True):
    """An autosave's first line. The rest is the work, as its kind encodes it."""

    version: int
    path: str  # where the work belongs


class Work(Protocol):
    """A level's document, or a species' draft."""

    @property
    def path(self) -> Path: ...
    @property
    def state(self) -> Any: ...
    @property
    def unsaved(self) -> bool: ...
    @staticmethod
    def encoded(state: Any, /) -> bytes: ...


def autosave_folder() -> Path:
    return user_state_path("brodilka") / "autosave"


def _lock(file: Path) -> FileLock:
    """The system frees it when its editor dies, which tells a crash from a second open editor."""
    return FileLock(file.with_suffix(".lock"), blocking=False, thread_local=False)


def _delete(file: Path, lock: FileLock) -> None:
    file.unlink(missing_ok=True)
    lock.release()
    Path(lock.lock_file).unlink(missing_ok=True)


class Autosave:
    def __init__(self, suffix: str = LEVEL_SUFFIX) -> None:
        self._file = autosave_folder() / f"{uuid4().hex}{suffix}"
        self._lock = _lock(self._file)
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._kept: object = None
        self._next_at = 0.0

    def keep_up(self, work: Work, seconds: float) -> None:
        """Call it often. It writes in the background, and raises BadInput after a write that failed."""
        if self._writing and self._writing.done():
            written, self._writing = self._writing, None
            if written.exception():
                self._kept = None  # so that it is tried again without waiting for another edit
            written.result()
        state = work.state if work.unsaved else None
        if state is not self._kept and not self._writing and (state is None or seconds >= self._next_at):
            self._kept, self._next_at = state, seconds + AUTOSAVE_SECONDS
            self._writing = self._writer.submit(self._write, work.path, work.encoded, state)

    def keep_now(self, work: Work) -> None:
        self._kept = work.state if work.unsaved else None
        self._writer.submit(self._write, work.path, work.encoded, self._kept).result()

    def discard(self) -> None:
        self._kept = None
        self._writer.submit(self._write, self._file, bytes, None).result()

    def _write(self, path: Path, encoded: Callable[[Any], bytes], state: object) -> None:
        try:
            if state is not None:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                if not self._lock.is_locked:
                    self._lock.acquire()
                header = json.dumps({"version": AUTOSAVE_VERSION, "path": str(path)})
                write_atomically(self._file, f"{header}\n".encode() + encoded(state))
            elif self._lock.is_locked:
                _delete(self._file, self._lock)
        except OSError as error:
            raise BadInput(f"{self._file}: was not saved: {error.strerror}") from error


@dataclass(frozen=True)
class Leftover:
    """The autosave of an editor that is no longer running."""

    file: Path
    written: datetime

    def recover(self, decoded: Callable[[Path, bytes, str], Any] = Document.decoded) -> Any:
        first_line, _, data = read_bytes(self.file, 2 * MAX_LEVEL_MEGABYTES).partition(b"\n")
        parsed = parse_json(first_line, str(self.file))
        require_version(parsed, AUTOSAVE_VERSION, str(self.file))
        path = Path(convert(parsed, Header, str(self.file)).path)
        return decoded(path, data, str(self.file))

    def discard(self) -> None:
        _delete(self.file, _lock(self.file))

    def set_aside(self) -> Path:
        """Stop offering it, but keep it."""
        return self.file.replace(self.file.with_suffix(".unreadable"))


def find_leftovers(suffix: str = LEVEL_SUFFIX) -> list[Leftover]:
    """The newest first."""
    leftovers = []
    for file in autosave_folder().glob(f"*{suffix}"):
        with suppress(Timeout, FileNotFoundError), _lock(file):
            leftovers.append(Leftover(file, datetime.fromtimestamp(file.stat().st_mtime)))
    return sorted(leftovers, key=lambda leftover: leftover.written, reverse=True)

"""Saves a walk as it goes, so that a crash, a kill or a logout costs little of it."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from brodilka.core.errors import BadInput
from brodilka.sim.recording import Recorder
from brodilka.sim.world import World

AUTOSAVE_SECONDS = 20


class Autosave:
    """Of one walk. A frame pays only for a copy of the world; a thread packs and writes that."""

    def __init__(self, recorder: Recorder, path: Path, report: Callable[[str], object]) -> None:
        self.path = path
        self._recorder, self._report = recorder, report
        self._saved_tick = recorder.last_tick
        self._due_at = time.monotonic() + AUTOSAVE_SECONDS
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[int] | None = None
        self._on_saved: Callable[[], object] | None = None
        self._has_failed = False

    def keep_up(self) -> None:
        """Call once a frame."""
        if self._writing and self._writing.done():
            self._collect(self._writing)
        if not self._writing and time.monotonic() >= self._due_at and self._is_unsaved:
            self._start()

    def save_soon(self, on_saved: Callable[[], object]) -> None:
        self.wait()
        self._due_at, self._on_saved = 0, on_saved

    def save_now(self) -> bool:
        """Whether all is safe."""
        self.wait()
        if self._is_unsaved:
            self._has_failed = False
            self._start()
            self.wait()
        return not self._is_unsaved

    def save_after_crash(self) -> None:
        """The last tick may be half done, so the one before it is played again from a keyframe."""
        self.wait()
        if self._recorder.last_tick - 1 > self._saved_tick:
            twin = self._recorder.fork()
            twin.seek(twin.last_tick - 2)
            twin.seek(twin.last_tick - 1)
            twin.world.save(self.path)

    def wait(self) -> None:
        if self._writing:
            wait([self._writing])
            self._collect(self._writing)

    @property
    def _is_unsaved(self) -> bool:
        return self._recorder.last_tick != self._saved_tick

    def _start(self) -> None:
        self._due_at = time.monotonic() + AUTOSAVE_SECONDS
        self._writing = self._writer.submit(_write, self._present(), self.path)

    def _present(self) -> World:
        """Even while the inspector shows the past."""
        if self._recorder.world.tick == self._recorder.last_tick:
            return self._recorder.world.clone()
        twin = self._recorder.fork()
        twin.seek(twin.last_tick)
        return twin.world

    def _collect(self, writing: Future[int]) -> None:
        """A failure is tried again each time, but told only once in a row."""
        on_saved, self._on_saved, self._writing = self._on_saved, None, None
        try:
            self._saved_tick, self._has_failed = writing.result(), False
        except BadInput as problem:
            if not self._has_failed:
                self._report(str(problem))
            self._has_failed = True
        else:
            if on_saved:
                on_saved()


def _write(world: World, path: Path) -> int:
    world.save(path)
    return world.tick

"""Finds a level's problems and footing in a second process, where they cannot hold up an edit."""

import multiprocessing
import os
import signal
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from brodilka.ai.species.plugins import Extensions, install_extensions, pack_extensions
from brodilka.content.level.objects import Level
from brodilka.core.errors import BadInput
from brodilka.editor.asset_cache import AssetCache
from brodilka.editor.footing import Footing, WalkLimits, find_footing
from brodilka.nav.ground import Ground

if TYPE_CHECKING:
    from brodilka.lab.problems import Problem  # slow to import, so the window opens without it

NICENESS = 3  # it gives way to the window, but is not starved on a busy machine


class CheckRequest(NamedTuple):
    """With a walker it asks for footing, and without one for problems."""

    level: Level
    walker: WalkLimits | None = None
    around: tuple[float, float] = (0, 0)


class CheckResult(NamedTuple):
    request: CheckRequest
    problems: list["Problem"]
    footing: Footing | None = None


class BackgroundChecks:
    def __init__(self) -> None:
        self.problems: CheckResult | None = None
        self.footing: CheckResult | None = None
        self._thread = ThreadPoolExecutor(1)
        self._pending: Future[CheckResult] | None = None
        self._process: Any = None

    def keep_up(self, level: Level, footing: CheckRequest | None) -> None:
        """Collect the last answer, and ask again about whatever has changed."""
        if self._pending and self._pending.done():
            result, self._pending = self._pending.result(), None
            if result.request.walker:
                self.footing = result
            else:
                self.problems = result
        for request, known in ((footing, self.footing), (CheckRequest(level), self.problems)):
            if request and not self._pending and (known is None or known.request != request):
                self._pending = self._thread.submit(self._ask, request)

    def forget(self) -> None:
        self.problems = self.footing = None

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        if self._process:
            self._process.kill()

    def _ask(self, request: CheckRequest) -> CheckResult:
        if not (self._process and self._process.is_alive()):
            context = multiprocessing.get_context("spawn")  # a fork would share the window
            self._line, theirs = context.Pipe()
            self._process = context.Process(target=_serve, args=(theirs, pack_extensions()), daemon=True)
            self._process.start()
            theirs.close()
        try:
            self._line.send(request)
            return CheckResult(request, *self._line.recv())
        except (EOFError, OSError):
            from brodilka.lab.problems import Problem

            self._process.join()
            return CheckResult(request, [Problem(None, "The check stopped before it was done", "error")])


def _serve(line: Any, extensions: Extensions) -> None:
    """It ends when the editor does, however that happens, as the line then closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    from brodilka.lab.problems import Problem, find_problems

    install_extensions(extensions)
    assets = AssetCache()
    ground_of = lru_cache(1)(lambda level: Ground(assets.kit(level)))
    with suppress(EOFError, ConnectionError):
        while True:
            level, walker, around = line.recv()
            if assets.refresh():
                ground_of.cache_clear()
            try:
                if walker:
                    line.send(([], find_footing(ground_of(level), walker, around)))
                else:
                    line.send((find_problems(level),))
            except BadInput as error:
                line.send(([Problem(None, str(error), "error")],))

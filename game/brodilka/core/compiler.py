"""Decides when kernels can run as machine code. On a first start another process makes it, once for all.

That process is left to finish when this one ends, or a user whose runs are all short would never get it.
"""

import atexit
import math
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from brodilka.core.caches import ROOT_VARIABLE
from brodilka.core.errors import BadInput
from brodilka.core.exported import COMPILE, GAME
from brodilka.core.files import PACKAGE, require_writable
from brodilka.core.kernel_cache import cache_folder, is_compiled, is_outdated

MODE_VARIABLE = "BRODILKA_COMPILE"  # "wait" compiles in this process, before the first tick
PATIENCE = 20.0  # seconds of interpreting, after which a run is taken for a large one, and waits
WORKERS_PATIENCE = 3.0  # those of a pool would take every core from the compiler
LOOK_EVERY = 0.25  # seconds
NICENESS = 5  # beside a window

_NEW_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0) | getattr(subprocess, "CREATE_NO_WINDOW", 0)


class Compiler:
    def __init__(self) -> None:
        self.is_ready = False  # if a kernel is still not cached then, it compiles when it is first called
        self.interpreted = 0.0  # seconds of processor time
        self.patience: float | None = None
        self.tell: Callable[[str], object] = lambda news: None
        self._process: subprocess.Popen[bytes] | None = None
        self._next_look = -math.inf
        self._looking = threading.Lock()

    def check(self) -> bool:
        """Whether to run machine code. The first call may start the compiler, and a late one wait for it."""
        if not self.is_ready and time.monotonic() >= self._next_look:
            self._look()
        if not self.is_ready and self._is_out_of_patience():
            self.tell("This run is a large one, so it waits for the compiler.")
            while not self.is_ready and self._is_out_of_patience():
                time.sleep(LOOK_EVERY)
                self._look()
        return self.is_ready

    def never_wait(self) -> None:
        self.patience = math.inf

    def _is_out_of_patience(self) -> bool:
        usual = WORKERS_PATIENCE if multiprocessing.parent_process() else PATIENCE
        return self.interpreted > (usual if self.patience is None else self.patience)

    def _look(self) -> None:
        with self._looking:
            is_first = self._next_look == -math.inf
            self.is_ready = self.is_ready or not self._keep_compiling()
            self._next_look = time.monotonic() + LOOK_EVERY
            if is_first and not self.is_ready:
                self.tell("Compiling the creatures' brain in the background, once. Runs are slow until then.")

    def _keep_compiling(self) -> bool:
        """Whether another process is still at work. If ours has failed, this one finds out why."""
        if self._process and self._process.poll() is None:
            return True
        wants_to_wait = os.environ.get(MODE_VARIABLE, "").casefold() == "wait" and self.patience != math.inf
        is_in_other_program = (getattr(sys, "frozen", False) and not GAME) or not sys.executable
        if wants_to_wait or is_in_other_program or is_compiled():
            return False
        is_passing = ensure_shared_cache()
        with compilers_turn(0) as is_free:
            if not is_free:
                return True
        if self._process or is_compiled():
            return False
        with suppress(OSError):
            self._start(is_passing)
        return self._process is not None

    def _start(self, is_passing: bool) -> None:
        # It holds none of our pipes or folders, and a Ctrl+C that is meant for us does not reach it.
        quiet = subprocess.DEVNULL
        self._process = process = subprocess.Popen(
            [sys.executable, *COMPILE],
            cwd=PACKAGE.parent,
            stdin=quiet,
            stdout=quiet,
            stderr=quiet,
            process_group=None if _NEW_GROUP else 0,
            creationflags=_NEW_GROUP,
        )
        atexit.register(_part_with, process, is_passing)
        if self.patience == math.inf:
            _give_way(process.pid)


COMPILER = Compiler()


def compile_in_background() -> bool:
    """For a window, which cannot wait. Returns whether kernels are interpreted for now."""
    COMPILER.never_wait()
    return not COMPILER.check()


def ensure_shared_cache() -> bool:
    """Processes hand machine code to each other through the cache, so a read-only one gets a stand-in.

    Returns whether it did. A stand-in lasts as long as this process.
    """
    try:
        require_writable(_lock_path())
    except BadInput:
        with suppress(OSError):
            os.environ[ROOT_VARIABLE] = folder = tempfile.mkdtemp(prefix="brodilka-")
            atexit.register(shutil.rmtree, folder, ignore_errors=True)
            return True
    return False


@contextmanager
def compilers_turn(seconds: float) -> Iterator[bool]:
    """Whether no other compiler is at work. The system frees the lock however its holder ends."""
    from filelock import FileLock, Timeout  # slow to import, and only a first start needs it

    with ExitStack() as held:
        try:
            with suppress(NotImplementedError):  # a disk without locks
                held.enter_context(FileLock(_lock_path(), timeout=seconds))
            is_free = True
        except OSError as error:
            is_free = not isinstance(error, Timeout)
        yield is_free


@contextmanager
def stopping_when_useless() -> Iterator[None]:
    """In the compiler's process: end it once the sources have changed, or its cache has been deleted."""

    def watch() -> None:
        while not done.wait(2):
            if is_outdated() or not _lock_path().exists():
                os._exit(1)

    done = threading.Event()
    threading.Thread(target=watch, daemon=True).start()
    yield
    done.set()


def _lock_path() -> Path:
    return cache_folder() / "compiler.lock"


def _give_way(pid: int) -> None:
    """To a window's frames. Linux leaves a merely nice process a whole core, and drawing the other."""
    if sys.platform == "linux":
        os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))
    elif sys.platform != "win32":
        os.setpriority(os.PRIO_PROCESS, pid, os.nice(0) + NICENESS)


def _part_with(process: subprocess.Popen[bytes], is_passing: bool) -> None:
    if is_passing:  # nobody would find what it made
        process.kill()
        process.wait()
    process.returncode = 0  # or Python warns that it still runs

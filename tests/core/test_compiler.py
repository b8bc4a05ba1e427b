"""A first start answers at once, while one other process compiles the brain for all."""

import os
import shutil
import subprocess
import sys
import threading

import pytest

from brodilka.core import compiler, kernels
from brodilka.core.compiler import Compiler, compilers_turn
from brodilka.core.files import PACKAGE
from brodilka.core.kernel_cache import cache_folder
from brodilka.core.kernels import Kernel
from brodilka.lab import workers
from brodilka.sim import ticker
from tests.windows import wait_until

# Stands for the compiler: it takes its turn, and works until it is told to finish.
SLOW_COMPILER = """
import time
from brodilka.core.compiler import compilers_turn
from brodilka.core.kernel_cache import cache_folder, mark_compiled
with compilers_turn(5):
    while cache_folder().exists() and not (cache_folder() / "finish").exists():
        time.sleep(0.02)
    mark_compiled()
"""
SMALL_RUN = """
from brodilka.core.compiler import COMPILER
from brodilka.lab.testing import arena, run, spawn
run(world := arena(spawn((0, 0, 4), count=5, radius=2)), 1)
print(COMPILER.is_ready, world.digest())
"""


@pytest.fixture
def first_start(tmp_path, monkeypatch):
    monkeypatch.setenv("BRODILKA_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("BRODILKA_COMPILE")
    monkeypatch.setattr(compiler, "COMPILE", ["-c", SLOW_COMPILER])
    monkeypatch.setattr(compiler, "LOOK_EVERY", 0.01)
    fresh = Compiler()
    for module in kernels, workers, ticker:
        monkeypatch.setattr(module, "COMPILER", fresh)
    yield fresh
    if fresh._process:
        fresh._process.kill()
        fresh._process.wait()


def is_compiling():
    with compilers_turn(0) as is_free:
        return not is_free


def double(number):
    return 2 * number


def test_a_kernel_is_interpreted_until_the_one_compiler_is_done(first_start):
    kernel = Kernel(double)
    assert kernel(21) == 42 and "compiled" not in vars(kernel)
    wait_until(is_compiling)
    other = Compiler()
    assert not other.check() and other._process is None
    (cache_folder() / "finish").touch()
    wait_until(lambda: kernel(21) == 42 and "compiled" in vars(kernel))
    wait_until(other.check)


def test_a_large_run_waits_and_says_so_but_a_window_never_does(first_start):
    news, window = [], Compiler()
    first_start.tell = news.append
    first_start.check()
    wait_until(is_compiling)
    window.never_wait()
    window.interpreted = first_start.interpreted = compiler.PATIENCE + 1
    assert not window.check()
    threading.Timer(0.1, (cache_folder() / "finish").touch).start()
    assert first_start.check()
    assert len(news) == 2 and "waits" in news[1]


def test_a_compiler_that_dies_is_not_waited_for(first_start, monkeypatch):
    monkeypatch.setattr(compiler, "COMPILE", ["-c", "raise SystemExit(1)"])
    wait_until(first_start.check)


@pytest.mark.parametrize("why", ["asked to wait", "inside somebody's frozen program"])
def test_no_process_is_started_when(first_start, monkeypatch, why):
    if why == "asked to wait":
        monkeypatch.setenv("BRODILKA_COMPILE", "wait")
    else:
        monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert first_start.check() and first_start._process is None


def test_a_sweep_starts_no_workers_beside_the_compiler(first_start):
    assert set(workers.in_parallel(lambda job: os.getpid(), range(4), 2)) == {os.getpid()}


@pytest.mark.parametrize(
    ("rate", "cost", "ticks", "excuse"),
    [
        (60, 0.002, 350, ""),
        (60, 0.02, 168, ticker.SLOWED),
        (20, 0.02, 82, ticker.SLOWED),
        (60, 0.4, 2, ticker.HELD),
    ],
)
def test_an_interpreted_world_leaves_the_frames_their_time(first_start, rate, cost, ticks, excuse):
    def ten_seconds():
        for _ in range(10 * rate):
            for _ in clock.ticks(1 / rate):
                first_start.interpreted += cost * (not first_start.is_ready)
                yield

    first_start.never_wait()
    clock = ticker.Ticker()
    assert len(list(ten_seconds())) == pytest.approx(ticks, abs=2) and clock.excuse == excuse
    first_start.is_ready = True
    assert len(list(ten_seconds())) == pytest.approx(350, abs=1) and not clock.excuse


def test_a_short_program_ends_quietly_and_its_compiler_goes_on_until_its_cache_is_deleted(first_start):
    command = [sys.executable, "-W", "error::ResourceWarning", "-c", SMALL_RUN]
    done = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True)
    assert done.stdout.startswith("False") and not done.stderr
    wait_until(is_compiling)
    if sys.platform != "win32":  # where an open file cannot be deleted
        import fcntl

        with (cache_folder() / "compiler.lock").open() as lock:
            shutil.rmtree(cache_folder())
            fcntl.flock(lock, fcntl.LOCK_EX)  # free once it has ended
        assert not list(cache_folder().glob("*.done"))

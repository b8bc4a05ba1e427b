"""Runs loops over creatures as machine code, or as plain Python while the compiler is still at work.

A kernel allocates nothing and takes only numbers, tables, flat arrays and named tuples of those.
Both ways of running it give the same result to the bit.
"""

import atexit
import hashlib
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property, update_wrapper
from pathlib import Path
from typing import Any, ClassVar, TypeVar, cast

import numba
from numba.extending import register_jitable
from platformdirs import user_cache_path

from brodilka.core.files import PACKAGE
from brodilka.core.tables import records

F = TypeVar("F", bound=Callable[..., Any])

# Without Numba's runtime there is no reference counting, which would cost more than the work itself.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_COMPILED_FROM = ("core", "content", "physics", "nav", "ai")  # every layer that a kernel can import


class Kernel:
    compiler: ClassVar[subprocess.Popen[bytes] | None] = None
    interpret: ClassVar[bool] = False  # set it to step through the brain in a debugger

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        update_wrapper(self, function)

    def __call__(self, *arguments: Any) -> Any:
        if Kernel.interpret or (Kernel.compiler and Kernel.compiler.poll() is None):
            return self.function(*map(records, arguments))
        return self.compiled(*arguments)

    @cached_property
    def compiled(self) -> Callable[..., Any]:
        users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())  # type: ignore[attr-defined]
        dispatcher = numba.njit(cache=_can_cache(), **_OPTIONS)(self.function)
        numba.config.CACHE_DIR = users_folder  # type: ignore[attr-defined]
        return dispatcher


def kernel(function: F) -> F:
    """A loop that Python calls."""
    return cast(F, Kernel(function))


def inner(function: F) -> F:
    """A function that kernels call. Python can call it too, on `records`."""
    return register_jitable(**_OPTIONS)(function)


def inlined(function: F) -> F:
    """An inner function that runs so often that passing its arguments would show."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def sources() -> list[Path]:
    return sorted(path for layer in _COMPILED_FROM for path in (PACKAGE / layer).rglob("*.py"))


@cache
def cache_folder() -> Path:
    """Named after all the sources, since Numba itself watches only the kernel's own file."""
    stamp = [sys.version, numba.__version__, *((path, path.stat().st_mtime_ns) for path in sources())]
    return user_cache_path("brodilka") / "compiled" / hashlib.sha256(ascii(stamp).encode()).hexdigest()[:16]


def _can_cache() -> bool:
    """If not, Numba would write into the install instead, and never notice that going stale."""
    with suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True)
    return os.access(cache_folder(), os.W_OK)


def is_compiled() -> bool:
    return _can_cache() and (cache_folder() / "done").exists()


def mark_compiled() -> None:
    if _can_cache():
        (cache_folder() / "done").touch()


def compile_in_background() -> None:
    """For a window, which cannot wait: on a first start, interpret while another process compiles."""
    if Kernel.compiler is None and not is_compiled():
        quiet = subprocess.DEVNULL
        Kernel.compiler = subprocess.Popen(
            [sys.executable, "-m", "brodilka.sim.precompile"],
            cwd=PACKAGE.parent,
            stdin=quiet,
            stdout=quiet,
            stderr=quiet,
        )
        atexit.register(Kernel.compiler.terminate)

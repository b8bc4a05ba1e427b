"""Runs loops over creatures as machine code, or as plain Python while the compiler is still at work.

A kernel allocates nothing and takes only numbers, tables, flat arrays and named tuples of those.
Both ways of running it give the same result to the bit.
"""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, update_wrapper
from typing import Any, ClassVar, TypeVar, cast

import numba
from numba.extending import register_jitable

from brodilka.core.caches import ROOT_VARIABLE
from brodilka.core.errors import BadInput
from brodilka.core.files import PACKAGE, require_writable
from brodilka.core.kernel_cache import KernelCache, cache_folder, is_compiled
from brodilka.core.tables import records

F = TypeVar("F", bound=Callable[..., Any])

# Without Numba's runtime there is no reference counting, which would cost more than the work itself.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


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
        dispatcher = numba.njit(**OPTIONS)(self.function)
        dispatcher._cache = KernelCache(self.function)
        return dispatcher


class SteadyKernel(Kernel):
    @cached_property
    def compiled(self) -> Callable[..., Any]:
        dispatcher = vars(self)["dispatcher"] = cast(Any, super().compiled)  # it owns the machine code

        def first_call(*arguments: Any) -> Any:
            entry = vars(self)["compiled"] = dispatcher.compile(tuple(map(numba.typeof, arguments)))
            return entry(*arguments)

        return first_call


def kernel(function: F) -> F:
    """A loop that Python calls."""
    return cast(F, Kernel(function))


def steady_kernel(function: F) -> F:
    """A kernel that is always given the same types. They go unchecked, which saves 13 µs a call to a pass."""
    return cast(F, SteadyKernel(function))


def inner(function: F) -> F:
    """A function that kernels call. Python can call it too, on `records`."""
    return register_jitable(**OPTIONS)(function)


def inlined(function: F) -> F:
    """An inner function that runs so often that passing its arguments would show."""
    return register_jitable(forceinline=True, **OPTIONS)(function)


def ensure_shared_cache() -> None:
    """Processes hand machine code to each other through the cache, so a read-only one needs a stand-in."""
    try:
        require_writable(cache_folder() / "done")
    except BadInput:
        with suppress(OSError):
            os.environ[ROOT_VARIABLE] = folder = tempfile.mkdtemp(prefix="brodilka-")
            atexit.register(shutil.rmtree, folder, ignore_errors=True)


def compile_in_background() -> None:
    """For a window, which cannot wait: on a first start, interpret while another process compiles."""
    if Kernel.compiler is None and not is_compiled():
        ensure_shared_cache()
        quiet = subprocess.DEVNULL
        Kernel.compiler = subprocess.Popen(
            [sys.executable, "-m", "brodilka.sim.precompile"],
            cwd=PACKAGE.parent,
            stdin=quiet,
            stdout=quiet,
            stderr=quiet,
        )
        atexit.register(Kernel.compiler.terminate)

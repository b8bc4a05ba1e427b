"""Runs loops over creatures as machine code, or as plain Python while the compiler is still at work.

A kernel allocates nothing and takes only numbers, tables, flat arrays and named tuples of those.
Both ways of running it give the same result to the bit.
"""

import time
from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, ClassVar, TypeVar, cast

import numba
from numba.extending import register_jitable

from brodilka.core.compiler import COMPILER
from brodilka.core.kernel_cache import KernelCache
from brodilka.core.pipelines import InnerCompiler, KernelCompiler
from brodilka.core.tables import records

F = TypeVar("F", bound=Callable[..., Any])

# Without Numba's runtime there is no reference counting, which would cost more than the work itself.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class Kernel:
    interpret: ClassVar[bool] = False  # set it to step through the brain in a debugger

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        update_wrapper(self, function)

    def __call__(self, *arguments: Any) -> Any:
        if not Kernel.interpret and (COMPILER.is_ready or COMPILER.check()):
            return self.compiled(*arguments)
        began = time.thread_time()
        result = self.function(*map(records, arguments))
        COMPILER.interpreted += time.thread_time() - began
        return result

    @cached_property
    def compiled(self) -> Callable[..., Any]:
        dispatcher = numba.njit(pipeline_class=KernelCompiler, **OPTIONS)(self.function)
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


def compiled_at_once(small_kernel: F) -> F:
    """For a job that would take longer to interpret than that one kernel takes to compile."""
    return small_kernel if Kernel.interpret else cast(Any, small_kernel).compiled


def inner(function: F) -> F:
    """A function that kernels call. Python can call it too, on `records`."""
    return register_jitable(pipeline_class=InnerCompiler, **OPTIONS)(function)


def inlined(function: F) -> F:
    """An inner function that runs so often that passing its arguments would show."""
    return register_jitable(forceinline=True, pipeline_class=InnerCompiler, **OPTIONS)(function)

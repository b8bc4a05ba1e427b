"""Counters that a kernel's threads may use at the same moment. Each is one number of an int64 array.

Uncompiled kernels run on one thread, so there the plain Python is enough.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numba import types
from numba.extending import lower_builtin, type_callable

F = TypeVar("F", bound=Callable[..., Any])


def _compiles_to(operation: str) -> Callable[[F], F]:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, values[0])
        index, *operand = (
            context.cast(builder, value, kind, types.int64)
            for value, kind in zip(values[1:], signature.args[1:], strict=True)
        )
        place = builder.gep(array.data, [index])
        if operand:
            return builder.atomic_rmw(operation, place, *operand, "seq_cst")
        return builder.load_atomic(place, "seq_cst", 8)

    def register(function: F) -> F:
        type_callable(function)(lambda _: lambda counters, index, operand=None: types.int64)
        lower_builtin(function, types.Array, types.VarArg(types.Integer))(generate)
        return function

    return register


@_compiles_to("load")
def peek(counters: np.ndarray, index: int) -> int:
    return counters[index]


@_compiles_to("add")
def fetch_add(counters: np.ndarray, index: int, amount: int) -> int:
    """Returns what it was."""
    counters[index] += amount
    return counters[index] - amount


@_compiles_to("xchg")
def exchange(counters: np.ndarray, index: int, value: int) -> int:
    """Returns what it was."""
    old, counters[index] = counters[index], value
    return old

"""Tells the processor which rows a kernel is about to read. A large crowd's tick mostly waits for memory."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, overload, type_callable

from brodilka.core.kernels import OPTIONS
from brodilka.core.pipelines import InnerCompiler
from brodilka.core.tables import CACHE_LINE

F = TypeVar("F", bound=Callable[..., None])


def hint(function: F) -> F:
    """An inner function that only prefetches, and so is skipped when kernels are interpreted."""
    skipped = wraps(function)(lambda *arguments: None)
    options = OPTIONS | {"forceinline": True, "pipeline_class": InnerCompiler}
    overload(skipped, jit_options=cast(Any, options), strict=False)(lambda *arguments: function)
    return cast(F, skipped)


def prefetch(rows: Any, index: int) -> None:
    """The whole of one row. It may lie past the end of the table."""


def prefetch_to(rows: Any, index: int, last_field: str) -> None:
    """Only as far as a field, whose name must be written out."""


type_callable(prefetch)(lambda _: lambda rows, index: types.none)
type_callable(prefetch_to)(
    lambda _: lambda rows, index, field: types.none if isinstance(field, types.StringLiteral) else None
)


@lower_builtin(prefetch, types.Array, types.Integer)
@lower_builtin(prefetch_to, types.Array, types.Integer, types.StringLiteral)
def _fetch_lines(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    table, _, *field = signature.args
    size = context.get_abi_sizeof(context.get_data_type(table.dtype))
    wanted = table.dtype.offset(field[0].literal_value) + 1 if field else size
    index = context.cast(builder, values[1], signature.args[1], types.int64)
    first = builder.gep(context.make_array(table)(context, builder, values[0]).data, [index])
    word = ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), (cgutils.voidptr_t, word, word, word))
    instruction = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
    may_straddle = size % CACHE_LINE and CACHE_LINE % size
    for offset in sorted({*range(0, wanted, CACHE_LINE), wanted - 1 if may_straddle else 0}):
        address = cgutils.pointer_add(builder, first, offset, cgutils.voidptr_t)
        builder.call(instruction, (address, word(0), word(3), word(1)))  # to read, to keep, as data
    return context.get_dummy_value()

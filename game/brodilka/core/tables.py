"""Tables of records: NumPy columns to whole-crowd code, and rows with named fields to loops."""

import ctypes
from collections.abc import Mapping
from functools import cache
from typing import (
    Annotated,
    Any,
    NewType,
    Protocol,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

import numpy as np

from brodilka.core.fields import fields

R_co = TypeVar("R_co", covariant=True)
R = TypeVar("R")
Short = NewType("Short", int)  # 16 and 8 bits, for tables of millions of rows
Tiny = NewType("Tiny", int)
CACHE_LINE = 64  # bytes

# Floats are 64-bit and integers signed, so that compiled and interpreted arithmetic agree to the bit.
_SCALARS = {float: np.float64, int: np.int32, bool: np.bool_, Short: np.int16, Tiny: np.int8}


class Table(Protocol[R_co]):
    """A structured array. `table[row].field` works in kernels, and elsewhere through `records`."""

    @overload
    def __getitem__(self, key: int) -> R_co: ...
    @overload
    def __getitem__(self, key: str | slice | np.ndarray) -> Any: ...
    def __setitem__(self, key: Any, value: Any) -> None: ...
    def __len__(self) -> int: ...


@cache
def layout(record: type) -> np.dtype:
    """The fields are the class's annotations. `Annotated[list[float], 4]` is four floats."""
    fields: list[Any] = []
    for name, hint in get_type_hints(record, include_extras=True).items():
        kind, note = get_args(hint)[:2] if get_origin(hint) is Annotated else (hint, None)
        fields.append(
            (name, _SCALARS[get_args(kind)[0]], note) if get_origin(kind) else (name, _SCALARS[kind])
        )
    return np.dtype(fields, align=True)


def aligned(count: int, dtype: np.dtype) -> Any:
    """Zeros that begin at a line of the processor's cache, so that rows straddle as few as they can."""
    memory = np.zeros(count * dtype.itemsize + CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % CACHE_LINE :][: count * dtype.itemsize].view(dtype)


def enlarged(rows: Any, count: int) -> Any:
    """A copy with zeros after it. It goes by bytes, since NumPy copies records a field at a time."""
    larger = aligned(count, rows.dtype)
    larger[: len(rows)].view(np.uint8)[:] = rows.view(np.uint8)
    return larger


def table(record: type[R], count: int) -> Table[R]:
    made = np.zeros(count, layout(cast(type, record)))
    for name, declared in fields(cast(type, record)).items():
        if declared.default:
            made[name] = declared.default
    return cast("Table[R]", made)


def table_of(record: type[R], rows: list[dict[str, Any]]) -> Table[R]:
    made = table(record, len(rows))
    for index, row in enumerate(rows):
        for name, value in row.items():
            made[name][index] = value
    return made


def records(value: R) -> R:
    """The same memory, readable at Python's best speed: a table, a flat array, or a named tuple of them."""
    given: Any = value
    if isinstance(value, tuple):
        return type(given)(*map(records, value))
    if not isinstance(value, np.ndarray):
        return value
    if given.dtype.names is None:
        return cast(R, memoryview(given))
    return cast(R, (_structure(given.dtype) * len(given)).from_buffer(given.view(np.uint8)))


@cache
def _structure(dtype: np.dtype) -> type[ctypes.Structure]:
    fields = [(name, np.ctypeslib.as_ctypes_type(dtype[name])) for name in dtype.names or ()]
    return type("Record", (ctypes.Structure,), {"_fields_": fields})


def columns(rows: Table[Any], first: str, count: int) -> np.ndarray:
    """`count` neighbouring float fields as one writable (rows, count) array."""
    column, dtype = rows[first], np.asarray(rows).dtype
    names = dtype.names or ()
    if [dtype[name] for name in names[names.index(first) :][:count]] != [np.float64] * count:
        raise TypeError(f"{count} float fields do not follow each other from {first}")
    return np.lib.stride_tricks.as_strided(column, (len(column), count), (column.strides[0], column.itemsize))


def read_only(array: Any) -> Any:
    view = array.view()
    view.flags.writeable = False
    return view


def require_in_range(rows: np.ndarray, record: type, lengths: Mapping[str, int]) -> None:
    """Kernels trust their tables. `lengths` has the length of each table that a field may index."""
    for name, declared in fields(record).items():
        high = lengths[declared.index] - 1 if declared.index else declared.high
        if not (np.isfinite(rows[name]) & (rows[name] >= declared.low) & (rows[name] <= high)).all():
            raise ValueError(f"{name} is out of range")

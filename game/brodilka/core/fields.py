"""A record's field, declared once. Birth, saving, loading, range checks and forms all read this."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any, get_type_hints


@dataclass(frozen=True)
class Field:
    about: str = ""
    unit: str = ""
    default: float = 0  # at birth, and in a save from before the field existed
    low: float = -math.inf
    high: float = math.inf
    index: str = ""  # the table whose rows it numbers; that table's length is then its limit
    saved: bool = True  # otherwise it is worked out again on loading


def field(
    about: str = "",
    unit: str = "",
    default: float = 0,
    within: tuple[float, float] = (-math.inf, math.inf),
    *,
    index: str = "",
    saved: bool = True,
) -> Any:
    return Field(about, unit, default, *within, index, saved)


@cache
def fields(record: type) -> dict[str, Field]:
    """A bare annotation is a saved field that starts at 0 and may hold any finite number."""
    return {name: getattr(record, name, Field()) for name in get_type_hints(record)}

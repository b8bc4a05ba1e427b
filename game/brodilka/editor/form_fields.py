"""Reads a level's or a species' schema into what a form needs, so that a new field needs no editor code."""

import math
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

from msgspec import NODEFAULT, inspect

from brodilka.content.level.rules import When
from brodilka.content.models.rig import Rig

Kind = Literal["flag", "whole", "number", "text", "color", "choice", "row", "list", "group", "table"]
SMALLEST_POSITIVE = 0.001  # stands for "above 0" in a range


@dataclass(frozen=True)
class FormField:
    name: str
    kind: Kind = "text"
    help: str = ""
    unit: str = ""
    low: float = -math.inf
    high: float = math.inf  # for text and lists, the greatest length
    optional: bool = False  # it may be None
    default: Any = None
    choices: tuple[str, ...] = ()
    parts: tuple["FormField", ...] = ()  # of a row or a group; a list has one, and a table a key and a value
    schema: Any = None  # of a group
    decimals: int = 2  # that a drag can mean
    title: str = ""  # if not its name

    @property
    def label(self) -> str:
        return (self.title or self.name).strip("_").replace("_", " ").capitalize()

    def blank(self) -> Any:
        """A valid value to start from."""
        if self.kind == "row":
            return tuple(part.blank() for part in self.parts)
        if self.kind == "group":
            return self.schema()
        if self.kind in ("whole", "number"):
            return min(max(0 if self.low <= 0 else 1, self.low), self.high)
        blanks = {"flag": False, "text": "", "color": "#b9ab94", "list": ()}
        return self.choices[0] if self.choices else blanks.get(self.kind, self.default)


@cache
def fields_of(schema: type) -> dict[str, FormField]:
    info: Any = inspect.type_info(schema)
    return {member.name: _describe_member(member) for member in info.fields}


def shared_fields(things: list[Any]) -> list[FormField]:
    """The fields that mean the same in all of the things."""
    first, *others = (fields_of(schema) for schema in dict.fromkeys(map(type, things)))

    def shape(field: FormField | None) -> object:
        return field and (field.kind, field.unit, field.choices, len(field.parts))

    return [it for it in first.values() if all(shape(other.get(it.name)) == shape(it) for other in others)]


def clamped(schema: type, name: str, value: float) -> float:
    field = fields_of(schema)[name]
    return min(max(value, field.low), field.high)


def _describe(field: FormField, kind: inspect.Type) -> FormField:
    match kind:
        case inspect.Metadata():
            text = (kind.extra_json_schema or {}).get("description", field.help)
            return _describe(
                replace(field, help=text, unit=(kind.extra or {}).get("unit", field.unit)), kind.type
            )
        case inspect.UnionType():
            return _describe(replace(field, optional=kind.includes_none), kind.types[0])
        case inspect.BoolType():
            return replace(field, kind="flag")
        case inspect.IntType() | inspect.FloatType():
            low = kind.ge if kind.gt is None else kind.gt + SMALLEST_POSITIVE
            return replace(
                field,
                kind="whole" if isinstance(kind, inspect.IntType) else "number",
                low=-math.inf if low is None else low,
                high=math.inf if kind.le is None else kind.le,
            )
        case inspect.StrType():
            is_color = (kind.pattern or "").startswith("^#")
            return replace(field, kind="color" if is_color else "text", high=kind.max_length or math.inf)
        case inspect.LiteralType():
            return replace(field, kind="choice", choices=tuple(map(str, kind.values)))
        case inspect.TupleType():
            parts = (_describe(FormField("", unit=field.unit), item) for item in kind.item_types)
            return replace(field, kind="row", parts=tuple(parts))
        case inspect.VarTupleType():
            entry = _describe(FormField("", unit=field.unit), kind.item_type)
            return replace(field, kind="list", parts=(entry,), high=kind.max_length or math.inf)
        case inspect.DictType():
            parts = (_describe(FormField("", unit=field.unit), it) for it in (kind.key_type, kind.value_type))
            return replace(field, kind="table", parts=tuple(parts), high=kind.max_length or math.inf)
        case inspect.StructType():
            # Conditions nest without end, and a rig is made by the loader.
            members = () if kind.cls in (When, Rig) else kind.fields
            return replace(field, kind="group", parts=tuple(map(_describe_member, members)), schema=kind.cls)
    raise TypeError(f"the editor has no form for {kind}")


def _describe_member(member: inspect.Field) -> FormField:
    return _describe(
        FormField(member.name, default=None if member.default is NODEFAULT else member.default), member.type
    )

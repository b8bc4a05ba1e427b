"""Makes what a person typed ready for a strict schema: folds letter case, and names unknown words."""

import math
from functools import cache, cached_property
from itertools import chain, repeat
from typing import Any

from msgspec import inspect

from brodilka.core.errors import BadInput, suggest


def tidy(data: Any, schema: type, source: str) -> Any:
    """Fold the case of keys and choices, and reject unknown ones with a suggestion."""
    try:
        return _expected_of(schema).tidy(data)
    except _Mistake as mistake:
        raise BadInput(f"{source}: {mistake.field.lstrip('.') or 'top level'}: {mistake}") from None


class _Mistake(Exception):
    """Its field is spelled on the way out, since a level has many thousands that are right."""

    def __init__(self, problem: str, field: str = "") -> None:
        super().__init__(problem)
        self.field = field


class _Expected:
    """What one place in a file may hold. A union has at most one kind of table, of list and of text."""

    def __init__(self, kind: inspect.Type) -> None:
        self._kinds: list[inspect.Type] = []
        self._folds_case = False
        self._take(kind)

    def tidy(self, value: Any) -> Any:
        if isinstance(value, float):
            if not math.isfinite(value):
                raise _Mistake(f"expected a number, got {value}")
            # Some programs write 20 as 20.0.
            return int(value) if value.is_integer() and abs(value) < 2**53 else value
        if isinstance(value, str):
            return self._tidy_text(value)
        if isinstance(value, list):
            return self._tidy_list(value) if self._items else value
        return self._tidy_table(value) if isinstance(value, dict) else value

    def _take(self, kind: inspect.Type) -> None:
        if isinstance(kind, inspect.Metadata):
            self._folds_case |= bool((kind.extra or {}).get("fold_case"))
            self._take(kind.type)
        elif isinstance(kind, inspect.UnionType):
            for option in kind.types:
                self._take(option)
        else:
            self._kinds.append(kind)

    # These are worked out when first needed, since a schema may hold itself.

    @cached_property
    def _choices(self) -> list[Any]:
        return [word for it in self._kinds if isinstance(it, inspect.LiteralType) for word in it.values]

    @cached_property
    def _items(self) -> list["_Expected"]:
        """The last stands for any further items."""
        for kind in self._kinds:
            if isinstance(kind, inspect.VarTupleType):
                return [_Expected(kind.item_type)]
            if isinstance(kind, inspect.TupleType):
                return list(map(_Expected, kind.item_types))
        return []

    @cached_property
    def _structs(self) -> dict[Any, dict[str, "_Expected"]]:
        """The fields of each, by its tag."""
        structs = (it for it in self._kinds if isinstance(it, inspect.StructType))
        return {it.tag: {field.encode_name: _Expected(field.type) for field in it.fields} for it in structs}

    @cached_property
    def _entry(self) -> tuple["_Expected", "_Expected"] | None:
        """The key and the value of a table whose keys are the user's own."""
        tables = (it for it in self._kinds if isinstance(it, inspect.DictType))
        return next(((_Expected(it.key_type), _Expected(it.value_type)) for it in tables), None)

    def _tidy_text(self, text: str) -> str:
        if not (self._folds_case or self._choices):
            return text
        if (word := text.strip().casefold()) not in self._choices and self._choices:
            raise _Mistake(f'unknown choice "{text}"; {suggest(text, map(str, self._choices))}')
        return word

    def _tidy_list(self, items: list[Any]) -> list[Any]:
        tidied = []
        try:
            for item, expected in zip(items, chain(self._items, repeat(self._items[-1])), strict=False):
                tidied.append(expected.tidy(item))
        except _Mistake as mistake:
            mistake.field = f"[{len(tidied)}]{mistake.field}"
            raise
        return tidied

    def _tidy_table(self, given: dict[Any, Any]) -> dict[Any, Any]:
        table = {str(key).strip().casefold(): item for key, item in given.items()}
        if len(table) < len(given):
            raise _Mistake("two keys differ only in letter case")
        if not (self._structs or self._entry):
            return given
        tag = self._tag_of(table)
        fields, tidied = self._structs.get(tag, {}), {} if tag is None else {"type": tag}
        try:
            for key, item in table.items():
                if key in fields:
                    tidied[key] = fields[key].tidy(item)
                elif self._entry:
                    self._entry[0].tidy(key)
                    tidied[key] = self._entry[1].tidy(item)
                elif key not in tidied:
                    raise _Mistake(f"unknown field; {suggest(key, fields)}")
        except _Mistake as mistake:
            mistake.field = f".{key}{mistake.field}"
            raise
        return tidied

    def _tag_of(self, table: dict[str, Any]) -> str | None:
        if None in self._structs or not self._structs:
            return None
        if (tag := str(table.get("type", "")).strip().casefold()) not in self._structs:
            problem = f'unknown type "{table["type"]}"' if "type" in table else "missing"
            raise _Mistake(f"{problem}; {suggest(tag, map(str, self._structs))}", ".type")
        return tag


@cache
def _expected_of(schema: type) -> _Expected:
    return _Expected(inspect.type_info(schema))

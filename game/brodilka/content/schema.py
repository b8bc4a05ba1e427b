"""Checks parsed JSON or TOML against a typed schema, with messages that name the field and the fix."""

import json
import os
import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np
from msgspec import Meta

from brodilka.content.syntax_errors import json_mistake, toml_mistake
from brodilka.content.tidying import tidy
from brodilka.core.errors import BadInput, NewerFile
from brodilka.core.files import read_bytes

T = TypeVar("T")
MAX_TOML_MEGABYTES = 1

parse_toml = lru_cache(maxsize=64)(tomllib.loads)  # callers share the result, so none may change it


class Schema(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Base of everything read from a user's file."""


def about(description: str, low: float | None = None, high: float | None = None, unit: str = "") -> Meta:
    """A field's help, range and unit, stated once for the loader and the editor's inspector."""
    return Meta(description=description, ge=low, le=high, extra={"unit": unit})


Color = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$", description="A colour, as #rrggbb")]
Name = Annotated[str, Meta(min_length=1, max_length=64, extra={"fold_case": True})]


def parse_json(data: bytes, source: str) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table = dict(pairs)
        if len(table) < len(pairs):
            keys = [key for key, _ in pairs]
            repeated = next(key for key, kept in zip(keys, [*table, None], strict=False) if key != kept)
            raise ValueError(f'"{repeated}" is given twice in one object')
        return table

    try:
        return json.loads(data, object_pairs_hook=without_repeats)
    except UnicodeDecodeError as error:
        raise BadInput(f"{source}: is not Unicode text; save it as UTF-8") from error
    except json.JSONDecodeError as error:
        raise BadInput(f"{source}: is not valid JSON: {json_mistake(error)}") from error
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{source}: is not valid JSON: {error}") from error


def toml_text(path: Path) -> str:
    data = read_bytes(path, MAX_TOML_MEGABYTES)
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        raise BadInput(f"{path}: is not UTF-8 text; save it as UTF-8") from error


def read_toml(path: Path) -> dict[str, Any]:
    if not (text := toml_text(path)).strip():
        raise BadInput(f"{path}: is empty")
    try:
        return parse_toml(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: is not valid TOML: {toml_mistake(error, text)}") from error


def require_version(data: Any, newest: int, source: str) -> None:
    """Refuse a file from a later Brodilka before its unknown fields cause a misleading error."""
    fields = data.items() if isinstance(data, dict) else ()
    version = next((value for key, value in fields if str(key).casefold() == "version"), None)
    if isinstance(version, int | float) and version > newest:
        raise NewerFile(
            f"{source}: version: this file is version {version}, from a newer Brodilka; "
            f"this one reads up to version {newest}"
        )


def convert(data: Any, schema: type[T], source: str) -> T:
    try:
        return msgspec.convert(tidy(data, schema, source), schema)
    except RecursionError as error:
        raise BadInput(f"{source}: is nested too deeply") from error
    except msgspec.ValidationError as error:
        problem, _, field = str(error).partition(" - at `$")
        problem = re.sub(r"`str` matching regex .*", "a colour such as #80c060", problem)
        problem = problem.replace("`float`", "a number").replace("`int`", "a whole number")
        problem = problem.replace("`str`", "text").replace("`", "").replace("Object missing", "missing")
        field = _spell_out(field.rstrip("`"), data, schema, source)
        raise BadInput(
            f"{source}: {field + ': ' if field else ''}{problem[0].lower()}{problem[1:]}"
        ) from error


def checked(value: Any, schema: type[T], source: str) -> T:
    """A value that a program made, put through the checks that a file gets. NumPy's numbers become plain."""

    def plain(unusual: Any) -> Any:
        if isinstance(unusual, np.generic | np.ndarray):
            return unusual.tolist()
        return os.fspath(unusual) if isinstance(unusual, os.PathLike) else repr(unusual)

    data = msgspec.to_builtins(value, enc_hook=plain)
    try:
        return msgspec.convert(data, schema)
    except msgspec.ValidationError:  # the slower way folds case and whole floats, and words the error
        return convert(json.loads(json.dumps(data)), schema, source)


def spelled_out(value: Any) -> Any:
    """Plain data with every default written in, so that it means the same after a default changes."""
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        entries = zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
        tag = {config.tag_field: config.tag} if config.tag else {}
        return tag | {name: spelled_out(item) for name, item in entries}
    if isinstance(value, dict):
        return {key: spelled_out(item) for key, item in value.items()}
    if isinstance(value, tuple | list) and value and isinstance(value[0], msgspec.Struct):
        return list(map(spelled_out, value))
    return value


def _spell_out(field: str, data: Any, schema: type, source: str) -> str:
    """msgspec writes [...] for a table's key; find the key by trying each entry alone."""
    before, gap, after = field.partition("[...]")
    if not gap or "[" in before:
        return field.lstrip(".")
    data = tidy(data, schema, source)
    table = data
    for key in before.strip(".").split("."):
        table = table[key]
    entries = dict(table)
    for key, value in entries.items():
        table.clear()
        table[key] = value
        try:
            msgspec.convert(data, schema)
        except msgspec.ValidationError:
            return _spell_out(f"{before}.{key}{after}", data, schema, source)
    return field.lstrip(".")

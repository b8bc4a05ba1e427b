"""Cuts a TOML text into its headers, its `key = value` statements and the lines between them."""

import re
import tomllib
from functools import lru_cache
from typing import Any, NamedTuple

from brodilka.content.level.references import folded
from brodilka.content.schema import parse_toml

Keys = tuple[str | int, ...]  # a number is a place in a list

_KEY = r"""(?:[^="'\]]|"(?:\\.|[^"\\])*"|'[^']*')+?"""
_HEAD = re.compile(rf"(\s*\[*\s*)({_KEY})(\s*(?:\]|=[ \t]*))")


class Statement(NamedTuple):
    text: str
    keys: Keys  # from the top of the file; none for a comment or a blank line
    table: Keys  # of the header that it is, or stands under

    @property
    def is_header(self) -> bool:
        return bool(self.keys) and self.keys == self.table

    def is_under(self, keys: Keys) -> bool:
        return bool(self.keys) and self.keys[: len(keys)] == keys

    def split(self) -> tuple[str, str]:
        """Up to its value, and from there on."""
        end = _head(self.text).end()
        return self.text[:end], self.text[end:]

    def with_key(self, key: str) -> str:
        start, end = _head(self.text).span(2)
        return self.text[:start] + key + self.text[end:]


def as_spelled(text: str, keys: Keys) -> Keys:
    """The loader ignores letter case, but refuses a file that spells one key in two ways."""
    spelled: list[str | int] = []
    data: Any = parse_toml(text)
    for key in keys:
        if isinstance(key, int):
            data = data[key] if isinstance(data, list) and key < len(data) else None
        else:
            table = data if isinstance(data, dict) else {}
            key = next((name for name in table if folded(name) == key), key)
            data = table.get(key)
        spelled.append(key)
    return tuple(spelled)


@lru_cache(maxsize=16)
def statements_of(text: str) -> tuple[Statement, ...]:
    """The text must be valid. Their texts add up to it, with a line's end after the last."""
    statements, pending = [], ""
    table: Keys = ()
    lengths: dict[Keys, int] = {}  # of each list of tables so far
    for line in text.removesuffix("\n").split("\n"):
        pending += f"{line}\n"
        if not _is_whole(pending):
            continue
        keys: Keys = ()
        if (start := pending.lstrip()).startswith("["):
            table = ()
            for at, name in enumerate(names := _names(pending), 1):
                table += (name,)
                if at == len(names) and start.startswith("[["):
                    lengths[table] = lengths.get(table, 0) + 1
                table += (lengths[table] - 1,) if table in lengths else ()
            keys = table
        elif start and not start.startswith("#"):
            keys = (*table, *_names(pending))
        statements.append(Statement(pending, keys, table))
        pending = ""
    return tuple(statements)


def _head(text: str) -> re.Match[str]:
    head = _HEAD.match(text)
    assert head, text
    return head


@lru_cache(maxsize=4096)
def _is_whole(text: str) -> bool:
    if text.rstrip().endswith(",") and "#" not in text:  # spares a long list being read at each of its lines
        return False
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


@lru_cache(maxsize=4096)
def _names(text: str) -> tuple[str, ...]:
    names: list[str] = []
    nested: Any = tomllib.loads(f"{_head(text)[2]} = 0")
    while nested:
        ((name, nested),) = nested.items()
        names.append(name)
    return tuple(names)

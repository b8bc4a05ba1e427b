"""Changes one thing in a TOML text, and leaves the comments, the order and the spelling of all the rest.

tomlkit is given one statement at a time. Given the whole file, it would take too long for a drag, and would
put a new key below the comment on the next table.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import Array, InlineTable, Item, Table

from brodilka.content.level.references import folded
from brodilka.editor.workshop.statements import Keys, Statement, as_spelled, statements_of

LONGEST_LINE = 110  # a longer list of tables gets a line for each


class Entry(NamedTuple):
    """Of an inline table."""

    keys: Keys
    spelling: str
    item: Item


def with_value(text: str, keys: Keys, value: Any, headers: Mapping[str, int] = {}) -> str:
    """None removes it, and a place one past the end of a list adds to that.

    `headers` has the top-level tables that are written with headers, in order, and how many keys those have.
    """
    statements, keys = list(statements_of(text)), as_spelled(text, keys)
    texts = [statement.text for statement in statements]
    for at, statement in enumerate(statements):
        if statement.keys and not statement.is_header and keys[: len(statement.keys)] == statement.keys:
            inner = keys[len(statement.keys) :]
            texts[at] = "" if value is None and not inner else _edited(statement, inner, value)
            return _joined(texts, statements)
    under = [at for at, statement in enumerate(statements) if statement.is_under(keys)]
    for at in under:
        texts[at] = ""
    if value is None:
        return _joined(texts, statements)
    if isinstance(keys[-1], int):  # in a list of tables that have headers
        at = under[0] if under else _end_of(statements, keys[:-1])
        texts.insert(at, "\n" * (not under) + f"[[{_dotted(keys)}]]\n{_lines((), value)}")
        return "".join(texts)
    return _inserted(_joined(texts, statements), keys, value, headers)


def renamed(text: str, keys: Keys, name: str) -> str:
    """The last of the keys gets another name."""
    texts, keys = [], as_spelled(text, keys)
    for statement in statements_of(text):
        own = 0 if statement.is_header else len(statement.table)
        if statement.is_under(keys) and own < len(keys):
            texts.append(statement.with_key(_dotted((*keys[:-1], name, *statement.keys[len(keys) :])[own:])))
        elif statement.keys and not statement.is_header and keys[: len(statement.keys)] == statement.keys:
            texts.append(_edited(statement, keys[len(statement.keys) :], _Name(name)))
        else:
            texts.append(statement.text)
    return "".join(texts)


def written(value: Any, *, wraps: bool = False) -> str:
    """In the style of the bundled files."""
    if isinstance(value, dict):
        return _braced([f"{key} = {written(item)}" for key, item in _pairs((), value)])
    if isinstance(value, list | tuple):
        line = f"[{', '.join(map(written, value))}]"
        if wraps and len(line) > LONGEST_LINE and isinstance(value[0], dict):
            return "[\n" + "".join(f"  {written(item)},\n" for item in value) + "]"
        return line
    is_whole = isinstance(value, float) and value.is_integer()
    return tomlkit.item(int(value) if is_whole else value).as_string()


class _Name(str):
    """In place of a value, it renames the key."""


def _edited(statement: Statement, keys: Keys, value: Any) -> str:
    (entry,), (head, rest) = _entries(tomlkit.parse(statement.text).body), statement.split()
    after = rest[len(entry.item.as_string()) :]
    new = _changed(entry.item, keys, value) if keys else written(value, wraps=True)
    return head + new + after


def _changed(item: Any, keys: Keys, value: Any) -> str:
    if not keys:
        return written(value)
    if isinstance(item, Array) and isinstance(at := keys[0], int):
        if value is None and len(keys) == 1:
            del item[at]
        elif at == len(item):
            item.append(tomlkit.value(written(value)))
        else:
            item[at] = tomlkit.value(_changed(item[at], keys[1:], value))
        return item.as_string()
    pairs, found = [], False
    for entry in _entries(item.value.body) if isinstance(item, InlineTable) else ():
        spelling, text = entry.spelling, entry.item.as_string()
        if entry.keys[: len(keys)] == keys and isinstance(value, _Name):
            spelling = _dotted((*keys[:-1], str(value), *entry.keys[len(keys) :]))
        elif entry.keys[: len(keys)] == keys and (value is None or entry.keys != keys):
            continue
        elif keys[: len(entry.keys)] == entry.keys:
            text, found = _changed(entry.item, keys[len(entry.keys) :], value), True
        pairs.append(f"{spelling} = {text}")
    if not (found or value is None or isinstance(value, _Name)):
        pairs.append(f"{_dotted(keys)} = {written(value)}")
    return _braced(pairs)


def _entries(body: list[tuple[Any, Item]], keys: Keys = (), spelling: str = "") -> Iterator[Entry]:
    """tomlkit keeps a dotted key as tables within tables."""
    for key, item in body:
        if key is not None:
            inner, spelled = (*keys, key.key), spelling + key.as_string().strip()
            if isinstance(item, Table):
                yield from _entries(item.value.body, inner, f"{spelled}.")
            else:
                yield Entry(inner, spelled, item)


def _inserted(text: str, keys: Keys, value: Any, headers: Mapping[str, int]) -> str:
    """A key that the text lacks goes beside its nearest kin, under a new header if it should have one."""
    table = folded(str(keys[0]))
    header = headers.get(table, 0)
    statements = list(statements_of(text)) if text else []
    texts = [statement.text for statement in statements]
    homes = [it.keys for it in statements if it.is_header and keys[: len(it.keys)] == it.keys]
    home = max(homes, key=len, default=())
    if any(it.is_header and it.is_under(keys[: len(home) + 1]) for it in statements):
        header = max(header, len(keys) - 1)  # dotted keys cannot add to a table that headers made
    wanted = keys[:header]
    is_dotted = any(it.is_under(wanted) and len(it.table) < len(wanted) for it in statements)
    if len(home) < header <= len(keys) - (not isinstance(value, dict)) and not is_dotted:
        near = (wanted[:length] for length in range(header, 0, -1))
        family = next((it for it in near if any(one.table[: len(it)] == it for one in statements)), ())
        at = _end_of(statements, family) if family else _place_for(statements, table, list(headers))
        texts.insert(at, f"\n[{_dotted(wanted)}]\n{_lines(keys[header:], value)}")
        return "".join(texts)
    beside = [
        (_shared(it.keys, keys), at) for at, it in enumerate(statements) if it.keys and it.table == home
    ]
    first = next((at for at, it in enumerate(statements) if not it.text.lstrip().startswith("#")), len(texts))
    texts.insert(max(beside)[1] + 1 if beside else first, _lines(keys[len(home) :], value))
    return "".join(texts)


def _place_for(statements: list[Statement], table: str, order: list[str]) -> int:
    """Above the first of the tables that come later, and above its comment."""
    later = order[order.index(table) + 1 :] if table in order else []
    end = next(
        (at for at, it in enumerate(statements) if it.is_header and it.keys[0] in later), len(statements)
    )
    return 1 + max((at for at in range(end) if statements[at].keys), default=end - 1)


def _shared(keys: Keys, others: Keys) -> int:
    return next((at for at, (a, b) in enumerate(zip(keys, others, strict=False)) if a != b), len(keys))


def _end_of(statements: list[Statement], keys: Keys) -> int:
    """Just after the last statement of the last table under these keys."""
    return 1 + max(at for at, it in enumerate(statements) if it.keys and it.table[: len(keys)] == keys)


def _lines(keys: Keys, value: Any) -> str:
    pairs = [(_dotted(keys), value)] if keys else _pairs((), value)
    return "".join(f"{key} = {written(item, wraps=True)}\n" for key, item in pairs)


def _pairs(keys: Keys, table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Reasons are written as people write them, as `when.NAME`."""
    for key, item in table.items():
        if key == "when" and isinstance(item, dict) and item:
            yield from _pairs((*keys, key), item)
        else:
            yield _dotted((*keys, key)), item


def _dotted(keys: Keys) -> str:
    return ".".join(tomlkit.key(key).as_string() for key in keys if isinstance(key, str))


def _braced(pairs: list[str]) -> str:
    return f"{{ {', '.join(pairs)} }}" if pairs else "{}"


def _joined(texts: list[str], statements: list[Statement]) -> str:
    """A table that goes takes the blank line above it along."""
    for at, statement in enumerate(statements):
        if at and statement.is_header and not texts[at] and re.fullmatch(r"\s*", texts[at - 1]):
            texts[at - 1] = ""
    return "".join(texts)

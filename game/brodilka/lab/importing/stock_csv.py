"""Parses the CSV scenes of Ursina's stock editor. Its cells are Python source; here they are only data."""

import colorsys
import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from PIL import ImageColor

from brodilka.content.level.files import MAX_LEVEL_MEGABYTES
from brodilka.content.level.objects import MAX_OBJECTS
from brodilka.core.arrays import Floats
from brodilka.core.errors import BadInput
from brodilka.core.files import read_bytes

HUES = (
    "red", "orange", "yellow", "lime", "green", "turquoise", "cyan", "azure", "blue", "violet",
    "magenta", "pink",
)  # fmt: skip
NAMED_COLORS = {name: f"hsv({30 * step}, 100%, 100%)" for step, name in enumerate(HUES)} | {
    "smoke": "whitesmoke", "light_gray": "silver", "dark_gray": "#404040", "peach": "peachpuff",
}  # fmt: skip  # Ursina's other names are the web's
MAX_NUMBER = 1e6


@dataclass
class Entity:
    """One row, with the stock editor's defaults for its empty cells."""

    line: int
    kind: str
    name: str = ""
    parent: str = ""
    model: str = ""
    texture: str = ""
    shader: str = ""
    enabled: bool = True
    color: Floats | None = None
    position: Floats = field(default_factory=lambda: np.zeros(3))
    rotation: Floats = field(default_factory=lambda: np.zeros(3))
    scale: Floats = field(default_factory=lambda: np.ones(3))
    origin: Floats = field(default_factory=lambda: np.zeros(3))
    points: Floats | None = None
    wall_height: float = 1
    subdivisions: float = 0
    smoothing_distance: float = 0.1


def read_entities(path: Path) -> list[Entity]:
    try:
        text = read_bytes(path, MAX_LEVEL_MEGABYTES).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{path}: line {line}: is not UTF-8 text; save it as UTF-8") from error
    text = io.StringIO(text, newline=None).read()
    header = re.search(r'(?im)(?:^|([;,\t]))[ "]*class[ "]*(?:([;,\t])|$)', text)
    if not header:
        raise BadInput(f'{path}: is not a scene of Ursina\'s editor in UTF-8: it has no "class" column')
    lines_above = text.count("\n", 0, header.start())
    rows = csv.reader(list(io.StringIO(text))[lines_above:], delimiter=header[1] or header[2] or ";")
    try:
        return list(_entities(((lines_above + rows.line_num, row) for row in rows), path))
    except csv.Error as error:
        raise BadInput(f"{path}: line {lines_above + rows.line_num}: {error}") from error


def _entities(rows: Iterator[tuple[int, list[str]]], path: Path) -> Iterator[Entity]:
    columns = ["_".join(_word(name).casefold().split()) for name in next(rows)[1]]
    filled = ((line, row) for line, row in rows if "".join(row).strip())
    for count, (line, row) in enumerate(filled):
        if count == MAX_OBJECTS:
            raise BadInput(f"{path}: line {line}: a level holds at most {MAX_OBJECTS:,} objects")
        if "".join(row[len(columns) :]).strip():
            raise BadInput(f"{path}: line {line}: has more cells than the header has names")
        values: dict[str, Any] = {"class": ""}
        for column, cell in zip(columns, row, strict=False):
            if column in PARSERS and (word := _word(cell)):
                try:
                    values[column] = PARSERS[column](word)
                except ValueError as error:
                    raise BadInput(f'{path}: line {line}: {column}: cannot read "{word[:60]}"') from error
        yield Entity(line, values.pop("class") or "Entity", **values)


def _word(cell: str) -> str:
    return cell.strip(" \t\xa0'\"")


def _name(word: str) -> str:
    """The editor writes None as False."""
    return "" if word.casefold() in ("none", "false") else word.casefold()


def _numbers(word: str) -> Floats:
    numbers = np.array(re.sub(r"(?i)vec[234]|[][()]", "", word).rstrip(", ").split(","), float)
    if not (np.abs(numbers) < MAX_NUMBER).all():
        raise ValueError(word)
    return numbers


def _vector(word: str, missing: float = 0) -> Floats:
    numbers = _numbers(word)
    return (np.append(numbers, missing) if len(numbers) == 2 else numbers).reshape(3)


def _scale(word: str) -> Floats:
    return _vector(word, missing=1) if "," in word else _numbers(word).repeat(3)


def _color(word: str) -> Floats:
    name = word.casefold().removeprefix("color.")
    if call := re.fullmatch(r"(color|hsv|rgba?(32)?)(\(.*\))", name):
        first, second, third = numbers = _numbers(call[3])[:3]
        if call[1] == "hsv":
            return np.array(colorsys.hsv_to_rgb(first / 360 % 1, second, third))
        return numbers / (255 if call[2] or numbers.max() > 1 else 1)
    return np.array(ImageColor.getrgb(NAMED_COLORS.get(name, name))[:3]) / 255


PARSERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("class", "name"), str),
    **dict.fromkeys(("parent", "model", "texture", "shader"), _name),
    **dict.fromkeys(("position", "rotation", "origin"), _vector),
    **dict.fromkeys(
        ("wall_height", "subdivisions", "smoothing_distance"), lambda word: _numbers(word).item()
    ),
    "enabled": lambda word: bool(_name(word)),
    "scale": _scale,
    "color": _color,
    "points": lambda word: _numbers(word).reshape(-1, 3),
}

"""Heads, bodies and shells: what each looks like and what it adds to a creature's traits."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from brodilka.content.models.format import Model
from brodilka.content.schema import Schema, about, convert, read_toml, require_version
from brodilka.content.species.traits import TRAIT_RANGES
from brodilka.core.errors import BadInput, suggest

PARTS_VERSION = 1
SLOTS = ("head", "body", "shell")
Amounts = dict[str, Annotated[float, Meta(ge=-100_000, le=100_000)]]
Glow = Annotated[float, about("How far it lights the dark", 0, 10, "m")]


class Part(Schema, frozen=True, kw_only=True):
    weight: Annotated[float, about("How common it is, beside the others of its slot", 0.001, 1000)] = 1
    adds: Annotated[Amounts, about("Added to the species' traits")] = {}  # noqa: RUF012
    mass: Annotated[float, about("Added to the species' mass", 0, 100_000)] = 0
    glow: Glow = 0
    model: Model = Model()

    def __post_init__(self) -> None:
        if self.model.file or self.model.rig:
            raise ValueError("a part is made of shapes; a glTF file can only be a whole creature's model")


Choices = Annotated[dict[str, Part], Meta(min_length=1, max_length=64)]


class Parts(Schema, frozen=True, kw_only=True):
    version: Annotated[int, Meta(ge=1)] = PARTS_VERSION
    head: Choices
    body: Choices
    shell: Choices


def load_parts(path: Path) -> Parts:
    data = read_toml(path)
    require_version(data, PARTS_VERSION, str(path))
    parts = convert(data, Parts, str(path))
    for slot in SLOTS:
        for name, part in getattr(parts, slot).items():
            require_trait_names(part.adds, f"{path}: {slot}.{name}.adds")
    return parts


def require_trait_names(amounts: Amounts, where: str) -> None:
    for trait in amounts:
        if trait not in TRAIT_RANGES:
            raise BadInput(f"{where}.{trait}: unknown trait; {suggest(trait, TRAIT_RANGES)}")

"""Reads the material files that an OBJ names."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from brodilka.content.meshes.mesh import Sampler
from brodilka.content.meshes.surfaces import Companions, Texture
from brodilka.core.errors import BadInput

# Only before a space, since 3ds Max writes names such as "Material #25".
COMMENT = re.compile(r"\s#(\s.*)?$")
MAP_OPTION = re.compile(r"(?i)-(type|imfchan) \w+ |-([a-z]+)((?: (?:on|off|[-+]?[.\d]+(?:e[-+]?\d+)?))+) ")


@dataclass
class Material:
    folder: str = ""  # of its file, from the OBJ
    color: tuple[float, ...] | None = None
    picture: str | None = None
    scale: tuple[float, ...] = (1, 1)
    offset: tuple[float, ...] = (0, 0)
    sampler: Sampler = Sampler()  # noqa: RUF009

    def texture(self, companions: Companions) -> Texture | None:
        if self.picture is None:
            return None
        try:
            return companions.texture(self.picture, companions.read(self.folder + self.picture))
        except BadInput as error:
            companions.leave_out(f"a texture: {error}")
            return None


def text_of(data: bytes) -> str:
    """The formats name no encoding. Bytes that are not UTF-8 are kept, so that different names stay so."""
    return data.decode("utf-8-sig", errors="surrogateescape")


def name_in(line: str) -> str:
    """All that follows a line's keyword."""
    return " ".join(COMMENT.sub("", line).split()[1:])


class Library:
    def __init__(self, files: list[str], companions: Companions) -> None:
        self._companions = companions
        self._materials: dict[str, Material] = {}
        for file in dict.fromkeys(files):
            try:
                self._materials = self._read(file) | self._materials
            except BadInput as error:
                companions.leave_out(f"materials: {error}")
        self._alike = defaultdict(list)
        for name, material in self._materials.items():
            self._alike[name.casefold()].append(material)

    def find(self, name: str) -> Material:
        """Letter case matters only where it tells two materials apart."""
        if name in self._materials:
            return self._materials[name]
        if len(alike := self._alike[name.casefold()]) == 1:
            return alike[0]
        if name and self._materials:
            self._companions.leave_out(f'the material "{name}": no material file defines it')
        return Material()

    def _read(self, file: str) -> dict[str, Material]:
        text = text_of(self._companions.read(file))
        if "\0" in text:
            raise BadInput(f"{file} is not UTF-8 text; save it as UTF-8")
        materials, material = {}, Material()
        for number, line in enumerate(text.splitlines(), 1):
            keyword, *words = line.partition("#")[0].lower().split() or [""]
            try:
                if keyword == "newmtl":
                    materials[name_in(line)] = material = Material(re.sub(r"[^\\/]*$", "", file))
                elif keyword == "kd":
                    red, green, blue = _numbers(words * 3 if len(words) == 1 else words[:3])
                    material.color = red, green, blue
                elif keyword == "map_kd":
                    _read_map(name_in(line), material)
            except ValueError:
                self._companions.leave_out(f'{file}: line {number}: cannot read "{line.strip()[:60]}"')
        if not materials:
            raise BadInput(f"{file} defines none")
        return materials


def _read_map(text: str, material: Material) -> None:
    while option := MAP_OPTION.match(text):
        name, words, text = (option[2] or "").lower(), (option[3] or "").lower().split(), text[option.end() :]
        if name == "s":
            material.scale = (*_numbers(words), 1)[:2]
        elif name == "o":
            material.offset = (*_numbers(words), 0)[:2]
        elif name == "clamp" and words == ["on"]:
            material.sampler = Sampler("clamp", "clamp")
    material.picture = text.strip('"')


def _numbers(words: list[str]) -> list[float]:
    if not np.isfinite(numbers := list(map(float, words))).all():
        raise ValueError(words)
    return numbers

"""Copies the licence of everything that an export bundles."""

import os
import platform
import re
import shutil
import sys
from collections.abc import Iterable
from importlib.metadata import Distribution, PackagePath, distributions
from pathlib import Path

from brodilka.core.version import VERSION

LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|authors", re.IGNORECASE)
CODE = (".py", ".pyc", ".pyi", ".so", ".pyd")
INTRODUCTION = f"""This game was made with Brodilka {VERSION}, and includes the software below.
The licences of each are in the folder of its name.
"""
# Its wheel has these built in, and comes without their texts.
INSIDE_PANDA = """
Panda3D includes Bullet and zlib (Zlib), OpenAL Soft (LGPL-2.0-or-later, in its own file libp3openal_audio,
whose source is at https://openal-soft.org), FreeType (FTL), HarfBuzz and libsquish (MIT), libpng, libjpeg,
libtiff and OpenSSL (each its own licence), and OpenEXR, Ogg, Vorbis and Opus (BSD-3-Clause).
"""


def write_licences(sources: Iterable[str], folder: Path) -> None:
    """`sources` are the bundled files, where they are installed."""
    bundled = set(map(os.path.normpath, sources))
    lines = {"Python": f"Python {platform.python_version()}: PSF-2.0, https://www.python.org"}
    (folder / "Python").mkdir(parents=True)
    places = Path(os.__file__).with_name("LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")
    shutil.copy(next(filter(Path.is_file, places), places[0]), folder / "Python")
    for package in distributions():
        files = {file: os.path.normpath(str(file.locate())) for file in package.files or ()}
        if bundled.isdisjoint(files.values()) or (name := package.name) in (*lines, "brodilka"):
            continue
        lines[name] = f"{name} {package.version}: {_summary(package)}"
        (folder / name).mkdir()
        for file, source in files.items():
            if _is_licence(file) and Path(source).is_file():  # a system's packager may have moved it
                inner = [part for part in file.parts[1:-1] if part != "licenses"]
                (place := folder.joinpath(name, *inner)).mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, place / file.name)
        if not any((folder / name).iterdir()):  # its own description is then all that states its terms
            (folder / name / "METADATA.txt").write_text(package.read_text("METADATA") or "", "utf-8")
    index = [INTRODUCTION, *sorted(lines.values(), key=str.casefold), INSIDE_PANDA]
    (folder / "README.txt").write_text("\n".join(index), "utf-8")


def _is_licence(file: PackagePath) -> bool:
    return bool(LICENCE_FILE.search(str(file))) and file.suffix not in CODE and ".." not in file.parts


def _summary(package: Distribution) -> str:
    def values(key: str) -> list[str]:
        return package.metadata.get_all(key) or []

    classified = [it.rpartition(":: ")[2] for it in values("Classifier") if it.startswith("License")]
    terms = [*values("License-Expression"), *classified, *values("License"), "see its folder"]
    pages = [*values("Home-page"), *(it.rpartition(", ")[2] for it in values("Project-URL"))]
    return ", ".join([terms[0].strip().partition("\n")[0], *pages[:1]])

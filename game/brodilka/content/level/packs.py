"""The pack: a zip of levels and all that they name. This reads one, trusting nothing in it."""

import hashlib
import io
import itertools
import json
import os
import re
import struct
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import Annotated, NamedTuple

from msgspec import Meta

from brodilka.content.schema import Schema, convert, parse_json, require_version
from brodilka.core.caches import cache_root
from brodilka.core.errors import BadInput
from brodilka.core.files import MEGABYTE, read_bytes, write_atomically
from brodilka.core.words import folded_name

PACK_VERSION, PACK_SUFFIX, MANIFEST = 1, ".brodilka", "pack.manifest"
MAX_PACK_MEGABYTES, MAX_PACK_FILES = 512, 4_000  # unpacked
MAX_INDEX_BYTES = 1024 * MAX_PACK_FILES
DATA_SUFFIXES = (".json", ".toml", ".obj", ".mtl", ".gltf", ".glb", ".bin", ".png")
# What some system reads as another place, or as a device.
UNSAFE = re.compile(
    r'[\x00-\x1f\ud800-\udfff<>:"/\\|?*]|^\.|[. ]$|^(con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$) *(?=\.|$)',
    re.IGNORECASE,
)
PACK_ID = "^[0-9a-f]{24}$"
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, struct.error, ValueError, EOFError, OverflowError, RuntimeError)


class Manifest(Schema, frozen=True, kw_only=True):
    version: Annotated[int, Meta(ge=1)]
    level: str  # the first


class Pack(NamedTuple):
    level: str
    files: dict[str, bytes]


def is_pack(path: Path) -> bool:
    return path.suffix.casefold() == PACK_SUFFIX


def packs_folder() -> Path:
    return cache_root() / "packs"


def pack_id(level_path: Path) -> str | None:
    """Of the pack that a level is played from, if it is."""
    folder = level_path.parent
    return folder.name if folder.parent == packs_folder() and re.match(PACK_ID, folder.name) else None


def unpack_to_play(path: Path) -> Path:
    """The first level, in a folder named after the pack's bytes, so that a moved pack keeps its saves."""
    data = read_bytes(path, MAX_PACK_MEGABYTES)
    pack, folder = _decode(data, path), packs_folder() / hashlib.sha256(data).hexdigest()[:24]
    for name, content in pack.files.items():
        if not _holds(folder / name, content):
            write_atomically(folder / name, content, quick=True)
    return folder / pack.level


def unpack_to_edit(path: Path, parent: Path) -> Path:
    """The first level, in a new folder, or in one from before in which nothing was changed."""
    pack, stem = _decode(read_bytes(path, MAX_PACK_MEGABYTES), path), UNSAFE.sub("_", path.stem[:60])
    for number in itertools.count(1):
        folder = parent / (stem if number == 1 else f"{stem} {number}")
        if not os.path.lexists(folder):
            for name, content in pack.files.items():
                write_atomically(folder / name, content, quick=True)
            break
        if all(_holds(folder / name, content) for name, content in pack.files.items()):
            break
    return folder / pack.level


def encode_pack(pack: Pack, path: Path) -> bytes:
    """The same files give the same bytes."""
    files = {MANIFEST: json.dumps({"version": PACK_VERSION, "level": pack.level}).encode(), **pack.files}
    require_within_limits(len(files), sum(map(len, files.values())), path)
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def require_within_limits(count: int, size: int, path: Path) -> None:
    if count > MAX_PACK_FILES:
        raise BadInput(f"{path}: a pack holds at most {MAX_PACK_FILES:,} files")
    if size > MAX_PACK_MEGABYTES * MEGABYTE:
        raise BadInput(f"{path}: a pack unpacks to at most {MAX_PACK_MEGABYTES} MB")


def _decode(data: bytes, path: Path) -> Pack:
    try:
        _require_short_index(data, path)
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
            require_within_limits(len(entries), sum(entry.file_size for entry in entries), path)
            if MANIFEST not in archive.namelist():
                raise ValueError(f"it has no {MANIFEST}")
            parsed = parse_json(_content(archive, archive.getinfo(MANIFEST))[:MEGABYTE], str(path))
            require_version(parsed, PACK_VERSION, str(path))
            manifest = convert(parsed, Manifest, str(path))
            entries = [entry for entry in entries if entry.filename != MANIFEST]
            _require_plain_names([entry.filename for entry in entries], path)
            files = {entry.filename: _content(archive, entry) for entry in entries}
    except BadInput:
        raise
    except ZIP_ERRORS as error:
        raise BadInput(f"{path}: is not a Brodilka pack, or is damaged: {error}") from error
    if manifest.level not in files or "/" in manifest.level:
        raise BadInput(f'{path}: is damaged: its level "{manifest.level}" is not in it')
    return Pack(manifest.level, files)


def _require_short_index(data: bytes, path: Path) -> None:
    """`zipfile` reads the whole index before anything can be counted."""
    if (end := data.rfind(b"PK\5\6")) >= 0:
        is_zip64 = data[max(end - 20, 0) : end].startswith(b"PK\6\7")
        if is_zip64 or struct.unpack_from("<I", data, end + 12)[0] > MAX_INDEX_BYTES:
            require_within_limits(MAX_PACK_FILES + 1, 0, path)


def _require_plain_names(names: list[str], path: Path) -> None:
    for name in names:
        parts = name.split("/")
        if len(parts) > 2 or any(not part or UNSAFE.search(part) for part in parts):
            raise BadInput(f"{path}: is refused: {name!r} is not a plain name within the pack")
        if PurePosixPath(name).suffix.casefold() not in DATA_SUFFIXES:
            raise BadInput(f"{path}: is refused: {name!r} is not a level, a species, a mesh or a picture")
    if len(set(map(folded_name, names))) < len(names):
        raise BadInput(f"{path}: is refused: two of its files have one name")


def _content(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Only these methods stop at the size that the index states."""
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{entry.filename} is compressed in an unknown way")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)


def _holds(path: Path, content: bytes) -> bool:
    try:
        return path.stat().st_size == len(content) and path.read_bytes() == content
    except OSError:
        return False

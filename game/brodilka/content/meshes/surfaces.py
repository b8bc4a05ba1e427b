"""What the mesh readers share: the surfaces they return, their limits, and the files that a mesh names."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from brodilka.content.meshes.mesh import MAX_TRIANGLES, Sampler
from brodilka.core.arrays import Floats, Ints
from brodilka.core.errors import BadInput
from brodilka.core.files import MEGABYTE, locate, read_bytes

MAX_MESH_MEGABYTES = 256  # of a mesh file, and again of all the files that it names
MAX_TEXTURE_SIDE = 8192  # pixels
KEPT_TEXTURE_SIDE = 2048  # pixels; larger textures are shrunk
MAX_TEXTURES = 128
PICTURE_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "TIFF", "DDS", "TGA")

Texture = NDArray[np.uint8]


class Surface(NamedTuple):
    """Triangles of one material, in the file's own axes, wound anticlockwise from outside."""

    triangles: Floats  # (n, 3, 3)
    colors: Floats  # (n, 3, 3)
    uvs: Floats  # (n, 3, 2)
    texture: Texture | None
    sampler: Sampler
    owner: int | Ints = 0  # for all or for each; triangles of different owners never join into one solid


def require_triangle_limit(count: int, path: Path) -> None:
    if count > MAX_TRIANGLES:
        raise BadInput(f"{path}: has {count:,} triangles; the limit is {MAX_TRIANGLES:,}")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        with np.errstate(all="ignore"):
            yield
    except BadInput:
        raise
    except Exception as error:  # JSON of the wrong shape, or bad Draco data, raises whatever it runs into
        raise BadInput(f"{path}: is damaged: {type(error).__name__}: {error}") from error


def readable(text: str) -> str:
    """For a message that quotes bytes which were not UTF-8."""
    return text.encode(errors="replace").decode()


@dataclass
class Companions:
    """The materials, buffers and textures that one mesh file names. They come from the disk only."""

    path: Path
    left_out: list[str]
    files: dict[Path, bytes] = field(default_factory=dict)
    textures: dict[bytes, Texture | None] = field(default_factory=dict)

    def leave_out(self, what: str) -> None:
        if (what := readable(what)) not in self.left_out:
            self.left_out.append(what)

    def read(self, reference: str) -> bytes:
        """Exporters often write the path on the author's machine, so the bare name is tried too."""
        if re.match(r"[a-z][a-z0-9+.-]+://|[\\/]{2}", reference, re.IGNORECASE):
            raise BadInput(f"{reference} is a network address; put the file beside {self.path.name}")
        for name in (reference, re.split(r"[\\/]", reference)[-1]):
            if (path := locate(self.path.parent, name)).is_file():
                if path not in self.files:
                    size = sum(map(len, self.files.values()), path.stat().st_size)
                    if size > MAX_MESH_MEGABYTES * MEGABYTE:
                        raise BadInput(f"{reference} takes the named files past {MAX_MESH_MEGABYTES} MB")
                    self.files[path] = read_bytes(path, MAX_MESH_MEGABYTES)
                return self.files[path]
        raise BadInput(f"{reference} is missing")

    def texture(self, name: str, data: bytes) -> Texture | None:
        """The same picture gives the same array, so that its surfaces are drawn together."""
        if data not in self.textures:
            if len(self.textures) == MAX_TEXTURES:
                self.leave_out(f"textures beyond the limit of {MAX_TEXTURES}")
                return None
            self.textures[data] = self._decoded(name, data)
        return self.textures[data]

    def _decoded(self, name: str, data: bytes) -> Texture | None:
        try:
            with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
                image = Image.open(io.BytesIO(data), formats=PICTURE_FORMATS)
            if max(image.size) <= MAX_TEXTURE_SIDE:
                return _pixels(image)
        except Image.DecompressionBombError:
            pass
        except (OSError, ValueError, SyntaxError):
            self.leave_out(f"a texture: {name} is damaged, or not a PNG, JPEG, WebP, BMP, TIFF, DDS or TGA")
            return None
        self.leave_out(f"a texture: {name} is larger than the limit of {MAX_TEXTURE_SIDE} pixels a side")
        return None


def _pixels(image: Image.Image) -> Texture:
    if image.mode.startswith(("I", "F")):  # Pillow would clip deep greys to 255, not scale them
        greys = np.asarray(image) * (255 if image.mode == "F" else 255 / 65535)
        image = Image.fromarray(greys.round().clip(0, 255).astype(np.uint8))
    image.thumbnail((KEPT_TEXTURE_SIDE, KEPT_TEXTURE_SIDE))
    return np.array(image.convert("RGBA"))

"""A glTF creature as a species and a save hold it: thinned out, with every frame of its clips baked.

It stands at 0, faces +Z and is 1 high.
"""

import io
from collections.abc import Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from brodilka.content.meshes.mesh import Sampler
from brodilka.content.schema import Color, Schema
from brodilka.core.arrays import Floats, Ints

LEVELS = (6000, 1500, 500, 160)  # the most triangles at each level of detail
MAX_MATERIALS = 32
MAX_PICTURE_SIDE = 1024  # pixels
VERTEX = np.dtype([("point", "<u2"), ("material", "u1"), ("color", "u1", 4), ("uv", "<f4", 2)])


class Clip(Schema, frozen=True, kw_only=True):
    pose: str
    name: str
    first: Annotated[int, Meta(ge=0)]  # frame
    last: Annotated[int, Meta(ge=0)]
    seconds: Annotated[float, Meta(ge=0, le=1e9)]
    stride: Annotated[float, Meta(ge=0, le=1e9)] = 0  # the ground that it covers, if that could be measured


class Material(Schema, frozen=True, kw_only=True):
    picture: Annotated[int, Meta(ge=0)] | None = None
    sampler: Sampler = Sampler()
    two_sided: bool = False


class Rig(Schema, frozen=True, kw_only=True):
    points: Annotated[int, Meta(ge=1, lt=2**16)]
    unit: Annotated[float, Meta(gt=0, le=1e9)]  # what 1 in `frames` stands for
    frames: bytes  # each is x, y and z for every point, as int16; in the first, it stands still
    vertices: bytes  # as VERTEX, whose colour is red, green, blue and glow
    levels: Annotated[tuple[bytes, ...], Meta(min_length=len(LEVELS), max_length=len(LEVELS))]  # as uint16
    materials: Annotated[tuple[Material, ...], Meta(max_length=MAX_MATERIALS)]
    pictures: Annotated[tuple[bytes, ...], Meta(max_length=MAX_MATERIALS)]  # as PNG
    clips: tuple[Clip, ...]
    unused: tuple[str, ...]  # the names of the file's other clips
    color: Color  # from afar

    def __post_init__(self) -> None:
        vertices, frames = self.vertex_table(), len(self._quantised())
        faces = [self.faces(level) for level in range(len(LEVELS))]
        if not (
            frames
            and all(clip.first <= clip.last < frames for clip in self.clips)
            and all(len(level) and level.max() < len(vertices) for level in faces)
            and vertices["point"].max() < self.points
            and vertices["material"].max() < len(self.materials)
            and np.isfinite(vertices["uv"]).all()
            and all(it.picture is None or it.picture < len(self.pictures) for it in self.materials)
            and all(map(_is_sound, self.pictures))
        ):
            raise ValueError("the parts of a baked model do not fit together")

    def __repr__(self) -> str:
        return f"<Rig of {len(self.faces(0))} triangles and {len(self.clips)} clips>"

    def places(self, frames: slice = slice(None)) -> NDArray[np.float32]:
        """(frames, points, 3)."""
        return self._quantised()[frames].astype(np.float32) * np.float32(self.unit)

    def vertex_table(self) -> np.ndarray:
        return np.frombuffer(self.vertices, VERTEX)

    def faces(self, level: int) -> Ints:
        """Wound as a Mesh is."""
        return np.frombuffer(self.levels[level], "<u2").reshape(-1, 3).astype(int)

    def pixels(self, picture: int) -> NDArray[np.uint8]:
        """(height, width, 4), top row first."""
        from PIL import Image

        return np.asarray(Image.open(io.BytesIO(self.pictures[picture]), formats=["PNG"]).convert("RGBA"))

    def _quantised(self) -> NDArray[np.int16]:
        return np.frombuffer(self.frames, "<i2").reshape(-1, self.points, 3)


def colors_at(
    vertices: np.ndarray, weights: Floats, textures: Sequence[tuple[NDArray[np.uint8] | None, Sampler]]
) -> Floats:
    """(n, 4) colour and alpha, from (n, 3) corners of a rig, their weights, and each material's texture."""
    colors = np.ones((len(vertices), 4))
    colors[:, :3] = np.einsum("nc,nci->ni", weights, vertices["color"][..., :3] / 255)
    uvs = np.einsum("nc,nci->in", weights, vertices["uv"])
    for material, (pixels, sampler) in enumerate(textures):
        if pixels is not None:
            own = vertices["material"][:, 0] == material
            u, v = map(_wrapped, uvs[:, own], sampler[:2], pixels.shape[1::-1])
            colors[own] *= pixels[::-1][v, u] / 255
    return colors


def _wrapped(along: Floats, wrap: object, size: int) -> Ints:
    along = along % 1 if wrap == "repeat" else 1 - np.abs(along % 2 - 1) if wrap == "mirror" else along
    return (along * size).clip(0, size - 1).astype(int)


def _is_sound(picture: bytes) -> bool:
    from PIL import Image  # slow to import, and most worlds have no rig

    try:
        image = Image.open(io.BytesIO(picture), formats=["PNG"])
        image.verify()
    except (OSError, SyntaxError, Image.DecompressionBombError):
        return False
    return max(image.size) <= MAX_PICTURE_SIDE

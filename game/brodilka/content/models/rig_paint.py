"""The materials and pictures of a rig, and its colour from afar."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from brodilka.content.meshes.gltf_animated import Finish
from brodilka.content.meshes.surfaces import Texture
from brodilka.content.models.rig import MAX_MATERIALS, MAX_PICTURE_SIDE, Material, colors_at
from brodilka.core.arrays import Floats, Ints
from brodilka.core.errors import BadInput

MOST_PIXELS = 2 * MAX_PICTURE_SIDE**2  # of all its pictures together


def gather_materials(
    finishes: list[Finish], path: Path
) -> tuple[tuple[Material, ...], tuple[bytes, ...], Ints]:
    """The distinct materials, their pictures, and the material of each finish."""
    textures = {(id(it.texture), it.cutoff): it.texture for it in finishes if it.texture is not None}
    numbers = {key: number for number, key in enumerate(textures)}
    each = [
        Material(picture=numbers.get((id(it.texture), it.cutoff)), sampler=it.sampler, two_sided=it.two_sided)
        for it in finishes
    ]
    if len(materials := tuple(dict.fromkeys(each))) > MAX_MATERIALS:
        raise BadInput(
            f"{path}: has {len(materials)} textured materials, and a creature may have {MAX_MATERIALS}; "
            "bake them into one texture"
        )
    side = min(MAX_PICTURE_SIDE, int((MOST_PIXELS / max(len(textures), 1)) ** 0.5))
    pictures = tuple(_png(texture, cutoff, side) for (_, cutoff), texture in textures.items())
    return materials, pictures, np.array([materials.index(material) for material in each])


def mean_color(
    points: Floats, vertices: np.ndarray, faces: Ints, finishes: list[Finish], material_of: Ints
) -> str:
    """Of what shows from above and from the sides."""
    finish = [finishes[it] for it in np.unique(material_of, return_index=True)[1]]
    colors = colors_at(vertices[faces], np.full(faces.shape, 1 / 3), [it[:2] for it in finish])
    a, b, c = points[vertices["point"][faces]].swapaxes(0, 1)
    facing = np.cross(b - a, c - a)
    shown = np.linalg.norm(facing, axis=1) + facing[:, 1] + 1e-30
    return "#" + np.rint(255 * np.average(colors[:, :3], 0, shown)).astype(np.uint8).tobytes().hex()


def _png(pixels: Texture, cutoff: float, side: int) -> bytes:
    """Its alpha is all or nothing. The channels shrink apart, or Pillow would blacken what is clear."""
    image, holes = Image.fromarray(pixels[..., :3]), Image.fromarray(pixels[..., 3])
    image.thumbnail((side, side))
    if cutoff:
        image.putalpha(holes.resize(image.size).point(lambda alpha: 255 * (alpha >= 255 * cutoff)))
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=2)
    return png.getvalue()

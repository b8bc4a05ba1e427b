"""The one sun, sky and haze that every shader shares."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d.core import LMatrix4, LVector3, LVector4, NodePath, PTA_LVecBase4f, SamplerState, Texture

from brodilka.core.arrays import Floats, Vector

TOWARD_SUN = LVector3(-0.58, 0.66, -0.36).normalized()
HAZE_DISTANCE = 175.0  # metres at which haze hides half of a thing
MOST_GLOWS = 4  # as in lighting.glsl
OUT_OF_THE_WAY = 1e6  # metres; where the unused ones are


class Palette(NamedTuple):
    """In the order that lighting.glsl reads them."""

    sun: Vector
    sky: Vector  # the light from above
    ground: Vector  # and from below
    haze: Vector
    zenith: Vector
    far: Vector  # tints the clouds and the mountains


DAY = Palette(
    sun=(0.52, 0.39, 0.17), sky=(0.60, 0.70, 0.90), ground=(0.72, 0.66, 0.68), haze=(0.78, 0.88, 0.95),
    zenith=(0x68 / 255, 0xAE / 255, 0xEA / 255), far=(1, 1, 1),
)  # fmt: skip


def palette_rows() -> PTA_LVecBase4f:
    """The day's. A last row holds how much lamps show, and how much of the sky the fog hides."""
    rows = PTA_LVecBase4f.empty_array(len(DAY) + 1)
    for at, color in enumerate([*DAY, (0, 0, 0)]):
        rows[at] = LVector4(*color, 0)
    return rows


def glow_rows(glows: Floats) -> PTA_LVecBase4f:
    """From rows of x, y, z and reach."""
    columns = np.full((4, MOST_GLOWS), OUT_OF_THE_WAY)
    columns[:3, : len(glows)], columns[3, : len(glows)] = glows[:, :3].T, glows[:, 3] ** -2
    rows = PTA_LVecBase4f.empty_array(len(columns))
    for at, column in enumerate(columns.tolist()):
        rows[at] = LVector4(*column)
    return rows


def plain_day(root: NodePath) -> None:
    root.set_shader_inputs(
        toward_sun=TOWARD_SUN,
        palette=palette_rows(),
        light_grid=grid_texture(np.array([[[[0, 0, 0, 255]]]], np.uint8)),
        grid_low=LVector4(0),
        grid_scale=LVector3(0),
        glows=glow_rows(np.empty((0, 4))),
    )


def grid_texture(cubes: NDArray[np.uint8]) -> Texture:
    """From (x, y, z, 4): the lamps' colour, and the share of the sky's light."""
    texture = Texture("light grid")
    width, height, depth, _ = cubes.shape
    texture.setup_3d_texture(width, height, depth, Texture.T_unsigned_byte, Texture.F_rgba8)
    texture.set_ram_image(cubes.transpose(2, 1, 0, 3)[..., [2, 1, 0, 3]].tobytes())
    texture.minfilter = texture.magfilter = SamplerState.FT_linear
    texture.wrap_u = texture.wrap_v = texture.wrap_w = SamplerState.WM_clamp
    return texture


def light(root: NodePath) -> None:
    """Give everything under `root` what lighting.glsl reads, with nothing yet casting a shadow."""
    unshadowed = shadow_texture()
    unshadowed.setup_2d_texture(1, 1, Texture.T_float, Texture.F_depth_component)
    unshadowed.set_clear_color((1, 1, 1, 1))
    plain_day(root)
    root.set_shader_inputs(
        haze_distance=HAZE_DISTANCE,
        shadow_map=unshadowed,
        shadow_matrix=LMatrix4.zeros_mat(),
    )


def shadow_texture() -> Texture:
    """A depth texture that compares as it is read, and is sunny beyond its edges."""
    texture = Texture("shadows")
    texture.minfilter = texture.magfilter = SamplerState.FT_shadow
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    return texture

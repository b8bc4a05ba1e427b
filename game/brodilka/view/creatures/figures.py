"""Hands a model's figure and the patterns to Panda3D, in the form that creature.frag paints."""

from functools import cache

import numpy as np
from panda3d.core import NodePath, SamplerState, Texture

from brodilka.content.models.figure import Figure
from brodilka.content.models.patterns import pattern_strip
from brodilka.core.arrays import Floats
from brodilka.view.engine import is_software_renderer
from brodilka.view.nodes import triangle_node


def figure_node(figure: Figure, **more_columns: Floats) -> NodePath:
    columns = {
        "vertex": figure.points,
        "pattern_at": figure.uvs,
        "paint": figure.colors,
        "marks": figure.marks,
        "joint": figure.joints,
        "limb": figure.limbs,
    }
    return triangle_node(columns | more_columns, figure.faces)


@cache
def pattern_texture() -> Texture:
    strip = (pattern_strip() * 255).astype(np.uint8)
    texture = Texture("patterns")
    texture.setup_2d_texture(strip.shape[1], strip.shape[0], Texture.T_unsigned_byte, Texture.F_rgb)
    texture.set_ram_image_as(strip[..., [0, 1, 1]].tobytes(), "RGB")
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    # Choosing a mipmap is slow in software.
    texture.minfilter = (
        SamplerState.FT_linear if is_software_renderer() else SamplerState.FT_linear_mipmap_linear
    )
    return texture

"""The one sun, sky and haze that every shader shares."""

from panda3d.core import LMatrix4, LVector3, NodePath, SamplerState, Texture

TOWARD_SUN = LVector3(-0.58, 0.66, -0.36).normalized()
HAZE_DISTANCE = 175.0  # metres at which haze hides half of a thing


def light(root: NodePath) -> None:
    """Give everything under `root` what lighting.glsl reads, with nothing yet casting a shadow."""
    unshadowed = shadow_texture()
    unshadowed.setup_2d_texture(1, 1, Texture.T_float, Texture.F_depth_component)
    unshadowed.set_clear_color((1, 1, 1, 1))
    root.set_shader_inputs(
        toward_sun=TOWARD_SUN,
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

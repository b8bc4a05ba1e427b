"""Shows a picture in place of the 3D view, and has the buffer that the picture is drawn in."""

from panda3d.core import (
    Camera,
    CardMaker,
    FrameBufferProperties,
    GraphicsBuffer,
    GraphicsOutput,
    GraphicsPipe,
    NodePath,
    OrthographicLens,
    SamplerState,
    Texture,
    WindowProperties,
)

from brodilka.view.engine import running_app
from brodilka.view.nodes import never_cull
from brodilka.view.shaders import load_shader


class StandIn:
    def __init__(self, *, smooth: bool) -> None:
        """`smooth` is for a picture that is smaller than the view."""
        app, picture = running_app(), Texture("stand-in")
        picture.minfilter = picture.magfilter = SamplerState.FT_linear if smooth else SamplerState.FT_nearest
        picture.wrap_u = picture.wrap_v = SamplerState.WM_clamp
        self.live = app.cam.node().get_display_region(0)
        self.buffer = _offscreen(picture)
        self.patch = self.buffer.make_display_region()  # give it a camera
        self.patch.set_clear_color(self.live.get_clear_color())
        self.patch.set_clear_color_active(True)
        self.patch.set_clear_depth_active(True)
        maker = CardMaker("stand-in")
        maker.set_frame_fullscreen_quad()
        self._card = NodePath(maker.generate())
        self._card.set_shader(load_shader("stand_in"))
        self._card.set_texture(picture)
        self._card.set_two_sided(True)
        self._card.set_depth_test(False)
        never_cull(self._card)
        self._region = app.win.make_display_region()
        self._region.sort, self._region.active = self.live.sort, False
        self._region.camera = self._card.attach_new_node(Camera("stand-in", OrthographicLens()))

    @property
    def is_shown(self) -> bool:
        return bool(self._region.active)

    def show(self, is_shown: bool) -> None:
        self._region.dimensions = self.live.dimensions
        self.live.active, self._region.active = not is_shown, is_shown


def _offscreen(picture: Texture) -> GraphicsBuffer:
    """It is resized and never replaced, since Panda3D leaks a removed buffer's picture."""
    app, bits = running_app(), FrameBufferProperties()
    bits.rgb_color, bits.depth_bits = True, 24
    bits.set_rgba_bits(8, 8, 8, 0)
    flags = GraphicsPipe.BF_refuse_window | GraphicsPipe.BF_resizeable
    buffer: GraphicsBuffer = app.graphics_engine.make_output(
        app.pipe, "stand-in", -1, bits, WindowProperties(size=(1, 1)), flags, app.win.gsg, app.win
    )
    buffer.add_render_texture(picture, GraphicsOutput.RTM_bind_or_copy)
    buffer.disable_clears()  # a patch leaves the rest as it was
    buffer.active = False
    return buffer

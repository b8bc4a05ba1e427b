"""Stands a picture in for the 3D view while nothing in it changes, so that the panels stay quick."""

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


class FrameCache:
    def __init__(self) -> None:
        app = running_app()
        self._live = app.cam.node().get_display_region(0)
        picture = Texture("frame_cache")
        picture.minfilter = picture.magfilter = SamplerState.FT_nearest
        self._buffer = _offscreen(picture)
        self._buffer.set_clear_color(self._live.get_clear_color())
        maker = CardMaker("frame_cache")
        maker.set_frame_fullscreen_quad()
        self._card = NodePath(maker.generate())
        self._card.set_shader(load_shader("frame_cache"))
        self._card.set_texture(picture)
        self._card.set_two_sided(True)
        self._card.set_depth_test(False)
        never_cull(self._card)
        self._region = app.win.make_display_region()
        self._region.sort, self._region.active = self._live.sort, False
        self._region.camera = self._card.attach_new_node(Camera("frame_cache", OrthographicLens()))

    @property
    def held(self) -> bool:
        return bool(self._region.active)

    def hold(self) -> None:
        """Draw the view once more, and show that until `release`."""
        if self.held:
            return
        self._buffer.set_size(*self._live.pixel_size)
        self._buffer.active = self._buffer.one_shot = True
        self._region.dimensions = self._live.dimensions
        self._live.active, self._region.active = False, True

    def release(self) -> None:
        self._live.active, self._region.active = True, False


def _offscreen(picture: Texture) -> GraphicsBuffer:
    """It is resized and never replaced, since Panda3D leaks a removed buffer's picture."""
    app, bits = running_app(), FrameBufferProperties()
    bits.rgb_color, bits.depth_bits = True, 24
    bits.set_rgba_bits(8, 8, 8, 0)
    flags = GraphicsPipe.BF_refuse_window | GraphicsPipe.BF_resizeable
    buffer: GraphicsBuffer = app.graphics_engine.make_output(
        app.pipe, "frame_cache", -1, bits, WindowProperties(size=(1, 1)), flags, app.win.gsg, app.win
    )
    buffer.add_render_texture(picture, GraphicsOutput.RTM_bind_or_copy)
    buffer.make_display_region().camera = app.cam
    buffer.active = False
    return buffer

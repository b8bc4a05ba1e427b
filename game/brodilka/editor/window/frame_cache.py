"""Stands a picture in for the 3D view while nothing in it changes, and redraws only what an edit touches."""

import numpy as np
from numpy.typing import ArrayLike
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
        self._eye = Camera("frame_cache patch")
        self._eye.camera_mask = app.cam.node().camera_mask
        self._patch = self._buffer.make_display_region()
        self._patch.camera = app.cam.attach_new_node(self._eye)
        self._patch.set_clear_color(self._live.get_clear_color())
        self._patch.set_clear_color_active(True)
        self._patch.set_clear_depth_active(True)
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
        self.redraw()
        self._region.dimensions = self._live.dimensions
        self._live.active, self._region.active = False, True

    def redraw(self, shares: ArrayLike = ((0, 0), (1, 1))) -> None:
        """Draw again what lies between two corners, as shares of the view from its lower left."""
        size, whole = np.array(self._live.pixel_size), running_app().cam.node().get_lens()
        first, last = np.clip(shares, 0, 1) * size
        low, high = np.floor(first) / size, np.ceil(last) / size
        if (high <= low).any():
            return
        lens, film = whole.make_copy(), np.array(whole.film_size)  # a narrower lens culls the rest
        lens.set_film_size(*film * (high - low))
        lens.set_film_offset(*film * (low + high - 1) / 2)
        self._eye.set_lens(lens)
        self._patch.set_dimensions(low[0], high[0], low[1], high[1])
        self._buffer.active = self._buffer.one_shot = True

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
    buffer.disable_clears()  # a patch leaves the rest as it was
    buffer.active = False
    return buffer

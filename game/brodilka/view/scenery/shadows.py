"""The scenery's shadows. They are drawn once and kept, until the sun has moved a little."""

import itertools
import time

import numpy as np
from panda3d.core import (
    BitMask32,
    CallbackData,
    Camera,
    CullFaceAttrib,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    LMatrix4,
    LVector3,
    NodePath,
    OrthographicLens,
    PythonCallbackObject,
    RenderState,
    ShaderAttrib,
    WindowProperties,
)

from brodilka.core.arrays import Floats
from brodilka.view.engine import running_app
from brodilka.view.lighting import TOWARD_SUN, light, shadow_texture
from brodilka.view.shaders import load_shader

MAX_SPAN = 240.0  # metres; in a wider level the shadows cover only this much round the eye
STRIDE = 60.0  # metres that the eye moves there before they are drawn again
MARGIN = 2.0  # metres of sunlight round the edge of the map, which is what lies beyond it too
SUN_STEP, SUN_REST = 1.0, 2.0  # degrees that the sun moves, and seconds that pass, before they follow it
SUN_LEAP = 12.0  # degrees at which they do not wait
SUN_MASK = BitMask32.bit(20)  # a node hidden from it casts no shadow
CLIP_TO_TEXTURE = LMatrix4.scale_mat(0.5) * LMatrix4.translate_mat(0.5, 0.5, 0.5)


class Shadows:
    def __init__(self, casters: NodePath, texels: int) -> None:
        app = running_app()
        self._texels, self._texture = texels, shadow_texture()
        self._lit = casters.get_top()  # so that creatures stand in the same shade
        self._covered: Floats | None = None
        depth_only = FrameBufferProperties()
        depth_only.depth_bits = 24
        self._buffer = app.graphics_engine.make_output(
            app.pipe,
            "shadows",
            -10,
            depth_only,
            WindowProperties(size=(texels, texels)),
            GraphicsPipe.BF_refuse_window,
            app.win.gsg,
            app.win,
        )
        self._buffer.add_render_texture(
            self._texture, GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_depth
        )
        self._buffer.set_clear_color_active(False)
        self._buffer.set_clear_depth_active(True)
        self._lens = OrthographicLens()
        sun = Camera("sun", self._lens)
        sun.scene, sun.camera_mask = casters, SUN_MASK
        sun.lod_scale = 1e-6  # draw all as from near by, wherever the eye is
        sun.initial_state = RenderState.make(
            ShaderAttrib.make(load_shader("depth"), 1), CullFaceAttrib.make(CullFaceAttrib.M_cull_none), 1
        )
        self._sun = casters.attach_new_node(sun)
        self._sun.look_at(*-TOWARD_SUN)
        self._toward, self._turned_at = TOWARD_SUN, 0.0
        edge = 2 / texels
        self._region = self._buffer.make_display_region(edge, 1 - edge, edge, 1 - edge)
        self._region.camera = self._sun
        self._region.set_draw_callback(PythonCallbackObject(self._draw_once))
        self._inset = LMatrix4.scale_mat(1 - 2 * edge, 1 - 2 * edge, 1)
        self._lit.set_shader_input("shadow_texel", 0.0)

    def forget(self) -> None:
        self._covered = None

    def follow(self, toward_sun: LVector3) -> None:
        turn = toward_sun.angle_deg(self._toward)
        if turn > (SUN_STEP if time.monotonic() > self._turned_at + SUN_REST else SUN_LEAP):
            self._toward, self._turned_at = toward_sun, time.monotonic()
            self._sun.look_at(*-toward_sun)
            self.forget()

    def cover(self, bounds: Floats, eye: Floats) -> None:
        """Draw them again if they were forgotten, or the eye has come to another part of a wide level."""
        span = np.minimum(bounds[1] - bounds[0], (MAX_SPAN, np.inf, MAX_SPAN))
        low = np.clip(np.round(eye / STRIDE) * STRIDE - span / 2, bounds[0], bounds[1] - span)
        wanted = np.array([low - MARGIN, low + span + MARGIN])
        if self._covered is not None and np.array_equal(wanted, self._covered):
            return
        self._covered = wanted
        seen = np.array(list(itertools.product(*wanted.T))) @ np.array(self._sun.get_mat().get_upper_3()).T
        near, far = seen.min(axis=0), seen.max(axis=0)
        self._lens.set_film_size(*(far - near)[:2])
        self._lens.set_film_offset(*(far + near)[:2] / 2)
        self._lens.set_near_far(near[2], far[2])
        to_clip = self._sun.get_transform().get_inverse().get_mat() * self._lens.get_projection_mat()
        self._lit.set_shader_inputs(
            shadow_map=self._texture,
            shadow_matrix=to_clip * self._inset * CLIP_TO_TEXTURE,
            shadow_texel=float((far - near)[:2].max()) / self._texels,
        )
        self._buffer.active = True

    def _draw_once(self, drawing: CallbackData) -> None:
        """Not `one_shot`, which is spent even on a frame that a window still being placed drops."""
        drawing.upcall()
        self._buffer.active = False

    def destroy(self) -> None:
        if self._lit.get_shader_input("shadow_map").get_texture() == self._texture:
            light(self._lit)
        self._region.clear_draw_callback()
        running_app().graphics_engine.remove_window(self._buffer)

"""Stands a picture in for the 3D view while nothing in it changes, and redraws only what an edit touches."""

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import Camera

from brodilka.view.engine import running_app
from brodilka.view.stand_in import StandIn


class FrameCache:
    def __init__(self) -> None:
        camera, self._stand_in = running_app().cam, StandIn(smooth=False)
        self._eye = Camera("frame_cache patch")
        self._eye.camera_mask = camera.node().camera_mask
        self._stand_in.patch.camera = camera.attach_new_node(self._eye)

    @property
    def held(self) -> bool:
        return self._stand_in.is_shown

    def hold(self) -> None:
        """Draw the view once more, and show that until `release`."""
        if not self.held:
            self._stand_in.buffer.set_size(*self._stand_in.live.pixel_size)
            self.redraw()
            self._stand_in.show(True)

    def redraw(self, shares: ArrayLike = ((0, 0), (1, 1))) -> None:
        """Draw again what lies between two corners, as shares of the view from its lower left."""
        size, whole = np.array(self._stand_in.live.pixel_size), running_app().cam.node().get_lens()
        first, last = np.clip(shares, 0, 1) * size
        low, high = np.floor(first) / size, np.ceil(last) / size
        if (high <= low).any():
            return
        lens, film = whole.make_copy(), np.array(whole.film_size)  # a narrower lens culls the rest
        lens.set_film_size(*film * (high - low))
        lens.set_film_offset(*film * (low + high - 1) / 2)
        self._eye.set_lens(lens)
        self._stand_in.patch.set_dimensions(low[0], high[0], low[1], high[1])
        self._stand_in.buffer.active = self._stand_in.buffer.one_shot = True

    def release(self) -> None:
        self._stand_in.show(False)

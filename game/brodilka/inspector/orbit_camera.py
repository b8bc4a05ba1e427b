"""A camera above the picked creature."""

import math

import numpy as np
from ursina import camera

from brodilka.core.arrays import Floats
from brodilka.core.compass import facing
from brodilka.view.camera import aim

NEAREST, FARTHEST = 2.0, 80.0  # metres
FLATTEST, STEEPEST = 10.0, 89.0  # degrees
DEGREES_PER_PIXEL = 0.3
CUTAWAY = 0.8  # of the distance to the nearest level ground in view
ZOOM = 0.84  # of the distance, for each notch that the wheel turns


class OrbitCamera:
    def __init__(self, heading: float) -> None:
        self.heading, self.tilt, self.distance = heading, 52.0, 11.0
        self._tick: int | None = None
        self._before = self._after = np.zeros(3)

    def steer(self, right: float, down: float, wheel: float) -> None:
        self.heading += right * DEGREES_PER_PIXEL
        self.tilt = min(max(self.tilt + down * DEGREES_PER_PIXEL, FLATTEST), STEEPEST)
        self.distance = min(max(self.distance * ZOOM**wheel, NEAREST), FARTHEST)

    def place(self, target: Floats, tick: int, blend: float) -> None:
        """Blend between ticks as the crowd does, or the creature would shiver in slow motion."""
        if tick != self._tick or (target != self._after).any():
            self._before = self._after if self._tick == tick - 1 else target.copy()
            self._tick, self._after = tick, target.copy()
        (east, north), tilt = facing(self.heading), math.radians(self.tilt)
        ahead = np.array([east * math.cos(tilt), -math.sin(tilt), north * math.cos(tilt)])
        centre = self._before + (self._after - self._before) * blend
        aim(centre - ahead * self.distance, self.heading, -self.tilt)
        # Cut away treetops and roofs, up to just short of where level ground enters the picture.
        half = math.radians(camera.lens.get_vfov() / 2)
        camera.lens.set_near(
            CUTAWAY * self.distance * math.sin(tilt) * math.cos(half) / math.sin(tilt + half)
        )

"""Points the camera and sets its lens."""

import math

import numpy as np
from numpy.typing import ArrayLike
from ursina import camera

NEAR, FAR = 0.08, 1500  # metres


def aim(position: ArrayLike, heading: float, pitch: float, roll: float = 0) -> None:
    camera.set_pos_hpr(tuple(np.asarray(position)), (-heading, pitch, roll))


def set_lens(field_of_view: float) -> None:
    """A wider window sees more at the sides, rather than less above and below."""
    vertical = 2 * math.atan(math.tan(math.radians(field_of_view) / 2) * 9 / 16)
    camera.lens.set_min_fov(math.degrees(vertical))
    camera.lens.set_near_far(NEAR, FAR)

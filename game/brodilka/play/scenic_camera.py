"""The slowly turning view over a level, behind the title screen and the ending."""

import math

import numpy as np

from brodilka.content.level.objects import Start
from brodilka.core.compass import facing
from brodilka.nav.ground import Ground
from brodilka.physics.walker import EYE_HEIGHT
from brodilka.view.camera import aim, set_lens

RISE, AHEAD = 2.2, 2.5  # metres from the eye at the start, as far as nothing is in the way
CLEARANCE = 0.2  # of that step
PITCH, LEFTWARD, SWEEP = -9, 8, 9  # degrees; looking left puts what is ahead clear of the menu
SWEEP_SECONDS = 70
FIELD_OF_VIEW = 80


class ScenicCamera:
    def __init__(self, start: Start, ground: Ground) -> None:
        eye, (east, north) = np.add(start.position, (0, EYE_HEIGHT, 0)), facing(start.heading)
        step = np.array([AHEAD * east, RISE, AHEAD * north])
        clear = ground.rays.cast(eye[None], (eye + step)[None])[0]
        self._viewpoint = eye + step * max(clear - CLEARANCE, 0)
        self._heading, self._seconds = start.heading - LEFTWARD, 0.0

    def place_camera(self, dt: float) -> None:
        self._seconds += dt
        set_lens(FIELD_OF_VIEW)
        aim(
            self._viewpoint, self._heading + SWEEP * math.sin(self._seconds / SWEEP_SECONDS * math.tau), PITCH
        )

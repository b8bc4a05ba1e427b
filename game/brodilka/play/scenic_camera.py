"""The slowly turning view over a level, behind the title screen and the ending."""

import math

import numpy as np

from brodilka.content.level.objects import Start
from brodilka.core.arrays import Floats
from brodilka.core.compass import facing
from brodilka.physics.rays import Rays
from brodilka.physics.walker import EYE_HEIGHT
from brodilka.view.camera import aim, set_lens

RISE, AHEAD = 2.2, 2.5  # metres from the eye at the start, as far as nothing is in the way
CLEARANCE = 0.2  # of that step
PITCH, LEFTWARD, SWEEP = -9, 8, 9  # degrees; looking left puts what is ahead clear of the menu
SWEEP_SECONDS = 70
FIELD_OF_VIEW = 80
TURNS = sorted(range(-165, 181, 15), key=abs)  # degrees from the start's heading, in the order of preference
FAN_TURNS, FAN_PITCHES = np.linspace(-30, 30, 7), np.radians([-16, -9, -2])  # the middle of the picture
FAR_ENOUGH = 30.0  # metres
VOID_DEPTH = 0.25  # of that, for a ray that meets nothing at all
GOOD_ENOUGH = 0.7  # of the deepest view


class ScenicCamera:
    """It stands by the start and looks the same way, or else the nearest way that has something to show."""

    def __init__(self, start: Start, rays: Rays) -> None:
        eye = np.add(start.position, (0, EYE_HEIGHT, 0))
        headings = [start.heading + turn for turn in TURNS]
        views = [(_viewpoint(eye, heading, rays), heading - LEFTWARD) for heading in headings]
        depths = np.array([_depth(*view, rays) for view in views])
        self.viewpoint, self.heading = views[np.argmax(depths >= GOOD_ENOUGH * depths.max())]
        self._seconds = 0.0

    def place_camera(self, dt: float) -> None:
        self._seconds += dt
        set_lens(FIELD_OF_VIEW)
        aim(self.viewpoint, self.heading + SWEEP * math.sin(self._seconds / SWEEP_SECONDS * math.tau), PITCH)


def _viewpoint(eye: Floats, heading: float, rays: Rays) -> Floats:
    east, north = facing(heading)
    step = np.array([AHEAD * east, RISE, AHEAD * north])
    return eye + step * max(rays.cast(eye[None], (eye + step)[None])[0] - CLEARANCE, 0)


def _depth(viewpoint: Floats, heading: float, rays: Rays) -> float:
    """From 0 with its nose to a wall, to 1 over wide ground."""
    turns, pitches = (angles.ravel() for angles in np.meshgrid(np.radians(heading + FAN_TURNS), FAN_PITCHES))
    ways = np.column_stack([np.sin(turns), np.tan(pitches), np.cos(turns)])
    reach = 10 * FAR_ENOUGH
    fractions = rays.cast(np.tile(viewpoint, (len(ways), 1)), viewpoint + ways * reach)
    return float(np.where(fractions < 1, np.minimum(fractions * reach / FAR_ENOUGH, 1), VOID_DEPTH).mean())

"""The slowly turning view over a level, behind the title screen and the ending."""

import math

import numpy as np
from numpy.typing import ArrayLike

from brodilka.core.arrays import Floats
from brodilka.core.compass import facing
from brodilka.physics.rays import Rays
from brodilka.physics.walker import EYE_HEIGHT
from brodilka.sim.world import World
from brodilka.view.camera import aim, set_lens

# Metres up and ahead from the eye, as far as nothing is in the way.
OVER_THE_START, OVER_THE_SHOULDER = (2.2, 2.5), (1.4, -9.0)
CLEARANCE = 0.2  # of that step
SPREAD = np.linspace(-0.15, 0.15, 9)  # of that step, to each side; one ray would slip between bars
LEAST_ROOM = 5.0  # metres behind the player
PITCH, LEFTWARD, SWEEP = -9, 8, 9  # degrees; looking left puts what is ahead clear of the menu
SWEEP_SECONDS = 70
FIELD_OF_VIEW = 80
TURNS = sorted(range(-165, 181, 15), key=abs)  # degrees from the eye's heading, in the order of preference
FAN_TURNS, FAN_PITCHES = np.linspace(-30, 30, 7), np.radians([-16, -9, -2])  # the middle of the picture
FAR_ENOUGH = 30.0  # metres
VOID_DEPTH = 0.25  # of that, for a ray that meets nothing at all
GOOD_ENOUGH = 0.7  # of the best view


class ScenicCamera:
    """It looks the way that a player would, or else the nearest way that has room and something to show."""

    def __init__(
        self, feet: ArrayLike, heading: float, rays: Rays, offset: tuple[float, float] = OVER_THE_START
    ) -> None:
        eye = np.add(feet, (0, EYE_HEIGHT, 0))
        views = [(_viewpoint(eye, heading + turn, offset, rays), heading + turn - LEFTWARD) for turn in TURNS]
        worth = np.array([_depth(*view, rays) * (1 + math.dist(view[0], eye)) for view in views])
        self.viewpoint, self.heading = views[np.argmax(worth >= GOOD_ENOUGH * worth.max())]
        self._seconds = 0.0

    def place_camera(self, dt: float) -> None:
        self._seconds += dt
        set_lens(FIELD_OF_VIEW)
        aim(self.viewpoint, self.heading + SWEEP * math.sin(self._seconds / SWEEP_SECONDS * math.tau), PITCH)


def ending_camera(world: World) -> ScenicCamera:
    """Behind the player; or, if they are shut in, over the level's start."""
    player, start, rays = world.player, world.kit.level.player, world.ground.rays
    behind = ScenicCamera(player.position, player.heading, rays, OVER_THE_SHOULDER)
    has_room = math.dist(behind.viewpoint, player.eye) > LEAST_ROOM
    return behind if has_room else ScenicCamera(start.position, start.heading, rays)


def _viewpoint(eye: Floats, heading: float, offset: tuple[float, float], rays: Rays) -> Floats:
    (east, north), (rise, ahead) = facing(heading), offset
    step = np.array([ahead * east, rise, ahead * north])
    ends = eye + step + np.outer(ahead * SPREAD, (north, 0, -east))
    return eye + step * max(rays.cast(np.tile(eye, (len(ends), 1)), ends).min() - CLEARANCE, 0)


def _depth(viewpoint: Floats, heading: float, rays: Rays) -> float:
    """From 0 with its nose to a wall, to 1 over wide ground."""
    turns, pitches = (angles.ravel() for angles in np.meshgrid(np.radians(heading + FAN_TURNS), FAN_PITCHES))
    ways = np.column_stack([np.sin(turns), np.tan(pitches), np.cos(turns)])
    reach = 10 * FAR_ENOUGH
    fractions = rays.cast(np.tile(viewpoint, (len(ways), 1)), viewpoint + ways * reach)
    return float(np.where(fractions < 1, np.minimum(fractions * reach / FAR_ENOUGH, 1), VOID_DEPTH).mean())
